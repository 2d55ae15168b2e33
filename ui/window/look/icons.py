"""Phosphor icons, by name, in a colour of the theme."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from ui.window.look import theme

# One picture for each density of screen.
SCALES = (1, 2, 3)


@cache
def _phosphor() -> tuple[str, dict[str, str]]:
    """The font's family and its codes, from QtAwesome's files: importing it slows the start."""
    package = find_spec("qtawesome")
    assert package and package.origin
    fonts = Path(package.origin).with_name("fonts")
    loaded = QFontDatabase.addApplicationFont(str(next(fonts.glob("phosphor*.ttf"))))
    codes = json.loads(next(fonts.glob("phosphor*.json")).read_bytes())
    return QFontDatabase.applicationFontFamilies(loaded)[0], codes


@cache
def _font(size: int) -> QFont:
    font = QFont(_phosphor()[0])
    font.setPixelSize(size)
    return font


def paint_icon(painter: QPainter, rect: QRect, name: str, tone: str = "muted") -> None:
    painter.setFont(_font(min(rect.width(), rect.height())))
    painter.setPen(theme.colour(tone))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, chr(int(_phosphor()[1][name], 16)))


def icon(name: str, tone: str = "muted") -> QIcon:
    return _icon(name, tone, theme.em(1.2), theme.colours())


@cache
def _icon(name: str, tone: str, side: int, colours: theme.Colours) -> QIcon:
    """`colours` only tells the cache which theme the icon is for."""
    drawn = QIcon()
    for scale in SCALES:
        picture = QPixmap(side * scale, side * scale)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            paint_icon(painter, picture.rect(), name, tone)
        drawn.addPixmap(picture)
    return drawn


class Icon(QWidget):
    def __init__(self, name: str, tone: str = "muted", size: float = 1.25) -> None:
        super().__init__()
        self.setFixedSize(theme.em(size), theme.em(size))
        self._name, self._tone = name, tone

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self.rect(), self._name, self._tone)
