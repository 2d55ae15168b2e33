"""Ask the rules of `app.watch` on timers, and start the runs that they call for."""

import logging
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from PySide6.QtCore import QObject, QTimer, Signal

from app.errors import CancelledError, LooseEndsError
from app.values.items import Item
from app.values.receipts import Receipt
from app.watch.herald import Herald
from app.watch.lookout import Cycle, Lookout, Mark, marks_of
from ui.window.session import Session

LOOK_MS = 2000
LONGEST_PAUSE_MS = 30_000
STOP_SECONDS = 0.2
HERALD_MS = 30_000
# With very many folders, looks are spaced so that they take this share of a core.
LOOKING_SHARE = 0.003

log = logging.getLogger(__name__)


class Loop(QObject):
    """Starts at once. Signals: `noticed(Notice)`, when there is something to tell the person."""

    noticed = Signal(object)
    _looked = Signal(object, float)

    def __init__(self, session: Session, parent: QObject) -> None:
        # With no parent, the looking thread could be the one that destroys it and its timers.
        super().__init__(parent)
        self._session = session
        self._lookout = Lookout(session.ws)
        self._herald = Herald(session.ws)
        self._starting = Cycle.QUICK
        self._next_look = QTimer(self, singleShot=True)
        self._next_notice = QTimer(self, interval=HERALD_MS)
        self._next_look.timeout.connect(self._look)
        self._next_notice.timeout.connect(self.announce)
        self._wanted: SimpleQueue[Sequence[Path] | None] = SimpleQueue()
        self._connections = [
            self._looked.connect(self._decide),
            session.sync_started.connect(self._on_start),
            session.synced.connect(self._on_end),
        ]
        if session.syncing:
            self._on_start()
        # A lost network disk can keep `stat` waiting, which must stall neither a click nor Quit.
        self._looker = Thread(target=self._take_marks, daemon=True)
        self._looker.start()
        self._next_notice.start()
        self._look()

    def stop(self) -> None:
        self._next_look.stop()
        self._next_notice.stop()
        self._wanted.put(None)
        while self._connections:
            QObject.disconnect(self._connections.pop())
        self._looker.join(STOP_SECONDS)

    def announce(self) -> None:
        if self._lookout.is_current and (notice := self._herald.next_notice(self._items)):
            self.noticed.emit(notice)

    def _items(self) -> Sequence[Item]:
        return self._session.now.items

    def _look(self) -> None:
        self._wanted.put(self._lookout.paths)

    def _take_marks(self) -> None:
        for paths in iter(self._wanted.get, None):
            started = time.thread_time()
            marks = marks_of(paths)
            if self._connections:
                self._looked.emit(marks, time.thread_time() - started)

    def _decide(self, marks: Mapping[Path, Mark], seconds: float) -> None:
        if not self._connections:
            return
        pause = round(1000 * seconds / LOOKING_SHARE)
        self._next_look.start(min(max(pause, LOOK_MS), LONGEST_PAUSE_MS))
        if cycle := self._lookout.look(marks):
            self._starting = cycle
            self._session.sync(full=cycle is Cycle.FULL)

    def _on_start(self) -> None:
        self._lookout.started(self._starting)
        self._starting = Cycle.QUICK

    def _on_end(self, outcome: Receipt | LooseEndsError) -> None:
        if not isinstance(outcome, Receipt | CancelledError):
            log.warning("A run failed", exc_info=outcome)
        self._lookout.ended(outcome)
        self.announce()
