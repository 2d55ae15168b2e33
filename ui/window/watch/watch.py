"""The window's place on the desktop while the app keeps watch."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSystemTrayIcon, QWidget

from app.values.watch import Notice
from ui.window.session import Session

if TYPE_CHECKING:
    from ui.window.watch.loop import Loop
    from ui.window.watch.tray import Tray


class Watch(QObject):
    loop: Loop | None = None
    tray: Tray

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window

    @property
    def stays_in_tray(self) -> bool:
        return self._session.ws.settings.stay_in_tray and QSystemTrayIcon.isSystemTrayAvailable()

    def start(self) -> None:
        # Imported here, so that the window is on screen first.
        from ui.window.watch.loop import Loop
        from ui.window.watch.tray import Tray

        self.tray = Tray(self._session)
        self.tray.wanted.connect(self._show)
        self.loop = Loop(self._session, self)
        self.loop.noticed.connect(self._tell)
        self._session.changed.connect(self._place_tray)
        app = QGuiApplication.instance()
        if sys.platform == "darwin" and isinstance(app, QGuiApplication):
            app.applicationStateChanged.connect(self._on_dock_click)
        self._place_tray()

    def stop(self) -> None:
        if self.loop:
            self._session.changed.disconnect(self._place_tray)
            self.loop.stop()
            self.loop = None
            self.tray.hide()

    def raise_window(self) -> None:
        window = self._window
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.raise_()
        window.activateWindow()

    def _tell(self, notice: Notice) -> None:
        if self._window.isActiveWindow() or not self.tray.notify(notice):
            self._session.toast(notice.title)

    def _place_tray(self) -> None:
        self.tray.setVisible(QSystemTrayIcon.isSystemTrayAvailable())
        QGuiApplication.setQuitOnLastWindowClosed(not self.stays_in_tray)

    def _show(self, view: str, target: str) -> None:
        self.raise_window()
        if view:
            self._session.go(view, target)

    def _on_dock_click(self, state: Qt.ApplicationState) -> None:
        if self.loop and state is Qt.ApplicationState.ApplicationActive:
            self._window.show()
