"""The append-only log. Each event's hash covers the one before it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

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


def last_not_by_app(record: Database) -> int:
    """It moves whenever a person or an assistant has changed something."""
    statement = "SELECT number FROM events WHERE actor != ? ORDER BY number DESC LIMIT 1"
    row = record.conn.execute(statement, [Actor.APP.value]).fetchone()
    return int(row[0]) if row else 0


def first_break(record: Database) -> str | None:
    """What is wrong with the chain, if anything. Call it inside `snapshot`."""
    head = HEAD.get(record)
    if _seal(record, head.start) != head.seed:
        return "an event from before the last release was changed or removed"
    expected, previous = head.start, head.seed
    for number, *fields, hashed in _rows(record, "number > ?", head.start):
        expected += 1
        if number != expected:
            return f"event {expected} is missing from the log"
        if number > head.count:
            return f"event {number} was added to the log from outside"
        previous = link(previous, number, fields)
        if hashed != previous:
            return f"event {number} was changed"
    if (expected, previous) != (head.count, head.hash):
        return "the last event is missing from the log or was replaced"
    return None


def start_segment(record: Database) -> None:
    """Seal the log as it now stands, and grow the chain from that seal."""
    with record.atomic():
        start = max(HEAD.get(record).count, _last_number(record))
        seed = _seal(record, start)
        HEAD.put(record, Head(start, seed, start, seed))


def _seal(record: Database, start: int) -> str:
    seal = ""
    for number, *fields in _rows(record, "number <= ?", start):
        seal = link(seal, number, fields)
    return seal


def _rows(record: Database, condition: str, value: int) -> Iterable[tuple[Any, ...]]:
    statement = f"SELECT number, {FIELDS}, hash FROM events WHERE {condition} ORDER BY number"
    return record.conn.execute(statement, [value])


def _last_number(record: Database) -> int:
    return int(record.conn.execute("SELECT coalesce(max(number), 0) FROM events").fetchone()[0])


def _select(record: Database, clause: str, *values: object) -> list[Event]:
    found = []
    for at, actor, *rest in record.conn.execute(f"SELECT {FIELDS} FROM events {clause}", values):
        # An edited row opens a hold, and the rest of the log must stay readable during it.
        with suppress(ValueError):
            found.append(Event(datetime.fromisoformat(at), Actor(actor), *rest))
    return found
