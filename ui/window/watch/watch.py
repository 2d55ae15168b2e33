"""Run the rules of `app.watch` on timers, and carry out what they decide."""

import logging
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSystemTrayIcon, QWidget

from app.errors import LooseEndsError
from app.values.receipts import Receipt
from app.watch.herald import Herald
from app.watch.lookout import Cycle, Lookout, Marks, marks_of
from ui.window.session import Session
from ui.window.watch.tray import Tray

LOOK_MS = 2000
HERALD_MS = 30_000
# Looking takes at most this share of a core, however many folders there are.
LOOKING_SHARE = 0.003

log = logging.getLogger(__name__)


class Watch(QObject):
    _looked = Signal(object, float)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._lookout = Lookout(session.ws)
        self._herald = Herald(session.ws)
        self._starting = Cycle.QUICK
        self._watching = False
        # A store on a sleeping network disk can keep `stat` waiting for a long time.
        self._looker = ThreadPoolExecutor(max_workers=1)
        self._next_look = QTimer(self, singleShot=True)
        self._next_look.timeout.connect(self._look)
        self._next_notice = QTimer(self, interval=HERALD_MS)
        self._next_notice.timeout.connect(self.announce)
        self._looked.connect(self._decide, Qt.ConnectionType.QueuedConnection)
        self.tray = Tray(session)
        self.tray.wanted.connect(self._show)

    @property
    def stays_in_tray(self) -> bool:
        return self._session.ws.settings.stay_in_tray and QSystemTrayIcon.isSystemTrayAvailable()

    def start(self) -> None:
        self._watching = True
        self._session.sync_started.connect(self._on_start)
        self._session.synced.connect(self._on_end)
        self._session.changed.connect(self._place_tray)
        if sys.platform == "darwin" and isinstance(
            app := QGuiApplication.instance(), QGuiApplication
        ):
            app.applicationStateChanged.connect(self._on_dock_click)
        if self._session.syncing:
            self._on_start()
        self._place_tray()
        self._next_notice.start()
        self._look()

    def stop(self) -> None:
        if self._watching:
            self._session.sync_started.disconnect(self._on_start)
            self._session.synced.disconnect(self._on_end)
            self._session.changed.disconnect(self._place_tray)
        self._watching = False
        self._next_look.stop()
        self._next_notice.stop()
        self._looker.shutdown(wait=False)
        self.tray.hide()

    def raise_window(self) -> None:
        window = self._window
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.raise_()
        window.activateWindow()

    def announce(self) -> None:
        """Not during a run, as what it is about to find may change the news."""
        if not self._lookout.is_current:
            return
        if notice := self._herald.next_notice(lambda: self._session.now.items):
            if self._window.isActiveWindow() or not self.tray.isVisible():
                self._session.toast(notice.title)
            else:
                self.tray.notify(notice)

    def _look(self) -> None:
        self._looker.submit(self._take_marks, self._lookout.paths)

    def _take_marks(self, paths: Sequence[Path]) -> None:
        started = time.thread_time()
        self._looked.emit(marks_of(paths), time.thread_time() - started)

    def _decide(self, marks: Marks, seconds: float) -> None:
        if not self._watching:
            return
        self._next_look.start(max(LOOK_MS, round(1000 * seconds / LOOKING_SHARE)))
        if (cycle := self._lookout.look(marks)) and not self._session.syncing:
            self._starting = cycle
            self._session.sync(full=cycle is Cycle.FULL)

    def _on_start(self) -> None:
        self._lookout.started(self._starting)
        self._starting = Cycle.QUICK

    def _on_end(self, outcome: Receipt | LooseEndsError) -> None:
        if isinstance(outcome, LooseEndsError):
            log.warning("A run failed", exc_info=outcome)
        self._lookout.ended(outcome)
        self.announce()

    def _place_tray(self) -> None:
        self.tray.setVisible(QSystemTrayIcon.isSystemTrayAvailable())
        QGuiApplication.setQuitOnLastWindowClosed(not self.stays_in_tray)

    def _show(self, view: str, target: str) -> None:
        self.raise_window()
        if view:
            self._session.go(view, target)

    def _on_dock_click(self, state: Qt.ApplicationState) -> None:
        if self._watching and state is Qt.ApplicationState.ApplicationActive:
            self._window.show()
