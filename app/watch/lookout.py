"""Decide when the next run is due.

Stores are polled by path. A handle on a file goes deaf when compaction replaces the file, and on
Windows it could stand in the client's way.
"""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from enum import Enum, auto
from pathlib import Path

from app.errors import CancelledError, LooseEndsError, StorageError
from app.importing.coverage import watched_paths
from app.store import events
from app.store.database import storage_errors
from app.store.watch import FULL_PASS_NIGHT
from app.values.receipts import Receipt
from app.watch.hours import in_working_hours, night_of
from app.workspace import Workspace

FALLBACK = timedelta(minutes=20)
FIRST_RETRY = timedelta(seconds=30)
SLEEP = timedelta(minutes=2)
LONGEST_DEBOUNCE_LOOKS = 10
PAUSE_IN_WORK_LOOKS = 4

type Mark = tuple[int, int, int] | None


class Cycle(Enum):
    QUICK = auto()
    FULL = auto()


def marks_of(paths: Iterable[Path]) -> dict[Path, Mark]:
    """Each path's inode, size and time, or None while it is out of reach."""
    return {path: _mark(path) for path in paths}


def _mark(path: Path) -> Mark:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns


class Debounce:
    """Tells when a value has changed and then kept still, or has gone on changing for too long."""

    def __init__(self, still_looks: int, most_looks: float) -> None:
        self._still_looks, self._most_looks = still_looks, most_looks
        self._seen: object = None
        self._taken: object = None
        self._still = self._untaken = 0

    def see(self, value: object) -> None:
        self._still = self._still + 1 if value == self._seen else 0
        self._untaken = 0 if value == self._taken else self._untaken + 1
        self._seen = value

    def has_settled(self) -> bool:
        waited = self._still >= self._still_looks or self._untaken >= self._most_looks
        return self._untaken > 0 and waited

    def take(self) -> None:
        self._taken, self._untaken = self._seen, 0


class Lookout:
    """Call `look` every few seconds with the marks of `paths`, and tell it of every run."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self.paths: list[Path] = []
        self._find_paths()
        self._mail = Debounce(still_looks=1, most_looks=LONGEST_DEBOUNCE_LOOKS)
        self._decisions = Debounce(still_looks=PAUSE_IN_WORK_LOOKS, most_looks=math.inf)
        self._failures = 0
        self._looked_at = self._ran_at = self._rests_until = ws.clock.now()
        self._full_tried_at: datetime | None = None
        self._running: Cycle | None = None
        self._owed = True

    @property
    def is_current(self) -> bool:
        """False from a launch or a sleep until a run has caught up, and during any run."""
        return not (self._owed or self._running or self._has_slept())

    def look(self, marks: Mapping[Path, Mark]) -> Cycle | None:
        """The run to start now, if any. Mail that comes during a run waits for the next."""
        now = self._ws.clock.now()
        if self._has_slept():
            self._owed, self._rests_until = True, now
        self._looked_at = now
        self._mail.see(marks)
        # A decision or a new setting bears on the drafts just as mail does.
        self._decisions.see(events.last_not_by_app(self._ws.record))
        # With no source yet, a run would take every store that it finds without asking.
        if self._running or now < self._rests_until or not self._ws.settings.sources:
            return None
        self._owed |= self._mail.has_settled() or self._decisions.has_settled()
        if self._owed or self._is_time(now):
            return Cycle.QUICK
        return Cycle.FULL if self._full_pass_is_due(now) else None

    def started(self, cycle: Cycle) -> None:
        self._running, self._owed = cycle, False
        self._mail.take()
        self._decisions.take()
        self._ran_at = self._rests_until = self._ws.clock.now()

    def ended(self, outcome: Receipt | LooseEndsError) -> None:
        record, now = self._ws.record, self._ws.clock.now()
        cycle, self._running = self._running, None
        self._find_paths()
        if cycle is Cycle.FULL:
            self._full_tried_at = now
        if not isinstance(outcome, Receipt):
            self._failures += 1
            self._rests_until = now + FALLBACK if isinstance(outcome, CancelledError) else now
            return
        self._failures = 0
        # The first run in a home judges everything, so it stands for that night's pass.
        if cycle is Cycle.FULL or FULL_PASS_NIGHT.get(record) == date.min:
            FULL_PASS_NIGHT.put(record, night_of(self._ran_at))

    def _find_paths(self) -> None:
        # A damaged index must not stop the watch, since it is a run that rebuilds it.
        with suppress(StorageError), storage_errors(self._ws.home):
            self.paths = watched_paths(self._ws)

    def _has_slept(self) -> bool:
        """A clock that was set looks the same, and calls for a run just as well."""
        return not timedelta() <= self._ws.clock.now() - self._looked_at < SLEEP

    def _is_time(self, now: datetime) -> bool:
        waited = now - self._ran_at
        if self._failures:
            return waited >= (FIRST_RETRY if self._failures == 1 else FALLBACK)
        if now.date() != self._ran_at.date():
            return True
        return waited >= FALLBACK and in_working_hours(now, self._ws.settings)

    def _full_pass_is_due(self, now: datetime) -> bool:
        if self._failures or FULL_PASS_NIGHT.get(self._ws.record) == night_of(now):
            return False
        tried = self._full_tried_at
        return not (tried and timedelta() <= now - tried < FALLBACK)
