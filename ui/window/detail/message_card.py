"""One message: who wrote what, with its history folded."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu

from app.clock import Clock
from app.values.evidence import Chunk, Flag, FlagKind, Reading
from app.wording import capital
from ui.window import wording
from ui.window.detail.mail_text import MailText, find_sentence, python_offset
from ui.window.look.avatar import Avatar
from ui.window.look.icons import Icon
from ui.window.look.layouts import STRETCH, Part, add, column, row
from ui.window.look.plain import plain, tooltip
from ui.window.look.theme import GAP, PAD, WIDE, Type
from ui.window.look.widgets import Banner, Button, Card, Elided, Label, Look

# Past this many characters the rest is a click away, so that a huge message opens at once.
SHOWN_AT_FIRST = 4000
LONGEST = 100_000
MOST_MARKS = 20
FLAGS = {
    FlagKind.INSTRUCTION_LIKE: "It reads like an order to software, and nothing was done about it",
    FlagKind.HIDDEN_TEXT: "It holds text that a reader would not see",
    FlagKind.UNKNOWN_SENDER: "You have not written to this sender",
    FlagKind.AUTHORITY_CONFLICT: "It claims an authority that its sender could not prove",
    FlagKind.CUT_SHORT: "It is too long to read whole, so open the original for the rest",
}


def serious(flags: Collection[Flag]) -> list[Flag]:
    """One of each kind, without the everyday one."""
    kinds = {flag.kind: flag for flag in flags if flag.kind is not FlagKind.UNKNOWN_SENDER}
    return list(kinds.values())


class MessageCard(Card):
    """Signals: `track_wanted(Chunk)`, from the menu on a sentence."""

    track_wanted = Signal(object)

    def __init__(self, reading: Reading, marked: Sequence[Chunk], clock: Clock) -> None:
        super().__init__(gap=GAP + 2)
        self.reading, self.marked = reading, marked
        self.body.setContentsMargins(WIDE, PAD, WIDE, PAD)
        message = reading.message
        add(self.body, self._heading(clock))
        for flag in serious(reading.flags):
            where = f" ({flag.place})" if flag.place else ""
            hidden = f"\n“{flag.excerpt[:300]}”" if flag.kind is FlagKind.HIDDEN_TEXT else ""
            add(self.body, Banner(f"{FLAGS[flag.kind]}{where}.{hidden}"))
        hostile = (chunk for chunk in reading.chunks if chunk.hostile)
        sentences = list(dict.fromkeys(chunk.text for chunk in (*marked, *hostile)))[:MOST_MARKS]
        authored = plain(reading.authored)[:LONGEST]
        ends = (span[1] for text in sentences if (span := find_sentence(authored, plain(text))))
        cut = max(ends, default=0) + SHOWN_AT_FIRST
        self.text = MailText(authored[:cut], sentences)
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.text.customContextMenuRequested.connect(self._menu)
        if authored.strip():
            add(self.body, self.text)
        else:
            reason = capital(message.gap or "nothing new was written")
            add(self.body, Label(f"{reason}.", tone="muted"))
        for file in message.attachments[:12]:
            add(
                self.body,
                row(Icon("paperclip", size=1.05), Elided(file.name, Type.SMALL, "muted"), gap=6),
            )
        rest = (authored[cut:], reading.signature, reading.history)
        self._folded = "\n\n".join(part for part in rest if part.strip())[:LONGEST]
        if authored[cut:] or reading.history:
            self._unfold = Button(
                "The rest" if authored[cut:] else "Quoted history", self._show_rest, Look.LINK
            )
            add(self.body, row(self._unfold, STRETCH))

    def _heading(self, clock: Clock) -> Part:
        envelope = self.reading.message.envelope
        name = Elided(
            "You" if self.reading.mine else envelope.sender.label or "Unknown", Type.STRONG
        )
        name.setToolTip(tooltip(str(envelope.sender)))
        people = (*envelope.to, *envelope.cc)[:20]
        to = f"to {', '.join(person.label for person in people)}" if people else ""
        nature = "" if self.reading.may_open or self.reading.message.gap else self.reading.nature
        when = Label(
            wording.day_and_time(self.reading.message.date, clock), Type.SMALL, "muted", wrap=False
        )
        lines = column(
            row(name, when), Elided(wording.dotted(to, nature), Type.SMALL, "muted"), gap=0
        )
        return row(Avatar(envelope.sender.label), lines, gap=GAP + 2)

    def _show_rest(self) -> None:
        self.setFocus()
        self._unfold.hide()
        add(self.body, MailText(self._folded, faded=True))

    def chunk_at(self, point: QPoint) -> Chunk | None:
        shown = self.text.toPlainText()
        offset = python_offset(shown, self.text.cursorForPosition(point).position())
        for chunk in self.reading.chunks:
            span = find_sentence(shown, plain(chunk.text))
            if span and span[0] <= offset <= span[1]:
                return chunk
        return None

    def _menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy", self.text.copy).setEnabled(self.text.textCursor().hasSelection())
        if (chunk := self.chunk_at(point)) and not chunk.hostile:
            menu.addAction("Track this sentence", lambda: self.track_wanted.emit(chunk))
        menu.popup(self.text.mapToGlobal(point))
