"""Where the person overrules the model: sentences that they track, and rows that they reopen.

Later mail settles these like any other row.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from app.errors import RefusedError
from app.evidence.reader import reading as reading_of
from app.evidence.reader import resolve
from app.importing.owner import owner_of
from app.ledger.bearing import bearings
from app.reconcile.due import ThreadDates
from app.reconcile.linking import SETTLES
from app.reconcile.wording import describe
from app.store.corrections import CORRECTIONS, OWN_ITEMS
from app.values.anchors import Anchor, message_of
from app.values.evidence import Reading
from app.values.findings import Act, Finding, Mention
from app.values.items import Action, Item, Kind, item_id
from app.values.strands import Strand
from app.wording import spoken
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


class Overrulings:
    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        own = OWN_ITEMS.all(ws.record).values()
        self._tracked = {i.anchor: i for i in own if i.anchor and i.kind is not Kind.DISPUTE}
        self._reopened = {
            Anchor(key): correction.at
            for act in CORRECTIONS.all(ws.record).values()
            for correction in act
            if correction.change.action is Action.REOPEN and correction.closed_by
            for key in correction.keys[1:]
        }

    @cached_property
    def summary(self) -> set[tuple[Anchor, str]]:
        """Where this differs from the last run's, the sentence's thread is outlined again."""
        tracked = {(anchor, str(item.kind)) for anchor, item in self._tracked.items()}
        return tracked | {(anchor, at.isoformat()) for anchor, at in self._reopened.items()}

    def tracked_in(self, thread: Mapping[str, Reading]) -> Iterator[tuple[Item, Finding]]:
        for anchor, item in self._tracked.items():
            if reading := thread.get(item.message_id):
                finding = Finding(reading.message.thread_id, (_mention(item, anchor, reading),))
                yield item, self._followed(finding, thread, reading.message.date)

    def reopened(self, strand: Strand, thread: Mapping[str, Reading]) -> Strand:
        finding = strand.finding
        times = filter(None, (self._reopened.get(mention.anchor) for mention in finding.mentions))
        if (at := max(times, default=None)) is None:
            return strand
        closer = thread.get(finding.closed_by or "")
        if closer and closer.message.date <= at:
            finding = self._followed(replace(finding, closed_by=None, settled=0), thread, at)
        return replace(strand, finding=finding, reopened_at=at)

    def _followed(
        self, finding: Finding, thread: Mapping[str, Reading], after: datetime
    ) -> Finding:
        later = [r for r in thread.values() if r.may_close and r.message.date > after]
        answers = bearings(self._ws, [(finding, reply) for reply in later[:MOST_REPLIES]])
        for reply, bearing in zip(later, answers, strict=False):
            if bearing.settles >= SETTLES:
                return replace(finding, closed_by=reply.message.id, settled=bearing.settles)
        return finding


def _mention(item: Item, anchor: Anchor, reading: Reading) -> Mention:
    message = reading.message
    by_debtor = reading.mine != (item.kind is Kind.WAITING_ON)
    act = Act.DECISION if item.kind is Kind.DECISION else Act.PROMISE if by_debtor else Act.REQUEST
    return Mention(anchor, item.quote, message.id, message.date, act, 1.0, message.envelope.sender)
