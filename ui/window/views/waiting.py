"""What others owe me: by age, and as a board of people."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from app.values.items import OWED, Kind
from app.wording import count
from ui.window.asking.quick_add import add_button
from ui.window.look.layouts import column
from ui.window.look.tabs import Tabs
from ui.window.look.theme import MARGIN, em
from ui.window.rows.items import item_rows
from ui.window.rows.row import group
from ui.window.session import Session
from ui.window.verbs import Offers, Verb
from ui.window.view import holds_focus
from ui.window.views.ages import CHART_EMS, IN_WORDS, by_age
from ui.window.views.board import Board
from ui.window.views.ledger_view import OPEN, SETTLED, LedgerView

if TYPE_CHECKING:
    from ui.window.views.aging_chart import AgingChart

BOARD = "Who waits on whom"
CHART_AFTER_MS = 150


class WaitingView(LedgerView):
    kinds = (Kind.WAITING_ON,)

    def __init__(self, session: Session) -> None:
        self._frame = QWidget()
        self._frame.setFixedHeight(em(CHART_EMS))
        self._inside = column(margins=(MARGIN, 0, MARGIN, 0), on=self._frame)
        self.board = Board(session)
        super().__init__(session, "Waiting on", Tabs(OPEN, SETTLED, BOARD), self._frame, self.board)
        self.chart: AgingChart | None = None
        self._age: int | None = None
        self._filled: list[int] = []
        # The list is there at once, and the chart joins it.
        load = partial(session.background, lambda _: import_module("pyqtgraph"), self._add_chart)
        QTimer.singleShot(CHART_AFTER_MS, self, load)

    def refresh(self) -> None:
        items, tab = self.matching(), self.tabs.current
        active = [item for item in items if item.active]
        ages = by_age(active, self.session.ws.clock)
        self._filled = [age for age, waits in enumerate(ages) if waits]
        self._age = self._age if self._age in self._filled else None
        people = count(len({item.counterpart.label for item in active}), "person", "people")
        summary = f"{count(len(active), 'thing')} from {people}"
        self.header.subtitle.setText(summary if active else "What others owe you")
        self._frame.setVisible(tab == OPEN and bool(active))
        if self.chart:
            self.chart.show_ages(ages, self._age)
        had_focus = holds_focus(self.list) or holds_focus(self.board)
        if tab == BOARD:
            self.board.show_items(
                [item for item in self.matching(*OWED, Kind.WAITING_ON) if item.active]
            )
            self.show_rows([], None)
        elif tab == SETTLED:
            self.show_rows(self.settled_rows(items), self._empty_state)
        elif self._age is None:
            self.show_rows(
                [*group("All ages", item_rows(self.session, active)), *self.set_aside(items)],
                self._empty_state,
            )
        else:
            self.show_rows(
                group(IN_WORDS[self._age], item_rows(self.session, ages[self._age]), "accent"),
                self._empty_state,
            )
        self.board.setVisible(tab == BOARD)
        self.setFocusProxy(self.board if tab == BOARD else self.list)
        if had_focus:
            self.setFocus()

    def offers(self) -> Offers:
        offers = super().offers()
        if self.tabs.current == BOARD:
            offers[Verb.NEXT] = lambda: self.board.lane.step(1)
            offers[Verb.PREVIOUS] = lambda: self.board.lane.step(-1)
        elif self.tabs.current == OPEN and self._filled:
            older = (age for age in self._filled if self._age is None or age > self._age)
            offers[Verb.NEXT_AGE] = partial(self._show_age, next(older, None))
        return offers

    def reveal(self, target: str) -> None:
        self._age = None
        super().reveal(target)

    def _add_chart(self, _: object) -> None:
        from ui.window.views.aging_chart import AgingChart

        self.chart = AgingChart()
        self.chart.picked.connect(self._show_age)
        self._inside.addWidget(self.chart)
        self.chart.show_ages(
            by_age([item for item in self.matching() if item.active], self.session.ws.clock),
            self._age,
        )

    def _show_age(self, age: int | None) -> None:
        self._age = None if age == self._age else age
        self.start_over()

    def _empty_state(self) -> QWidget:
        if self.tabs.current == SETTLED:
            return self.empty_state(
                "check-circle",
                "Nothing has arrived yet",
                "A wait moves here when its answer comes.",
            )
        text = "When you ask for something by mail, it stays here until it arrives."
        return self.empty_state(
            "hourglass-medium",
            "You are waiting on nobody",
            text,
            add_button(self.session, self, "Waiting on"),
        )
