"""Reduces a thread and its findings to what concerns the owner."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from app.evidence.reader import attachment_chunks
from app.reconcile import money
from app.reconcile.due import ThreadDates
from app.reconcile.filing import ANY_MAIL, FROM, Filing
from app.reconcile.likeness import marks_in, telling_terms, topic_of
from app.reconcile.outlines import in_order
from app.reconcile.traces import file_names, trace_of
from app.reconcile.tracking import Overrulings
from app.reconcile.wording import gist
from app.values.evidence import Reading
from app.values.findings import Act, Finding, Mention
from app.values.items import Kind
from app.values.messages import Owner
from app.values.strands import Outline, Strand
from app.workspace import Workspace
from parsers.cues import cue
from parsers.mail import Address
from parsers.topics import Speech, leans_on_context, thing_of

ELSEWHERE = ("pay", "call", "post", "meet")
# A line of so few words is a greeting, and says nothing of the matter.
GREETING = 2
MOST_WATCHED = 4

type Side = tuple[Kind, tuple[Address, ...]]


class Outliner:
    def __init__(self, ws: Workspace, owner: Owner, overrulings: Overrulings) -> None:
        self._overrulings = overrulings
        self._ws = ws
        self._owner = owner
        self._filing = Filing(owner)
        self._settings = ws.settings
        self._managed = {mailbox.address for mailbox in self._settings.managed}

    def outline(self, readings: Sequence[Reading], findings: Iterable[Finding]) -> Outline:
        thread = _Thread(readings)
        own = {r.message.id for r in readings if not self._is_intake(r)}
        found = [s for finding in findings for s in self._strands(finding, thread, own)]
        invoices = (self._invoice(r, thread) for r in readings if r.message.id in own)
        found = _overruled(found, list(filter(None, invoices)))
        asked_for = not thread.readings.keys().isdisjoint(self._settings.judged_threads)
        start = date.min if asked_for else self._settings.since or date.min
        strands = [s for s in found if s.finding.mentions[-1].date.date() >= start]
        tracked = self._overrulings.tracked_in(thread.readings)
        picked = (self._strand(f, (item.kind, (item.counterpart,)), thread) for item, f in tracked)
        strands = _overruled(strands, [replace(strand, tracked=True) for strand in picked])
        strands = [self._overrulings.reopened(strand, thread.readings) for strand in strands]
        sources = {m.message_id for strand in strands for m in strand.finding.mentions}
        traces = (
            trace_of(r, self._filing, awaited=bool(strands), needed=r.message.id in sources)
            for r in readings
        )
        return Outline(tuple(strands), tuple(in_order(filter(None, traces))))

    def _is_intake(self, reading: Reading) -> bool:
        """Mail to or from a managed mailbox is a queue of its own, unless it is also to me."""
        if not self._managed:
            return False
        envelope = reading.message.envelope
        named = {person.address for person in (*envelope.to, *envelope.cc)}
        to_me = any(self._owner.is_me(address) for address in named - self._managed)
        reached = () if to_me or reading.mine else (*named, *envelope.delivered_to)
        return not self._managed.isdisjoint([envelope.sender.address, *reached])

    def _side(self, mention: Mention, reading: Reading) -> Side | None:
        """What a sentence is to the owner, and with whom."""
        envelope, promise = reading.message.envelope, mention.act is Act.PROMISE
        readers = mention.creditors if promise else mention.debtors
        if mention.act is Act.DECISION:
            readers = (*envelope.to, *envelope.cc)
        if mention.act is Act.REQUEST and cue("ledger", "asks_for_time").search(mention.text):
            return None
        if reading.mine:
            kind = Kind.COMMITMENT if promise else Kind.WAITING_ON
            people = self._filing.others(readers)
        elif any(self._owner.is_me(p.address) for p in readers) or self._greets_me_unseen(reading):
            kind = Kind.WAITING_ON if promise else Kind.ASKED_OF_ME
            people = self._filing.others([mention.author])
        else:
            return None
        return (Kind.DECISION if mention.act is Act.DECISION else kind, people) if people else None

    def _greets_me_unseen(self, reading: Reading) -> bool:
        """A blind copy, or mail through a forwarding address, that opens with the owner's name."""
        envelope = reading.message.envelope
        if any(self._owner.is_me(person.address) for person in (*envelope.to, *envelope.cc)):
            return False
        own = (self._owner.identity_of(address) for address in envelope.delivered_to)
        names = {identity.name.partition(" ")[0] for identity in own if identity}
        return not names.isdisjoint(re.findall(r"\w+", reading.authored[:40])[:2])

    def _strands(self, finding: Finding, thread: _Thread, own: set[str]) -> Iterator[Strand]:
        ways: dict[Kind, dict[Mention, Side]] = defaultdict(dict)
        for mention in finding.mentions:
            reading = thread.readings.get(mention.message_id)
            if reading and mention.message_id in own and (side := self._side(mention, reading)):
                ways[Kind.COMMITMENT if side[0] is Kind.ASKED_OF_ME else side[0]][mention] = side
        last = finding.mentions[-1]
        for way, sides in ways.items():
            kind = way if any(kind is way for kind, _ in sides.values()) else Kind.ASKED_OF_ME
            # Whoever last promised it is the one to wait for.
            promised = [m for m in sides if way is Kind.WAITING_ON and m.act is Act.PROMISE]
            parties = sides[promised[-1] if promised else next(iter(sides))][1]
            one_of_us = last not in sides and last.author in next(iter(sides)).debtors
            taken_by_another = kind is Kind.ASKED_OF_ME and last.act is Act.PROMISE and one_of_us
            doubtful = finding.doubtful or taken_by_another
            part = replace(finding, mentions=tuple(sides), doubtful=doubtful)
            yield self._strand(part, (kind, parties), thread)

    def _strand(self, finding: Finding, side: Side, thread: _Thread) -> Strand:
        (kind, parties), mentions = side, finding.mentions
        reading = thread.readings[mentions[0].message_id]
        message, envelope = reading.message, reading.message.envelope
        everyone = (envelope.sender, *envelope.to, *envelope.cc)
        texts = [mention.text for mention in mentions]
        said = " ".join(texts)
        things = (thing_of(m.text, Speech(m.act)) for m in mentions if m.act is not Act.DECISION)
        thing = next(filter(None, things), "")
        # "Could you send it over?" is about what the sentence before it names.
        place, lead_in = _setting(mentions[0], reading)
        stands_alone = telling_terms(said, everyone) and (thing or not leans_on_context(texts[0]))
        about = said if stands_alone else f"{lead_in} {said}"
        references = money.references_in(about) or money.references_in(envelope.subject)
        promised = any(mention.act is Act.PROMISE for mention in mentions)
        decided = kind is Kind.DECISION
        due = None if decided else thread.dates.due_of(mentions)
        # Someone who was only copied can step in, so what they write is watched too.
        copied = [FROM + p.address for p in self._filing.others(everyone) if p not in parties]
        keys = (*self._filing.keys(parties[:MOST_WATCHED], references), *copied[:MOST_WATCHED])
        topic = topic_of(envelope.subject)
        ways = (way for way in ELSEWHERE if promised and cue("ledger", way).search(said))
        return Strand(
            finding,
            kind,
            parties,
            self._filing.circle(parties[0]),
            (*keys, ANY_MAIL) if due and due.other else keys,
            terms=tuple(sorted(telling_terms(about, everyone) or telling_terms(topic, everyone))),
            marks=marks_in(about),
            topic=topic.casefold(),
            mine=reading.mine,
            files=file_names(message),
            account=min((place.account for place in message.placements), default=""),
            folders=tuple(sorted(f"{p.account}/{p.folder}" for p in message.placements)),
            thing=thing,
            core=tuple(sorted(telling_terms(thing, everyone))),
            gist=gist(texts[0], lead_in, topic),
            due=due,
            money=money.largest_sum(texts),
            references=references,
            on_payment=kind is Kind.WAITING_ON and money.is_on_payment(about, everyone),
            elsewhere=next(ways, ""),
            place=place,
        )

    def _invoice(self, reading: Reading, thread: _Thread) -> Strand | None:
        message = reading.message
        if not reading.mine or not reading.may_open:
            return None
        payers = self._filing.others(message.envelope.to)[:1]
        files = partial(attachment_chunks, self._ws, message.id)
        if not payers or not (invoice := money.issued_invoice(reading, payers, files)):
            return None
        finding = Finding(message.thread_id, (invoice.mention,))
        strand = self._strand(finding, (Kind.WAITING_ON, payers), thread)
        references = (money.reference_of(invoice.number),) if invoice.number else ()
        return replace(
            strand,
            keys=tuple(sorted({*strand.keys, *self._filing.keys([], references)})),
            thing=invoice.number,
            due=invoice.due,
            money=invoice.money,
            references=references,
            invoice=True,
            on_payment=True,
        )


class _Thread:
    def __init__(self, readings: Sequence[Reading]) -> None:
        self.readings = {reading.message.id: reading for reading in readings}
        self.dates = ThreadDates(readings)


def _setting(mention: Mention, reading: Reading) -> tuple[int, str]:
    """The place of a sentence in its message, and the sentence before it."""
    place = next((n for n, c in enumerate(reading.chunks) if c.anchor == mention.anchor), 0)
    before = reading.chunks[max(place - 1, 0) : place]
    return place, "".join(
        c.text for c in before if not c.hostile and len(c.text.split()) > GREETING
    )


def _overruled(strands: list[Strand], surer: list[Strand]) -> list[Strand]:
    """One sentence begins one row, so a strand that reads it the other way round gives way."""
    taken = {strand.finding.mentions[0].anchor: strand for strand in surer}
    return surer + [s for s in strands if s.goes_with(taken.get(s.finding.mentions[0].anchor, s))]
