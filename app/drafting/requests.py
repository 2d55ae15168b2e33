"""Drafts that someone asks for, outside a run."""

from dataclasses import replace

from app.corrections.ledger import items
from app.drafting.addresses import AmbiguousFromError, may_share, reply_heading
from app.drafting.compose import Brief, Composer
from app.drafting.identity import placed, reworded
from app.drafting.schedule import Timetable
from app.errors import RefusedError
from app.evidence.hostile import is_instruction_like
from app.evidence.reader import thread_readings
from app.evidence.secrets import has_secret
from app.guard.stage import claims_of
from app.importing.owner import owner_of
from app.queue.blanks import vouched, with_fills
from app.queue.changes import save
from app.queue.drafts import all_drafts
from app.review import ask
from app.store import messages
from app.values.anchors import strip_citations
from app.values.drafts import APP, Draft, Purpose, State, Verdict
from app.values.items import Item, Kind, Status
from app.values.messages import Owner
from app.values.receipts import Actor
from app.workspace import Workspace
from locators.places import Identity
from parsers.mail import Address

PURPOSES = {
    Kind.WAITING_ON: Purpose.NUDGE,
    Kind.COMMITMENT: Purpose.OVERDUE,
    Kind.DISPUTE: Purpose.DISPUTE,
}


def draft_now(ws: Workspace, item_id: str) -> Draft:
    rows = items(ws)
    item, timetable = _open_item(rows, item_id), Timetable(ws)
    live = next((draft for draft in timetable.drafts_of(item) if draft.live), None)
    if live:
        return save(ws, replace(live, snoozed_until=None), Actor.PERSON, "woken")
    _refuse_if_unsafe(timetable, item)
    beside = _live_in_thread(ws, item.thread_id)
    others = [row for row in rows if beside and beside.covers(row) and row.status is Status.OPEN]
    if not all(may_share(timetable.thread(item.thread_id), item, other) for other in others):
        beside, others = None, []
    if beside and not beside.untouched:
        raise RefusedError("This thread has a draft that you have worked on; add this to it.")
    brief = Brief([item, *others], max(timetable.plan(row).number for row in (item, *others)))
    try:
        composed = replace(Composer(ws, timetable.thread).compose(brief), requested=True)
    except AmbiguousFromError as error:
        ask(ws, replace(error.question, item_id=item.id))
        raise
    with ws.record.atomic():
        if beside:
            draft = replace(reworded(beside, composed), requested=True)
        else:
            _, draft = placed(ws, composed, timetable.drafts_of(item))
        return save(ws, draft, Actor.PERSON, "asked for a draft")


def compose_again(ws: Workspace, draft: Draft) -> Draft:
    """The draft in its tone and variant, with its headers, files and filled blanks as they were."""
    rows = [item for item in items(ws) if draft.covers(item) and item.status is Status.OPEN]
    if draft.author != APP or not rows:
        raise RefusedError("Only a draft that the app wrote about an open row can be reworded.")
    composed = Composer(ws).compose(Brief(rows, draft.number, draft.tone, draft.variant))
    changed = replace(
        draft,
        letter=replace(draft.letter, body=with_fills(composed.composed, draft.filled)),
        composed=composed.composed,
        blanks=composed.blanks,
    )
    return vouched(ws, changed, [])


def propose(
    ws: Workspace,
    body: str,
    author: str,
    *,
    item_id: str = "",
    message_id: str = "",
    sender: Address | None = None,
    dry_run: bool = False,
) -> Draft:
    """An assistant's reply about a row, or to a message. Its headers come from the thread alone.

    `sender` is for a managed mailbox, whose From address is set by the person.
    """
    if author == APP or not body.strip():
        raise RefusedError("A proposed draft needs some text, and the name of who wrote it.")
    if has_secret(body) or is_instruction_like(strip_citations(body)):
        raise RefusedError("The text holds a secret, or reads like an order to software.")
    timetable = Timetable(ws)
    rows = [_open_item(items(ws), item_id)] if item_id else []
    message = messages.get(ws.index, rows[0].message_id if rows else message_id)
    if not message:
        raise RefusedError("There is no such message to reply to.")
    for item in rows:
        _refuse_if_unsafe(timetable, item)
    thread, people = thread_readings(ws, message.thread_id), [item.counterpart for item in rows]
    owner = owner_of(ws)
    if sender:
        # A managed mailbox answers for itself, and the person may be one of those who write to it.
        own = (sender.address, *(mailbox.address for mailbox in ws.settings.managed))
        owner = Owner(tuple(map(Identity, own)))
        thread = [replace(r, mine=owner.is_me(r.message.envelope.sender.address)) for r in thread]
    heading = reply_heading(ws, owner, thread, people, sender)
    draft = Draft(
        id="",
        items=tuple(item.id for item in rows),
        anchors=rows[0].anchors if rows else (),
        thread_id=message.thread_id,
        purpose=PURPOSES.get(rows[0].kind, Purpose.REPLY) if rows else Purpose.REPLY,
        number=timetable.plan(rows[0]).number if rows else 1,
        letter=replace(heading.letter, body=body.strip()),
        state=State.NEW,
        created_at=ws.clock.now(),
        author=author,
        composed=body.strip(),
        notes=heading.notes,
        parent_id=heading.parent.message.id if heading.parent else "",
    )
    draft = replace(draft, claims=claims_of(ws, draft))
    if failed := next((claim for claim in draft.claims if claim.verdict is Verdict.FAIL), None):
        raise RefusedError(f"“{failed.sentence}” fails the check. {failed.reason}")
    with ws.record.atomic():
        return _take_proposal(ws, draft, dry_run)


def _take_proposal(ws: Workspace, draft: Draft, dry_run: bool) -> Draft:
    for earlier in all_drafts(ws):
        is_replay = (earlier.composed, earlier.parent_id) == (draft.composed, draft.parent_id)
        if is_replay and earlier.state is not State.WITHDRAWN:
            return earlier
    beside = _live_in_thread(ws, draft.thread_id)
    if beside and not replace(beside, author=APP).untouched:
        raise RefusedError("The person has edited or approved the draft in this thread.")
    _, draft = placed(ws, draft, [])
    if dry_run:
        return draft
    if beside:
        replaced = replace(beside, state=State.WITHDRAWN, ending="An assistant proposed another.")
        save(ws, replaced, Actor.ASSISTANT, "replaced by a proposal")
    return save(ws, draft, Actor.ASSISTANT, "proposed")


def _open_item(rows: list[Item], item_id: str) -> Item:
    item = next((item for item in rows if item.id == item_id), None)
    if not item or item.status is not Status.OPEN or item.kind is Kind.DECISION:
        raise RefusedError("Only an open loose end can have a follow-up.")
    return item


def _refuse_if_unsafe(timetable: Timetable, item: Item) -> None:
    if item.message_id and (reason := item.no_draft or timetable.blind_spot(item)):
        raise RefusedError(reason)


def _live_in_thread(ws: Workspace, thread_id: str) -> Draft | None:
    return next(
        (d for d in all_drafts(ws) if d.live and thread_id and d.thread_id == thread_id), None
    )
