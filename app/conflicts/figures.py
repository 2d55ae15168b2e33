"""The sums and dates that a body or a file states, each with what it is the figure of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from itertools import groupby

from app.conflicts.tables import labelled
from app.values.conflicts import Figure
from app.values.evidence import Chunk
from parsers.amounts import AmountMention, find_amounts
from parsers.cues import cue, cue_file, cue_words
from parsers.dates import DateMention, Form, find_dates
from parsers.references import references
from parsers.terms import terms

wording = partial(cue, "conflicts")

TOTAL = "total"
BALANCE = "balance"
DUE = "due date"
DEADLINE = "deadline"
LONGEST_LINE = 600
# More than this make a price list, in which no figure is the one that matters.
MOST_FIGURES = 12
CLAUSE_BREAK = re.compile(
    r";|, (?=(?:and|but|with)\b)| and (?=(?:the|a)\b)"
    r"|\((?=\D{0,20}[$€£])| (?=(?:including|of which) )"
)


def body_figures(chunks: Sequence[Chunk], written: datetime) -> list[Figure]:
    """Only what is stated as a fact: no rate, guess, offer or question."""
    found: list[Figure] = []
    for before, chunk in zip((None, *chunks), chunks, strict=False):
        text = chunk.text
        if chunk.hostile or len(text) > LONGEST_LINE or not re.search(r"\d|day\b", text):
            continue
        asks = text.endswith("?") and not wording("request").search(text)
        if asks or wording("tentative").search(text):
            continue
        # "It is due on June 26" speaks of what the sentence before it named.
        refers_back = before and re.match(r"(?i)(?:it|that|this|they)\b", text)
        lead = f"{before.text} " if before and refers_back else ""
        named = [" ".join(pair) for pair in references(lead + text)]
        figures = (*_stated_sums(chunk, lead), *_stated_dates(chunk, lead, written))
        found += (replace(figure, reference=next(iter(named), "")) for figure in figures)
    return found if len(found) <= MOST_FIGURES else []


def _stated_sums(chunk: Chunk, lead: str) -> Iterator[Figure]:
    amounts = find_amounts(chunk.text)
    for mention in amounts if len(amounts) <= MOST_FIGURES else ():
        clause = _clause(chunk.text, mention)
        if len(find_amounts(clause)) > 1 or wording("no_fixed_sum").search(clause):
            continue
        context = lead + clause
        yield _sum(_name_of_sum(context, mention), context, mention, chunk)


def _name_of_sum(clause: str, mention: AmountMention) -> str:
    """A name stands before its sum or just after it, as in "the $950 deposit"."""
    before, _, after = clause.partition(mention.text)
    if named := wording("named_sum").search(" ".join([before, *after.split()[:3]])):
        return named[0].lower()
    if wording("balance").search(clause):
        return BALANCE
    return TOTAL if wording("whole_sum").search(clause) else ""


def _stated_dates(chunk: Chunk, lead: str, written: datetime) -> Iterator[Figure]:
    for mention in find_dates(chunk.text, written):
        clause = _clause(chunk.text, mention)
        if wording("other_date").search(chunk.text[: mention.start]):
            continue
        role = _role(clause) or _role(lead)
        # A bare Friday is too loose to tell one meeting from the next.
        if role and (mention.form is Form.CALENDAR or (mention.form is Form.DAY and role == DUE)):
            yield _date(role, lead + clause, mention, chunk)


def _clause(text: str, mention: AmountMention | DateMention) -> str:
    breaks = [found.start() for found in CLAUSE_BREAK.finditer(text)]
    start = max((at for at in breaks if at < mention.start - 1), default=0)
    return text[start : min((at for at in breaks if at >= mention.end), default=len(text))]


def file_figures(chunks: Sequence[Chunk], written: datetime) -> list[Figure]:
    """Every number and date of the files, under the label that stands before or above it."""
    found: list[Figure] = []
    usable = (chunk for chunk in chunks if not chunk.hostile and len(chunk.text) <= LONGEST_LINE)
    for _, group in groupby(usable, key=lambda chunk: chunk.file):
        lines = list(group)
        # The total of a timesheet is no sum of money.
        priced = any(wording("money_label").search(line.text) for line in lines)
        for line, text in labelled(lines):
            found += (f for f in _line_figures(line, text, written) if priced or f.days)
    return found


def _line_figures(chunk: Chunk, text: str, written: datetime) -> Iterator[Figure]:
    dates = _calendar_dates(text, written)
    sums = [
        mention
        for mention in find_amounts(text, bare=True)
        if not any(day.start <= mention.start < day.end for day in dates)
        and not re.match(r" ?%|[^\W\d]|[:/-]\d", text[mention.end :])
    ]
    mentions: list[AmountMention | DateMention] = sorted([*dates, *sums], key=lambda m: m.start)
    label, at = "", 0
    for mention in mentions:
        between = text[at : mention.start]
        label = between if terms(between) else label
        at = mention.end
        if len(mentions) == 1 and not terms(between):
            label = f"{between} {text[at:]}"
        if isinstance(mention, DateMention):
            yield _date(_role(label), label, _in_zone(mention, text, written), chunk)
            continue
        is_total = wording("total_label").search(label) and not wording("part_label").search(label)
        named = wording("named_sum").search(label)
        name = named[0].lower() if named else TOTAL if is_total else ""
        yield _sum(name, label, mention, chunk)


def _in_zone(mention: DateMention, text: str, written: datetime) -> DateMention:
    """A calendar file gives its times in UTC, where the day may be another than the writer's."""
    if not (stamp := re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d(?= UTC)", text)):
        return mention
    moment = datetime.fromisoformat(f"{stamp[0]}Z")
    return replace(mention, other=moment.astimezone(written.tzinfo).date())


def _calendar_dates(text: str, written: datetime) -> list[DateMention]:
    return [mention for mention in find_dates(text, written) if mention.form is Form.CALENDAR]


def _role(text: str) -> str:
    roles = cue_file("conflicts")["roles"]
    return next((role.replace("_", " ") for role in roles if wording(role).search(text)), "")


def _sum(name: str, label: str, mention: AmountMention, chunk: Chunk) -> Figure:
    figure = _figure(name, label, mention.text, chunk)
    return replace(figure, amount=mention.amount, currency=mention.currency)


def _date(role: str, label: str, mention: DateMention, chunk: Chunk) -> Figure:
    days = tuple(day for day in (mention.day, mention.other) if day)
    return replace(_figure(role, label, mention.text, chunk), days=days)


def _figure(name: str, label: str, written: str, chunk: Chunk) -> Figure:
    words = terms(label) - _generic() - terms(written)
    period = wording("month").search(label.replace(written, ""))
    where = (chunk.anchor, chunk.file, chunk.place)
    return Figure(name, words, period[0] if period else "", written.strip(), *where)


@cache
def _generic() -> frozenset[str]:
    return terms(" ".join(cue_words("conflicts", "generic")))
