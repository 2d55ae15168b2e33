"""The decision on a draft, beside whatever stands in its way."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from PySide6.QtWidgets import QWidget

from app.queue import approval, drafts
from app.values.drafts import Approval, Draft, Freshness
from ui.window.detail.pane import more_button
from ui.window.look.layouts import column, refill, row
from ui.window.look.theme import GAP, MARGIN, WIDE, Type
from ui.window.look.widgets import Button, Label, Look, Rule
from ui.window.session import Session
from ui.window.verbs import Offers, Verb, buttons

LONGEST = 130


class Footer(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        # By account, until the next run: finding out looks through the running programs.
        self._freshness: dict[str, str] = {}
        self._told_of: str | None = None
        self.label = Label("", Type.SMALL, "muted")
        self._buttons = row(gap=GAP - 2)
        line = row(self.label, self._buttons, gap=WIDE, margins=(MARGIN, GAP + 2, WIDE, GAP + 2))
        line.setStretch(0, 1)
        column(Rule(), line, gap=0, on=self)
        session.sync_started.connect(self._forget)

    def show_draft(self, draft: Draft, offers: Offers, stop: Callable[[], object] | None) -> None:
        """`stop` is given while the mail is being checked before an approval."""
        onward = partial(Button, "Next draft", offers[Verb.NEXT], Look.PRIMARY, key=Verb.NEXT.key)
        if stop:
            self._say("Checking your mail for an answer first…")
            shown = [Button("Do not approve", stop)]
        elif not draft.live:
            self._say("")
            shown = [onward()]
        elif draft.approval is Approval.APPROVED:
            self._say("Only you can send it. An edit undoes the approval.")
            shown = [*buttons(offers, Verb.HAND_OVER, Verb.MARK_SENT), onward()]
        else:
            shown = self._decision(draft, offers)
        refill(self._buttons, more_button(offers), *shown)

    def _decision(self, draft: Draft, offers: Offers) -> list[Button]:
        approve = buttons(offers, Verb.APPROVE, look=Look.PRIMARY)
        if blockers := drafts.blockers(self._session.ws, draft):
            self._say(blockers[0], "warning")
            for button in approve:
                button.setEnabled(False)
        else:
            self._say_how_fresh(draft)
        skip = Button("Skip", offers[Verb.NEXT], key=Verb.NEXT.key)
        return [*buttons(offers, Verb.DECLINE, Verb.SNOOZE), skip, *approve]

    def _say(self, text: str, tone: str = "muted") -> None:
        self._told_of = None
        self.label.setText(shorten(text, LONGEST, placeholder="…"))
        self.label.set_tone(tone)

    def _say_how_fresh(self, draft: Draft) -> None:
        account = draft.letter.account

        def learn(freshness: Freshness) -> None:
            self._freshness[account] = freshness.sentence
            if self._told_of == account:
                self.label.setText(freshness.sentence)

        if self._told_of != account:
            self._say(self._freshness.get(account, ""))
            self._told_of = account
        if account not in self._freshness:
            self._session.background(partial(approval.freshness, draft=draft), learn)

    def _forget(self) -> None:
        self._freshness.clear()
