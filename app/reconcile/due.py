"""Which of the dates in a message says when a thing is due, or how long to wait."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from dateutil.relativedelta import relativedelta

from app.values.evidence import Chunk, Reading
from app.values.findings import Act, Mention
from app.values.strands import Due
from parsers.cues import cue
from parsers.dates import DateMention, Form, find_dates
from parsers.workdays import add_working_days

# How likely the model must find it that a date is a due date: after "by" or the like, and bare.
DATED_AFTER_CUE, DATED_PROMISE, DATED_REQUEST = 0.05, 0.1, 0.5
# The same, for a sentence to take its date from a neighbour.
DATED_NEARBY = 0.1
# Of the two readings of 03/04, one that is further ahead than this is not in the running.
PLAUSIBLE = timedelta(days=120)
LONGEST_ABSENCE = timedelta(days=400)
# "By January 15" means next year's, once this year's is so long gone.
LONG_PAST = timedelta(days=90)
LOOK_BEHIND = 60
SHORT_SENTENCE = 14
MOST_EARLIER = 12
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
                for chunk, reading in self._neighbours(mention, opening):
                    scored = None if chunk.hostile else _best_date(_as_mention(chunk, reading))
                    if scored and scored[1].day >= mention.date.date():
                        return scored[1]
        return None

    def _neighbours(self, mention: Mention, opening: bool) -> Iterator[tuple[Chunk, Reading]]:
        """The sentences that may give the date for one that has none."""
        place = self._places[mention.message_id]
        reading = self._readings[place]
        anchors = [chunk.anchor for chunk in reading.chunks]
        if mention.anchor not in anchors or mention.dated < DATED_NEARBY:
            return
        at = anchors.index(mention.anchor)
        earlier = reading.chunks[max(at - MOST_EARLIER, 0) : at]
        if cue("ledger", "same_date").search(mention.text):
            yield from ((chunk, reading) for chunk in reversed(earlier))
            for parent in self._readings[max(place - 1, 0) : place] if opening else ():
                yield from ((chunk, parent) for chunk in reversed(parent.chunks[OPENING_LINES]))
        if re.match(LIST_ITEM, mention.text):
            above = [chunk for chunk in earlier if not re.match(LIST_ITEM, chunk.text)]
            yield from ((chunk, reading) for chunk in above[-1:] if chunk.text.endswith(":"))
        yield from ((c, reading) for c in reading.chunks[at + 1 : at + 2] if _is_brief(c, "dating"))


def new_date_in(reading: Reading) -> Due | None:
    """For a reply that moves a date and neither asks nor promises anything."""
    chunks = (c for c in reading.chunks[OPENING_LINES] if _is_brief(c, "moving"))
    found = (_best_date(_as_mention(c, reading)) for c in chunks if not c.text.endswith("?"))
    return next((scored[1] for scored in found if scored), None)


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


def _as_mention(chunk: Chunk, reading: Reading) -> Mention:
    """A sentence that the model did not pick, in the shape of one that it did."""
    message = reading.message
    author = message.envelope.sender
    return Mention(chunk.anchor, chunk.text, message.id, message.date, Act.PROMISE, 1.0, author)


def _is_brief(chunk: Chunk, wording: str) -> bool:
    brief = not chunk.hostile and chunk.text.count(" ") < SHORT_SENTENCE
    return brief and bool(cue("ledger", wording).search(chunk.text))


def _best_date(mention: Mention) -> tuple[tuple[float, ...], Due] | None:
    text, written, scored = mention.text, mention.date.date(), []
    bar = DATED_PROMISE if mention.act is Act.PROMISE else DATED_REQUEST
    if mention.act is Act.REQUEST and cue("ledger", "availability").search(text):
        bar = math.inf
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
