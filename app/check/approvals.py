"""Whether a person really gave each approval that a draft carries."""

from app.store import events
from app.store.database import Database
from app.values.drafts import Approval, Draft
from app.values.receipts import Actor


def approval_fault(record: Database, draft: Draft) -> str | None:
    if draft.approval is not Approval.APPROVED:
        return None
    decisions = [e for e in events.about(record, f"draft:{draft.id}") if e.new in Approval]
    last = decisions[-1] if decisions else None
    if not last or last.new != Approval.APPROVED or last.actor is not Actor.PERSON:
        return f"draft {draft.id} is marked approved with no decision of yours behind it"
    if last.digest != draft.letter.digest:
        return f"draft {draft.id} was changed after you approved it"
    return None
