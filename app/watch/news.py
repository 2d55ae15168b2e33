"""What is worth telling the person, and in which words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from app.values.items import OWED, Item, Kind, Status
from app.values.watch import Notice

DISPUTE_WARNING_DAYS = (2, 7, 14)
AWAITED = (Kind.WAITING_ON, Kind.DISPUTE)
ARRIVED = {Status.ANSWERED: "answered", Status.DELIVERED: "delivered", Status.PAID: "paid"}
LINES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class News:
    """One thing to tell. `key` is the same each time that it is found."""

    key: str
    notice: Notice


def news_in(items: Sequence[Item], today: date, arrivals_since: datetime) -> Iterator[News]:
    for item in items:
        if item.active and item.due:
            yield from _deadline(item, item.due, (item.due - today).days)
        elif item.closed_at and item.closed_at >= arrivals_since and _has_arrived(item):
            notice = Notice(
                f"{item.counterpart.label} {ARRIVED[item.status]}",
                f"You were waiting for {item.thing}." if item.thing else f"“{item.quote}”",
                item.id,
            )
            yield News(f"arrived:{item.id}", notice)


def as_one(news: Sequence[News]) -> Notice:
    if len(news) == 1:
        return news[0].notice
    return Notice(f"News on {len(news)} loose ends", "\n".join(_lines(news)))


def morning_brief(
    items: Sequence[Item], today: date, news: Sequence[News], drafts: str, problems: Sequence[str]
) -> Notice | None:
    """None where there is nothing to say. `drafts` is a line about the queue, if it has any."""
    active = [item for item in items if item.active]
    owed = [item for item in active if item.kind in OWED]
    counts = {
        "due today": sum(item.due == today for item in owed),
        "overdue": sum(item.due is not None and item.due < today for item in owed),
        "to do later": sum(item.due is None or item.due > today for item in owed),
        "waiting on others": len(active) - len(owed),
    }
    summary = ", ".join(f"{count} {words}" for words, count in counts.items() if count)
    first = [f"First: {active[0].description}"] if active and not news else []
    lines = [line for line in (*problems[:1], *first, *_lines(news), drafts) if line]
    if not lines:
        return None
    return Notice(f"Today: {summary}" if summary else "Today", "\n".join(lines))


def _deadline(item: Item, due: date, days_left: int) -> Iterator[News]:
    if item.kind in (Kind.COMMITMENT, Kind.ASKED_OF_ME) and days_left == 0:
        yield News(f"due:{item.id}:{due}", Notice("Due today", item.description, item.id))
    elif item.kind is Kind.DISPUTE and 0 <= days_left <= max(DISPUTE_WARNING_DAYS):
        # A warning whose day the app missed is given late.
        warning = min(days for days in DISPUTE_WARNING_DAYS if days >= days_left)
        when = {0: "today", 1: "tomorrow"}.get(days_left, f"in {days_left} days")
        notice = Notice(f"Deadline {when}", item.description, item.id)
        yield News(f"deadline:{item.id}:{due}:{warning}", notice)


def _has_arrived(item: Item) -> bool:
    settled_by_mail = item.status in ARRIVED and item.closed_by is not None
    return item.kind in AWAITED and settled_by_mail and not item.maybe


def _lines(news: Sequence[News]) -> list[str]:
    lines = [f"{one.notice.title}: {one.notice.text}" for one in news[:LINES_SHOWN]]
    rest = len(news) - len(lines)
    return [*lines, f"And {rest} more."] if rest else lines
