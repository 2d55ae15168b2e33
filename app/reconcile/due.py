"""Which of the dates in a message says when a thing is due, or how long to wait."""

from collections.abc import Sequence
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


def due_of(mentions: Sequence[Mention]) -> Due | None:
    """The newest message that gives a date governs."""
    for _, said in groupby(reversed(mentions), key=lambda mention: mention.message_id):
        if found := [scored for mention in said if (scored := _best_date(mention))]:
            return max(found, key=lambda scored: scored[0])[1]
    return None


def due_from(found: DateMention, mention: Mention) -> Due:
    today = mention.date.date()
    readings = [day for day in (found.day, found.other) if day]
    readings = [day for day in readings if today <= day <= today + PLAUSIBLE] or readings
    other = readings[1] if len(readings) > 1 else None
    return Due(readings[0], mention.anchor, mention.date, found.text, mention.author, other)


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


def _best_date(mention: Mention) -> tuple[tuple[float, ...], Due] | None:
    scored = []
    for found in find_dates(mention.text, mention.date):
        due = due_from(found, mention)
        deadline = follows("before_deadline", found, mention.text) or found.form is Form.PERIOD
        if due.day < mention.date.date() or follows("before_replaced", found, mention.text):
            continue
        if mention.dated < (DATED_AFTER_CUE if deadline else DATED):
            continue
        topic = follows("before_topic", found, mention.text)
        scored.append(((found.form is not Form.TIME, deadline, not topic, mention.dated), due))
    return max(scored, key=lambda pair: pair[0], default=None)
