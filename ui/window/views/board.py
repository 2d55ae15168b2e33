"""Who is waiting on whom."""

from collections import defaultdict

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from app.values.items import Item, Kind
from app.wording import capital
from ui.window import wording
from ui.window.look.layouts import column, row
from ui.window.look.theme import GAP, MARGIN, PAD, TIGHT, Type
from ui.window.look.widgets import Label, Surface
from ui.window.rows.items import both_ways
from ui.window.rows.row import Line, Row
from ui.window.rows.row_list import RowList
from ui.window.session import Session

COLUMNS = ("You are waiting on", "Waiting on each other", "Waiting on you")


class Board(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.lists = [RowList(title, many=False) for title in COLUMNS]
        self._titles = [Label(title, Type.CAPTION) for title in COLUMNS]
        lanes = row(gap=PAD, margins=(MARGIN, GAP, MARGIN, MARGIN), on=self)
        for title, people in zip(self._titles, self.lists, strict=True):
            title.setContentsMargins(PAD, GAP, PAD, TIGHT)
            lane = Surface("lane")
            column(title, people, gap=TIGHT, margins=TIGHT + 2, on=lane)
            lanes.addWidget(lane, 1)
            people.entered_row.connect(self._open)
            people.selects_only_with_focus = True

    def show_items(self, items: list[Item]) -> None:
        by_person: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            by_person[item.counterpart.label].append(item)
        by_person.pop("", None)
        lanes: list[list[Row]] = [[] for _ in COLUMNS]
        for name, theirs in by_person.items():
            waits = sum(item.kind is Kind.WAITING_ON for item in theirs)
            lane = 0 if waits == len(theirs) else 1 if waits else 2
            lanes[lane].append(Row(name, theirs, self._line))
        for title, label, people, rows in zip(
            COLUMNS, self._titles, self.lists, lanes, strict=True
        ):
            label.setText(wording.dotted(title, str(len(rows)) if rows else "nobody"))
            people.set_rows(rows)
        self.setFocusProxy(next((people for people in self.lists if people.rows), self.lists[0]))

    @property
    def lane(self) -> RowList:
        return next((people for people in self.lists if people.hasFocus()), self.lists[0])

    def _line(self, items: list[Item]) -> Line:
        name = items[0].counterpart.label
        waits = sum(item.kind is Kind.WAITING_ON for item in items)
        oldest = self._session.ws.clock.days_since(min(item.opened_at for item in items))
        only = items[0].thing or (f"“{items[0].quote}”" if items[0].quote else items[0].description)
        detail = only if len(items) == 1 else both_ways(len(items) - waits, waits)
        return Line(name, capital(detail), wording.age(oldest), person=name)

    def _open(self, chosen: Row) -> None:
        self._session.go("people", chosen.value[0].counterpart.address)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = self.lists.index(self.lane)
        beyond = {Qt.Key.Key_Right: self.lists[at + 1 :], Qt.Key.Key_Left: self.lists[:at][::-1]}
        for people in beyond.get(Qt.Key(event.key()), ()):
            if people.rows:
                people.setFocus()
                return
        super().keyPressEvent(event)
