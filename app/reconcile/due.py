"""Which of the dates in a message says when a thing is due, or how long to wait."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from dateutil.relativedelta import relativedelta

from app.values.evidence import Reading
from app.values.findings import Act, Mention
from app.values.strands import Due
from parsers.cues import cue
from parsers.dates import DateMention, Form, find_dates
from parsers.workdays import add_working_days

# How likely the model must find it that a date is a due date: after "by" or the like, and bare.
DATED_AFTER_CUE, DATED_PROMISE, DATED_REQUEST = 0.05, 0.1, 0.3
# Of the two readings of 03/04, one that is further ahead than this is not in the running.
PLAUSIBLE = timedelta(days=120)
LONGEST_ABSENCE = timedelta(days=400)
# "By January 15" means next year's, once this year's is so long gone.
LONG_PAST = timedelta(days=90)
LOOK_BEHIND = 60
SHORT_SENTENCE = 14
MOST_REPLIES = MOST_EARLIER = 12
OPENING_LINES = slice(12)
CLAUSE_END = r"(?i)[;:]\s|,\s|\s[-–—]\s|\s(?:but|and|so)\s"
LIST_ITEM = r"[-*•]|\(?\w[.)]\s"


class ThreadDates:
    def __init__(self, readings: Sequence[Reading]) -> None:
        self._readings = readings
        self._places = {reading.message.id: place for place, reading in enumerate(readings)}

    def due_of(self, mentions: Sequence[Mention]) -> Due | None:
        """The newest message that gives a date governs."""
        for message_id, group in groupby(reversed(mentions), key=lambda m: m.message_id):
            said = list(group)
            if found := [scored for mention in said if (scored := _best_date(mention))]:
                return max(found, key=lambda scored: scored[0])[1]
            opening = message_id == mentions[0].message_id
            for mention in said:
                for neighbour in self._neighbours(mention, opening):
                    if (scored := _best_date(neighbour)) and scored[1].day >= mention.date.date():
                        return scored[1]
        return None

    def moved_after(self, last: Mention) -> Due | None:
        """A new date in a later reply that neither asks nor promises anything."""
        start = self._places[last.message_id] + 1
        people = {person.address for person in (last.author, *last.debtors, *last.creditors)}
        for reading in reversed(self._readings[start : start + MOST_REPLIES]):
            if reading.may_close and reading.message.envelope.sender.address in people:
                for sentence in _sentences(reading, last):
                    moves = _is_brief(sentence, "moving") and not sentence.text.endswith("?")
                    if moves and (scored := _best_date(sentence)):
                        return scored[1]
        return None

    def _neighbours(self, mention: Mention, opening: bool) -> Iterator[Mention]:
        """The sentences that may give the date for one that has none."""
        place = self._places[mention.message_id]
        reading = self._readings[place]
        anchors = [chunk.anchor for chunk in reading.chunks]
        if mention.anchor not in anchors:
            return
        at = anchors.index(mention.anchor)
        earlier = slice(max(at - MOST_EARLIER, 0), at)
        if cue("ledger", "same_date").search(mention.text):
            yield from reversed(_sentences(reading, mention, earlier))
            if opening and place:
                yield from reversed(_sentences(self._readings[place - 1], mention))
        if re.match(LIST_ITEM, mention.text):
            above = [
                s for s in _sentences(reading, mention, earlier) if not re.match(LIST_ITEM, s.text)
            ]
            yield from (lead_in for lead_in in above[-1:] if lead_in.text.endswith(":"))
        after = _sentences(reading, mention, slice(at + 1, at + 2))
        yield from (sentence for sentence in after if _is_brief(sentence, "dating"))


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


def _sentences(reading: Reading, like: Mention, part: slice = OPENING_LINES) -> list[Mention]:
    """Sentences that the model did not pick, in the shape of one that it did."""
    message = reading.message
    like = replace(like, date=message.date, author=message.envelope.sender, dated=1)
    return [
        replace(like, anchor=c.anchor, text=c.text) for c in reading.chunks[part] if not c.hostile
    ]


def _is_brief(sentence: Mention, wording: str) -> bool:
    brief = len(sentence.text.split()) <= SHORT_SENTENCE
    return brief and bool(cue("ledger", wording).search(sentence.text))


def _best_date(mention: Mention) -> tuple[tuple[float, ...], Due] | None:
    text, written, scored = mention.text, mention.date.date(), []
    bar = DATED_PROMISE if mention.act is Act.PROMISE else DATED_REQUEST
    for found in find_dates(text, mention.date):
        due = due_from(found, mention)
        last_day = bool(cue("ledger", "at_the_latest").match(text, found.end + 1))
        deadline = last_day or found.form is Form.PERIOD or follows("before_deadline", found, text)
        if deadline and due.day < written - LONG_PAST and not re.search(r"\d{4}", found.text):
            due = replace(due, day=due.day + relativedelta(years=1))
        if due.day < written or follows("before_replaced", found, text):
            continue
        if mention.dated < (DATED_AFTER_CUE if deadline else bar):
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
