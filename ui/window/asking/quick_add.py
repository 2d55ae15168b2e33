"""A loose end or a note with no mail behind it, as after a phone call."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from app.corrections import changes
from app.reconcile.wording import describe
from app.values.items import Kind
from ui.window import wording
from ui.window.asking.day import read_day
from ui.window.asking.person import known_people, typed_person
from ui.window.look.layouts import STRETCH, add, row
from ui.window.look.sheets import Sheet
from ui.window.look.tabs import Tabs
from ui.window.look.theme import TIGHT, Type
from ui.window.look.widgets import Button, Label, Look
from ui.window.session import Session
from ui.window.verbs import Verb

# The kind of row that each tab makes, and what its first field asks for.
TABS = {
    "I owe": (Kind.COMMITMENT, "the revised quote"),
    "Waiting on": (Kind.WAITING_ON, "the signed contract"),
    "Decision": (Kind.DECISION, "oak for the stairs"),
    "Note": (None, "Called about the delivery; it slips a week"),
}


class QuickAdd(Sheet):
    def __init__(self, session: Session, over: QWidget, tab: str = "I owe", who: str = "") -> None:
        super().__init__(over, Verb.ADD.title, width=40)
        self._session = session
        self._known = known_people(session)
        self.tabs = Tabs(*TABS)
        self.what, self.who, self.when = (self._field(name) for name in ("What", "Who", "When"))
        self.who.setPlaceholderText("Who?")
        names = QCompleter([person.label for person in self._known], self)
        names.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        names.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.who.setCompleter(names)
        self.preview = Label(tone="muted")
        foot = row(self.preview, Button("Add", self._save, Look.PRIMARY, key="Return"))
        foot.setStretch(0, 1)
        top = row(self.tabs, STRETCH, Label("↑ ↓ to switch", Type.SMALL, "muted", wrap=False))
        add(self.body, top, self.what, row(self.who, self.when), TIGHT, foot)
        self.tabs.chosen.connect(self._update)
        self.tabs.choose(tab)
        self.who.setText(who)
        self.present(self.what)

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(name)
        field.textChanged.connect(self._update)
        field.returnPressed.connect(self._save)
        return field

    def _fault(self) -> str:
        if self.when.text().strip() and not read_day(
            self.when.text(), self._session.ws.clock.today()
        ):
            return "That is not a day. Try “fri” or “14 Aug”."
        if not self.what.text().strip():
            return "Say what it is."
        if not TABS[self.tabs.current][0] and not self.who.text().strip():
            return "Say who the note is about."
        return ""

    def _update(self) -> None:
        kind, example = TABS[self.tabs.current]
        self.what.setPlaceholderText(f"What? For example: {example}")
        self.when.setPlaceholderText("Due? For example: next tue")
        self.when.setVisible(kind in (Kind.COMMITMENT, Kind.WAITING_ON))
        today = self._session.ws.clock.today()
        person, what = typed_person(self.who.text(), self._known), self.what.text().strip()
        day = read_day(self.when.text(), today) if not self.when.isHidden() else None
        if what and person.label:
            what = (
                describe(kind, [person], what, "", mine=True)
                if kind
                else f"A note on {person.label}"
            )
        self.preview.setText(
            wording.dotted(what[:120], f"due {wording.long_day(day, today)}" if day else "")
        )
        self.preview.set_tone("muted")

    def _save(self) -> None:
        if self.when.isHidden():
            self.when.clear()
        if fault := self._fault():
            self.preview.setText(fault)
            self.preview.set_tone("danger")
            return
        ws, kind, text = self._session.ws, TABS[self.tabs.current][0], self.what.text()
        person = typed_person(self.who.text(), self._known)
        if kind:
            due = read_day(self.when.text(), ws.clock.today())
            do = partial(changes.add_item, ws, kind, person, text, due)
        else:
            do = partial(changes.add_note, ws, text, person=person.address or person.name)
        self.finish(partial(self._session.correct, f"Added: {self.preview.text()}", do))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.tabs.advance(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)


def add_button(session: Session, over: QWidget, tab: str = "I owe") -> Button:
    return Button("Add a loose end", partial(QuickAdd, session, over, tab), key=Verb.ADD.key)
