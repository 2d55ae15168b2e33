"""The mark at the head of a page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from ui.window.look import theme
from ui.window.look.icons import paint_icon
from ui.window.look.theme import em


class Emblem(QWidget):
    """An icon on a tile, or with no `glyph` the app's own."""

    def __init__(self, glyph: str = "") -> None:
        super().__init__()
        self._glyph = glyph
        self.setFixedSize(em(3.6), em(3.6))

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.width()
        with QPainter(self) as painter:
            if not self._glyph:
                # The icon's file has a clear margin around its tile.
                rim = side // 12
                QApplication.windowIcon().paint(painter, self.rect().adjusted(-rim, -rim, rim, rim))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("accent_wash"))
            painter.drawRoundedRect(self.rect(), side / 4, side / 4)
            inset = side // 5
            inner = self.rect().adjusted(inset, inset, -inset, -inset)
            paint_icon(painter, inner, self._glyph, "accent")
