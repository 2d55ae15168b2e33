"""Rows, columns and scrolling pages, with the theme's spacings."""

from functools import reduce

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ui.window.look.theme import GAP, MARGIN, WIDE

SHOWN_OR_HIDDEN = Qt.WidgetAttribute.WA_WState_ExplicitShowHide
STRETCH = None
# A number is a space of that many pixels.
type Part = QWidget | QLayout | int | None
type Margins = int | tuple[int, int, int, int]


def row(
    *parts: Part, gap: int = GAP, margins: Margins = 0, on: QWidget | None = None
) -> QBoxLayout:
    return _fill(QHBoxLayout(on) if on else QHBoxLayout(), parts, gap, margins)


def column(
    *parts: Part, gap: int = GAP, margins: Margins = 0, on: QWidget | None = None
) -> QBoxLayout:
    return _fill(QVBoxLayout(on) if on else QVBoxLayout(), parts, gap, margins)


def add(layout: QBoxLayout, *parts: Part) -> None:
    for part in parts:
        match part:
            case QWidget():
                layout.addWidget(part)
            case QLayout():
                layout.addLayout(part)
            case int():
                layout.addSpacing(part)
            case None:
                layout.addStretch(1)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def refill(layout: QBoxLayout, *parts: Part) -> None:
    clear(layout)
    add(layout, *parts)
    # Qt would show them a turn of the event loop later, and lay everything out twice.
    if parent := layout.parentWidget():
        for child in parent.children():
            if isinstance(child, QWidget) and not child.testAttribute(SHOWN_OR_HIDDEN):
                child.show()


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], gap: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    add(layout, *parts)
    return layout


class Page(QScrollArea):
    """A column that scrolls up and down. With `widest`, it stops growing at that width."""

    def __init__(self, gap: int = WIDE, margins: Margins = MARGIN, widest: int = 0) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        self.body = column(gap=gap, margins=margins, on=content)
        if widest:
            content.setMaximumWidth(widest)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def turn(self, by: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + by * bar.pageStep() * 4 // 5)

    def fill(self, *parts: Part) -> None:
        refill(self.body, *parts, STRETCH)


class Flow(QLayout):
    """Widgets side by side, which wrap like words when the room runs out."""

    def __init__(self, *widgets: QWidget, gap: int = GAP - 2) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return reduce(QRect.united, (place for _, place in self._places(10_000)), QRect()).size()

    def minimumSize(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        lines: list[list[tuple[QLayoutItem, QRect]]] = [[]]
        x = 0
        for item in (item for item in self._items if not item.isEmpty()):
            place = QRect(QPoint(x, 0), item.sizeHint().boundedTo(QSize(width, 10_000)))
            if item.hasHeightForWidth():
                place.setHeight(item.heightForWidth(place.width()))
            if x and place.right() >= width:
                place.moveLeft(0)
                lines.append([])
            lines[-1].append((item, place))
            x = place.right() + 1 + self._gap
        y = 0
        for line in lines:
            tallest = max((place.height() for _, place in line), default=0)
            for _, place in line:
                place.moveTop(y + (tallest - place.height()) // 2)
            y += tallest + self._gap
        return [placed for line in lines for placed in line]
