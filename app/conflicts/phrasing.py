"""A conflict or an unread file, as a question with its choices."""

from app.reconcile.wording import short_name, spoken
from app.values.anchors import digest
from app.values.conflicts import Conflict, Statement, Unread
from app.values.items import Action, Change, Item
from app.values.questions import Choice, Question, QuestionKind
from app.wording import count

MOST_NAMED = 5


def conflict_question(conflict: Conflict, item: Item | None) -> Question:
    governing, other = conflict.governing, conflict.other
    first, second = sorted((other, governing), key=lambda side: side.date)
    figure = other.figure
    name = figure.name or governing.figure.name or "amount"
    reference = figure.reference or governing.figure.reference
    if governing.figure.file:
        rule = "The attached document governs"
    else:
        rule = "The later message governs"
    text = (
        f"Which {name} is right{f' for {reference}' if reference else ''}?"
        f" {_source(first, False, capital=True)} says {_value(first)},"
        f" but {_source(second, first.message_id == second.message_id)} says {_value(second)}."
        f" {rule}, so go by {_value(governing)} unless you know better."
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
            _choice("governing", governing, conflict, item),
            _choice("other", other, conflict, item),
            Choice("both", "Both are right"),
        ),
    )


def _source(side: Statement, same_message: bool, capital: bool = False) -> str:
    figure = side.figure
    if figure.file and same_message:
        return f"its attachment {figure.file} ({figure.place})"
    whose = ("Your" if capital else "your") if side.mine else f"{short_name(side.author)}’s"
    what = f"file {figure.file} ({figure.place})" if figure.file else "message"
    return f"{whose} {what} of {spoken(side.date.date())}"


def _value(side: Statement) -> str:
    days = side.figure.days
    return spoken(days[0]) if len(set(days)) == 1 else side.figure.written


def _choice(key: str, side: Statement, conflict: Conflict, item: Item | None) -> Choice:
    """Choosing a date moves the row only if the row is due on one of the two."""
    days = conflict.governing.figure.days + conflict.other.figure.days
    moves = item is not None and item.due in days
    return Choice(key, _value(side), Change(Action.SET_DUE, side.figure.days[0]) if moves else None)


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
