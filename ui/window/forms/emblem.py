"""The mark at the head of a page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ui.window.look import theme
from ui.window.look.icons import paint_icon
from ui.window.look.theme import em

APP_GLYPH = "scribble-loop"


class Emblem(QWidget):
    def __init__(self, glyph: str = APP_GLYPH) -> None:
        super().__init__()
        self._glyph = glyph
        self.setFixedSize(em(3.6), em(3.6))

    def paintEvent(self, event: QPaintEvent) -> None:
        filled, inset = self._glyph == APP_GLYPH, self.width() // 5
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("fill" if filled else "accent_wash"))
            painter.drawRoundedRect(self.rect(), self.width() / 4, self.width() / 4)
            inner = self.rect().adjusted(inset, inset, -inset, -inset)
            paint_icon(painter, inner, self._glyph, "on_fill" if filled else "accent")
