"""A draft's claims, and the mail that the chosen one rests on."""

from collections.abc import Callable

from app.values.anchors import message_of, strip_citations
from app.values.drafts import Claim, Draft, Verdict
from ui.window.detail.pane import Pane
from ui.window.look.layouts import STRETCH, Flow, Part, column, row
from ui.window.look.theme import MARGIN, PAD, TIGHT, WIDE, Type, em
from ui.window.look.widgets import Key, Label
from ui.window.rows.row import Line, Row, Shape
from ui.window.rows.row_list import RowList
from ui.window.session import Session
from ui.window.verbs import Offers, Verb, buttons

VERDICTS = {
    Verdict.PASS: ("Sourced", "check-circle", "good"),
    Verdict.NEEDS_REVIEW: ("Yours to confirm", "question", "warning"),
    Verdict.FAIL: ("Not supported", "x-circle", "danger"),
}
CLAIMS_IN_SIGHT = 4


def claim_line(claim: Claim) -> Line:
    word, icon, tone = VERDICTS[claim.verdict]
    return Line(strip_citations(claim.sentence), "", word, tone, icon=icon, icon_tone=tone)


class Evidence(Pane):
    def __init__(self, session: Session, choose: Callable[[int], object]) -> None:
        super().__init__(session)
        self.setAccessibleName("Evidence")
        self._choose = choose
        self.claims = RowList("Claims", Shape.OPTION, many=False)
        self.claims.moved.connect(self._on_move)
        self._showing = False
        self._title = Label("", Type.CAPTION, wrap=False)
        self._key = Key(Verb.NEXT_CLAIM.key)
        title = row(self._title, STRETCH, self._key, margins=(PAD, 0, PAD, 0))
        self.body.insertLayout(
            0, column(title, self.claims, gap=TIGHT, margins=(PAD, WIDE, PAD, 0))
        )
        self.summary.body.setContentsMargins(MARGIN, TIGHT, MARGIN, PAD)

    def show_draft(self, draft: Draft, chosen: int | None, offers: Offers) -> None:
        self._showing = True
        self.claims.set_rows(
            [Row(str(n), claim, claim_line, Shape.OPTION) for n, claim in enumerate(draft.claims)]
        )
        self.claims.setFixedHeight(min(len(draft.claims), CLAIMS_IN_SIGHT) * em(Shape.OPTION.value))
        self.claims.go_to(str(chosen))
        self._showing = False
        self._title.setText("Evidence for each claim" if draft.claims else "Evidence")
        self._key.setVisible(len(draft.claims) > 1)
        claim = None if chosen is None else draft.claims[chosen]
        reason = claim.reason if claim else "This draft states no fact that needs a source."
        remedies = buttons(offers, Verb.CONFIRM_CLAIM, Verb.QUESTION_CLAIM)
        anchors = (claim.anchors if claim else ()) or draft.anchors
        source = draft.answered_by or next(map(message_of, anchors), draft.parent_id)
        parts: list[Part] = [
            Label(reason, Type.SMALL, "muted"),
            *([Flow(*remedies)] if remedies else []),
        ]
        self.present(*parts, lower=self.conversation if source else None)
        if source:
            self.conversation.open_at(source, anchors)

    def _on_move(self) -> None:
        if not self._showing and self.claims.current:
            self._choose(int(self.claims.current.key))
