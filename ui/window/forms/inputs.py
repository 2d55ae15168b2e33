"""Inputs that start from a value and report each change of it."""

from collections.abc import Callable, Mapping
from datetime import time

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QSize, Qt, QTime
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QTimeEdit, QWidget

from app.errors import LooseEndsError
from ui.window.look import theme
from ui.window.look.layouts import column, row
from ui.window.look.plain import one_line
from ui.window.look.theme import TIGHT, Type, em
from ui.window.look.widgets import Button, Label


class Switch(QCheckBox):
    def __init__(self, on: bool, changed: Callable[[bool], object]) -> None:
        super().__init__()
        self.setChecked(on)
        self.setFixedSize(QSize(em(2.9), em(1.8)))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.toggled.connect(changed)

    def hitButton(self, pos: QPoint) -> bool:
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        ring = self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5)
        track = ring.adjusted(2, 2, -2, -2)
        radius = track.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            if self.hasFocus():
                painter.setPen(theme.colour("accent"))
                painter.drawRoundedRect(ring, radius + 2, radius + 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("fill" if self.isChecked() else "edge"))
            painter.drawRoundedRect(track, radius, radius)
            across = track.right() - radius if self.isChecked() else track.left() + radius
            painter.setBrush(theme.colour("on_fill"))
            painter.drawEllipse(QPointF(across, track.center().y()), radius - 2.5, radius - 2.5)


def choice[T](labels: Mapping[T, str], value: T, changed: Callable[[T], object]) -> QComboBox:
    values = list(labels)
    box = QComboBox()
    box.addItems([one_line(label) for label in labels.values()])
    box.setCurrentIndex(values.index(value))
    box.currentIndexChanged.connect(lambda at: changed(values[at]))
    return _deaf_to_the_wheel(box)


def number(value: int, least: int, most: int, changed: Callable[[int], object]) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=max(most, value), value=value)
    box.setKeyboardTracking(False)
    box.setMinimumWidth(em(5.5))
    box.valueChanged.connect(changed)
    return _deaf_to_the_wheel(box)


def time_of_day(name: str, value: time, changed: Callable[[time], object]) -> QTimeEdit:
    box = QTimeEdit(QTime(value.hour, value.minute))
    box.setKeyboardTracking(False)
    box.setWrapping(True)
    box.setAccessibleName(name)
    box.timeChanged.connect(lambda new: changed(time(new.hour(), new.minute())))
    return _deaf_to_the_wheel(box)


def text_field(value: str, example: str = "") -> QLineEdit:
    field = QLineEdit(value, placeholderText=example)
    field.setCursorPosition(0)
    return field


class Adder(QWidget):
    """A field for one more entry of a list. What `add` refuses is explained beneath it."""

    def __init__(self, name: str, example: str, add: Callable[[str], object]) -> None:
        super().__init__()
        self._add = add
        self.field = text_field("", example)
        self.field.setAccessibleName(name)
        self.field.returnPressed.connect(self.submit)
        self._refusal = Label("", Type.SMALL, "danger")
        self._refusal.hide()
        self.field.textEdited.connect(self._refusal.hide)
        column(row(self.field, Button("Add", self.submit)), self._refusal, gap=TIGHT, on=self)

    def submit(self) -> bool:
        self.field.setFocus()
        try:
            self._add(self.field.text())
        except LooseEndsError as error:
            self._refusal.setText(str(error))
            self._refusal.show()
            return False
        self.field.clear()
        return True


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Wheel:
            event.ignore()
            return True
        return False


def _deaf_to_the_wheel[W: QWidget](widget: W) -> W:
    """Scrolling a page must not change the setting that passes under the pointer."""
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_WheelGuard(widget))
    return widget
