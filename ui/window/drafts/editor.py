"""The body of a draft, with its blanks and claims marked."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCharFormat

from app.values.anchors import strip_citations
from app.values.drafts import BLANK, Claim, Draft, Verdict
from ui.window.detail.mail_text import PlainText, Span, find_sentence, python_offset
from ui.window.drafts.citations import recite
from ui.window.look import theme
from ui.window.look.theme import Type

PAUSE_MS = 500
Underline = QTextCharFormat.UnderlineStyle
UNDERLINES = {
    Verdict.PASS: (Underline.DotLine, "edge"),
    Verdict.NEEDS_REVIEW: (Underline.DashUnderline, "warning"),
    Verdict.FAIL: (Underline.WaveUnderline, "danger"),
}


class Editor(PlainText):
    """Signals: `paused` when typing stops, `blank_selected`, and `claim_entered(number)`."""

    paused = Signal()
    blank_selected = Signal()
    claim_entered = Signal(int)

    def __init__(self) -> None:
        self._claims: tuple[Claim, ...] = ()
        self._chosen: int | None = None
        super().__init__("Draft text", Type.READING)
        self._draft_id = self._cited = self._saved = ""
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self.paused)
        self.textChanged.connect(self._on_typing)
        self.cursorPositionChanged.connect(self._on_cursor)

    @property
    def unsaved(self) -> bool:
        return self.document().isModified()

    def take_body(self) -> str:
        """The text with its anchors back in place, which then counts as saved."""
        self._pause.stop()
        self.document().setModified(False)
        self._saved = recite(self._cited, self.toPlainText())
        return self._saved

    def show_draft(self, draft: Draft, chosen: int | None) -> None:
        body = draft.letter.body
        if draft.id != self._draft_id or (body != self._saved and not self.unsaved):
            # Edits are compared with this, so that undoing a deletion brings its anchors back.
            self._draft_id, self._cited, self._saved = draft.id, body, body
            self.blockSignals(True)
            self.set_text(strip_citations(body))
            self.blockSignals(False)
            self.document().setModified(False)
        self._claims, self._chosen = draft.claims, chosen
        self.paint_marks()

    def blanks(self) -> list[Span]:
        return [blank.span() for blank in BLANK.finditer(self.toPlainText())]

    def begin(self) -> None:
        """Take the keyboard, at the first blank if there is one."""
        self.setFocus()
        for span in self.blanks()[:1]:
            self._select_blank(span)

    def paint_marks(self) -> None:
        marks = []
        for number, span in self._claim_spans().items():
            mark = self.washed(span, "marker" if number == self._chosen else "card")
            style, tone = UNDERLINES[self._claims[number].verdict]
            look = mark.format
            look.setUnderlineStyle(style)
            look.setUnderlineColor(theme.colour(tone))
            mark.format = look
            marks.append(mark)
        self.setExtraSelections(
            [*marks, *(self.washed(span, "selected", "accent") for span in self.blanks())]
        )

    def _claim_spans(self) -> dict[int, Span]:
        text = self.toPlainText()
        spans = (find_sentence(text, strip_citations(claim.sentence)) for claim in self._claims)
        return {number: span for number, span in enumerate(spans) if span}

    def _on_typing(self) -> None:
        self.paint_marks()
        self._pause.start()

    def _on_cursor(self) -> None:
        at = python_offset(self.toPlainText(), self.textCursor().position())
        inside = (
            number for number, (start, end) in self._claim_spans().items() if start <= at <= end
        )
        if (number := next(inside, self._chosen)) != self._chosen and self.hasFocus():
            self.claim_entered.emit(number)

    def _to_blank(self, *, forward: bool) -> None:
        blanks = self.blanks()
        at = python_offset(self.toPlainText(), self.textCursor().selectionStart())
        held = self.textCursor().hasSelection()
        after = [span for span in blanks if span[0] > at or (span[0] == at and not held)]
        before = [span for span in blanks if span[0] < at]
        span = (after or blanks)[0] if forward else (before or blanks)[-1]
        self._select_blank(span)

    def _select_blank(self, span: Span) -> None:
        self.setTextCursor(self.cursor_over(span))
        self.blank_selected.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click in a blank selects all of it, so that typing replaces it."""
        super().mouseReleaseEvent(event)
        at = python_offset(self.toPlainText(), self.textCursor().position())
        for start, end in self.blanks():
            if start < at < end and not self.textCursor().hasSelection():
                self._select_blank((start, end))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            if self.blanks():
                self._to_blank(forward=key == Qt.Key.Key_Tab)
            elif parent := self.parentWidget():
                parent.focusNextPrevChild(key == Qt.Key.Key_Tab)
        elif key == Qt.Key.Key_Escape:
            event.ignore()
        else:
            super().keyPressEvent(event)
