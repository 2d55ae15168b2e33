"""A message's text, as tall as it needs to be."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QTextBlockFormat, QTextCursor, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from ui.window.look import theme
from ui.window.look.plain import plain
from ui.window.look.theme import Type

type Span = tuple[int, int]


def find_sentence(text: str, sentence: str) -> Span | None:
    """Where `sentence` stands in `text`, however its lines are wrapped."""
    wanted = "".join(sentence.split())
    if not wanted:
        return None
    if (start := text.find(sentence)) >= 0:
        return start, start + len(sentence)
    if (start := "".join(text.split()).find(wanted)) < 0:
        return None
    places = [place for place, letter in enumerate(text) if not letter.isspace()]
    return places[start], places[start + len(wanted) - 1] + 1


def qt_position(text: str, offset: int) -> int:
    """Qt counts UTF-16 units, so an emoji is two."""
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def python_offset(text: str, position: int) -> int:
    return len(
        text.encode("utf-16-le", "surrogatepass")[: 2 * position].decode("utf-16-le", "ignore")
    )


class PlainText(QTextEdit):
    """It holds plain text only, and leaves scrolling to the page that it is on."""

    def __init__(self, name: str, style: Type = Type.BODY) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAcceptRichText(False)
        self.setProperty("look", "bare")
        self.setFont(theme.font(style))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def make_read_only(self) -> None:
        self.setReadOnly(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def set_text(self, text: str) -> None:
        self.setPlainText(text)
        everything = QTextCursor(self.document())
        everything.select(QTextCursor.SelectionType.Document)
        everything.mergeBlockFormat(_line_height(120))
        self.document().clearUndoRedoStacks()

    def cursor_over(self, span: Span) -> QTextCursor:
        text = self.toPlainText()
        cursor = QTextCursor(self.document())
        cursor.setPosition(qt_position(text, span[0]))
        cursor.setPosition(qt_position(text, span[1]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def washed(self, span: Span, wash: str, tone: str = "text") -> QTextEdit.ExtraSelection:
        mark = QTextEdit.ExtraSelection()
        mark.cursor = self.cursor_over(span)
        look = mark.format
        look.setBackground(theme.colour(wash))
        look.setForeground(theme.colour(tone))
        mark.format = look
        return mark

    def paint_marks(self) -> None:
        """Called again when the theme changes."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange:
            self.paint_marks()

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ShortcutOverride and self.isReadOnly():
            # A click in the text must not switch off the single keys.
            return False
        return super().event(event)

    def _fit(self) -> None:
        self.setFixedHeight(int(self.document().size().height()) + 1)


class MailText(PlainText):
    def __init__(self, text: str, marked: Iterable[str] = (), *, faded: bool = False) -> None:
        super().__init__("Message text")
        self.make_read_only()
        self.setProperty("tone", "muted" if faded else "text")
        self.set_text(re.sub(r"\n\s*\n", "\n\n", plain(text)).strip())
        self._narrow_empty_lines()
        shown = self.toPlainText()
        self.spans = [
            span for sentence in marked if (span := find_sentence(shown, plain(sentence)))
        ]
        self.paint_marks()

    def paint_marks(self) -> None:
        self.setExtraSelections([self.washed(span, "marker") for span in self.spans])

    def _narrow_empty_lines(self) -> None:
        block = self.document().begin()
        while block.isValid():
            if not block.text():
                QTextCursor(block).mergeBlockFormat(_line_height(55))
            block = block.next()


def _line_height(percent: int) -> QTextBlockFormat:
    spacing = QTextBlockFormat()
    spacing.setLineHeight(percent, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    return spacing
