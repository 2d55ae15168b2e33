"""How long someone takes to answer."""

from statistics import median

from app.importing.owner import owner_of
from app.store import messages
from app.workspace import Workspace
from parsers.workdays import working_days_between

SAMPLE = 80
FEWEST_ANSWERS = 2


def usual_answer_days(ws: Workspace, address: str) -> float | None:
    """The median of working days from a mail of mine to their first reply, if enough are known."""
    owner = owner_of(ws)
    recent = messages.with_person(ws.index, address, limit=SAMPLE)
    unanswered = {m.id: m for m in recent if owner.is_me(m.envelope.sender.address)}
    waits = []
    for reply in reversed(recent):
        envelope = reply.envelope
        automatic = envelope.signals.get("auto-submitted", "no") != "no"
        if envelope.sender.address != address or automatic or not envelope.references:
            continue
        if asked := unanswered.pop(envelope.references[-1], None):
            days = (ws.clock.local(moment).date() for moment in (asked.date, reply.date))
            waits.append(max(0, working_days_between(*days)))
    return median(waits) if len(waits) >= FEWEST_ANSWERS else None
