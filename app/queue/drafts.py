"""What the person can do with a draft, short of approving it. Each change returns the draft.

Lists of drafts are read at every start, so what composes and checks one is imported when needed.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from pathlib import Path

from app.errors import RefusedError
from app.queue.changes import ended, get_live, save
from app.queue.changes import get as get
from app.store.drafts import DRAFTS
from app.values.anchors import strip_citations
from app.values.drafts import (
    Approval,
    Claim,
    Draft,
    Enclosure,
    Letter,
    State,
    Tone,
    Variant,
    Verdict,
)
from app.values.items import Item, Status
from app.values.receipts import Actor
from app.workspace import Workspace


class WouldLoseEditsError(RefusedError):
    """Wording the draft again would throw away what the person typed."""


def all_drafts(ws: Workspace) -> list[Draft]:
    return list(DRAFTS.all(ws.record).values())


def to_review(ws: Workspace, ledger: list[Item] | None = None) -> list[Draft]:
    """The live ones that are not snoozed. Those that only wait for Send come last.

    With `ledger`, a row that was just closed or snoozed hides its draft ahead of the next run.
    """
    today = ws.clock.today()
    awake = (d for d in all_drafts(ws) if d.live and (d.snoozed_until or today) <= today)
    if ledger is not None:
        aside = {i.id for i in ledger if i.status is not Status.OPEN or i.snoozed_until}
        awake = (d for d in awake if d.approved_digest or not (d.items and aside >= set(d.items)))
    return sorted(awake, key=lambda draft: draft.approval is Approval.APPROVED)


def blockers(ws: Workspace, draft: Draft) -> list[str]:
    """Why it cannot be approved as it stands."""
    from app.door.managed import letter_faults
    from app.queue.letters import faults

    if not draft.live:
        return [ended(draft)]
    advice = {Verdict.FAIL: "Correct or remove", Verdict.NEEDS_REVIEW: "Confirm or change"}
    claims = [
        f"{advice[claim.verdict]} “{strip_citations(claim.sentence)}” {claim.reason}"
        for claim in draft.claims
        if claim.verdict in advice
    ]
    unfit = [*faults(ws, draft.letter), *letter_faults(ws, draft)]
    return [*filter(None, [draft.held]), *unfit, *claims]


def edit(ws: Workspace, draft_id: str, letter: Letter) -> Draft:
    return _rewrite(ws, draft_id, "edited", lambda draft: replace(draft, letter=letter))


def fill_blank(ws: Workspace, draft_id: str, name: str, value: str) -> Draft:
    """A blank for a date takes words such as "next tue". What is filled in counts as confirmed."""
    from app.queue.blanks import filled_in

    return _rewrite(ws, draft_id, "filled a blank", lambda draft: filled_in(ws, draft, name, value))


def set_tone(ws: Workspace, draft_id: str, tone: Tone, discard_edits: bool = False) -> Draft:
    def change(draft: Draft) -> Draft:
        return _reworded(ws, replace(draft, tone=tone), discard_edits)

    return _rewrite(ws, draft_id, f"made it {tone}", change)


def set_variant(
    ws: Workspace, draft_id: str, variant: Variant, discard_edits: bool = False
) -> Draft:
    def change(draft: Draft) -> Draft:
        if draft.variant is None:
            raise RefusedError("This draft is about nothing that you owe.")
        return _reworded(ws, replace(draft, variant=variant), discard_edits)

    return _rewrite(ws, draft_id, f"chose {variant}", change)


def attach(ws: Workspace, draft_id: str, file: Path | Enclosure) -> Draft:
    from app.queue.letters import enclosed

    added = enclosed(ws, file)
    return _rewrite(ws, draft_id, "attached a file", lambda d: _without(d, added.name, added))


def detach(ws: Workspace, draft_id: str, name: str) -> Draft:
    return _rewrite(ws, draft_id, "removed a file", lambda draft: _without(draft, name))


def confirm_claim(ws: Workspace, draft_id: str, sentence: str) -> Draft:
    def change(draft: Draft) -> Draft:
        if _claim(draft, sentence).verdict is Verdict.FAIL:
            raise RefusedError("A claim that fails its check cannot be confirmed; correct it.")
        return replace(draft, confirmed=(*draft.confirmed, sentence))

    return _rewrite(ws, draft_id, "confirmed a claim", change)


def claim_to_question(ws: Workspace, draft_id: str, sentence: str) -> Draft:
    """Put a blank in its place, and ask in Review what is true."""
    from app.queue.blanks import questioned

    return _rewrite(
        ws, draft_id, "questioned a claim", lambda d: questioned(ws, d, _claim(d, sentence))
    )


def snooze(ws: Workspace, draft_id: str, until: date | None) -> Draft:
    with ws.record.atomic():
        draft = replace(get_live(ws, draft_id), snoozed_until=until)
        return save(ws, draft, Actor.PERSON, f"snoozed until {until}" if until else "woken")


def decline(ws: Workspace, draft_id: str) -> Draft:
    """This draft is not wanted. A new chaser or a new date can lead to another."""
    return _end(ws, draft_id, State.REJECTED, "declined")


def abandon(ws: Workspace, draft_id: str) -> Draft:
    """No follow-up on this is wanted, now or later."""
    return _end(ws, draft_id, State.ABANDONED, "abandoned")


def mark_sent(ws: Workspace, draft_id: str) -> Draft:
    return _end(ws, draft_id, State.HUMAN_SENT, "marked as sent")


def restore(ws: Workspace, draft_id: str) -> Draft:
    """Undo declining, abandoning or marking as sent. It comes back unapproved."""
    with ws.record.atomic():
        draft = get(ws, draft_id)
        is_their_word = draft.state is State.HUMAN_SENT and not draft.sent_message_id
        if draft.state not in (State.REJECTED, State.ABANDONED) and not is_their_word:
            raise RefusedError("Only a draft that you put away yourself can be brought back.")
        if any(other.live and set(other.items) & set(draft.items) for other in all_drafts(ws)):
            raise RefusedError("A newer draft has taken its place.")
        revived = replace(
            draft, state=State.NEW, approval=Approval.PENDING, decided_at=None, sent_at=None
        )
        return save(ws, revived, Actor.PERSON, "restored")


def draft_now(ws: Workspace, item_id: str) -> Draft:
    """The live draft for a row, written now if there is none, whatever the schedule says."""
    from app.drafting import requests

    return requests.draft_now(ws, item_id)


def _end(ws: Workspace, draft_id: str, state: State, reason: str) -> Draft:
    with ws.record.atomic():
        draft, now = get_live(ws, draft_id), ws.clock.now()
        if state is State.HUMAN_SENT:
            draft = replace(draft, state=state, sent_at=now)
        else:
            draft = replace(draft, state=state, approval=Approval.DECLINED, decided_at=now)
        return save(ws, draft, Actor.PERSON, reason)


def _rewrite(ws: Workspace, draft_id: str, reason: str, change: Callable[[Draft], Draft]) -> Draft:
    from app.guard.stage import claims_of

    with ws.record.atomic():
        before = get_live(ws, draft_id)
        if (draft := change(before)) == before:
            return before
        is_restyled = (draft.tone, draft.variant) != (before.tone, before.variant)
        draft = replace(draft, edited=before.edited or not is_restyled)
        return save(ws, replace(draft, claims=claims_of(ws, draft)), Actor.PERSON, reason)


def _reworded(ws: Workspace, draft: Draft, discard_edits: bool) -> Draft:
    from app.drafting.requests import compose_again
    from app.queue.blanks import with_fills

    if not discard_edits and draft.letter.body != with_fills(draft.composed, draft.filled):
        raise WouldLoseEditsError("Wording it again would replace what you typed.")
    return compose_again(ws, draft)


def _without(draft: Draft, name: str, *added: Enclosure) -> Draft:
    kept = (file for file in draft.letter.files if file.name != name)
    return replace(draft, letter=replace(draft.letter, files=(*kept, *added)))


def _claim(draft: Draft, sentence: str) -> Claim:
    if not (claim := next((c for c in draft.claims if c.sentence == sentence), None)):
        raise RefusedError("That sentence is no longer in the draft.")
    return claim
