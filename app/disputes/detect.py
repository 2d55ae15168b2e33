"""One ledger row for each matter on which the person has been refused."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.disputes.gathering import gather, goes_to, is_distinctive, party_of
from app.disputes.refusals import find_decision, read_refusal
from app.disputes.wording import gives_way, says
from app.evidence.reader import attachment_chunks, thread_readings
from app.evidence.scope import threads_to_judge
from app.store import stale
from app.store.disputes import REFUSALS
from app.values.disputes import Refusal
from app.values.evidence import Chunk, Nature, Reading
from app.values.items import Item, Kind, Status, item_id
from app.wording import spoken
from app.workspace import Workspace
from parsers.references import best_reference

# Help desks and claims systems refuse as well as people do.
MAY_REFUSE = frozenset({Nature.PERSONAL, Nature.RELAYED, Nature.AUTOMATIC})


def dispute_items(ws: Workspace) -> list[Item]:
    """Read the stale threads again, and give the rows for all threads."""
    found = {thread: tuple(_refusals_in(ws, thread)) for thread in threads_to_judge(ws)}
    with ws.index.atomic():
        REFUSALS.remove(ws.index, stale.threads(ws.index))
        REFUSALS.put_many(ws.index, {thread: kept for thread, kept in found.items() if kept})
    matters: dict[tuple[str, str], list[Refusal]] = defaultdict(list)
    for refusals in REFUSALS.all(ws.index).values():
        for refusal in refusals:
            matters[_matter_key(refusal)].append(refusal)
    return [_item(ws, sorted(group, key=lambda r: r.date)) for group in matters.values()]


def _matter_key(refusal: Refusal) -> tuple[str, str]:
    if not refusal.reference:
        return "", refusal.thread_id
    shared_by_all = is_distinctive(refusal.reference)
    return refusal.reference.casefold(), "" if shared_by_all else party_of(refusal.sender)


def _refusals_in(ws: Workspace, thread_id: str) -> Iterator[Refusal]:
    readings = thread_readings(ws, thread_id)
    asked = ""
    for reading in readings:
        if reading.mine:
            asked = reading.authored
        if reading.mine or reading.nature not in MAY_REFUSE or _between_colleagues(reading):
            continue
        if refusal := refusal_of(ws, reading, asked):
            if not refusal.reference:
                label, reference = best_reference(other.authored for other in readings)
                refusal = replace(refusal, label=label, reference=reference)
            yield refusal


def _between_colleagues(reading: Reading) -> bool:
    envelope = reading.message.envelope
    return party_of(envelope.sender) in map(party_of, envelope.to)


def refusal_of(ws: Workspace, reading: Reading, asked: str = "") -> Refusal | None:
    """The refusal in the body, or else in a letter that the body only announces."""
    subject = reading.message.envelope.subject
    body = [chunk for chunk in reading.chunks if not chunk.hostile]
    refusal = _read(reading, body, asked)
    text = f"{subject} {reading.authored}"
    announced = reading.message.attachments and says(text, "letter") and says(text, "stake")
    if announced and not (refusal and refusal.reasons):
        files: dict[str, list[Chunk]] = defaultdict(list)
        for chunk in attachment_chunks(ws, reading.message.id).chunks:
            if not chunk.hostile:
                files[chunk.file].append(chunk)
        for chunks in files.values():
            if letter := _read(reading, chunks, asked):
                return _with_deadline(letter, refusal)
    return refusal


def _read(reading: Reading, chunks: Sequence[Chunk], asked: str) -> Refusal | None:
    decision = find_decision(chunks, reading.message.envelope.subject, asked)
    return read_refusal(reading, chunks, decision, asked) if decision else None


def _with_deadline(refusal: Refusal, other: Refusal | None) -> Refusal:
    if refusal.deadline or other is None:
        return refusal
    return replace(refusal, deadline=other.deadline, deadline_anchor=other.deadline_anchor)


def _item(ws: Workspace, refusals: Sequence[Refusal]) -> Item:
    first, last = refusals[0], refusals[-1]
    # A repeated no does not lift the first deadline while that is still ahead.
    ahead = [r for r in refusals if r.deadline and r.deadline >= last.date.date()]
    dated = ahead[-1] if ahead else last
    verb = "is withholding" if last.stake == "deposit" else "refused"
    refused = last.matter if last.stake or last.reference else "your request"
    count = len(last.reasons)
    reasons = f", with {count} reason{'s' * (count > 1)}" if count else ""
    item = Item(
        id=item_id(first.decision.anchor),
        kind=Kind.DISPUTE,
        counterpart=last.sender,
        description=f"{last.sender.label} {verb} {refused}",
        opened_at=first.date,
        last_activity=last.date,
        thing=last.matter,
        anchor=last.decision.anchor,
        quote=last.decision.text,
        message_id=last.message_id,
        thread_id=last.thread_id,
        account=last.account,
        anchors=tuple(refusal.decision.anchor for refusal in refusals),
        due=dated.deadline,
        due_anchor=dated.deadline_anchor,
        due_given_at=dated.date if dated.deadline else None,
        why=f"Refused on {spoken(last.date.date())}{reasons}, and you have not answered.",
        reference=last.reference,
    )
    for reading in gather(ws, last):
        if reading.message.date > last.date and item.status is Status.OPEN:
            item = _after(replace(item, last_activity=reading.message.date), reading)
    return item


def _after(item: Item, reading: Reading) -> Item:
    """The row as a later message of the case leaves it."""
    message, day = reading.message, spoken(reading.message.date.date())
    texts = [chunk.text for chunk in reading.chunks if not chunk.hostile]
    closed = replace(item, closed_by=message.id, closed_at=message.date, no_draft="")
    if not reading.mine:
        theirs = party_of(message.envelope.sender) == party_of(item.counterpart)
        if theirs and any(map(gives_way, texts)):
            who = message.envelope.sender.label
            return replace(closed, status=Status.ANSWERED, why=f"{who} gave way on {day}.")
        return item
    if not goes_to(reading, item.counterpart):
        return item
    if any(says(text, "gives_up") for text in texts):
        return replace(closed, status=Status.WITHDRAWN, why=f"You let it go on {day}.")
    if message.attachments or any(says(t, "contests") and not says(t, "later") for t in texts):
        why = f"You answered on {day}, and their reply has not come."
        return replace(item, due=None, due_anchor=None, why=why, no_draft=why)
    return item
