"""Drafts, one at a time.

After an approval the same draft stays on screen, and a run never swaps it for another. So a key
that is held or pressed twice finds nothing else to approve.
"""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QSplitter, QWidget

from app.queue import drafts
from app.store.drafts import DRAFTS
from app.values.anchors import strip_citations
from app.values.drafts import Approval, Draft, Purpose, Tone, Variant, Verdict
from ui.window import outside, wording
from ui.window.drafts import notices
from ui.window.drafts.approving import Approving
from ui.window.drafts.changing import Changing
from ui.window.drafts.evidence import Evidence
from ui.window.drafts.footer import Footer
from ui.window.drafts.letter import LetterCard
from ui.window.look.layouts import STRETCH, Flow, Page, add, clear, column
from ui.window.look.tabs import Tabs
from ui.window.look.theme import GAP, MARGIN, PAD, WIDE, em
from ui.window.look.widgets import Button, EmptyState, icon_button
from ui.window.session import Session
from ui.window.verbs import Offers, Verb
from ui.window.view import Header, View

PURPOSES = {
    Purpose.NUDGE: "A nudge to",
    Purpose.OVERDUE: "An update for",
    Purpose.REPLY: "A reply to",
    Purpose.DISPUTE: "An appeal to",
    Purpose.SCHEDULING: "Finding a time with",
    Purpose.INTRODUCTION: "An introduction for",
}


class DraftsView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.draft: Draft | None = None
        self._place = 0
        self._claim: int | None = None
        self._offers: Offers = {}
        self.approving = Approving(session, self)
        self.changing = Changing(session, self, self._saved, self._leave)
        self.letter = LetterCard(self.changing.headers, self.changing.detach)
        self.editor = self.letter.editor
        self.evidence = Evidence(session, self._choose_claim)
        self.footer = Footer()
        self.tones = Tabs(*map(wording.capital, Tone), key=Verb.TONE.key)
        self.variants = Tabs(*map(wording.capital, Variant), key=Verb.VARIANT.key)
        self._steps = [
            icon_button(verb.icon, f"{verb.title} draft", partial(self._step, by))
            for verb, by in ((Verb.PREVIOUS, -1), (Verb.NEXT, 1))
        ]
        self.header = Header("Drafts", "", *self._steps)
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Drafts")
        self.approving.moved.connect(self.refresh)
        self.editor.paused.connect(self._save)
        self.editor.claim_entered.connect(self._choose_claim)
        self.tones.chosen.connect(lambda name: self.changing.set_tone(Tone(name.lower())))
        self.variants.chosen.connect(lambda name: self.changing.set_variant(Variant(name.lower())))

    def _lay_out(self) -> None:
        self._above, self._below, self._empty = column(), column(gap=WIDE), column()
        self._page = Page(gap=PAD, margins=(MARGIN, 0, MARGIN, MARGIN))
        add(
            self._page.body,
            self._above,
            Flow(self.tones, self.variants, gap=GAP),
            self.letter,
            self._below,
            STRETCH,
        )
        left = QWidget()
        left.setMinimumWidth(em(30))
        column(self.header, self._page, self._empty, gap=0, on=left)
        self.evidence.setMinimumWidth(em(22))
        splitter = QSplitter(handleWidth=1, childrenCollapsible=False)
        splitter.addWidget(left)
        splitter.addWidget(self.evidence)
        splitter.setSizes([5700, 4300])
        column(splitter, self.footer, gap=0, on=self).setStretch(0, 1)

    def refresh(self) -> None:
        deck = self.session.now.drafts
        ids = [draft.id for draft in deck]
        draft = DRAFTS.get(self.session.ws.record, self.draft.id) if self.draft else None
        if not draft and deck:
            self._open(deck[min(self._place, len(deck) - 1)])
            return
        self.draft = draft
        for widget in (self._page, self.evidence, self.footer, *self._steps):
            widget.setVisible(draft is not None)
        clear(self._empty)
        if not draft:
            self._offers = {}
            self.header.subtitle.setText("Follow-ups that wait for your approval")
            self._empty.addWidget(self._empty_state(), 1)
        else:
            self._place = ids.index(draft.id) if draft.id in ids else self._place
            place = f"{self._place + 1} of {len(ids)}" if draft.id in ids else ""
            who = next((person.label for person in draft.letter.to), "nobody")
            self.header.subtitle.setText(wording.dotted(place, f"{PURPOSES[draft.purpose]} {who}"))
            self._show(draft)
        self.offers_changed.emit()

    def offers(self) -> Offers:
        return self._offers

    def reveal(self, target: str) -> None:
        if target and (draft := DRAFTS.get(self.session.ws.record, target)):
            self._open(draft)
        elif self.draft and not self.draft.live:
            self._leave()
            self.refresh()

    def _show(self, draft: Draft) -> None:
        if self.isAncestorOf(focused := self.window().focusWidget() or self) and isinstance(
            focused, Button
        ):
            self.setFocus()
        if self._claim is None or self._claim >= len(draft.claims):
            doubtful = (
                n for n, claim in enumerate(draft.claims) if claim.verdict is not Verdict.PASS
            )
            self._claim = next(doubtful, 0) if draft.claims else None
        checking = self.approving.checking is not None and self.approving.checking.id == draft.id
        self._offers = self._offers_for(draft, checking)
        self.letter.show_draft(draft, self._claim, locked=checking or not draft.live)
        self.tones.mark(wording.capital(draft.tone))
        self.tones.setVisible(Verb.TONE in self._offers)
        self.variants.mark(wording.capital(draft.variant or ""))
        self.variants.setVisible(Verb.VARIANT in self._offers)
        for layout, parts in (
            (
                self._above,
                notices.above(draft, self.approving.handoffs.get(draft.id), self.session.ws.clock),
            ),
            (self._below, [] if checking else notices.below(draft, self.changing)),
        ):
            clear(layout)
            add(layout, *parts)
        self.evidence.show_draft(draft, self._claim, self._offers)
        self.footer.show_draft(
            self.session, draft, self._offers, self.approving.cancel if checking else None
        )

    def _offers_for(self, draft: Draft, checking: bool) -> Offers:
        offers: Offers = {Verb.NEXT: partial(self._step, 1), Verb.PREVIOUS: partial(self._step, -1)}
        if draft.claims:
            offers[Verb.NEXT_CLAIM] = lambda: self._choose_claim(
                ((self._claim or 0) + 1) % len(draft.claims)
            )
        if original := draft.answered_by or draft.parent_id:
            offers[Verb.OPEN_ORIGINAL] = partial(outside.open_original, self.session, original)
        if checking or not draft.live:
            return offers
        offers |= self.changing.offers(
            draft, None if self._claim is None else draft.claims[self._claim]
        )
        offers[Verb.EDIT] = self.editor.begin
        if draft.approval is Approval.APPROVED:
            offers[Verb.HAND_OVER] = lambda: self.approving.hand_over(self._saved().id)
        elif not self.approving.checking:
            offers[Verb.APPROVE] = self._approve
        return offers

    def _approve(self) -> None:
        shown = self._saved()
        if self.editor.toPlainText().split() != strip_citations(shown.letter.body).split():
            self.session.toast("Your edit is not saved, so the draft cannot be approved")
        elif blockers := drafts.blockers(self.session.ws, shown):
            self.session.toast(blockers[0])
            if self.editor.blanks():
                self.editor.begin()
        else:
            self.setFocus()
            self.approving.begin(shown)

    def _save(self) -> None:
        if self.draft and self.draft.live and self.editor.unsaved:
            ws, draft_id, body = self.session.ws, self.draft.id, self.editor.take_body()
            self.session.act(
                "",
                lambda: drafts.edit(
                    ws, draft_id, replace(drafts.get(ws, draft_id).letter, body=body)
                ),
            )

    def _saved(self) -> Draft:
        self._save()
        assert self.draft
        return self.draft

    def _open(self, draft: Draft) -> None:
        self._save()
        self.draft, self._claim = draft, None
        self.refresh()
        self._page.verticalScrollBar().setValue(0)
        self.setFocus()

    def _leave(self) -> None:
        """The next refresh shows whichever draft has taken this one's place."""
        self.draft = None

    def _step(self, by: int) -> None:
        self._save()
        deck = self.session.now.drafts
        stays = self.draft is not None and any(draft.id == self.draft.id for draft in deck)
        if deck:
            self._open(deck[(self._place + (by if stays else min(by, 0))) % len(deck)])
        else:
            self._leave()
            self.refresh()

    def _choose_claim(self, number: int) -> None:
        self._claim = number
        self.refresh()

    def _empty_state(self) -> QWidget:
        text = "A draft is written when a promise is overdue or an answer is late. For one now, press R on any loose end."
        waiting = Button(
            "Go to Waiting on", partial(self.session.go, "waiting"), key=Verb.WAITING.key
        )
        return EmptyState(Verb.DRAFTS.icon, "No drafts to review", text, waiting)

    def hideEvent(self, event: QHideEvent) -> None:
        self._save()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._save()
            self.setFocus()
        elif event.key() == Qt.Key.Key_Space:
            self._page.turn(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if forward and self.hasFocus() and Verb.EDIT in self._offers and self.editor.blanks():
            self.editor.begin()
            return True
        return super().focusNextPrevChild(forward)
