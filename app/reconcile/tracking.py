"""Sentences that the model missed and the person picked. Later mail settles them like any other."""

from collections.abc import Sequence
from dataclasses import replace

from app.errors import RefusedError
from app.evidence.reader import reading as reading_of
from app.evidence.reader import resolve
from app.importing.owner import owner_of
from app.ledger.bearing import bearings
from app.reconcile.due import ThreadDates
from app.reconcile.linking import SETTLES
from app.reconcile.wording import describe, spoken
from app.values.anchors import Anchor, message_of
from app.values.evidence import Reading
from app.values.findings import Act, Finding, Mention
from app.values.items import Item, Kind, item_id
from app.workspace import Workspace
from parsers.topics import thing_of

MOST_REPLIES = 20


def tracked_item(ws: Workspace, anchor: Anchor, kind: Kind) -> Item:
    chunk, reading = resolve(ws, anchor), reading_of(ws, message_of(anchor))
    if chunk is None or reading is None:
        raise RefusedError("That sentence is no longer in your mail.")
    if chunk.hostile:
        raise RefusedError(
            "That sentence reads like an order to software, so it cannot be tracked."
        )
    message, owner = reading.message, owner_of(ws)
    envelope = message.envelope
    everyone = (envelope.sender, *envelope.to, *envelope.cc)
    person = next((p for p in everyone if not owner.is_me(p.address)), envelope.sender)
    thing = "" if kind in (Kind.DECISION, Kind.DISPUTE) else thing_of(chunk.text)
    item = Item(
        id=item_id(anchor),
        kind=kind,
        counterpart=person,
        description=describe(kind, [person], thing, chunk.text, reading.mine),
        opened_at=message.date,
        last_activity=message.date,
        thing=thing,
        anchor=anchor,
        quote=chunk.text,
        message_id=message.id,
        thread_id=message.thread_id,
        account=min((place.account for place in message.placements), default=""),
        anchors=(anchor,),
        why=f"You chose to track it on {spoken(ws.clock.today())}.",
        touched=True,
    )
    if due := ThreadDates([reading]).due_of([_mention(item, anchor, reading)]):
        return replace(item, due=due.day, due_anchor=anchor, due_given_at=due.given_at)
    return item


def followed(ws: Workspace, item: Item, thread: Sequence[Reading]) -> Finding | None:
    """The finding for a tracked sentence, with the first later message that settles it."""
    place = next((n for n, r in enumerate(thread) if r.message.id == item.message_id), None)
    if place is None or item.anchor is None:
        return None
    finding = Finding(
        thread[place].message.thread_id, (_mention(item, item.anchor, thread[place]),)
    )
    replies = [reading for reading in thread[place + 1 :] if reading.may_close][:MOST_REPLIES]
    answers = bearings(ws, [(finding, reply) for reply in replies])
    for reply, bearing in zip(replies, answers, strict=True):
        if bearing.settles >= SETTLES:
            return replace(finding, closed_by=reply.message.id, settled=bearing.settles)
    return finding


def _mention(item: Item, anchor: Anchor, reading: Reading) -> Mention:
    message = reading.message
    by_debtor = reading.mine != (item.kind is Kind.WAITING_ON)
    act = Act.DECISION if item.kind is Kind.DECISION else Act.PROMISE if by_debtor else Act.REQUEST
    return Mention(anchor, item.quote, message.id, message.date, act, 1.0, message.envelope.sender)
