"""Dialogs, shown as a card over the dimmed window. None of them blocks the event loop."""

import traceback
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget
from shiboken6 import isValid

from app.errors import LooseEndsError
from ui.window.look import theme
from ui.window.look.layouts import STRETCH, Part, column, row
from ui.window.look.theme import MARGIN, PAD, WIDE, Type
from ui.window.look.widgets import Button, Label, Look, Surface

SHADE = {theme.LIGHT: QColor(10, 10, 20, 90), theme.DARK: QColor(0, 0, 0, 150)}


class Sheet(QWidget):
    """Keeps the keyboard until it is closed, by Escape, a click outside it or `dismiss`."""

    closed = Signal()

    def __init__(self, over: QWidget, title: str, width: float = 36) -> None:
        super().__init__(over.window())
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._before = self.window().focusWidget()
        self.card = Surface("sheet")
        self.card.setMaximumWidth(theme.em(width))
        self.body = column(gap=PAD, margins=WIDE + 4, on=self.card)
        middle = row(STRETCH, self.card, STRETCH)
        middle.setStretchFactor(self.card, 100)
        self._outer = column(0, middle, STRETCH, margins=MARGIN, on=self)
        self.window().installEventFilter(self)

    def present(self, focus: QWidget | None = None) -> None:
        self.setGeometry(self.window().rect())
        room = self.height() - self.card.sizeHint().height()
        top = max(MARGIN, min(self.height() // 7, room // 3))
        self._outer.setContentsMargins(MARGIN, top, MARGIN, MARGIN)
        self.show()
        self.raise_()
        (focus or self).setFocus()

    def dismiss(self) -> None:
        if self.isHidden():
            return
        holds_focus = self.isAncestorOf(self.window().focusWidget() or self)
        if holds_focus and self._before and isValid(self._before):
            self._before.setFocus()
        self.hide()
        self.deleteLater()
        self.closed.emit()

    def finish(self, then: Callable[[], object]) -> None:
        self.dismiss()
        then()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self.setGeometry(self.window().rect())
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ShortcutOverride:
            # The window's own keys must not act on what lies beneath.
            event.accept()
            return True
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        stops = [
            widget
            for widget in self.findChildren(QWidget)
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and widget.isVisible()
            and widget.isEnabled()
        ]
        if stops:
            now = QApplication.focusWidget()
            at = stops.index(now) if now in stops else -1
            stops[(at + (1 if forward else -1)) % len(stops)].setFocus(
                Qt.FocusReason.TabFocusReason
            )
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.card.geometry().contains(event.position().toPoint()):
            self.dismiss()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), SHADE[theme.colours()])


def tell(
    over: QWidget,
    title: str,
    text: str,
    *more: Part,
    buttons: tuple[Button, ...] = (),
    closing: str = "Close",
) -> Sheet:
    """Any of `buttons` closes the sheet too."""
    sheet = Sheet(over, title)
    close = Button(closing)
    for button in (close, *buttons):
        button.clicked.connect(sheet.dismiss)
    sheet.body.addLayout(
        column(
            Label(title, Type.HEADING),
            Label(text),
            *more,
            4,
            row(STRETCH, close, *buttons),
            gap=PAD,
        )
    )
    sheet.present(close)
    return sheet


def confirm(
    over: QWidget,
    title: str,
    text: str,
    verb: str,
    then: Callable[[], object],
    *,
    look: Look = Look.PRIMARY,
) -> Sheet:
    return tell(over, title, text, buttons=(Button(verb, then, look),), closing="Cancel")


def show_error(over: QWidget, error: BaseException) -> Sheet:
    """An expected failure says its own sentence. Anything else is a bug, and can be copied."""
    if isinstance(error, LooseEndsError):
        return tell(over, "That did not work", str(error))
    details = "".join(traceback.format_exception(error))
    copy = Button("Copy the details", lambda: QGuiApplication.clipboard().setText(details))
    text = (
        "This is a fault in Loose Ends, and your mail is untouched. Copy the details to report it."
    )
    summary = Label(f"{type(error).__name__}: {error}"[:300], Type.SMALL, "muted")
    return tell(over, "Something went wrong", text, summary, row(copy, STRETCH))


def ask_text(
    over: QWidget, title: str, hint: str, verb: str, then: Callable[[str], object], text: str = ""
) -> Sheet:
    """Ask for one line, which may not be empty."""
    sheet = Sheet(over, title)
    field = QLineEdit(text)
    field.setAccessibleName(title)
    field.selectAll()

    def accept() -> None:
        if answer := field.text().strip():
            sheet.finish(lambda: then(answer))

    field.returnPressed.connect(accept)
    buttons = row(STRETCH, Button("Cancel", sheet.dismiss), Button(verb, accept, Look.PRIMARY))
    parts = (Label(title, Type.HEADING), Label(hint, tone="muted"), field, 4, buttons)
    sheet.body.addLayout(column(*parts, gap=PAD))
    sheet.present(field)
    return sheet
