"""The person's approval of one draft, exactly as it was shown."""

from dataclasses import replace

from app.check.hold import refuse_if_held
from app.corrections.ledger import items
from app.errors import RefusedError
from app.guard.stage import claims_of
from app.importing.coverage import coverage
from app.queue.changes import get_live, save
from app.queue.drafts import blockers
from app.queue.letters import content_of
from app.values.drafts import Approval, Draft, Freshness
from app.values.items import Status
from app.values.receipts import Actor
from app.wording import spoken
from app.workspace import Workspace
from locators.places import Client
from locators.running import client_is_running


def approve(ws: Workspace, draft_id: str, shown_digest: str) -> Draft:
    """Only the window calls this, after a run that withdraws the draft if an answer has come."""
    refuse_if_held(ws)
    rows = items(ws)
    with ws.record.atomic():
        draft = get_live(ws, draft_id)
        if draft.letter.digest != shown_digest:
            raise RefusedError("The draft has changed since it was shown; read it again first.")
        if draft.items and not any(draft.covers(r) and r.status is Status.OPEN for r in rows):
            raise RefusedError("The loose end behind this draft is no longer open.")
        draft = replace(draft, claims=claims_of(ws, draft))
        if found := blockers(ws, draft):
            raise RefusedError(found[0])
        for file in draft.letter.files:
            content_of(ws, file)
        if draft.approval is Approval.APPROVED:
            return draft
        approved = replace(
            draft,
            approval=Approval.APPROVED,
            approved_digest=shown_digest,
            decided_at=ws.clock.now(),
        )
        return save(ws, approved, Actor.PERSON, "approved")


def freshness(ws: Workspace, draft: Draft) -> Freshness:
    """The store is only as fresh as the client that keeps it."""
    if ws.settings.demo:
        return Freshness(None, False, "This is the demo, so no new mail arrives.")
    sources = coverage(ws)
    holding = [s for s in sources if any(a.account.key == draft.letter.account for a in s.accounts)]
    dated = [
        (source.changed_at, source.client) for source in holding or sources if source.changed_at
    ]
    if not dated:
        return Freshness(None, False, "It is not known when your mail was last fetched.")
    changed_at, client = max(dated)
    moment, today = ws.clock.local(changed_at), ws.clock.today()
    day = "today" if moment.date() == today else f"on {spoken(moment.date(), today)}"
    when = f"{day} at {moment:%H:%M}"
    if client is Client.EXPORT:
        sentence = f"This mail was exported {when}. An answer that came later is not seen."
        return Freshness(changed_at, False, sentence)
    sentence = f"{client}'s mail last changed {when}."
    if is_closed := client_is_running(client) is False:
        sentence += f" Open {client} first, so that it can fetch any answer."
    return Freshness(changed_at, is_closed, sentence)
