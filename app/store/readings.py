"""The readings of the threads in the look-back, and the text of their attachments."""

import sqlite3
from collections.abc import Iterable
from compression import zstd
from contextlib import suppress
from datetime import date

import msgspec

from app.store.database import WRITER_PATIENCE_SECONDS, Database
from app.store.messages import AMONG, start_of
from app.store.shelf import Shelf, as_json
from app.values.evidence import Files, FlagKind, Nature, Reading
from app.values.messages import Message

FILES = Shelf("attachment_texts", Files)

_decode = msgspec.json.Decoder(Reading).decode


def put(index: Database, readings: Iterable[Reading]) -> None:
    rows = (
        (
            reading.message.id,
            reading.message.thread_id,
            reading.reference_only,
            " ".join(dict.fromkeys(flag.kind for flag in reading.flags)),
            zstd.compress(msgspec.json.encode(reading), 1),
        )
        for reading in readings
    )
    index.conn.executemany("INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?, ?)", rows)


def put_reason(index: Database, message: Message, nature: Nature) -> None:
    row = (message.id, message.thread_id, nature.value)
    index.conn.execute("INSERT OR REPLACE INTO readings VALUES (?, ?, ?, '', NULL)", row)


def drop_threads(index: Database, thread_ids: Iterable[str]) -> int:
    """Return how many rows went. Attachment text goes only with its message."""
    index.conn.execute(
        "DELETE FROM attachment_texts WHERE NOT EXISTS"
        " (SELECT 1 FROM messages WHERE id = attachment_texts.key)"
    )
    statement = f"DELETE FROM readings WHERE thread_id {AMONG}"
    return index.conn.execute(statement, [as_json(list(thread_ids))]).rowcount


def get(index: Database, message_id: str) -> Reading | None:
    return next(iter(_select(index, "message_id = ?", message_id)), None)


def of_thread(index: Database, thread_id: str) -> list[Reading]:
    """Empty while the thread's mail has changed since it was read."""
    fresh = "thread_id = ?1 AND (SELECT count(*) FROM readings WHERE thread_id = ?1)"
    return _select(
        index, f"{fresh} = (SELECT count(*) FROM messages WHERE thread_id = ?1)", thread_id
    )


def flagged(index: Database) -> list[Reading]:
    return _oldest_first(_select(index, "flags != ''"))


def read_threads(index: Database, thread_ids: Iterable[str]) -> list[str]:
    """Those of the threads that have readings."""
    query = f"SELECT DISTINCT thread_id FROM readings WHERE thread_id {AMONG} AND packed NOT NULL"
    return [found for (found,) in index.conn.execute(query, [as_json(list(thread_ids))])]


def reasons(index: Database) -> dict[str, tuple[str | None, tuple[FlagKind, ...]]]:
    rows = index.conn.execute("SELECT message_id, reason, flags FROM readings")
    return {key: (reason, tuple(map(FlagKind, flags.split()))) for key, reason, flags in rows}


def missing(index: Database, since: date | None) -> list[str]:
    """The messages since the day that have no row."""
    rows = index.conn.execute(
        "SELECT id FROM messages WHERE date >= ?"
        " AND NOT EXISTS (SELECT 1 FROM readings WHERE message_id = id)",
        [start_of(since)],
    )
    return [found for (found,) in rows]


def keep_files(index: Database, message_id: str, files: Files) -> None:
    """A click may be asking, so this gives up rather than wait for an import."""
    index.conn.execute("PRAGMA busy_timeout = 0")
    try:
        with suppress(sqlite3.OperationalError):
            FILES.put(index, message_id, files)
    finally:
        index.conn.execute(f"PRAGMA busy_timeout = {WRITER_PATIENCE_SECONDS * 1000}")


def _select(index: Database, condition: str, *values: object) -> list[Reading]:
    """In the order in which they were read, which puts a reply after what it answers."""
    query = f"SELECT packed FROM readings WHERE packed NOT NULL AND {condition} ORDER BY rowid"
    return [_decode(zstd.decompress(packed)) for (packed,) in index.conn.execute(query, values)]


def _oldest_first(readings: list[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda reading: (reading.message.date, reading.message.id))
