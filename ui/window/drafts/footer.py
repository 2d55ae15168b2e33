"""The decision on a draft, beside whatever stands in its way."""

from collections.abc import Callable
from textwrap import shorten

from PySide6.QtWidgets import QWidget

from app.queue import approval, drafts
from app.values.drafts import Approval, Draft
from ui.window.detail.pane import more_button
from ui.window.look.layouts import column, refill, row
from ui.window.look.theme import GAP, MARGIN, WIDE, Type
from ui.window.look.widgets import Button, Label, Look, Rule
from ui.window.session import Session
from ui.window.verbs import Offers, Verb, buttons

LONGEST = 130


class Footer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label = Label("", Type.SMALL, "muted")
        self._buttons = row(gap=GAP - 2)
        line = row(self.label, self._buttons, gap=WIDE, margins=(MARGIN, GAP + 2, WIDE, GAP + 2))
        line.setStretch(0, 1)
        column(Rule(), line, gap=0, on=self)

    def show_draft(
        self, session: Session, draft: Draft, offers: Offers, stop: Callable[[], object] | None
    ) -> None:
        """`stop` is given while the mail is being checked before an approval."""
        text, tone = "", "muted"
        onward = Button("Next draft", offers[Verb.NEXT], Look.PRIMARY, key=Verb.NEXT.key)
        if stop:
            text, shown = (
                "Checking your mail for an answer first…",
                [Button("Do not approve", stop)],
            )
        elif not draft.live:
            shown = [onward]
        elif draft.approval is Approval.APPROVED:
            text = "Only you can send it. An edit undoes the approval."
            shown = [*buttons(offers, Verb.HAND_OVER, Verb.MARK_SENT), onward]
        else:
            blockers = drafts.blockers(session.ws, draft)
            text, tone = (
                (blockers[0], "warning")
                if blockers
                else (approval.freshness(session.ws, draft).sentence, "muted")
            )
            skip = Button("Skip", offers[Verb.NEXT], key=Verb.NEXT.key)
            approve = buttons(offers, Verb.APPROVE, look=Look.PRIMARY)
            for button in approve:
                button.setEnabled(not blockers)
            shown = [*buttons(offers, Verb.DECLINE, Verb.SNOOZE), skip, *approve]
        self.label.setText(shorten(text, LONGEST, placeholder="…"))
        self.label.set_tone(tone)
        refill(self._buttons, more_button(offers), *shown)
