"""Paints rows. Nothing here reads markup, so mail can only ever be text."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from ui.window.look import theme
from ui.window.look.avatar import paint_avatar
from ui.window.look.icons import paint_icon
from ui.window.look.plain import one_line
from ui.window.look.theme import GAP, PAD, RADIUS, TIGHT, Type, em
from ui.window.look.widgets import LEFT
from ui.window.rows.row import Line, Shape, Tag

AVATAR = 2.25


def text_indent() -> int:
    """From a row's left edge to its title."""
    return PAD + em(AVATAR) + PAD


def paint_row(painter: QPainter, rect: QRect, line: Line, shape: Shape, backdrop: str) -> None:
    """`backdrop` is the colour that shows selection or the pointer, if any."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    inner = rect.adjusted(PAD, 0, -PAD, 0)
    if shape is Shape.HEADING:
        _heading(painter, inner, line)
    elif shape is Shape.CARD:
        edge = "accent" if backdrop == "selected" else "line"
        _box(
            painter,
            rect.adjusted(0, 2, 0, -GAP + 2),
            "accent_wash" if edge == "accent" else "panel",
            edge,
        )
        _two_lines(
            painter,
            QRect(inner.x(), inner.y() + GAP, inner.width(), em(Shape.ROW.value)),
            line,
            Type.STRONG,
        )
    else:
        if backdrop:
            _box(painter, rect.adjusted(0, 1, 0, -1), backdrop)
        if shape is Shape.ROW:
            _two_lines(painter, inner, line, Type.ROW)
        else:
            _one_line(painter, inner, line)


def _box(painter: QPainter, rect: QRect, fill: str, edge: str = "") -> None:
    painter.setPen(theme.colour(edge or fill))
    painter.setBrush(theme.colour(fill))
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), RADIUS, RADIUS)


def _write(
    painter: QPainter, rect: QRect, text: str, style: Type, tone: str, *, right: bool = False
) -> int:
    """Return the width that was used."""
    if not text:
        return 0
    font = theme.font(style)
    metrics = QFontMetrics(font)
    text = metrics.elidedText(one_line(text), Qt.TextElideMode.ElideRight, rect.width())
    width = metrics.horizontalAdvance(text)
    painter.setFont(font)
    painter.setPen(theme.colour(tone))
    place = rect.adjusted(rect.width() - width - 1, 0, 0, 0) if right else rect
    painter.drawText(place, LEFT | Qt.TextFlag.TextDontClip, text)
    return width + GAP


def _heading(painter: QPainter, rect: QRect, line: Line) -> None:
    rect = rect.adjusted(0, rect.height() - em(2), 0, 0)
    used = _write(
        painter, rect, line.title, Type.CAPTION, "text" if line.tone == "muted" else line.tone
    )
    _write(painter, rect.adjusted(used, 0, 0, 0), line.trailing, Type.SMALL, "muted")


def _one_line(painter: QPainter, rect: QRect, line: Line) -> None:
    if line.icon:
        paint_icon(painter, _square(rect, em(1.2)), line.icon, line.icon_tone)
        rect = rect.adjusted(em(1.2) + GAP + 2, 0, 0, 0)
    used = _write(painter, rect, line.trailing, Type.SMALL, line.tone, right=True)
    rect = rect.adjusted(0, 0, -used, 0)
    used = _write(painter, rect, line.title, Type.ROW, "muted" if line.faded else "text")
    if rect.width() - used > em(3):
        _write(painter, rect.adjusted(used, 1, 0, 0), line.detail, Type.SMALL, "muted")


def _two_lines(painter: QPainter, rect: QRect, line: Line, style: Type) -> None:
    disc = _square(rect, em(AVATAR))
    if line.icon:
        inset = em(0.4)
        paint_icon(painter, disc.adjusted(inset, inset, -inset, -inset), line.icon, line.icon_tone)
    else:
        paint_avatar(painter, disc, line.person)
    left, height = rect.x() + text_indent() - PAD, em(1.45)
    top = QRect(left, rect.center().y() - height + 1, rect.right() - left, height)
    bottom = top.translated(0, height)
    weight = Type.SMALL if line.tone == "muted" else Type.CAPTION
    used = _write(painter, top, line.trailing, weight, line.tone, right=True)
    _write(
        painter, top.adjusted(0, 0, -used, 0), line.title, style, "muted" if line.faded else "text"
    )
    used = _tag(painter, bottom, line.tag) if line.tag else 0
    _write(painter, bottom.adjusted(0, 0, -used, 0), line.detail, Type.SMALL, "muted")


def _tag(painter: QPainter, rect: QRect, tag: Tag) -> int:
    used = _write(painter, rect, tag.words, Type.SMALL, tag.tone, right=True) + em(1) - TIGHT
    paint_icon(
        painter, _square(rect.adjusted(rect.width() - used, 0, 0, 0), em(1)), tag.icon, tag.tone
    )
    return used + GAP


def _square(rect: QRect, side: int) -> QRect:
    return QRect(rect.x(), rect.y() + (rect.height() - side) // 2, side, side)
