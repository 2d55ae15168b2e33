"""A list beside its detail pane."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from app.corrections import changes
from app.values.items import Item
from app.values.messages import Message
from ui.window import outside
from ui.window.asking.tracking import choose_sentence
from ui.window.detail.item_summary import show_items
from ui.window.detail.pane import Pane, show_menu
from ui.window.look.layouts import Flow, Part, clear, column
from ui.window.look.theme import PAD, Type
from ui.window.look.widgets import Button, EmptyState, Label
from ui.window.rows.row import Line, Row, Shape, fixed
from ui.window.rows.row_list import RowList
from ui.window.session import Session
from ui.window.triage import Triage, mute_sender
from ui.window.verbs import Offers, Verb
from ui.window.view import Header, Split, View, holds_focus, page_turn

LIST_SHARE = 0.54


class ListView(View):
    """Rows of loose ends and folds work as they are. A subclass adds other kinds of value."""

    keeps_pane_when_empty = False
    # The pane's buttons, in place of those that a row suggests.
    fixed_verbs: tuple[Verb, ...] = ()

    def __init__(self, session: Session, header: Header, *above: Part) -> None:
        super().__init__(session)
        self.header = header
        self.list = RowList(header.title.text(), inset=PAD)
        self.pane = Pane(session)
        self._unfolded: set[str] = set()
        self._empty = column()
        self._offers: Offers = {}
        left = QWidget()
        column(header, *above, self.list, self._empty, gap=0, on=left)
        column(Split(session, "list_share", LIST_SHARE, left, self.pane), on=self)
        self.setFocusProxy(self.list)
        session.undone.connect(self.list.go_to_newcomer)
        self.list.moved.connect(self._on_move)
        self.list.entered_row.connect(self.enter)
        self.list.clicked.connect(self._click)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._menu)

    def show_rows(
        self, rows: list[Row], empty: Callable[[], QWidget] | None, *, keep_place: bool = True
    ) -> None:
        clear(self._empty)
        if empty and not rows:
            self._empty.addWidget(shown := empty(), 1)
            shown.show()
        # The list stays, with no height, so that it does not hand the keyboard to a neighbour.
        self.list.setMaximumHeight(16_000 if rows else 0)
        self.pane.setVisible(bool(rows) or self.keeps_pane_when_empty)
        self.list.set_rows(rows, keep_place=keep_place)

    def good_news(self, icon: str, title: str, text: str, *buttons: QWidget) -> QWidget:
        """An empty state that says `title` only if all of the mail has been read."""
        if not self.session.now.all_read:
            why = Button("See what was read", partial(self.session.go, "activity"))
            gaps = (
                self.session.now.status.not_judged_sentence or "Not all of your mail has been read."
            )
            return EmptyState(icon, "Nothing here so far", gaps, why)
        return EmptyState(icon, title, text, *buttons)

    def folded(self, title: str, rows: list[Row], about: str, *, counted: bool = True) -> list[Row]:
        """`rows` behind a line that opens them. The pane says `about` while it is selected."""
        is_open = title in self._unfolded
        line = Line(
            title,
            "",
            f"{len(rows):,}" if counted else "",
            icon="caret-down" if is_open else "caret-right",
            faded=True,
        )
        return [fixed(title, line, Shape.FOLD, about), *(rows if is_open else ())] if rows else []

    def selected[T](self, kind: type[T]) -> list[T]:
        return [each.value for each in self.list.selected if isinstance(each.value, kind)]

    def offers(self) -> Offers:
        steps: Offers = {
            Verb.NEXT: partial(self.list.step, 1),
            Verb.PREVIOUS: partial(self.list.step, -1),
        }
        return steps | self._offers

    def present(self) -> Offers:
        """Fill the pane for the selection, and return what can be done with it."""
        items = self.selected(Item)
        if not items:
            self.pane.present(*self._about_fold())
            return {}
        offers = Triage(self.session, self, items).offers()
        if len(items) == 1 and items[0].message_id:
            offers[Verb.TRACK] = partial(self.track, items[0].message_id)
        show_items(self.pane, self.session, items, offers, self.fixed_verbs)
        return offers

    def message_offers(self, message: Message) -> Offers:
        session, ws, sender = self.session, self.session.ws, message.envelope.sender.address
        offers: Offers = {
            Verb.TRACK: partial(self.track, message.id),
            Verb.OPEN_ORIGINAL: partial(outside.open_original, session, message.id),
            Verb.START_CASE: partial(self._start_case, message.id),
        }
        since = ws.settings.since
        if since and message.date.date() < since and message.id not in ws.settings.judged_threads:
            offers[Verb.JUDGE] = partial(self._judge, message.id)
        if sender:
            offers[Verb.OPEN_PERSON] = partial(session.go, "people", sender)
            offers[Verb.MUTE_SENDER] = partial(mute_sender, session, sender)
        return offers

    def _judge(self, message_id: str) -> None:
        do = partial(changes.judge_thread, self.session.ws, message_id)
        if self.session.correct("Any loose ends in this thread will join your lists", do):
            self.session.sync()

    def _start_case(self, message_id: str) -> None:
        from app.disputes.cases import start_case

        self.session.correct(
            "The dispute is under I owe", partial(start_case, self.session.ws, message_id)
        )

    def track(self, message_id: str) -> None:
        if card := self.pane.conversation.cards.get(message_id):
            choose_sentence(self.session, self, card.reading, card.marked)

    def enter(self, chosen: Row) -> None:
        if chosen.shape is Shape.FOLD:
            self._unfolded ^= {chosen.key}
            self.refresh()
        elif (items := self.selected(Item)) and (
            suggestion := Triage(self.session, self, items).suggestion()
        ):
            suggestion.take()

    def reveal(self, target: str) -> None:
        self.list.go_to(target)

    def _about_fold(self) -> list[Part]:
        fold = self.list.current
        if not fold or fold.shape is not Shape.FOLD:
            return []
        verb = "Hide them" if fold.key in self._unfolded else "Show them"
        button = Button(verb, partial(self.enter, fold), key="Return")
        return [
            Label(fold.line.title, Type.HEADING),
            Label(fold.value, tone="muted"),
            2,
            Flow(button),
        ]

    def _on_move(self) -> None:
        focused = self.window().focusWidget() if holds_focus(self.pane) else None
        self._offers = self.present()
        if focused and not focused.isVisible():
            self.list.setFocus()
        self.offers_changed.emit()

    def _click(self) -> None:
        if (chosen := self.list.current) and chosen.shape is Shape.FOLD:
            self.enter(chosen)

    def _menu(self, point: QPoint) -> None:
        if self._offers:
            show_menu(self, self._offers, self.list.viewport().mapToGlobal(point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if by := page_turn(event):
            self.pane.turn_page(by)
        elif event.key() == Qt.Key.Key_Escape and self.list.current:
            self.list.go_to(self.list.current.key)
            self.setFocus()
        else:
            super().keyPressEvent(event)
