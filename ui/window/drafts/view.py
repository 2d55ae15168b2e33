"""Drafts, one at a time.

After an approval the same draft stays on screen, and a run never swaps it for another. So a key
that is held or pressed twice finds nothing else to approve.
"""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from app.queue import drafts
from app.store.drafts import DRAFTS
from app.values.anchors import strip_citations
from app.values.drafts import Approval, Draft, Purpose, Verdict
from ui.window import outside, wording
from ui.window.drafts.approving import Approving
from ui.window.drafts.bench import Bench
from ui.window.drafts.changing import Changing, addressee
from ui.window.drafts.evidence import Evidence
from ui.window.drafts.footer import Footer
from ui.window.look.layouts import clear, column
from ui.window.look.widgets import Button, EmptyState, icon_button
from ui.window.session import Session
from ui.window.verbs import Offers, Verb
from ui.window.view import Header, Split, View, holds_focus, page_turn

PURPOSES = {
    Purpose.NUDGE: "A nudge to",
    Purpose.OVERDUE: "An update for",
    Purpose.REPLY: "A reply to",
    Purpose.DISPUTE: "An appeal to",
    Purpose.SCHEDULING: "Finding a time with",
    Purpose.INTRODUCTION: "An introduction for",
}
LETTER_SHARE = 0.59


class DraftsView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.draft: Draft | None = None
        self._place = 0
        self._order: dict[str, int] = {}
        self._claim: int | None = None
        self._offers: Offers = {}
        self.approving = Approving(session, self)
        self._changing = Changing(session, self, self._saved, self._leave)
        self.bench = Bench(self._changing, session.ws.clock)
        self.editor = self.bench.editor
        self.evidence = Evidence(session, self._choose_claim)
        self.footer = Footer(session)
        self._steps = (
            icon_button(Verb.PREVIOUS.icon, "Previous draft", partial(self._step, -1)),
            icon_button(Verb.NEXT.icon, "Next draft", partial(self._step, 1)),
        )
        self.header = Header("Drafts", "", *self._steps)
        self._empty = column()
        left = QWidget()
        column(self.header, self.bench, self._empty, gap=0, on=left).setStretch(1, 1)
        split = Split(session, "letter_share", LETTER_SHARE, left, self.evidence)
        column(split, self.footer, gap=0, on=self).setStretch(0, 1)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Drafts")
        self.approving.moved.connect(self.refresh)
        self.editor.paused.connect(self._save)
        self.editor.claim_entered.connect(self._choose_claim)

    def refresh(self) -> None:
        deck = self._deck()
        before = self.draft
        draft = DRAFTS.get(self.session.ws.record, before.id) if before else None
        if not draft and deck:
            self._open(deck[min(self._place, len(deck) - 1)])
            return
        self.draft = draft
        for widget in (self.bench, self.evidence, self.footer, *self._steps):
            widget.setVisible(draft is not None)
        clear(self._empty)
        if draft and before:
            if self._claim is None or draft.claims != before.claims:
                self._claim = _first_in_doubt(draft)
            self._show(draft, [each.id for each in deck])
        else:
            self._offers = {}
            self.header.subtitle.setText("Follow-ups that wait for your approval")
            self._empty.addWidget(self._empty_state(), 1)
        self.offers_changed.emit()

    def offers(self) -> Offers:
        return self._offers

    def reveal(self, target: str) -> None:
        if target and (draft := DRAFTS.get(self.session.ws.record, target)):
            self._open(draft)
        elif self.draft and not self._is_in_deck():
            self._step(1)

    def _show(self, draft: Draft, deck: list[str]) -> None:
        if holds_focus(self) and isinstance(self.window().focusWidget(), Button):
            self.setFocus()
        self._place = deck.index(draft.id) if draft.id in deck else self._place
        place = f"{self._place + 1} of {len(deck)}" if draft.id in deck else ""
        purpose = f"{PURPOSES[draft.purpose]} {addressee(draft)}"
        self.header.subtitle.setText(wording.dotted(place, purpose))
        checking = self.approving.checking is not None and self.approving.checking.id == draft.id
        offers = self._offers = self._offers_for(draft, checking)
        self.bench.show_draft(draft, self._claim, offers, self.approving.handoffs.get(draft.id))
        self.evidence.show_draft(draft, self._claim, offers)
        stop = self.approving.cancel if checking else None
        self.footer.show_draft(draft, offers, stop)

    def _offers_for(self, draft: Draft, checking: bool) -> Offers:
        offers: Offers = {Verb.NEXT: partial(self._step, 1), Verb.PREVIOUS: partial(self._step, -1)}
        claim = None
        if self._claim is not None:
            claim, following = draft.claims[self._claim], (self._claim + 1) % len(draft.claims)
            offers[Verb.NEXT_CLAIM] = partial(self._choose_claim, following)
        if original := draft.answered_by or draft.parent_id:
            offers[Verb.OPEN_ORIGINAL] = partial(outside.open_original, self.session, original)
        if checking or not draft.live:
            return offers
        offers |= self._changing.offers(draft, claim) | {Verb.EDIT: self.editor.begin}
        if draft.approval is Approval.APPROVED:
            offers[Verb.HAND_OVER] = lambda: self.approving.hand_over(self._saved().id)
        elif not self.approving.checking:
            offers[Verb.APPROVE] = self._approve
        return offers

    def _approve(self) -> None:
        shown = self._saved()
        self.setFocus()
        if self.editor.toPlainText().split() != strip_citations(shown.letter.body).split():
            self.session.toast("Your edit is not saved, so the draft cannot be approved")
        elif blockers := drafts.blockers(self.session.ws, shown):
            self.session.toast(blockers[0])
            self._claim = None
            self.refresh()
            if self.editor.blanks():
                self.editor.begin()
        else:
            self.approving.begin(shown)

    def _save(self) -> None:
        if self.draft and self.draft.live and self.editor.unsaved:
            ws, draft_id = self.session.ws, self.draft.id
            letter = replace(drafts.get(ws, draft_id).letter, body=self.editor.take_body())
            self.session.act("", partial(drafts.edit, ws, draft_id, letter))

    def _saved(self) -> Draft:
        self._save()
        assert self.draft
        return self.draft

    def _open(self, draft: Draft) -> None:
        self._save()
        if holds_focus(self):
            self.setFocus()
        self.draft, self._claim = draft, None
        self.refresh()
        self.bench.page.verticalScrollBar().setValue(0)

    def _leave(self) -> None:
        """The next refresh shows whichever draft has taken this one's place."""
        self.draft = None

    def _deck(self) -> list[Draft]:
        """In the order in which they were first seen, so that an approval does not move one."""
        for draft in self.session.now.drafts:
            self._order.setdefault(draft.id, len(self._order))
        return sorted(self.session.now.drafts, key=lambda draft: self._order[draft.id])

    def _is_in_deck(self) -> bool:
        return any(self.draft and each.id == self.draft.id for each in self.session.now.drafts)

    def _step(self, by: int) -> None:
        self._save()
        deck, stayed = self._deck(), self._is_in_deck()
        if deck:
            self._open(deck[(self._place + (by if stayed else min(by, 0))) % len(deck)])
        else:
            self._leave()
            self.refresh()

    def _choose_claim(self, number: int) -> None:
        self._claim = number
        self.refresh()

    def _empty_state(self) -> QWidget:
        text = (
            "A draft is written when a promise is overdue or an answer is late."
            f" For one now, press {Verb.FOLLOW_UP.key} on any loose end."
        )
        waiting = Button("Go to Waiting on", partial(self.session.go, "waiting"))
        return EmptyState(Verb.DRAFTS.icon, "No drafts to review", text, waiting)

    def hideEvent(self, event: QHideEvent) -> None:
        self._save()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._save()
            self.setFocus()
        elif by := page_turn(event):
            self.bench.page.turn(by)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.modifiers():
            self.bench.blanks.ask()
        elif event.text().isdecimal() and not event.isAutoRepeat():
            self.bench.blanks.take(int(event.text()) - 1)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if forward and self.hasFocus() and Verb.EDIT in self._offers and self.editor.blanks():
            self.editor.begin()
            return True
        return super().focusNextPrevChild(forward)


def _first_in_doubt(draft: Draft) -> int | None:
    doubtful = (n for n, claim in enumerate(draft.claims) if claim.verdict is not Verdict.PASS)
    return next(doubtful, 0) if draft.claims else None
