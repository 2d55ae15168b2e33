"""The window: the first run or the desk, with the menus and toasts that serve both."""

import logging
from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

from PySide6.QtCore import QEvent, QMargins, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from app.errors import HoldError, LooseEndsError
from app.first_run.bookmark import needs_first_run
from app.store.database import storage_errors
from ui.window.look.sheets import Sheet, show_error
from ui.window.session import Session
from ui.window.shell.desk import Desk
from ui.window.shell.menus import Menus
from ui.window.shell.toast import Toast
from ui.window.verbs import Offers, Verb

SMALLEST = (1024, 640)
USUAL = QSize(1280, 820)
# Room for the title bar and borders, whose size is not known until the window shows.
FRAME = QMargins(8, 40, 8, 8)


def _later(name: str, *arguments: object) -> Callable[[], object]:
    """A call to something that is imported only if it is used, to keep the start quick."""
    return lambda: resolve_name(f"ui.window.{name}")(*arguments)


def _ask_focused(method: str) -> None:
    if call := getattr(QApplication.focusWidget(), method, None):
        call()


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.desk: Desk | None = None
        self.setMinimumSize(*SMALLEST)
        self.resize(USUAL.boundedTo(self.screen().availableSize().shrunkBy(FRAME)))
        if geometry := session.memory.get("geometry"):
            self.restoreGeometry(geometry)
        self.menus = Menus(self, self.offers)
        self.toast = Toast(self, session)
        session.failed.connect(self.report)
        session.reopened.connect(self._lay_out)
        session.sync_started.connect(self.menus.update)
        session.changed.connect(self.menus.update)
        self._lay_out()

    def offers(self) -> Offers:
        session = self.session
        offers: Offers = {
            Verb.CUT: partial(_ask_focused, "cut"),
            Verb.COPY: partial(_ask_focused, "copy"),
            Verb.PASTE: partial(_ask_focused, "paste"),
            Verb.SELECT_ALL: partial(_ask_focused, "selectAll"),
            Verb.CLOSE: self.close,
            Verb.QUIT: QApplication.quit,
            Verb.ABOUT: _later("about:show_about", session, self),
            Verb.DIAGNOSTICS: _later("about:copy_diagnostics", session),
        }
        if not self.desk:
            return offers
        offers |= {
            Verb.ADD: _later("asking.quick_add:QuickAdd", session, self),
            Verb.UNDO: session.undo,
            Verb.PALETTE: self._open_palette,
            Verb.EXPORT: _later("exporting:export_packet", session, self),
            Verb.EXPORT_DATES: _later("exporting:export_due_dates", session, self),
            Verb.SHORTCUTS: _later("shell.shortcuts:show_shortcuts", self),
        }
        offers |= (
            {Verb.CANCEL_SYNC: session.cancel_sync}
            if session.syncing
            else {Verb.SYNC: session.sync}
        )
        return offers | self.desk.offers()

    def report(self, error: BaseException) -> None:
        try:
            with storage_errors(self.session.ws.home):
                raise error
        except BaseException as named:
            error = named
        if isinstance(error, HoldError):
            self.session.refresh()
        elif not isinstance(error, LooseEndsError):
            logging.getLogger(__name__).error("A fault in the window", exc_info=error)
        # A fault in painting would come again with each sheet that told of it.
        if not any(
            sheet.property("error") and sheet.isVisible() for sheet in self.findChildren(Sheet)
        ):
            show_error(self, error).setProperty("error", True)

    def fill(self) -> None:
        if self.desk and not self.desk.view:
            self.session.memory.note_presence(self.session.ws.clock.now())
            self.desk.open(Verb.TODAY)

    def _lay_out(self) -> None:
        ws = self.session.ws
        self.setWindowTitle("Loose Ends (demo)" if ws.settings.demo else "Loose Ends")
        if needs_first_run(ws):
            from ui.window.first_run.flow import FirstRun

            welcome = FirstRun(self.session)
            welcome.finished.connect(self._show_desk)
            self._mount(welcome, None)
        else:
            self._show_desk()

    def _show_desk(self) -> None:
        desk = Desk(self.session)
        desk.offers_changed.connect(self.menus.update)
        for verb, place in desk.sidebar.places.items():
            place.clicked.connect(self.menus.actions[verb].trigger)
        self._mount(desk, desk)
        if self.isVisible():
            self.fill()

    def _mount(self, widget: QWidget, desk: Desk | None) -> None:
        self.desk = desk
        self.setCentralWidget(widget)
        widget.show()
        self.setAcceptDrops(desk is not None)
        self.menus.update()

    def _open_palette(self) -> None:
        from ui.window.asking.palette import open_palette

        open_palette(self.session, self, self.offers())

    def paintEvent(self, event: QPaintEvent) -> None:
        # The frame is on screen before the ledger is read.
        if self.desk and not self.desk.view:
            QTimer.singleShot(0, self, self.fill)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        looked = event.type() is QEvent.Type.ActivationChange and self.desk and self.desk.view
        if looked and self.session.memory.note_presence(self.session.ws.clock.now()):
            self.session.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.memory.put("geometry", self.saveGeometry())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        from ui.window.outside import dropped_paths

        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        from ui.window.outside import dropped_paths
        from ui.window.settings.adding import add_dropped

        add_dropped(self.session, dropped_paths(event))
