"""The rows that the mail gives, and the outlines of threads that they are built from."""

from collections.abc import Collection, Iterable, Mapping

from app.store.database import Database
from app.store.messages import AMONG
from app.store.shelf import Shelf, Slot, as_json
from app.values.anchors import Anchor
from app.values.items import Item
from app.values.strands import Outline, Row, Strand, Trace

STRANDS = Shelf("strands", tuple[Strand, ...])
TRACES = Shelf("traces", tuple[Trace, ...])
ROWS = Shelf("items", tuple[Row, ...])
DISPUTES: Slot[tuple[Item, ...]] = Slot("dispute rows", (), tuple[Item, ...])
BLIND_SPOTS: Slot[dict[str, str]] = Slot("blind spots", {}, dict[str, str])
# The tracked and reopened sentences that the outlines take into account.
OVERRULED: Slot[set[tuple[Anchor, str]]] = Slot("overruled", set(), set[tuple[Anchor, str]])
# Threads whose rows are behind the outlines. It outlasts a run that is cut short.
BEHIND: Slot[tuple[str, ...]] = Slot("threads behind", (), tuple[str, ...])


class Filed:
    """A table of the keys that each thread is under."""

    def __init__(self, table: str) -> None:
        self._table = table

    def threads(self, index: Database, keys: Collection[str]) -> set[str]:
        query = f"SELECT thread_id FROM {self._table} WHERE key {AMONG}"
        return {thread_id for (thread_id,) in index.conn.execute(query, [as_json(list(keys))])}

    def counts(self, index: Database, prefix: str) -> dict[str, int]:
        """How many threads are under each key that begins so, by the rest of the key."""
        query = f"SELECT key, count(*) FROM {self._table} WHERE key > ? AND key < ? GROUP BY key"
        rows = index.conn.execute(query, [prefix, f"{prefix}\U0010ffff"])
        return {key.removeprefix(prefix): count for key, count in rows}

    def put(self, index: Database, keys: Mapping[str, Iterable[str]]) -> None:
        """Replace the keys of these threads."""
        clear = f"DELETE FROM {self._table} WHERE thread_id {AMONG}"
        rows = {(key, thread_id) for thread_id, own in keys.items() for key in own}
        with index.atomic():
            index.conn.execute(clear, [as_json(list(keys))])
            index.conn.executemany(f"INSERT INTO {self._table} VALUES (?, ?)", sorted(rows))


FILED, WATCHED, JOINED = Filed("filed"), Filed("watched"), Filed("joined")


def outline(index: Database, thread_id: str) -> Outline:
    return Outline(STRANDS.get(index, thread_id) or (), TRACES.get(index, thread_id) or ())


def outlined(index: Database, thread_ids: Collection[str]) -> set[str]:
    query = f"SELECT key FROM traces WHERE key {AMONG}"
    return {thread_id for (thread_id,) in index.conn.execute(query, [as_json(list(thread_ids))])}


def put_outlines(index: Database, outlines: Mapping[str, Outline]) -> None:
    strands = {thread_id: found.strands for thread_id, found in outlines.items()}
    traces = {thread_id: found.traces for thread_id, found in outlines.items()}
    with index.atomic():
        _put_unless_empty(index, STRANDS, strands)
        _put_unless_empty(index, TRACES, traces)
        WATCHED.put(index, {t: [k for s in own for k in s.keys] for t, own in strands.items()})
        FILED.put(index, {t: [k for m in own for k in m.keys] for t, own in traces.items()})


def put_rows(index: Database, rows: Mapping[str, tuple[Row, ...]]) -> None:
    _put_unless_empty(index, ROWS, rows)


def _put_unless_empty[T](
    index: Database, shelf: Shelf[tuple[T, ...]], values: Mapping[str, tuple[T, ...]]
) -> None:
    with index.atomic():
        shelf.remove(index, [key for key, value in values.items() if not value])
        shelf.put_many(index, {key: value for key, value in values.items() if value})
