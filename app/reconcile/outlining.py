"""Reduces a thread and its findings to what concerns the owner."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from app.evidence.reader import attachment_chunks
from app.reconcile import money
from app.reconcile.due import due_of, end_of_stated_period, return_day
from app.reconcile.filing import Filing, telling_terms, topic_of
from app.store.items import ANY_MAIL
from app.values.evidence import Nature, Reading
from app.values.findings import Act, Finding, Mention
from app.values.items import Item, Kind
from app.values.messages import Message, Owner
from app.values.strands import Outline, Strand, Trace
from app.workspace import Workspace
from parsers.cues import cue
from parsers.mail import Address, Gap
from parsers.topics import thing_of

# What a message is about shows in its first lines.
TELLING_LENGTH = 1200
ELSEWHERE = ("pay", "call", "post", "meet")
NOTICES = (Nature.AUTOMATIC, Nature.ACKNOWLEDGEMENT, Nature.BULK)
NO_BEARING = (Nature.UNSENT, Nature.FORGED, Nature.SALES, Nature.CALENDAR)
ADDRESS = r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+"
# A word in the subject or a file name of a notice that is worth reading for news of a payment.
ON_MONEY = r"(?i)pa(?:id|yment)|remit|invoice|transfer|sent you"


class Outliner:
    def __init__(self, ws: Workspace, owner: Owner) -> None:
        self._ws = ws
        self._owner = owner
        self._filing = Filing(owner)
        self._managed = {mailbox.address for mailbox in ws.settings.managed}

    def outline(
        self,
        readings: Sequence[Reading],
        findings: Iterable[Finding],
        tracked: Iterable[tuple[Item, Finding]] = (),
    ) -> Outline:
        by_id = {r.message.id: r for r in readings if not self._is_intake(r)}
        strands = [s for finding in findings for s in self._strands(finding, by_id)]
        strands += self._invoices(by_id)
        for item, finding in tracked:
            every = {reading.message.id: reading for reading in readings}
            strand = self._strand(finding, item.kind, (item.counterpart,), every)
            strands.append(replace(strand, tracked=True))
        strands = [
            replace(s, keys=(*s.keys, ANY_MAIL)) if s.due and s.due.other else s for s in strands
        ]
        sources = {m.message_id for strand in strands for m in strand.finding.mentions}
        traces = (self._trace(reading, sources) for reading in readings)
        return Outline(tuple(strands), tuple(trace for trace in traces if trace))

    def _is_intake(self, reading: Reading) -> bool:
        """Mail to or from a managed mailbox is a queue of its own, unless it is also to me."""
        if not self._managed:
            return False
        envelope = reading.message.envelope
        named = [person.address for person in (*envelope.to, *envelope.cc)]
        if any(self._owner.is_me(address) for address in set(named) - self._managed):
            return envelope.sender.address in self._managed
        return not self._managed.isdisjoint(
            [envelope.sender.address, *named, *envelope.delivered_to]
        )

    def _others(self, people: Iterable[Address]) -> tuple[Address, ...]:
        unique = {person.address or person.name: person for person in people if person.label}
        return tuple(person for person in unique.values() if not self._owner.is_me(person.address))

    def _side(self, mention: Mention, reading: Reading) -> tuple[Kind, tuple[Address, ...]] | None:
        """What a sentence is to the owner, and with whom."""
        envelope = reading.message.envelope
        promise = mention.act is Act.PROMISE
        readers = mention.creditors if promise else mention.debtors
        if mention.act is Act.DECISION:
            readers = (*envelope.to, *envelope.cc)
        if reading.mine:
            kind, people = Kind.COMMITMENT if promise else Kind.WAITING_ON, self._others(readers)
        elif any(self._owner.is_me(reader.address) for reader in readers):
            kind = Kind.WAITING_ON if promise else Kind.ASKED_OF_ME
            people = self._others([mention.author])
        else:
            return None
        return (Kind.DECISION if mention.act is Act.DECISION else kind, people) if people else None

    def _strands(self, finding: Finding, readings: dict[str, Reading]) -> Iterator[Strand]:
        sides: dict[Kind, list[tuple[Mention, Kind, tuple[Address, ...]]]] = defaultdict(list)
        for mention in finding.mentions:
            if (reading := readings.get(mention.message_id)) and (
                side := self._side(mention, reading)
            ):
                way = Kind.COMMITMENT if side[0] is Kind.ASKED_OF_ME else side[0]
                sides[way].append((mention, *side))
        for way, said in sides.items():
            mentions = tuple(mention for mention, _, _ in said)
            kind = way if any(kind is way for _, kind, _ in said) else Kind.ASKED_OF_ME
            # Whoever last promised it is the one to wait for.
            promised = [p for m, _, p in said if way is Kind.WAITING_ON and m.act is Act.PROMISE]
            parties = promised[-1] if promised else said[0][2]
            yield self._strand(replace(finding, mentions=mentions), kind, parties, readings)

    def _strand(
        self,
        finding: Finding,
        kind: Kind,
        parties: tuple[Address, ...],
        readings: dict[str, Reading],
    ) -> Strand:
        first, texts = finding.mentions[0], [mention.text for mention in finding.mentions]
        message, text = readings[first.message_id].message, " ".join(texts)
        envelope = message.envelope
        everyone = (envelope.sender, *envelope.to, *envelope.cc)
        references = money.references_in(text) or money.references_in(envelope.subject)
        promised = any(mention.act is Act.PROMISE for mention in finding.mentions)
        ways = (way for way in ELSEWHERE if promised and cue("ledger", way).search(text))
        decided = kind is Kind.DECISION
        return Strand(
            finding,
            kind,
            parties,
            self._filing.circle(parties[0]),
            self._filing.keys([*parties, *self._others(everyone)], references),
            tuple(sorted(telling_terms(text, everyone))),
            min((place.account for place in message.placements), default=""),
            tuple(sorted(f"{place.account}/{place.folder}" for place in message.placements)),
            thing="" if decided else next(filter(None, map(thing_of, texts)), ""),
            due=None if decided else due_of(finding.mentions, list(readings.values())),
            money=money.largest_sum(texts),
            references=references,
            on_payment=kind is Kind.WAITING_ON and money.is_on_payment(text, everyone),
            elsewhere=next(ways, ""),
        )

    def _invoices(self, readings: dict[str, Reading]) -> Iterator[Strand]:
        for reading in readings.values():
            message = reading.message
            payers = self._others(message.envelope.to)[:1] if reading.mine else ()
            if not payers or not reading.may_open:
                continue
            invoice = money.issued_invoice(
                reading, payers, partial(attachment_chunks, self._ws, message.id)
            )
            if invoice is None:
                continue
            finding = Finding(message.thread_id, (invoice.mention,))
            strand = self._strand(finding, Kind.WAITING_ON, payers, readings)
            references = (money.reference_of(invoice.number),) if invoice.number else ()
            yield replace(
                strand,
                keys=tuple(sorted({*strand.keys, *self._filing.keys([], references)})),
                thing=invoice.number,
                due=invoice.due,
                money=invoice.money,
                references=references,
                invoice=True,
                on_payment=True,
            )

    def _trace(self, reading: Reading, sources: set[str]) -> Trace | None:
        """`sources` are the messages that the thread's strands rest on."""
        message, nature = reading.message, reading.nature
        envelope = message.envelope
        if nature in NO_BEARING and message.id not in sources:
            return None
        notice = nature in NOTICES
        readable = reading.may_close or (notice and re.search(ON_MONEY, envelope.subject))
        payment = money.payment_in(reading) if readable else None
        wait_until = None
        if nature is Nature.ABSENCE:
            wait_until = return_day(reading)
        elif sources and not reading.mine and (notice or reading.may_close):
            wait_until = end_of_stated_period(reading)
        if notice and not payment and not wait_until and message.id not in sources:
            return None
        recipients = self._others((*envelope.to, *envelope.cc, *envelope.bcc))
        if nature is Nature.BOUNCE:
            recipients = self._others(_unreached(reading))
        everyone = (envelope.sender, *recipients)
        files = [file.name for file in message.attachments if not file.inline]
        text = " ".join([envelope.subject, *files, reading.authored[:TELLING_LENGTH]])
        return Trace(
            message.id,
            message.thread_id,
            message.date,
            nature,
            envelope.sender,
            reading.mine,
            tuple(person.address for person in recipients),
            self._filing.keys(self._others(everyone), payment.references if payment else ()),
            topic_of(envelope.subject),
            terms=" ".join(sorted(telling_terms(text))) if reading.may_close else "",
            files=bool(files),
            unread=_why_unread(message, nature),
            wait_until=wait_until,
            payment=payment,
        )


def _unreached(bounce: Reading) -> list[Address]:
    envelope = bounce.message.envelope
    named = envelope.signals.get("x-failed-recipients") or bounce.authored[:TELLING_LENGTH]
    found = (address.lower() for address in re.findall(ADDRESS, named))
    return [Address(address=address) for address in found if address != envelope.sender.address]


def _why_unread(message: Message, nature: Nature) -> str:
    if nature is Nature.FOREIGN:
        return "it is in a language that is not judged"
    if nature is not Nature.UNREAD:
        return ""
    match message.gap:
        case Gap.HEADERS_ONLY:
            return message.gap
        case Gap.EMPTY | None:
            return "it has no text"
        case Gap.TOO_COMPLEX:
            return f"it has {message.gap}"
    return f"it is {message.gap}"
