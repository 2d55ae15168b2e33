"""The guard's part of a run: every live draft is checked against the mail as it now is."""

from dataclasses import replace

from app.guard.claims import check
from app.store.drafts import DRAFTS
from app.values.drafts import Claim, Draft, Verdict
from app.values.progress import Listener, Progress
from app.values.receipts import Actor, Tally
from app.wording import count
from app.workspace import Workspace


def claims_of(ws: Workspace, draft: Draft) -> tuple[Claim, ...]:
    letter = draft.letter
    return check(
        ws,
        letter.body,
        typed_from=draft.composed or None,
        confirmed=draft.confirmed,
        subject=letter.subject,
    )


def run(ws: Workspace, listen: Listener) -> Tally:
    # Imported here, as the queue calls `claims_of` after each edit.
    from app.queue.changes import save

    live = [draft for draft in DRAFTS.all(ws.record).values() if draft.live]
    changed = failing = 0
    for number, draft in enumerate(live):
        listen(Progress("Checking the drafts against your mail", number, len(live)))
        checked = replace(draft, claims=claims_of(ws, draft))
        failing += checked.guard is Verdict.FAIL
        if checked == draft:
            continue
        with ws.record.atomic():
            # An edit made meanwhile has had its own check.
            if DRAFTS.get(ws.record, draft.id) == draft:
                save(ws, checked, Actor.APP, "checked against the mail again")
                changed += 1
    notes = (f"The guard fails {count(failing, 'draft')}.",) if failing else ()
    return Tally(read=len(live), changed=changed, notes=notes)
