"""Phosphor icons, by name, in a colour of the theme."""

from functools import cache
from typing import Any

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ui.window.look import theme


@cache
def _phosphor() -> Any:
    """QtAwesome's own instance would load and checksum every font that it ships."""
    import qtawesome

    fonts = next(font for font in qtawesome._BUNDLED_FONTS if font[0] == "ph")
    return qtawesome.IconicFont(fonts)


@cache
def _font(size: int) -> QFont:
    return QFont(_phosphor().font("ph", size))


def icon(name: str, tone: str = "muted") -> QIcon:
    return QIcon(_phosphor().icon(f"ph.{name}", color=theme.colour(tone)))


def paint_icon(painter: QPainter, rect: QRect, name: str, tone: str = "muted") -> None:
    painter.setFont(_font(min(rect.width(), rect.height())))
    painter.setPen(theme.colour(tone))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, _phosphor().charmap["ph"][name])


class Icon(QWidget):
    def __init__(self, name: str, tone: str = "muted", size: float = 1.25) -> None:
        super().__init__()
        self.setFixedSize(theme.em(size), theme.em(size))
        self.change(name, tone)

    def change(self, name: str, tone: str = "muted") -> None:
        self._name, self._tone = name, tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self.rect(), self._name, self._tone)
