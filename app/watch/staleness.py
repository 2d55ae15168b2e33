"""Things that have been left too long. They are pointed out, and nothing is done about them."""

from datetime import UTC, datetime, timedelta

from app.clock import Clock
from app.importing.sources import source_states
from app.store import folders
from app.values.drafts import Approval, Draft
from app.wording import count
from app.workspace import Workspace
from locators.places import Client
from locators.running import client_is_running
from parsers.workdays import working_days_between

DRAFT_PATIENCE_WORKING_DAYS = 3
STORE_PATIENCE = timedelta(hours=2)
EXPORT_PATIENCE = timedelta(days=3)


def waited_too_long(draft: Draft, clock: Clock) -> bool:
    """A snooze starts the wait afresh."""
    since = draft.snoozed_until or clock.local(draft.created_at).date()
    waited = working_days_between(since, clock.today())
    undecided = draft.live and draft.approval is Approval.PENDING
    return undecided and waited >= DRAFT_PATIENCE_WORKING_DAYS


def stale_stores(ws: Workspace) -> list[str]:
    """A sentence for each client whose files no longer keep up with the person's mail."""
    if ws.settings.demo:
        return []
    ages = _ages(ws)
    if ages.keys() == {Client.EXPORT} and ages[Client.EXPORT] >= EXPORT_PATIENCE:
        return [
            f"Your exported mail is {_span(ages[Client.EXPORT])} old, so newer answers are unseen;"
            " export it again."
        ]
    return [
        f"{client} is closed and has fetched no mail for {_span(age)}, so newer answers are unseen;"
        " open it to catch up."
        for client, age in ages.items()
        if age >= STORE_PATIENCE and client_is_running(client) is False
    ]


def _ages(ws: Workspace) -> dict[Client, timedelta]:
    """Since each client last wrote to a store that is within reach."""
    sources = source_states(ws)
    written: dict[Client, float] = {}
    for known in folders.every(ws.index).values():
        source = sources.get(known.state.source)
        if source and not source.problem and known.state.modified:
            written[source.client] = max(written.get(source.client, 0), known.state.modified)
    now = ws.clock.now()
    return {client: now - datetime.fromtimestamp(at, UTC) for client, at in written.items()}


def _span(age: timedelta) -> str:
    return count(age.days, "day") if age.days > 1 else count(age // timedelta(hours=1), "hour")
