"""The rows that the mail gives, and the outlines of threads that they are built from."""

from collections.abc import Collection, Mapping

from app.store.database import Database
from app.store.messages import AMONG
from app.store.shelf import Shelf, Slot, as_json
from app.values.anchors import Anchor
from app.values.items import Item
from app.values.strands import Outline, Row

OUTLINES = Shelf("outlines", Outline)
ROWS = Shelf("items", tuple[Row, ...])
DISPUTES: Slot[tuple[Item, ...]] = Slot("dispute rows", (), tuple[Item, ...])
BLIND_SPOTS: Slot[dict[str, str]] = Slot("blind spots", {}, dict[str, str])
# The tracked sentences that the outlines take into account.
TRACKED: Slot[tuple[Anchor, ...]] = Slot("tracked", (), tuple[Anchor, ...])
# Circles whose rows are behind their outlines. It outlasts a run that is cut short.
BEHIND: Slot[tuple[str, ...]] = Slot("circles behind", (), tuple[str, ...])


def put_outlines(index: Database, outlines: Mapping[str, Outline]) -> None:
    """Store them, drop the empty ones, and note which circles they affect, or did before."""
    with index.atomic():
        behind = _circles_affected_by(index, outlines)
        for table in ("filed", "watched"):
            index.conn.execute(f"DELETE FROM {table} WHERE thread_id {AMONG}", [_listed(outlines)])
        kept = {thread: outline for thread, outline in outlines.items() if outline.traces}
        OUTLINES.remove(index, outlines.keys() - kept.keys())
        OUTLINES.put_many(index, kept)
        filed = {(k, t) for t, outline in kept.items() for m in outline.traces for k in m.keys}
        watched = {(k, s.circle, t) for t, o in kept.items() for s in o.strands for k in s.keys}
        index.conn.executemany("INSERT INTO filed VALUES (?, ?)", filed)
        index.conn.executemany("INSERT INTO watched VALUES (?, ?, ?)", watched)
        mark_behind(index, behind | _circles_affected_by(index, kept))


def mark_behind(index: Database, circles: set[str]) -> None:
    BEHIND.put(index, tuple(sorted(circles.union(BEHIND.get(index)))))


def outlined(index: Database, thread_ids: Collection[str]) -> set[str]:
    return _column(index, f"SELECT key FROM outlines WHERE key {AMONG}", _listed(thread_ids))


def circles_watching(index: Database, keys: Collection[str]) -> set[str]:
    return _column(index, f"SELECT circle FROM watched WHERE key {AMONG}", _listed(keys))


def filed_under(index: Database, key: str) -> set[str]:
    return _column(index, "SELECT thread_id FROM filed WHERE key = ?", key)


def threads_around(index: Database, circle: str) -> set[str]:
    """Those that hold the circle's strands, and those that can bear on them."""
    query = """
        SELECT thread_id FROM watched WHERE circle = ? UNION
        SELECT thread_id FROM filed WHERE key IN (SELECT key FROM watched WHERE circle = ?)
    """
    return _column(index, query, circle, circle)


def _circles_affected_by(index: Database, thread_ids: Collection[str]) -> set[str]:
    listed = _listed(thread_ids)
    keys = _column(index, f"SELECT DISTINCT key FROM filed WHERE thread_id {AMONG}", listed)
    own = _column(index, f"SELECT circle FROM watched WHERE thread_id {AMONG}", listed)
    return own | circles_watching(index, keys)


def _listed(values: Collection[str]) -> str:
    return as_json(list(values))


def _column(index: Database, query: str, *values: str) -> set[str]:
    return {value for (value,) in index.conn.execute(query, values)}
