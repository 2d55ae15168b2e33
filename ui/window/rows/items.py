"""How a loose end reads as a row."""

from collections.abc import Iterable
from functools import partial

from app.clock import Clock
from app.values.drafts import Approval
from app.values.items import Item, Kind, Status
from app.wording import capital, count
from ui.window import wording
from ui.window.rows.row import Line, Row, Shape, Tag
from ui.window.session import Session

ENDINGS = {
    Status.ANSWERED: "Answered",
    Status.DELIVERED: "Delivered",
    Status.WITHDRAWN: "Withdrawn",
    Status.PAID: "Paid",
    Status.DONE: "Done",
    Status.DISMISSED: "Dismissed",
}


def timing(item: Item, clock: Clock) -> tuple[str, str]:
    """Where it stands in time, and the tone to say that in."""
    today = clock.today()
    if item.status is not Status.OPEN:
        return (
            f"{ENDINGS[item.status]} {wording.day_of(item.closed_at or item.last_activity, clock)}",
            "muted",
        )
    if item.kind is Kind.DECISION:
        return wording.day_of(item.opened_at, clock), "muted"
    if item.snoozed_until:
        return f"until {wording.short_day(item.snoozed_until, today)}", "muted"
    if not item.due:
        return wording.age(clock.days_since(item.opened_at)), "muted"
    left = (item.due - today).days
    if left < 0:
        return f"{count(-left, 'day')} late", "danger"
    return f"due {wording.short_day(item.due, today)}", "warning" if left <= 1 else "muted"


def item_line(session: Session, item: Item) -> Line:
    trailing, tone = timing(item, session.ws.clock)
    if item.status is not Status.OPEN:
        dropped = item.status in (Status.DISMISSED, Status.WITHDRAWN)
        icon, icon_tone = ("minus-circle", "muted") if dropped else ("check-circle", "good")
        return Line(
            item.description, item.why, trailing, icon=icon, icon_tone=icon_tone, faded=True
        )
    # A description with no phrase for the thing is already a quote.
    context = f"“{item.quote}”" if item.thing and item.quote else item.why
    detail = wording.dotted(*(figure for figure in unsaid(item) if figure not in context), context)
    name = item.counterpart.label
    icon = "" if name else "note-pencil"
    return Line(item.description, detail, trailing, tone, name, icon, tag=_tag(session, item))


def item_rows(session: Session, items: Iterable[Item], shape: Shape = Shape.ROW) -> list[Row]:
    describe = partial(item_line, session)
    return [Row(item.id, item, describe, shape) for item in items]


def both_ways(i_owe: int, they_owe: int) -> str:
    mine = f"you owe {count(i_owe, 'thing')}" if i_owe else ""
    theirs = f"owes you {count(they_owe, 'thing')}" if they_owe else ""
    return capital(", ".join(filter(None, (mine, theirs))))


def unsaid(item: Item) -> list[str]:
    """Its amount and number, unless its description has them."""
    figures = (item.money.written if item.money else "", item.reference)
    return [figure for figure in figures if figure not in item.description]


def _tag(session: Session, item: Item) -> Tag | None:
    if item.caveat:
        return Tag("Unsure", "warning", "warning")
    if session.now.question_about(item):
        return Tag("Question", "question")
    if draft := session.now.draft_for(item):
        approved = draft.approval is Approval.APPROVED
        return (
            Tag("Not sent yet", "paper-plane-tilt")
            if approved
            else Tag("Draft", "pencil-simple", "muted")
        )
    return None
