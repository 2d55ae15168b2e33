"""Each thread's findings, and the model's verdicts from which they were traced."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import msgspec

from app.store.database import Database
from app.store.shelf import Shelf, Slot, as_json
from app.values.findings import Finding, Verdict

JUDGED_BY = Slot("judged_by", "")

_FINDINGS = Shelf("findings", tuple[Finding, ...])
_VERDICT = msgspec.json.Decoder(Verdict)


def every(index: Database) -> list[Finding]:
    return [finding for found in _FINDINGS.all(index).values() for finding in found]


def of_thread(index: Database, thread_id: str) -> list[Finding]:
    return list(_FINDINGS.get(index, thread_id) or ())


def judged_threads(index: Database) -> list[str]:
    return [thread_id for (thread_id,) in index.conn.execute("SELECT key FROM findings")]


def put(index: Database, found: Mapping[str, Sequence[Finding]]) -> int:
    """Return how many threads have other findings than before."""
    with index.atomic():
        changed = sum(of_thread(index, key) != list(value) for key, value in found.items())
        _FINDINGS.put_many(index, {key: tuple(value) for key, value in found.items()})
    return changed


def drop(index: Database, thread_ids: Collection[str]) -> int:
    """Return how many of the threads had findings."""
    with index.atomic():
        had = sum(bool(of_thread(index, thread_id)) for thread_id in thread_ids)
        _FINDINGS.remove(index, thread_ids)
        rows = ((thread_id,) for thread_id in thread_ids)
        index.conn.executemany("DELETE FROM verdicts WHERE thread_id = ?", rows)
    return had


def verdicts(index: Database, thread_id: str) -> dict[str, Verdict]:
    rows = index.conn.execute("SELECT key, value FROM verdicts WHERE thread_id = ?", [thread_id])
    return {key: _VERDICT.decode(value) for key, value in rows}


def put_verdicts(index: Database, verdicts: Iterable[tuple[str, str, Verdict]]) -> None:
    """Each verdict comes after the thread of the message that was judged, and its own key."""
    with index.atomic():
        rows = ((thread_id, key, as_json(value)) for thread_id, key, value in verdicts)
        index.conn.executemany("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?)", rows)


def clear_verdicts(index: Database) -> None:
    index.conn.execute("DELETE FROM verdicts")
