"""Drives the window as a person without a mouse does, and reads what is on screen."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTextEdit

from ui.window.rows.row import Shape


class Keyboard:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.session = qtbot, window, window.session

    @property
    def ws(self):
        return self.session.ws

    @property
    def view(self):
        return self.window.desk.view

    @property
    def titles(self):
        return [row.line.title for row in self.view.list.rows if row.shape is not Shape.HEADING]

    @property
    def headings(self):
        return [row.line.title for row in self.view.list.rows if row.shape is Shape.HEADING]

    @property
    def on_screen(self):
        """The text of every label, button and message that is showing."""
        texts = [w.text() for kind in (QLabel, QAbstractButton) for w in self.showing(kind)]
        return "\n".join([*texts, *(w.toPlainText() for w in self.showing(QTextEdit))])

    def showing(self, kind):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def press(self, *keys):
        for key in keys:
            chord = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWidget(), chord.key(), chord.keyboardModifiers())
            self.settle()

    def type(self, text):
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        self.settle()

    def command(self, words):
        self.press("Ctrl+K")
        self.type(words)
        self.press("Return")

    def move_to(self, words):
        """Go down the list to the first row whose title has the words."""
        self.press("Home")
        for _ in self.view.list.rows:
            if words in self.view.list.current.line.title:
                return self.view.list.current.value
            self.press("J")
        raise AssertionError(f"no row says {words!r}: {self.titles}")

    def tab_to(self, name):
        for _ in range(60):
            if QApplication.focusWidget().accessibleName() == name:
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reaches {name!r}")

    def settle(self):
        self.qtbot.waitUntil(
            lambda: not (self.session.jobs or self.session.syncing), timeout=60_000
        )
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
