"""Which of the dates in a message says when a thing is due, or how long to wait."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from app.values.evidence import Reading
from app.values.findings import Mention
from app.values.strands import Due
from parsers.cues import cue
from parsers.dates import DateMention, Form, find_dates
from parsers.workdays import add_working_days

# How likely the model must find it that a date is the due date: after "by" and the like, and bare.
DATED_AFTER_CUE, DATED = 0.1, 0.4
# Of the two readings of 03/04, one that is further ahead than this is not in the running.
PLAUSIBLE = timedelta(days=120)
LONGEST_ABSENCE = timedelta(days=400)
LOOK_BEHIND = 60
SHORT_SENTENCE = 18
CLAUSE_END = r"(?i)[;:]\s|,\s|\s[-–—]\s|\s(?:but|and|so)\s"
LIST_ITEM = r"[-*•]|\(?\w[.)]\s"


def due_of(mentions: Sequence[Mention], thread: Sequence[Reading]) -> Due | None:
    """The newest message that gives a date governs."""
    for message_id, group in groupby(reversed(mentions), key=lambda mention: mention.message_id):
        said = list(group)
        if found := [scored for mention in said if (scored := _best_date(mention))]:
            return max(found, key=lambda scored: scored[0])[1]
        place = next(n for n, reading in enumerate(thread) if reading.message.id == message_id)
        opening = message_id == mentions[0].message_id
        for mention in said:
            for neighbour in _neighbours(mention, thread[max(place - 1, 0) : place + 1], opening):
                if (scored := _best_date(neighbour)) and scored[1].day >= mention.date.date():
                    return scored[1]
    return None


def due_from(found: DateMention, mention: Mention) -> Due:
    today = mention.date.date()
    readings = [day for day in (found.day, found.other) if day]
    readings = [day for day in readings if today <= day <= today + PLAUSIBLE] or readings
    other = readings[1] if len(readings) > 1 else None
    return Due(readings[0], mention.anchor, mention.date, found.text, mention.author.address, other)


def return_day(notice: Reading) -> date | None:
    """The first working day after the last date that an absence notice names."""
    written = notice.message.date
    text = f"{notice.message.envelope.subject}\n{notice.authored}"
    days = (found.day for found in find_dates(text, written) if found.form is not Form.TIME)
    ahead = [day for day in days if timedelta(0) <= day - written.date() <= LONGEST_ABSENCE]
    return add_working_days(max(ahead), 1) if ahead else None


def end_of_stated_period(reply: Reading) -> date | None:
    """The day after the time that a reply asks for, as in "please allow 20 days"."""
    days = [
        found.day
        for chunk in reply.chunks
        if not chunk.hostile and cue("ledger", "period").search(chunk.text)
        for found in find_dates(chunk.text, reply.message.date)
        if found.form is Form.PERIOD
    ]
    return add_working_days(max(days), 1) if days else None


def follows(name: str, found: DateMention, text: str) -> bool:
    """Whether a wording of that name leads up to the date."""
    before = text[max(found.start - LOOK_BEHIND, 0) : found.start]
    return bool(cue("ledger", name).search(f"{before}\0"))


def _neighbours(mention: Mention, readings: Sequence[Reading], opening: bool) -> Iterator[Mention]:
    """The sentences that may date an undated one. `readings` end with its own message."""
    sentences = [
        replace(
            mention,
            anchor=c.anchor,
            text=c.text,
            date=r.message.date,
            author=r.message.envelope.sender,
            dated=1,
        )
        for r in readings
        for c in r.chunks
        if not c.hostile
    ]
    place = next((n for n, s in enumerate(sentences) if s.anchor == mention.anchor), None)
    if place is None:
        return
    own = [s for s in sentences[:place] if s.date == mention.date]
    if cue("ledger", "same_date").search(mention.text):
        yield from reversed(sentences[:place] if opening else own)
    if re.match(LIST_ITEM, mention.text):
        lead_in = next((s for s in reversed(own) if not re.match(LIST_ITEM, s.text)), None)
        yield from [lead_in] if lead_in and lead_in.text.endswith(":") else []
    after = sentences[place + 1 : place + 2]
    yield from (s for s in after if cue("ledger", "dating").search(s.text) and _says_no_more(s))


def _says_no_more(sentence: Mention) -> bool:
    return len(sentence.text.split()) <= SHORT_SENTENCE


def _best_date(mention: Mention) -> tuple[tuple[float, ...], Due] | None:
    text, scored = mention.text, []
    for found in find_dates(text, mention.date):
        due = due_from(found, mention)
        if due.day < mention.date.date() or follows("before_replaced", found, text):
            continue
        last_day = bool(cue("ledger", "at_the_latest").match(text, found.end + 1))
        deadline = last_day or found.form is Form.PERIOD or follows("before_deadline", found, text)
        if mention.dated < (DATED_AFTER_CUE if deadline else DATED):
            continue
        clause = (
            re.split(CLAUSE_END, text[: found.start])[-1]
            + re.split(CLAUSE_END, text[found.end :])[0]
        )
        doing = bool(cue("ledger", "doing").search(clause))
        topic = follows("before_topic", found, text)
        exact = found.form is not Form.TIME
        scored.append(
            ((exact, last_day, deadline + doing - topic, mention.dated, found.start), due)
        )
    return max(scored, key=lambda pair: pair[0], default=None)
