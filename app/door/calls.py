"""Each call through the door is on the record, and a hold stops them all."""

from collections.abc import Generator
from contextlib import contextmanager
from datetime import datetime, time

from app.check import hold
from app.errors import HoldError, RefusedError
from app.store import events
from app.values.receipts import Actor
from app.workspace import Workspace

# The calls that put something in front of the person.
CAPPED = ("propose_draft", "ask_person")


@contextmanager
def recorded(ws: Workspace, tool: str, caller: str, *, writes: bool = False) -> Generator[None]:
    """A call that writes is one transaction with its event, so two at once cannot pass the cap."""
    try:
        if not writes:
            hold.refuse_if_held(ws)
            yield
            note(ws, tool, caller, "read")
            return
        hold.verify(ws)
        with ws.record.atomic():
            if tool in CAPPED:
                _refuse_past_cap(ws, tool)
            yield
            note(ws, tool, caller, "trial" if ws.settings.assistant_trial else "done")
    except Exception as error:
        outcome = "refused" if isinstance(error, RefusedError) else "failed"
        note(ws, tool, caller, "held" if isinstance(error, HoldError) else outcome)
        raise


def note(ws: Workspace, tool: str, caller: str, outcome: str) -> None:
    ws.log(Actor.ASSISTANT, f"door:{tool}", "called", outcome, f"called by {caller}")


def _refuse_past_cap(ws: Workspace, tool: str) -> None:
    cap, now = ws.settings.assistant_drafts_per_day, ws.clock.now()
    midnight = datetime.combine(now.date(), time(), now.tzinfo)
    today = [event for event in events.about(ws.record, f"door:{tool}") if event.at >= midnight]
    if sum(event.new == "done" for event in today) >= cap:
        raise RefusedError(f"The daily cap of {cap} for {tool} is reached; try again tomorrow.")
