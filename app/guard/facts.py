"""The dates, amounts, numbers and quotations in a sentence, and whether its sources hold them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial

from app.guard.prose import Sentence, cover
from app.guard.sources import Source
from app.values.anchors import normalise
from parsers.amounts import AmountMention, find_amounts
from parsers.cues import cue
from parsers.date_words import NUMBERS, WEEKDAY, WEEKDAYS, month_number
from parsers.dates import DateMention, Form, find_dates

wording = partial(cue, "guard")

OMISSION = re.compile(r"\[(?:…|\.\.\.)\]|…|\.\.\.")
NUMBER = re.compile(r"\b[^\W\d]*+\d(?:\w|[.,](?=\d))*")


@dataclass(frozen=True, slots=True)
class Facts:
    """What there is to check in the sentence's own `text`. `rest` lacks its dates and sums too.

    `plans` are dates that it proposes, such as the Friday of "could you by Friday".
    """

    text: str
    rest: str
    quotes: tuple[str, ...]
    amounts: tuple[AmountMention, ...]
    dates: tuple[DateMention, ...]
    plans: tuple[DateMention, ...]
    numbers: tuple[str, ...]


def facts_of(sentence: Sentence, now: datetime) -> Facts:
    text = sentence.own
    amounts = find_amounts(text)
    text = cover(text, [(found.start, found.end) for found in amounts], " ")
    dates = find_dates(text, now)
    rest = cover(text, [(found.start, found.end) for found in dates], " ")
    asks = text.endswith("?") or wording("plan").search(text)
    proposes = asks and not wording("attribution").search(text)
    plans = [found for found in dates if proposes and _is_ahead(found, text, now.date())]
    months = wording("month").finditer(rest)
    numbers = [
        *NUMBER.finditer(rest),
        *wording("counted").finditer(rest),
        *(found for found in months if _follows("before_month", rest, found.start())),
    ]
    return Facts(
        text=text,
        rest=rest,
        quotes=tuple(quote for quote in sentence.quotes if normalise(quote)),
        amounts=tuple(amounts),
        dates=tuple(found for found in dates if found not in plans),
        plans=tuple(plans),
        numbers=tuple(found[0] for found in numbers),
    )


def _is_ahead(mention: DateMention, text: str, today: date) -> bool:
    """A limit stays a plan after its day has passed, as a draft may wait that long."""
    return mention.day >= today or _follows("limit", text, mention.start)


def _follows(name: str, text: str, at: int) -> bool:
    return wording(name).search(text, max(at - 20, 0), at) is not None


def unheld(facts: Facts, sources: Sequence[Source], subject: str) -> Iterator[str]:
    """A few words on each fact that the sources do not hold."""
    for quote in facts.quotes:
        if not holds_quote(" ".join(source.text for source in sources), quote):
            yield f"the quotation {quote.strip()}"
    for amount in facts.amounts:
        if not any(same_amount(amount, held) for source in sources for held in source.amounts):
            yield f"the amount {amount.text}"
    for mention in facts.dates:
        if not holds_date(sources, mention, facts.text):
            yield f"the date {mention.text}"
    for number in facts.numbers:
        if not _holds_number(sources, subject, number):
            yield f"the figure {number}"


def holds_quote(text: str, quote: str) -> bool:
    """The same words in the same order, apart from marked omissions, and the same sums."""
    rest = f" {normalise(text)} "
    for part in filter(None, map(normalise, OMISSION.split(quote))):
        _, found, after = rest.partition(f" {part} ")
        if not found:
            return False
        rest = f" {after}"
    held = find_amounts(text, bare=True)
    return all(
        any(same_amount(amount, other) for other in held)
        for amount in find_amounts(" ".join(quote.split()))
    )


def same_amount(claimed: AmountMention, held: AmountMention) -> bool:
    dollars = (
        "$" in claimed.text and "$" in held.text and "USD" in (claimed.currency, held.currency)
    )
    return claimed.amount == held.amount and (dollars or held.currency in ("", claimed.currency))


def holds_date(sources: Sequence[Source], mention: DateMention, text: str) -> bool:
    """`text` is the sentence, which may show that it means the day of writing, or a deadline."""
    then_wrote = wording("then_wrote").match(text[mention.end :].lstrip(", "))
    stated = {day for source in sources for day in source.stated_days}
    days = {day for source in sources for day in source.own_days}
    if not then_wrote and not _follows("message_of", text, mention.start):
        if any(_says(source.text, mention.text) for source in sources):
            return True
        days = stated if stated and _follows("limit", text, mention.start) else days | stated
    if weekday := re.search(rf"\b{WEEKDAY}\b", mention.text, re.IGNORECASE):
        days = {day for day in days if WEEKDAYS[day.weekday()] == weekday[0][:3].lower()}
    if mention.form is Form.CALENDAR:
        return any(_names(mention, day) for day in days)
    if mention.form is Form.SPAN:
        return any(day.isocalendar()[:2] == mention.day.isocalendar()[:2] for day in days)
    return bool(days) if weekday else mention.form is Form.DAY and mention.day in days


def _names(mention: DateMention, day: date) -> bool:
    """Only what is written counts: "May 4" fits any year, and "the 4th" any month."""
    has_year = re.search(r"\d{4}|\d[/.-]\d+[/.-]\d", mention.text)
    words = re.findall(r"[^\W\d]+", mention.text)
    has_month = any(map(month_number, words)) or re.search(r"\d[/.-]\d", mention.text)
    return any(
        meant.day == day.day
        and (meant.month == day.month or not has_month)
        and (meant.year == day.year or not has_year)
        for meant in (mention.day, mention.other)
        if meant
    )


def _holds_number(sources: Sequence[Source], subject: str, number: str) -> bool:
    texts = [subject, *(f"{source.text} {source.surroundings}" for source in sources)]
    spellings = (number, str(NUMBERS.get(number.lower(), number)))
    if any(_says(text, spelling) for text in texts for spelling in spellings):
        return True
    days = (day for source in sources for day in source.own_days | source.stated_days)
    return any(month_number(number) == day.month or number == str(day.year) for day in days)


def _says(text: str, words: str) -> bool:
    return f" {normalise(words)} " in f" {normalise(text)} "
