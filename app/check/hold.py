"""While a hold is open nothing runs, is exported or is handed over. Reading goes on."""

from dataclasses import replace

from app.check.approvals import approval_fault
from app.errors import HoldError, RefusedError
from app.store import events
from app.store.drafts import DRAFTS
from app.store.hold import HOLD
from app.values.drafts import Approval
from app.values.receipts import Actor, Hold
from app.workspace import Workspace


def current(ws: Workspace) -> Hold | None:
    return HOLD.get(ws.record)


def refuse_if_held(ws: Workspace) -> None:
    if hold := current(ws):
        raise HoldError(hold.sentence)


def verify(ws: Workspace) -> None:
    """Check the whole record, and open a hold if it fails."""
    refuse_if_held(ws)
    with ws.record.snapshot():
        approvals = (approval_fault(ws.record, draft) for draft in DRAFTS.all(ws.record).values())
        fault = events.first_break(ws.record) or next(filter(None, approvals), None)
    if fault:
        with ws.record.atomic():
            HOLD.put(ws.record, Hold(ws.clock.now(), fault))
            ws.log(Actor.APP, "hold", "none", "open", fault)
        refuse_if_held(ws)


def release(ws: Workspace, note: str) -> None:
    """For the window alone. Approvals that the log does not back become pending again."""
    if not note.strip():
        raise RefusedError("Write a short note on why the hold can be released.")
    with ws.record.atomic():
        if not current(ws):
            return
        events.start_segment(ws.record)
        HOLD.put(ws.record, None)
        ws.log(Actor.PERSON, "hold", "open", "released", note.strip())
        for draft in DRAFTS.all(ws.record).values():
            if fault := approval_fault(ws.record, draft):
                pending = replace(draft, approval=Approval.PENDING, approved_digest="")
                DRAFTS.put(ws.record, draft.id, pending)
                ws.log(Actor.APP, f"draft:{draft.id}", draft.approval, pending.approval, fault)
