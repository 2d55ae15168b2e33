import errno
import os
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from app.workspace import Workspace
from ui.window.look.sheets import Sheet


class User:
    """Finds things as a screen reader does, by accessible name, and works them by keyboard."""

    def __init__(self, keyboard):
        self.qtbot, self.window, self.session = keyboard.qtbot, keyboard.window, keyboard.session
        self.settle()

    def settle(self, runs=True):
        for _ in range(2):
            QApplication.processEvents()
            self.qtbot.waitUntil(
                lambda: not self.session.jobs and not (runs and self.session.syncing),
                timeout=30_000,
            )
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.window.repaint()

    def visible(self, kind):
        sheets = [sheet for sheet in self.window.findChildren(Sheet) if sheet.isVisible()]
        return [w for w in (sheets or [self.window])[-1].findChildren(kind) if w.isVisible()]

    @property
    def text(self):
        return "\n".join(label.text() for label in self.visible(QLabel))

    def find(self, name):
        stops = [w for w in self.visible(QWidget) if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
        named = [widget for widget in stops if widget.accessibleName().startswith(name)]
        assert named, f"no {name} among {[widget.accessibleName() for widget in stops]}"
        return named[-1]

    def press(self, name, key=Qt.Key.Key_Space, runs=True):
        widget = self.find(name)
        widget.setFocus()
        self.qtbot.keyClick(widget, key)
        self.settle(runs)

    def enter(self):
        self.qtbot.keyClick(self.window.focusWidget(), Qt.Key.Key_Return)
        self.settle()

    def type(self, name, text, enter=True):
        field = self.find(name)
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClicks(field, text)
        if enter:
            self.press(name, Qt.Key.Key_Return)

    def go(self, view, page):
        self.session.go(view, page)
        self.settle()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        how = (
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
        middle = QPointF(self.window.rect().center())
        QApplication.sendEvent(self.window.windowHandle(), QDragEnterEvent(middle, *how))
        QApplication.sendEvent(self.window.windowHandle(), QDropEvent(middle, *how))
        self.settle()


@pytest.fixture
def users():
    """Their workspaces close after their windows have gone."""
    users = []
    yield users
    for user in users:
        user.session.ws.close()


@pytest.fixture
def start(workspace, users, open_window):
    """Launch the app, after quitting it if it runs."""

    def launch():
        for user in users:
            user.session.close()
            user.window.close()
        users.append(User(open_window(Workspace(workspace.home, workspace.clock))))
        return users[-1]

    return launch


@pytest.fixture
def mac(monkeypatch, private_user):
    """Mail's folder is refused with EPERM, as macOS refuses it, while `denied` is true."""
    mac = SimpleNamespace(denied=True, root=private_user / "Library" / "Mail", opened=[])
    scandir = os.scandir

    def refusing(where="."):
        if mac.denied and str(where).startswith(str(mac.root)):
            raise PermissionError(errno.EPERM, "Operation not permitted", str(where))
        return scandir(where)

    monkeypatch.setattr(os, "scandir", refusing)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: mac.opened.append(url.toString()))
    monkeypatch.setattr("ui.window.first_run.access.PROBE_MS", 10)
    monkeypatch.setenv("__CFBundleIdentifier", "com.googlecode.iterm2")
    return mac
