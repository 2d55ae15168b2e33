"""Filling the blanks of a draft, and making one of a claim that is in doubt."""

import re
from collections.abc import Mapping
from dataclasses import replace

from app import review
from app.errors import RefusedError
from app.guard.stage import claims_of
from app.values.anchors import digest, strip_citations
from app.values.drafts import BLANK, Blank, Claim, Draft, Verdict
from app.values.questions import Question, QuestionKind
from app.values.receipts import Actor
from app.wording import spoken
from app.workspace import Workspace
from parsers.dates import typed_date


def filled_in(ws: Workspace, draft: Draft, name: str, value: str) -> Draft:
    if name not in BLANK.findall(draft.letter.body):
        raise RefusedError("That blank is no longer in the draft.")
    if not (value := value.strip()):
        raise RefusedError(f"Type something for “{name}”, or delete the sentence.")
    blank = next((blank for blank in draft.blanks if blank.name == name), Blank(name))
    today = ws.clock.today()
    if blank.takes_date and (day := typed_date(value, today, draft.day_first or None)):
        value = spoken(day, today, draft.day_first)
    body = with_fills(draft.letter.body, {name: value})
    changed = replace(
        draft, letter=replace(draft.letter, body=body), filled=draft.filled | {name: value}
    )
    return vouched(ws, changed, [claim.sentence for claim in draft.claims])


def vouched(ws: Workspace, draft: Draft, earlier: list[str]) -> Draft:
    """The person has just supplied what is new since `earlier`, and need not confirm it again."""
    new = [
        claim.sentence
        for claim in claims_of(ws, draft)
        if claim.verdict is Verdict.NEEDS_REVIEW and claim.sentence not in earlier
    ]
    return replace(draft, confirmed=(*draft.confirmed, *new))


def with_fills(body: str, filled: Mapping[str, str]) -> str:
    def fill(found: re.Match[str]) -> str:
        if found[1] not in filled:
            return found[0]
        # A whole sentence, typed into a blank that is followed by a full stop, has one already.
        return filled[found[1]] + ("" if filled[found[1]].endswith((".", "?", "!")) else found[2])

    return re.sub(rf"{BLANK.pattern}(\.?)", fill, body)


def questioned(ws: Workspace, draft: Draft, claim: Claim) -> Draft:
    text = strip_citations(claim.sentence)
    taken = sum(blank.name.startswith("what is true") for blank in draft.blanks)
    blank = Blank(
        f"what is true here{f' {taken + 1}' if taken else ''}",
        searched=f"It said “{text}” {claim.reason}",
    )
    question = Question(
        digest("claim", draft.id, text, length=12),
        QuestionKind.FAILED_CLAIM,
        f"Is this right? “{text}” {claim.reason}",
        message_id=draft.parent_id,
        item_id=draft.items[0] if draft.items else "",
        anchors=claim.anchors,
    )
    review.ask(ws, question, Actor.PERSON)
    letter = replace(draft.letter, body=draft.letter.body.replace(claim.sentence, blank.marker, 1))
    return replace(draft, letter=letter, blanks=(*draft.blanks, blank))
