"""What I owe and Waiting on have in common: tabs, filters and the rows that are set aside."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from app.values.items import Item, Kind, Status
from ui.window.asking.picker import Option, pick
from ui.window.look.layouts import STRETCH, Part, row
from ui.window.look.tabs import Tabs
from ui.window.look.theme import TIGHT, WIDE
from ui.window.look.widgets import Button, EmptyState, Look
from ui.window.rows.items import item_rows
from ui.window.rows.row import Line, Row
from ui.window.session import Session
from ui.window.verbs import Offers, Verb
from ui.window.view import Header
from ui.window.views.list_view import ListView

OPEN, SETTLED = "Open", "Settled"
SNOOZED, QUIET = "Snoozed", "Gone quiet"
ABOUT_SNOOZED = "Each comes back on its day."
ABOUT_QUIET = (
    "These have no date and no word for 30 days, so they are not counted and get no draft."
    " Keep one to bring it back."
)
LONGEST_FILTER_NAME = 18


@dataclass(frozen=True, slots=True)
class Order:
    title: str
    key: Callable[[Item], Any]


ORDERS = (
    Order("Urgency", lambda item: -item.rank),
    Order("Due date", lambda item: item.due or date.max),
    Order("Oldest first", lambda item: item.opened_at),
    Order("Newest first", lambda item: -item.opened_at.timestamp()),
    Order("Person", lambda item: item.counterpart.label.casefold()),
)


class LedgerView(ListView):
    kinds: tuple[Kind, ...]

    def __init__(self, session: Session, title: str, tabs: Tabs, *above: Part) -> None:
        self.tabs = tabs
        self._account = self._person = ""
        self._order = ORDERS[0]
        self._filter = Button(
            Verb.FILTER.title, self._choose_filter, Look.QUIET, icon=Verb.FILTER.icon
        )
        self._filter.setCheckable(True)
        sort = Button(Verb.SORT.title, self._choose_order, Look.QUIET, icon=Verb.SORT.icon)
        bar = row(tabs, STRETCH, margins=(WIDE, 0, WIDE, TIGHT))
        super().__init__(session, Header(title, "", self._filter, sort), bar, *above)
        tabs.chosen.connect(self.start_over)

    def offers(self) -> Offers:
        return super().offers() | {
            Verb.NEXT_TAB: self.tabs.advance,
            Verb.FILTER: self._choose_filter,
            Verb.SORT: self._choose_order,
        }

    def start_over(self) -> None:
        self.list.set_rows([])
        self.refresh()

    def reveal(self, target: str) -> None:
        item = next((item for item in self.session.now.items if item.id == target), None)
        if not item:
            return
        self._unfolded |= {SNOOZED} if item.snoozed_until else {QUIET} if item.gone_quiet else set()
        self.tabs.mark(self.tab_of(item))
        self._set_filter()
        self.list.go_to(target)

    def tab_of(self, item: Item) -> str:
        return OPEN if item.status is Status.OPEN else SETTLED

    def matching(self, *kinds: Kind) -> list[Item]:
        """In the chosen order."""
        found = [
            item
            for item in self.session.now.items
            if item.kind in (kinds or self.kinds)
            and self._account in ("", item.account)
            and self._person in ("", item.counterpart.label)
        ]
        return sorted(found, key=self._order.key)

    def settled_rows(self, items: list[Item]) -> list[Row]:
        closed = [item for item in items if item.status is not Status.OPEN]
        closed.sort(key=lambda item: item.closed_at or item.last_activity, reverse=True)
        return item_rows(self.session, closed)

    def set_aside(self, items: list[Item]) -> list[Row]:
        still_open = [item for item in items if item.status is Status.OPEN]
        snoozed = [item for item in still_open if item.snoozed_until]
        quiet = [item for item in still_open if item.gone_quiet and not item.snoozed_until]
        return [
            *self.folded(SNOOZED, item_rows(self.session, snoozed), ABOUT_SNOOZED),
            *self.folded(QUIET, item_rows(self.session, quiet), ABOUT_QUIET, counted=False),
        ]

    def empty_state(self, icon: str, title: str, text: str, *buttons: QWidget) -> QWidget:
        if self._account or self._person:
            everything = Button("Show everything", self._set_filter)
            return EmptyState(Verb.FILTER.icon, "Nothing matches the filter", "", everything)
        return self.good_news(icon, title, text, *buttons)

    def _set_filter(self, account: str = "", person: str = "", name: str = "") -> None:
        self._account, self._person = account, person
        short = name if len(name) <= LONGEST_FILTER_NAME else f"{name[:LONGEST_FILTER_NAME]}…"
        self._filter.setText(short or Verb.FILTER.title)
        self._filter.setChecked(bool(name))
        self.start_over()

    def _choose_filter(self) -> None:
        from app.importing.sources import accounts

        self._filter.setChecked(bool(self._account or self._person))
        options = [Option(Line("Everything", icon="stack"), self._set_filter)]
        for account in accounts(self.session.ws):
            line = Line(account.label, "account", icon="tray")
            options.append(Option(line, partial(self._set_filter, account.key, "", account.label)))
        people = Counter(item.counterpart.label for item in self.session.now.active(*self.kinds))
        options += [
            Option(
                Line(name, trailing=str(count), icon="user"),
                partial(self._set_filter, "", name, name),
            )
            for name, count in people.most_common()
            if name
        ]
        pick(self, "Show only", options, "An account or a person")

    def _choose_order(self) -> None:
        def use(order: Order) -> None:
            self._order = order
            self.start_over()

        options = [
            Option(
                Line(order.title, icon="check" if order is self._order else "circle-dashed"),
                partial(use, order),
            )
            for order in ORDERS
        ]
        pick(self, "Sort by", options)
