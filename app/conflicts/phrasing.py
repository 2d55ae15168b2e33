"""A conflict or an unread file, as a question with its choices."""

import re

from app.reconcile.wording import short_name
from app.values.anchors import digest
from app.values.conflicts import Conflict, Statement, Unread
from app.values.items import Action, Change, Item
from app.values.questions import Choice, Question, QuestionKind
from app.wording import count, spoken

MOST_NAMED = 5


def conflict_question(conflict: Conflict, item: Item | None) -> Question:
    governing, other = conflict.governing, conflict.other
    first, second = sorted((other, governing), key=lambda side: side.date)
    figure = other.figure
    name = figure.name or governing.figure.name or "amount"
    reference = figure.reference or governing.figure.reference
    one, two = _value(first, second), _value(second, first)
    opening = _source(first)
    if first.message_id == second.message_id:
        closing = f"its attachment {second.figure.file} ({second.figure.place})"
    else:
        closing = _source(second)
    text = (
        f"Which {name} is right{reference and f' for {reference}'}?"
        f" {opening[0].upper()}{opening[1:]} says {one}, but {closing} says {two}."
        f" {_rule(conflict)}, so go by {_value(governing, other)} unless you know better."
    )
    anchors = (governing.figure.anchor, figure.anchor)
    return Question(
        id=digest("conflict", *sorted(anchors), name, length=12),
        kind=QuestionKind.DATE_CONFLICT if figure.days else QuestionKind.AMOUNT_CONFLICT,
        text=text,
        message_id=second.message_id,
        item_id=item.id if item else "",
        anchors=anchors,
        choices=(
            _choice("governing", governing, other, item),
            _choice("other", other, governing, item),
            Choice("both", "Both are right"),
        ),
    )


def _rule(conflict: Conflict) -> str:
    governing, other = conflict.governing, conflict.other
    if governing.figure.file and not other.figure.file:
        return "The attached document governs"
    if governing.date > other.date:
        return "The later message governs"
    return "The message that first set it governs"


def _source(side: Statement) -> str:
    whose = "your" if side.mine else f"{short_name(side.author)}’s"
    what = f"file {side.figure.file} ({side.figure.place})" if side.figure.file else "message"
    return f"{whose} {what} of {spoken(side.date.date())}"


def _value(side: Statement, beside: Statement) -> str:
    """Both in one spelling, so that the difference shows."""
    figure, other = side.figure, beside.figure
    if figure.amount is not None:
        sign = re.match(r"\D*", other.written)
        return (
            figure.written if figure.currency else f"{sign[0] if sign else ''}{figure.amount:,.2f}"
        )
    if len(set(figure.days)) > 1:
        return figure.written
    day = figure.days[0]
    return spoken(day) if day.year == other.days[0].year else f"{spoken(day)}, {day.year}"


def _choice(key: str, side: Statement, beside: Statement, item: Item | None) -> Choice:
    """Choosing a date moves the row only if the row is due on one of the two."""
    moves = item is not None and item.due in side.figure.days + beside.figure.days
    change = Change(Action.SET_DUE, side.figure.days[0]) if moves else None
    return Choice(key, _value(side, beside), change)


def unread_question(unread: Unread, item: Item) -> Question:
    named = "; ".join(f"{file.name}, as {file.reason}" for file in unread.files[:MOST_NAMED])
    more = len(unread.files) - MOST_NAMED
    text = (
        f"{short_name(unread.sender)} sent {count(len(unread.files), 'file')} that could not be"
        f" read: {named}{f'; and {more} more' if more > 0 else ''}. Nothing was opened or run."
        " Does it change anything?"
    )
    return Question(
        id=digest("unread", unread.message_id, length=12),
        kind=QuestionKind.UNREAD_ATTACHMENT,
        text=text,
        message_id=unread.message_id,
        item_id=item.id,
        choices=(
            Choice("noted", "No, it stays open"),
            Choice("settled", "It settles this", Change(Action.DONE)),
        ),
    )
