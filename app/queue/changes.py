"""The one way in which a draft is stored, so that every change leaves its event."""

import shutil
from dataclasses import replace
from typing import Any

from app.errors import RefusedError
from app.store.drafts import DRAFTS
from app.values.drafts import BLANK, Approval, Draft, State, Verdict
from app.values.receipts import Actor
from app.workspace import Workspace

DECIDED_BY_PERSON = frozenset({State.REJECTED, State.ABANDONED})
ENDINGS = {
    State.OUT_OF_SCOPE: "is out of scope",
    State.REJECTED: "was declined",
    State.WITHDRAWN: "was withdrawn",
    State.ABANDONED: "was abandoned",
    State.HUMAN_SENT: "has been sent",
}


def get(ws: Workspace, draft_id: str) -> Draft:
    if not (draft := DRAFTS.get(ws.record, draft_id)):
        raise RefusedError("There is no such draft.")
    return draft


def get_live(ws: Workspace, draft_id: str) -> Draft:
    draft = get(ws, draft_id)
    if not draft.live:
        raise RefusedError(ended(draft))
    return draft


def ended(draft: Draft) -> str:
    why = f": {draft.ending.rstrip('.')}" if draft.ending else ""
    return f"This draft {ENDINGS[draft.state]}{why}."


def save(ws: Workspace, draft: Draft, actor: Actor, reason: str) -> Draft:
    """Store the draft in the state that its text calls for. `reason` holds no mail text."""
    draft = _consistent(draft)
    subject = f"draft:{draft.id}"
    with ws.record.atomic():
        before = DRAFTS.get(ws.record, draft.id)
        if before == draft:
            return draft
        _refuse_if_not_theirs(before, draft, actor)
        if not before:
            ws.log(actor, subject, "", State.NEW, reason)
            before = replace(draft, state=State.NEW, approval=Approval.PENDING)
        if before.approval is not draft.approval:
            ws.log(actor, subject, before.approval, draft.approval, reason, draft.approved_digest)
        if before.state is not draft.state or replace(before, **_unlogged(draft)) != draft:
            ws.log(actor, subject, before.state, draft.state, reason)
        DRAFTS.put(ws.record, draft.id, draft)
    if before.handoff_folder.endswith(draft.id) and not draft.handoff_folder:
        shutil.rmtree(before.handoff_folder, ignore_errors=True)
    return draft


def save_unless_changed(ws: Workspace, before: Draft | None, draft: Draft, reason: str) -> bool:
    """For a run, which must give way to a click that came while it was working."""
    if draft == before:
        return False
    with ws.record.atomic():
        if DRAFTS.get(ws.record, draft.id) != before:
            return False
        return save(ws, draft, Actor.APP, reason) != before


def _consistent(draft: Draft) -> Draft:
    if draft.live:
        draft = replace(draft, state=_live_state(draft), ending="", answered_by="")
    stands = draft.live or draft.state is State.HUMAN_SENT
    is_exact = draft.approved_digest == draft.letter.digest
    if draft.approval is Approval.APPROVED and not (stands and is_exact):
        draft = replace(draft, approval=Approval.PENDING)
    if draft.approval is not Approval.APPROVED:
        draft = replace(draft, approved_digest="")
    return draft if draft.live and draft.approved_digest else replace(draft, handoff_folder="")


def _live_state(draft: Draft) -> State:
    if BLANK.search(draft.letter.body):
        return State.NEEDS_FACT
    return State.DRAFT_READY if draft.guard is Verdict.PASS else State.IN_REVIEW


def _refuse_if_not_theirs(before: Draft | None, draft: Draft, actor: Actor) -> None:
    if actor is Actor.PERSON:
        return
    newly_approved = draft.approved_digest not in ("", before and before.approved_digest)
    states = {draft.state, before.state if before else State.NEW}
    if newly_approved or (len(states) > 1 and states & DECIDED_BY_PERSON):
        raise RefusedError("Only a person approves, declines or abandons a draft, or revives it.")


def _unlogged(draft: Draft) -> dict[str, Any]:
    """What is mere bookkeeping, and what the event of an approval has told already."""
    names = ("items", "anchors", "thread_id", "basis", "claims", "notes", "held", "handoff_folder")
    return {
        name: getattr(draft, name) for name in (*names, "approval", "approved_digest", "decided_at")
    }
