"""From the person's yes to the mail client. Nothing else in the app calls `approve`."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from app.errors import CancelledError, LooseEndsError
from app.queue import approval, drafts, handoff
from app.values.drafts import Draft, Handoff
from app.values.receipts import Receipt
from ui.window import outside
from ui.window.look.sheets import confirm
from ui.window.session import Session


class Approving(QObject):
    """Signals: `moved`, at each step.

    Attributes:
        checking: The draft as it was shown, while the mail is checked for an answer to it.
        handoffs: By draft id, what was passed to the mail client.
    """

    moved = Signal()

    def __init__(self, session: Session, over: QWidget) -> None:
        super().__init__(over)
        self._session, self._over = session, over
        self.checking: Draft | None = None
        self.handoffs: dict[str, Handoff] = {}

    def begin(self, shown: Draft) -> None:
        freshness = approval.freshness(self._session.ws, shown)
        if freshness.client_closed:
            title = "Open your mail client first"
            confirm(
                self._over, title, freshness.sentence, "Approve anyway", partial(self._check, shown)
            )
        else:
            self._check(shown)

    def cancel(self) -> None:
        self.checking = None
        self.moved.emit()

    def hand_over(self, draft_id: str) -> None:
        self._session.background(
            partial(handoff.prepare, draft_id=draft_id), partial(self._launch, draft_id)
        )

    def _check(self, shown: Draft) -> None:
        self.checking = shown
        self.moved.emit()
        self._session.sync(then=partial(self._checked, shown))

    def _checked(self, shown: Draft, outcome: Receipt | LooseEndsError) -> None:
        if self.checking is not shown:
            return
        self.cancel()
        session = self._session
        if isinstance(outcome, CancelledError):
            session.toast("Not approved, as the mail was not checked")
        elif isinstance(outcome, LooseEndsError):
            session.failed.emit(outcome)
        elif not drafts.get(session.ws, shown.id).live:
            session.go("drafts", shown.id)
        elif session.act("", partial(approval.approve, session.ws, shown.id, shown.letter.digest)):
            self.hand_over(shown.id)

    def _launch(self, draft_id: str, prepared: Handoff) -> None:
        self.handoffs[draft_id] = prepared
        self._session.refresh()
        if prepared.clipboard:
            outside.copy(prepared.clipboard)
        if prepared.argv:
            self._session.act("", partial(outside.start, prepared.argv))
