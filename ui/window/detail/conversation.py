"""A thread as messages, open at the ones that matter."""

from collections.abc import Collection
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPoint, QTimer

from app.evidence import reader
from app.store import messages
from app.values.anchors import Anchor, message_of
from app.values.evidence import Chunk, Reading
from app.values.messages import Message
from app.wording import count
from ui.window import wording
from ui.window.asking.tracking import track_sentence
from ui.window.detail.mail_text import MailText
from ui.window.detail.message_card import MessageCard
from ui.window.look.layouts import Page, Part, row
from ui.window.look.plain import one_line
from ui.window.look.theme import GAP, MARGIN, WIDE, Type
from ui.window.look.widgets import Button, Card, Label, Look, Rule
from ui.window.session import Session

LATEST_OPEN = 2
MOST_MARKED = 4
OPENED_AT_ONCE = 10


class Conversation(Page):
    def __init__(self, session: Session, margin: int = MARGIN) -> None:
        super().__init__(gap=GAP, margins=(margin, WIDE, margin, MARGIN))
        self.setAccessibleName("Conversation")
        self._session = session
        self._shown: object = None
        self._thread: list[Message] = []
        self._open: set[str] = set()
        self._anchors: Collection[Anchor] = ()
        self._words: Collection[str] = ()
        self._subject = ""
        self.cards: dict[str, MessageCard] = {}

    def open_at(
        self,
        message_id: str,
        anchors: Collection[Anchor] = (),
        also: Collection[str] = (),
        words: Collection[str] = (),
    ) -> None:
        """`anchors` and `words` are highlighted. `also` names more messages, from any thread.

        The latest replies are open too, unless it is `words` that were searched for.
        """
        index = self._session.ws.index
        source = messages.get(index, message_id)
        thread = messages.thread(index, source.thread_id) if source else []
        wanted = [*[message_of(anchor) for anchor in anchors][-MOST_MARKED:], *also]
        here = {message.id: message for message in thread}
        elsewhere = (messages.get(index, each) for each in set(wanted) - here.keys())
        thread = sorted([*thread, *filter(None, elsewhere)], key=lambda message: message.date)
        shown = (message_id, anchors, words, [message.id for message in thread])
        if shown == self._shown:
            return
        self._shown, self._thread, self._anchors, self._words = shown, thread, anchors, words
        self._subject = source.envelope.subject if source else ""
        later = [message.id for message in thread if source and message.date > source.date]
        self._open = {message_id, *wanted, *(() if words else later[-LATEST_OPEN:])}
        self._build()
        if message_id and not source:
            self.fill(Label("That message is no longer in your mail.", tone="muted"))
        self.verticalScrollBar().setValue(0)
        QTimer.singleShot(0, self, partial(self._bring_into_sight, message_id))

    def _build(self) -> None:
        self.cards = {}
        parts: list[Part] = [Label(one_line(self._subject), Type.STRONG)] if self._subject else []
        for is_open, run in groupby(self._thread, lambda message: message.id in self._open):
            ids = [message.id for message in run]
            if is_open:
                parts += [part for each in ids for part in self._message(each)]
            else:
                text = count(len(ids), "more message" if self.cards else "earlier message")
                more = Button(text, partial(self._unfold, ids[-OPENED_AT_ONCE:]), Look.LINK)
                parts.append(row(Rule(), more, Rule()))
        self.fill(*parts)

    def _message(self, message_id: str) -> list[Part]:
        reading = reader.reading(self._session.ws, message_id)
        if not reading:
            return []
        marked = [chunk for chunk in reading.chunks if chunk.anchor in self._anchors]
        marked += best_sentences(reading, self._words)
        card = self.cards[message_id] = MessageCard(reading, marked, self._session.ws.clock)
        card.track_wanted.connect(partial(track_sentence, self._session, self, reading))
        in_body = {chunk.anchor for chunk in reading.chunks}
        in_files = (a for a in self._anchors if message_of(a) == message_id and a not in in_body)
        chunks = filter(None, (reader.resolve(self._session.ws, anchor) for anchor in in_files))
        return [card, *(self._excerpt(chunk) for chunk in chunks if chunk.file)]

    @staticmethod
    def _excerpt(chunk: Chunk) -> Card:
        place = Label(wording.dotted(chunk.file, chunk.place), Type.CAPTION, "muted")
        return Card(place, MailText(chunk.text, [chunk.text]))

    def _unfold(self, ids: list[str]) -> None:
        self.setFocus()
        self._open.update(ids)
        self._build()

    def _bring_into_sight(self, message_id: str) -> None:
        content, card = self.widget(), self.cards.get(message_id)
        if not (content and card):
            return
        top = card.mapTo(content, QPoint()).y()
        if top > self.viewport().height() // 3:
            self.verticalScrollBar().setValue(top - WIDE)
        if card.text.spans:
            mark = card.text.cursorRect(card.text.cursor_over(card.text.spans[0]))
            self.ensureVisible(0, card.text.mapTo(content, mark.bottomLeft()).y(), 0, MARGIN * 2)


def best_sentences(reading: Reading, words: Collection[str]) -> list[Chunk]:
    """The few sentences that hold the most of `words`."""
    scores = [sum(word in chunk.text.casefold() for word in words) for chunk in reading.chunks]
    best = max(scores, default=0)
    found = (
        chunk for chunk, score in zip(reading.chunks, scores, strict=True) if score == best > 0
    )
    return list(found)[:MOST_MARKED]
