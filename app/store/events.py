"""The append-only log. Each event's hash covers the one before it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from app.store.database import Database
from app.store.shelf import Slot
from app.values.anchors import digest
from app.values.receipts import Actor, Event

FIELDS = "at, actor, subject, old, new, reason, digest"


@dataclass(frozen=True, slots=True)
class Head:
    """The chain's end, kept apart from it so that a missing last event shows.

    The present segment begins after event `start`, and grows from the hash `seed`.
    """

    count: int = 0
    hash: str = ""
    start: int = 0
    seed: str = ""


HEAD = Slot("chain", Head())


def link(previous: str, number: int, fields: Iterable[object]) -> str:
    return digest(previous, str(number), *map(str, fields), length=64)


def append(record: Database, event: Event) -> None:
    fields = (
        event.at.isoformat(),
        event.actor.value,
        event.subject,
        str(event.old),
        str(event.new),
        event.reason,
        event.digest,
    )
    with record.atomic():
        head = HEAD.get(record)
        # Past a forged row, so that what is done during a hold is still written down.
        number = max(head.count, _last_number(record)) + 1
        hashed = link(head.hash, number, fields)
        record.conn.execute(
            f"INSERT INTO events (number, {FIELDS}, hash) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (number, *fields, hashed),
        )
        HEAD.put(record, Head(number, hashed, head.start, head.seed))


def about(record: Database, subject: str) -> list[Event]:
    return _select(record, "WHERE subject = ? ORDER BY number", subject)


def latest(record: Database, limit: int) -> list[Event]:
    return _select(record, "ORDER BY number DESC LIMIT ?", limit)


def _last_number(record: Database) -> int:
    return int(record.conn.execute("SELECT coalesce(max(number), 0) FROM events").fetchone()[0])


def _select(record: Database, clause: str, *values: object) -> list[Event]:
    rows = record.conn.execute(f"SELECT {FIELDS} FROM events {clause}", values)
    return [Event(datetime.fromisoformat(at), Actor(actor), *rest) for at, actor, *rest in rows]
