"""The sidebar and the view that it shows."""

import gc
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pkgutil import resolve_name

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from app.errors import CancelledError, HoldError, LooseEndsError
from app.values.drafts import Approval
from app.values.items import OWED, Kind
from app.values.receipts import Receipt
from ui.window.look.layouts import add, clear, column, row
from ui.window.look.sheets import Sheet, ask_text
from ui.window.look.theme import PAD
from ui.window.look.widgets import Banner, Button, Look, Rule
from ui.window.session import Session
from ui.window.shell.sidebar import Sidebar
from ui.window.verbs import Offers, Verb
from ui.window.view import View

# Each is imported and built when it is first opened.
VIEWS = {
    Verb.TODAY: "ui.window.views.today:TodayView",
    Verb.OWE: "ui.window.views.owe:OweView",
    Verb.WAITING: "ui.window.views.waiting:WaitingView",
    Verb.DRAFTS: "ui.window.drafts.view:DraftsView",
    Verb.REVIEW: "ui.window.views.review:ReviewView",
    Verb.PEOPLE: "ui.window.views.people:PeopleView",
    Verb.SEARCH: "ui.window.views.search:SearchView",
    Verb.ACTIVITY: "ui.window.activity.view:ActivityView",
    Verb.SETTINGS: "ui.window.settings.view:SettingsView",
}

# Imported one by one soon after the start, so that no view is slow the first time.
WARM_UP = (
    "parsers.dates",
    "app.guard.stage",
    "app.queue.letters",
    "app.drafting.schedule",
    *(name.partition(":")[0] for name in VIEWS.values()),
)
WARM_UP_MS = 80


class Desk(QWidget):
    offers_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.sidebar = Sidebar(session)
        self.view: View | None = None
        self._views: dict[Verb, View] = {}
        self._stack = QStackedWidget()
        self._notices = column(margins=(PAD, PAD, PAD, PAD))
        self._failure = ""
        row(
            self.sidebar,
            Rule(upright=True),
            column(self._notices, self._stack, gap=0),
            gap=0,
            on=self,
        )
        session.went.connect(self.go)
        session.changed.connect(self._refresh)
        session.synced.connect(self._note_outcome)

    def open(self, verb: Verb, target: str = "") -> None:
        for sheet in self.window().findChildren(Sheet):
            sheet.dismiss()
        if verb not in self._views:
            view = self._views[verb] = resolve_name(VIEWS[verb])(self.session)
            view.offers_changed.connect(self.offers_changed)
            self._stack.addWidget(view)
        first, self.view = self.view is None, self._views[verb]
        self.sidebar.mark(verb)
        self._stack.setCurrentWidget(self.view)
        self.view.setFocus()
        self.view.reveal(target)
        if first:
            self._refresh()
            QTimer.singleShot(WARM_UP_MS, self, partial(self._warm_up, WARM_UP))
        self.offers_changed.emit()

    def go(self, name: str, target: str) -> None:
        self.open(Verb[name.upper()], target)

    def offers(self) -> Offers:
        offers: Offers = {verb: partial(self.open, verb) for verb in VIEWS}
        if self.view and self.session.now.hold:
            offers[Verb.RELEASE] = self._release
        return offers | (self.view.offers() if self.view else {})

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sidebar.fit(self.width())

    def _warm_up(self, modules: Sequence[str]) -> None:
        if modules:
            import_module(modules[0])
            QTimer.singleShot(WARM_UP_MS, self, partial(self._warm_up, modules[1:]))
        else:
            # Or the collector would walk all of it now and then, in the middle of a key press.
            gc.freeze()

    def _refresh(self) -> None:
        now, places = self.session.now, self.sidebar.places
        places[Verb.OWE].set_count(len(now.active(*OWED)))
        places[Verb.WAITING].set_count(len(now.active(Kind.WAITING_ON)))
        places[Verb.DRAFTS].set_count(
            sum(draft.approval is Approval.PENDING for draft in now.drafts)
        )
        places[Verb.REVIEW].set_count(len(now.questions) + len(now.maybe))
        clear(self._notices)
        if now.hold:
            text = (
                f"A hold is open because {now.hold.reason}. Until you release it, no mail is read"
                " and nothing is exported or handed over."
            )
            look = Button("See the record", partial(self.go, "activity", "events"), Look.QUIET)
            add(self._notices, Banner(text, "danger", look, Button("Release", self._release)))
        self._notices.setContentsMargins(*[PAD if self._notices.count() else 0] * 4)
        self.offers_changed.emit()

    def _note_outcome(self, outcome: Receipt | LooseEndsError) -> None:
        """Say a failure once, however often the run is tried again. Today keeps it in sight."""
        failure = "" if isinstance(outcome, Receipt | CancelledError | HoldError) else str(outcome)
        if failure and failure != self._failure:
            self.session.toast(failure)
        self._failure = failure

    def _release(self) -> None:
        from app.check.hold import release

        def with_note(note: str) -> None:
            if self.session.act("The hold is released", partial(release, self.session.ws, note)):
                self.session.sync()

        hint = (
            "Say what you found. The note goes into the record, and any approval that the record"
            " does not back becomes pending again."
        )
        ask_text(self, Verb.RELEASE.title, hint, "Release", with_note)
