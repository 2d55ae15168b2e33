"""The letter, with what bears on its wording above and beneath it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.clock import Clock
from app.queue.changes import ended
from app.values.drafts import APP, Approval, Draft, Handoff, State, Tone, Variant
from app.watch.staleness import waited_too_long
from app.wording import capital
from ui.window import outside, wording
from ui.window.drafts.blank_bar import BlankBar
from ui.window.drafts.changing import Changing, unattached
from ui.window.drafts.letter import LetterCard
from ui.window.look.layouts import STRETCH, Flow, Page, add, clear, column, refill, row
from ui.window.look.tabs import Tabs
from ui.window.look.theme import GAP, MARGIN, PAD, TIGHT, Type
from ui.window.look.widgets import Banner, Button, Label
from ui.window.verbs import Offers, Verb


class Bench(QWidget):
    def __init__(self, changing: Changing, clock: Clock) -> None:
        super().__init__()
        self._changing, self._clock = changing, clock
        self._editable: Draft | None = None
        self.letter = LetterCard(changing.headers, changing.detach)
        self.editor = self.letter.editor
        self.blanks = BlankBar(changing)
        self.tones = Tabs(*map(capital, Tone), key=Verb.TONE.key)
        self.variants = Tabs(*map(capital, Variant), key=Verb.VARIANT.key)
        self._notices, self._files = column(), column(gap=GAP - 2)
        self.page = Page(gap=GAP, margins=(MARGIN, 0, MARGIN, PAD))
        choices = Flow(self.tones, self.variants, gap=TIGHT)
        add(self.page.body, self._notices, choices, self.letter, TIGHT, self._files, STRETCH)
        column(self.page, row(self.blanks, margins=(MARGIN, 0, MARGIN, GAP)), on=self).setStretch(
            0, 1
        )
        self.tones.chosen.connect(lambda name: changing.set_tone(Tone(name.lower())))
        self.variants.chosen.connect(lambda name: changing.set_variant(Variant(name.lower())))
        self.editor.blank_selected.connect(self._show_blank)
        self.editor.cursorPositionChanged.connect(self._follow_cursor)

    def show_draft(
        self, draft: Draft, claim: int | None, offers: Offers, handoff: Handoff | None
    ) -> None:
        self._editable = draft if Verb.EDIT in offers else None
        self.letter.show_draft(draft, claim, locked=not self._editable)
        self.tones.mark(capital(draft.tone))
        self.tones.setVisible(Verb.TONE in offers)
        self.variants.mark(capital(draft.variant or ""))
        self.variants.setVisible(Verb.VARIANT in offers)
        refill(self._notices, *self._banners(draft, handoff))
        clear(self._files)
        if self._editable and (files := unattached(draft)):
            attach = (Button(f.name, partial(self._changing.attach, f), icon="plus") for f in files)
            refill(
                self._files,
                Label("Files that you could attach", Type.CAPTION, "muted"),
                Flow(*attach),
            )
        self._show_blank()

    def _show_blank(self) -> None:
        self.blanks.show_draft(self._editable, self.editor.textCursor().selectedText())

    def _follow_cursor(self) -> None:
        if content := self.page.widget():
            at = self.editor.mapTo(content, self.editor.cursorRect().center())
            self.page.ensureVisible(0, at.y(), 0, MARGIN * 2)

    def _banners(self, draft: Draft, handoff: Handoff | None) -> list[Banner]:
        if not draft.live:
            is_good = draft.state is State.HUMAN_SENT or draft.answered_by
            return [Banner(ended(draft), "good" if is_good else "accent")]
        if draft.approval is Approval.APPROVED:
            step = handoff.next_step if handoff else "It has not shown up in Sent."
            folders = {Path(file).parent for file in handoff.files} if handoff else set()
            show = [Button("Show the files", partial(outside.show_folder, f)) for f in folders]
            return [Banner(f"Approved, and not sent yet. {step}", "accent", *show)]
        notes = [draft.held, *draft.notes]
        if draft.author != APP:
            notes.append(f"{draft.author} wrote this draft.")
        if waited_too_long(draft, self._clock):
            days = self._clock.days_since(draft.created_at)
            notes.append(f"This draft has waited {wording.age(days)}.")
        return [Banner(note) for note in notes if note]
