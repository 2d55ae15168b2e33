"""How the queue of drafts is doing."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from difflib import SequenceMatcher

from app.queue.drafts import all_drafts
from app.values.anchors import strip_citations
from app.values.drafts import Approval, Draft, State
from app.watch.staleness import waited_too_long
from app.workspace import Workspace

PERIOD = timedelta(days=30)
# Each band's name, and the most that it holds.
AGES = {"Since today": 0, "1 to 2 days": 2, "3 to 7 days": 7, "Over a week": float("inf")}
EDITS = {"Not at all": 0, "Up to a tenth": 0.1, "Up to half": 0.5, "More than half": 1}


@dataclass(frozen=True, slots=True)
class QueueFigures:
    """Counts by name, of the drafts of the last 30 days and of all that still wait.

    Attributes:
        ages: How long the undecided ones have waited.
        edits: What share of their words the person changed, in those that they approved or sent.
        late: How many have waited too long.
    """

    flow: dict[str, int]
    ages: dict[str, int]
    edits: dict[str, int]
    late: int


def queue_figures(ws: Workspace) -> QueueFigures:
    since = ws.clock.now() - PERIOD
    drafts = [d for d in all_drafts(ws) if d.live or (d.decided_at or d.created_at) >= since]
    states = Counter(draft.state for draft in drafts)
    sent = [draft for draft in drafts if draft.state is State.HUMAN_SENT]
    confirmed = sum(bool(draft.sent_message_id) for draft in sent)
    waiting = [d for d in drafts if d.live and d.approval is Approval.PENDING]
    accepted = [d for d in drafts if d.approval is Approval.APPROVED or d.state is State.HUMAN_SENT]
    flow = {
        "Received": len(drafts),
        "Ready": states[State.DRAFT_READY],
        "Needing a fact": states[State.NEEDS_FACT],
        "Rejected": states[State.REJECTED],
        "No longer needed": states[State.WITHDRAWN] + states[State.ABANDONED],
        "Sent by you, seen in Sent": confirmed,
        "Sent by you, not seen yet": len(sent) - confirmed,
        # A draft has no such state, as the app has no way to send.
        "Sent by the app": 0,
    }
    return QueueFigures(
        flow,
        _banded(AGES, [ws.clock.days_since(draft.created_at) for draft in waiting]),
        _banded(EDITS, [_share_changed(draft) for draft in accepted]),
        sum(waited_too_long(draft, ws.clock) for draft in waiting),
    )


def _share_changed(draft: Draft) -> float:
    before, after = (strip_citations(body).split() for body in (draft.composed, draft.letter.body))
    return 1 - SequenceMatcher(None, before, after).ratio() if draft.edited else 0


def _banded(bands: dict[str, float], values: list[float]) -> dict[str, int]:
    found = Counter(next(name for name, most in bands.items() if v <= most) for v in values)
    return {name: found[name] for name in bands}
