"""The icon in the system tray, its menu, and notifications."""

import shutil
import sys

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from app.values.watch import Notice
from app.wording import count
from ui.window import outside
from ui.window.look import icons
from ui.window.look.plain import caption, one_line
from ui.window.session import Session

ROWS_IN_MENU = 3
LONGEST_LINE = 120
NO_MARKUP = str.maketrans("<>", "‹›")


def as_text(text: str) -> str:
    """Linux desktops read markup in a notification, and others would show an escaped one raw."""
    lines = (one_line(line, LONGEST_LINE) for line in text.splitlines())
    return "\n".join(lines).translate(NO_MARKUP)


class Tray(QSystemTrayIcon):
    """Signals: `wanted(view, target)`, when the person asks for the window."""

    wanted = Signal(str, str)

    def __init__(self, session: Session) -> None:
        super().__init__(_icon())
        self._session = session
        self._notified_of = ""
        self._menu = QMenu()
        self._menu.aboutToShow.connect(self._fill_menu)
        self._fill_menu(with_rows=False)
        self.setContextMenu(self._menu)
        self.setToolTip("Loose Ends")
        self.activated.connect(self._on_click)
        self.messageClicked.connect(lambda: self.wanted.emit("today", self._notified_of))

    def notify(self, notice: Notice) -> bool:
        """Return whether this desktop has a way to show it."""
        title, text = as_text(notice.title), as_text(notice.text)
        if self.isVisible():
            self._notified_of = notice.item_id
            self.showMessage(title, text, self.icon())
        elif program := shutil.which("notify-send"):
            # GNOME has notifications but no tray, and Qt offers them only through a tray.
            outside.start(
                [program, "--app-name=Loose Ends", "--icon=loose-ends", "--", title, text]
            )
        else:
            return False
        return True

    def _on_click(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # On a Mac any click opens the menu.
        if reason is QSystemTrayIcon.ActivationReason.Trigger and sys.platform != "darwin":
            self.wanted.emit("", "")

    def _fill_menu(self, with_rows: bool = True) -> None:
        self._menu.clear()
        self._offer("Open Loose Ends", "")
        if with_rows:
            self._menu.addSeparator()
            now = self._session.now
            if now.hold:
                self._offer("A hold is open", "today")
            for item in [item for item in now.items if item.active][:ROWS_IN_MENU]:
                self._offer(one_line(item.description, LONGEST_LINE // 2), "today", item.id)
            if now.drafts:
                self._offer(f"Review {count(len(now.drafts), 'draft')}", "drafts")
        self._menu.addSeparator()
        if self._session.ws.settings.sources:
            self._menu.addAction("Check mail now", lambda: self._session.sync())
        self._menu.addAction("Quit", QApplication.quit)

    def _offer(self, text: str, view: str, target: str = "") -> None:
        self._menu.addAction(caption(text), lambda: self.wanted.emit(view, target))


def _icon() -> QIcon:
    """The menu bar of a Mac takes an outline, which it colours itself."""
    if sys.platform != "darwin":
        return QApplication.windowIcon()
    outline = QIcon(icons.icon("scribble-loop").pixmap(44))
    outline.setIsMask(True)
    return outline
