"""A person's initials on a colour that stays theirs."""

import zlib

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ui.window.look import theme

HUES = (4, 28, 95, 160, 195, 225, 265, 320)


def avatar_colours(hue: int, chosen: theme.Colours) -> tuple[QColor, QColor]:
    """The disc and its letters."""
    if chosen is theme.DARK:
        return QColor.fromHsl(hue, 70, 62), QColor.fromHsl(hue, 170, 208)
    return QColor.fromHsl(hue, 150, 230), QColor.fromHsl(hue, 140, 66)


def initials(name: str) -> str:
    words = [word for word in name.partition("@")[0].split() if word[0].isalnum()]
    return "".join(word[0] for word in (words[:1] + words[1:][-1:])).upper() or "?"


def paint_avatar(painter: QPainter, rect: QRect, name: str) -> None:
    hue = HUES[zlib.crc32(name.encode(errors="replace")) % len(HUES)]
    disc, letters = avatar_colours(hue, theme.colours())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(disc)
    painter.drawEllipse(rect)
    font = QFont(theme.font(theme.Type.CAPTION))
    font.setPixelSize(round(rect.height() * 0.39))
    painter.setFont(font)
    painter.setPen(letters)
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, initials(name))


class Avatar(QWidget):
    def __init__(self, name: str, size: float = 2.2) -> None:
        super().__init__()
        self._name = name
        self.setFixedSize(theme.em(size), theme.em(size))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_avatar(painter, self.rect(), self._name)
