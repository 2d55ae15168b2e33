"""All mail, as you type."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from app.store.search import search
from app.values.messages import Hit
from app.wording import count
from ui.window import wording
from ui.window.detail.pane import with_more
from ui.window.look.layouts import Flow, row
from ui.window.look.theme import GAP, MARGIN, TIGHT
from ui.window.look.widgets import Button, EmptyState, Look
from ui.window.rows.row import Line, Row
from ui.window.session import Session
from ui.window.verbs import Offers, Verb, buttons
from ui.window.view import Header
from ui.window.views.list_view import ListView

MOST_HITS = 60
HELP = (
    'Type words, "an exact phrase", from:priya, after:2024-03-01 or before:2025.'
    " Any sentence that you find can be tracked."
)


class SearchView(ListView):
    keeps_pane_when_empty = True

    def __init__(self, session: Session) -> None:
        self.field = QLineEdit(placeholderText="Search all mail")
        self.field.setAccessibleName("Search all mail")
        self.field.setProperty("look", "search")
        super().__init__(
            session, Header("Search"), row(self.field, margins=(MARGIN, 0, MARGIN - TIGHT, GAP))
        )
        self.setFocusProxy(self.field)
        self.answered = ""
        self._asking = False
        self._stale_answer = False
        self.field.textChanged.connect(self.refresh)
        self._show("", [])

    def refresh(self) -> None:
        """One query runs at a time. What was typed meanwhile is asked next."""
        self._stale_answer = self._asking
        if not self._asking:
            self._asking, text = True, self.field.text()
            self.session.background(
                lambda ws: search(ws.index, text, MOST_HITS),
                partial(self._answer, text),
                self._fail,
            )

    def reveal(self, target: str) -> None:
        if target:
            self.field.setText(target)
        else:
            self.field.selectAll()

    def present(self) -> Offers:
        hits = self.selected(Hit)
        if len(hits) != 1:
            return super().present()
        message = hits[0].message
        offers = self.message_offers(message)
        shown = [
            Button("Track", offers[Verb.TRACK], Look.PRIMARY, key=Verb.TRACK.key),
            Button("Open the original", offers[Verb.OPEN_ORIGINAL], key=Verb.OPEN_ORIGINAL.key),
            *buttons(offers, Verb.JUDGE),
        ]
        self.pane.present(with_more(offers, Flow(*shown)), lower=self.pane.conversation)
        words = re.findall(r"\w+", re.sub(r"\w+:\S*", "", self.answered).casefold())
        self.pane.conversation.open_at(message.id, words=words)
        return offers

    def enter(self, chosen: Row) -> None:
        self.track(chosen.key)

    def _answer(self, text: str, hits: list[Hit]) -> None:
        self._asking = False
        if self._stale_answer:
            self.refresh()
        self._show(text, hits)

    def _fail(self, error: BaseException) -> None:
        self._asking = False
        self.session.failed.emit(error)

    def _show(self, text: str, hits: list[Hit]) -> None:
        same, self.answered = text == self.answered, text
        found = (
            f"The best {MOST_HITS} matches"
            if len(hits) == MOST_HITS
            else count(len(hits), "message")
        )
        self.header.subtitle.setText(found if text.strip() else "Every message, of any age")
        self.show_rows(
            [Row(hit.message.id, hit, self._line) for hit in hits],
            self._empty_state,
            keep_place=same,
        )

    def _line(self, hit: Hit) -> Line:
        envelope = hit.message.envelope
        day = wording.day_of(hit.message.date, self.session.ws.clock)
        detail = wording.dotted(envelope.sender.label, hit.snippet)
        return Line(envelope.subject or "No subject", detail, day, person=envelope.sender.label)

    def _empty_state(self) -> QWidget:
        title = "No mail matches" if self.answered.strip() else "Find anything"
        return EmptyState(Verb.SEARCH.icon, title, HELP)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        leaves = (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
        if self.field.hasFocus() and event.key() in leaves:
            self.list.setFocus()
        else:
            super().keyPressEvent(event)
