"""Which stored draft a new wording is, so that no run duplicates one or overwrites an edit."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from app.store.drafts import DRAFTS
from app.values.anchors import digest
from app.values.drafts import Draft, State
from app.workspace import Workspace


def placed(ws: Workspace, composed: Draft, earlier: Sequence[Draft]) -> tuple[Draft | None, Draft]:
    """The stored draft that `composed` revives, if one was withdrawn, and the draft to store."""
    for draft in reversed(earlier):
        is_the_same = (draft.number, draft.author) == (composed.number, composed.author)
        if draft.state is State.WITHDRAWN and is_the_same:
            revived = replace(
                draft, state=State.NEW, requested=composed.requested, handed_over_at=None
            )
            if not draft.edited:
                return draft, reworded(revived, composed)
            if draft.parent_id == composed.parent_id:
                return draft, revived
    key = (*composed.anchors, *composed.items, composed.parent_id)[0]
    ids = (digest(key, str(composed.number), str(attempt), length=12) for attempt in count())
    free = next(draft_id for draft_id in ids if not DRAFTS.get(ws.record, draft_id))
    return None, replace(composed, id=free)


def reworded(draft: Draft, composed: Draft) -> Draft:
    """The new wording, with all that the person has chosen about the draft."""
    return replace(
        composed,
        id=draft.id,
        created_at=draft.created_at,
        letter=replace(composed.letter, files=draft.letter.files),
        edited=draft.edited,
        snoozed_until=draft.snoozed_until,
        handed_over_at=draft.handed_over_at,
        requested=draft.requested,
        confirmed=draft.confirmed,
    )
