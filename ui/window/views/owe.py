"""What I promised and what was asked of me, by when it is due."""

from datetime import timedelta

from PySide6.QtWidgets import QWidget

from app.values.items import OWED, Item, Kind, Status
from app.wording import count
from ui.window.asking.quick_add import add_button
from ui.window.look.tabs import Tabs
from ui.window.rows.items import item_rows
from ui.window.rows.row import Row, group
from ui.window.session import Session
from ui.window.views.ledger_view import OPEN, SETTLED, LedgerView

DECISIONS = "Decisions"


class OweView(LedgerView):
    kinds = OWED

    def __init__(self, session: Session) -> None:
        super().__init__(session, "I owe", Tabs(OPEN, SETTLED, DECISIONS))

    def refresh(self) -> None:
        items = self.matching()
        active = [item for item in items if item.active]
        people = len({item.counterpart.label for item in active})
        whom = count(people, "person", "people")
        summary = f"{count(len(active), 'thing')} to {whom}"
        self.header.subtitle.setText(
            summary if active else "What you promised, and what was asked of you"
        )
        if self.tabs.current == OPEN:
            rows = [*self._by_due_date(active), *self.set_aside(items)]
        elif self.tabs.current == SETTLED:
            rows = self.settled_rows(items)
        else:
            standing = (item for item in self.matching(Kind.DECISION) if item.status is Status.OPEN)
            rows = item_rows(self.session, (item for item in standing if not item.maybe))
        self.show_rows(rows, self._empty_state)

    def tab_of(self, item: Item) -> str:
        return DECISIONS if item.kind is Kind.DECISION else super().tab_of(item)

    def _by_due_date(self, items: list[Item]) -> list[Row]:
        today = self.session.ws.clock.today()
        week = today + timedelta(days=7)
        dated = [(item.due, item) for item in items if item.due]
        return [
            *group(
                "Overdue",
                item_rows(self.session, (item for due, item in dated if due < today)),
                "danger",
            ),
            *group(
                "This week",
                item_rows(self.session, (item for due, item in dated if today <= due < week)),
            ),
            *group("Later", item_rows(self.session, (item for due, item in dated if due >= week))),
            *group("No date", item_rows(self.session, (item for item in items if not item.due))),
        ]

    def _empty_state(self) -> QWidget:
        if self.tabs.current == SETTLED:
            return self.empty_state(
                "check-circle",
                "Nothing has settled yet",
                "Rows move here when you deliver, answer or mark them done.",
            )
        if self.tabs.current == DECISIONS:
            return self.empty_state(
                "handshake",
                "No decisions yet",
                "What you agree by mail is kept here. Press T on a message to add one.",
            )
        text = "Promises and requests in your mail appear here. Add one that was made on a call."
        return self.empty_state(
            "arrow-up-right", "You owe nothing", text, add_button(self.session, self)
        )
