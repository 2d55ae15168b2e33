"""The threads that a run still has to work through."""

from collections.abc import Iterable

from app.store.database import Database


def mark(index: Database, thread_ids: Iterable[str]) -> None:
    with index.atomic():
        rows = ((thread_id,) for thread_id in thread_ids)
        index.conn.executemany("INSERT OR IGNORE INTO stale_threads VALUES (?)", rows)


def threads(index: Database) -> list[str]:
    return [thread_id for (thread_id,) in index.conn.execute("SELECT thread_id FROM stale_threads")]


def clear(index: Database) -> None:
    index.conn.execute("DELETE FROM stale_threads")
