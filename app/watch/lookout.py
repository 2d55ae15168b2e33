"""Decide when the next run is due.

Stores are polled by path. A handle on a file goes deaf when compaction replaces the file, and on
Windows it could stand in the client's way.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from enum import Enum, auto
from pathlib import Path

from app.errors import CancelledError, LooseEndsError
from app.importing.coverage import watched_paths
from app.store.watch import FULL_PASS_NIGHT
from app.values.receipts import Receipt
from app.watch.hours import in_working_hours, night_of
from app.workspace import Workspace

FALLBACK = timedelta(minutes=20)
SLEEP = timedelta(minutes=2)
LONGEST_DEBOUNCE_LOOKS = 10

type Marks = Mapping[Path, tuple[int, int, int] | None]


class Cycle(Enum):
    QUICK = auto()
    FULL = auto()


def marks_of(paths: Iterable[Path]) -> Marks:
    """Each path's inode, size and time, or None while it is out of reach."""
    marks: dict[Path, tuple[int, int, int] | None] = {}
    for path in paths:
        try:
            found = path.stat()
            marks[path] = (found.st_ino, found.st_size, found.st_mtime_ns)
        except OSError:
            marks[path] = None
    return marks


class Lookout:
    """Call `look` every few seconds with the marks of `paths`, and report each run's outcome."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self.paths = tuple(watched_paths(ws))
        self._seen: Marks = {}
        self._read: Marks = {}
        self._unread_looks = 0
        self._looked_at = self._ran_at = self._rests_until = ws.clock.now()
        self._full_tried_at: datetime | None = None
        self._running: Cycle | None = None
        self._owed = True

    @property
    def is_current(self) -> bool:
        """Whether the ledger is known to rest on the stores as they are, unlike after a sleep."""
        return not (self._owed or self._running or self._has_slept() or self._seen != self._read)

    def look(self, marks: Marks) -> Cycle | None:
        """The run to start now, if any. Mail that comes during a run waits for the next."""
        now = self._ws.clock.now()
        if self._has_slept():
            self._owed = True
            self._rests_until = now
        settled = marks == self._seen
        self._looked_at, self._seen = now, marks
        # With no source yet, a run would take every store that it finds without asking.
        if self._running or now < self._rests_until or not self._ws.settings.sources:
            return None
        if marks != self._read:
            self._unread_looks += 1
            self._owed |= settled or self._unread_looks >= LONGEST_DEBOUNCE_LOOKS
        if self._owed or self._is_time(now):
            return Cycle.QUICK
        return Cycle.FULL if self._full_pass_is_due(now) else None

    def started(self, cycle: Cycle) -> None:
        self._running = cycle
        self._read, self._unread_looks, self._owed = self._seen, 0, False
        self._ran_at = self._ws.clock.now()

    def ended(self, outcome: Receipt | LooseEndsError) -> None:
        now = self._ws.clock.now()
        cycle, self._running = self._running, None
        self.paths = tuple(watched_paths(self._ws))
        if isinstance(outcome, CancelledError):
            self._rests_until = now + FALLBACK
        if cycle is Cycle.FULL:
            self._full_tried_at = now
            if isinstance(outcome, Receipt) and not outcome.failure:
                FULL_PASS_NIGHT.put(self._ws.record, night_of(self._ran_at))

    def _has_slept(self) -> bool:
        """A clock that was set looks the same, and calls for a run just as well."""
        return not timedelta() <= self._ws.clock.now() - self._looked_at < SLEEP

    def _is_time(self, now: datetime) -> bool:
        if now.date() != self._ran_at.date():
            return True
        return now - self._ran_at >= FALLBACK and in_working_hours(now, self._ws.settings)

    def _full_pass_is_due(self, now: datetime) -> bool:
        if FULL_PASS_NIGHT.get(self._ws.record) == night_of(now):
            return False
        tried = self._full_tried_at
        return not (tried and timedelta() <= now - tried < FALLBACK)
