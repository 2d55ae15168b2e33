"""The blank that is next to be filled, always in sight beneath the letter."""

from functools import partial

from app.values.drafts import BLANK, Blank, Draft
from app.wording import capital
from ui.window import wording
from ui.window.drafts.changing import Changing
from ui.window.look.layouts import Flow, column, refill
from ui.window.look.theme import GAP, PAD, TIGHT, WIDE, Type
from ui.window.look.widgets import Button, Label, Surface


class BlankBar(Surface):
    def __init__(self, changing: Changing) -> None:
        super().__init__("accent")
        self._changing = changing
        self._body = column(gap=TIGHT, margins=(WIDE, GAP + 2, WIDE, PAD), on=self)
        self.blank: Blank | None = None

    def show_draft(self, draft: Draft | None, selected: str) -> None:
        """`selected` is the text selected in the editor, which may be a blank."""
        known = {blank.name: blank for blank in draft.blanks} if draft else {}
        names = list(dict.fromkeys(BLANK.findall(draft.letter.body))) if draft else []
        blanks = [known.get(name, Blank(name)) for name in names]
        blank = self.blank = next(
            (b for b in blanks if b.marker == selected), next(iter(blanks), None)
        )
        self.setVisible(blank is not None)
        if not blank:
            return
        place = f"{blanks.index(blank) + 1} of {len(blanks)}" if len(blanks) > 1 else ""
        who = "Only you" if blank.who == "you" else capital(blank.who)
        choices = [
            Button(value, partial(self._changing.fill, blank, value), key=str(number))
            for number, value in enumerate(blank.suggestions, 1)
        ]
        other = "Choose a day" if blank.takes_date else "Fill in"
        refill(
            self._body,
            Label(wording.dotted(f"Needed: {blank.name}", place), Type.STRONG),
            Label(f"{who} can answer this. {blank.searched}", Type.SMALL, "muted"),
            2,
            Flow(*choices, Button(other, self.ask, key="Return")),
        )

    def ask(self) -> None:
        if self.blank:
            self._changing.ask_for(self.blank)

    def take(self, number: int) -> None:
        if self.blank and 0 <= number < len(self.blank.suggestions):
            self._changing.fill(self.blank, self.blank.suggestions[number])
