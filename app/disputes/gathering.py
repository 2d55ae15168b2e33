"""The mail of a case: its thread, and every thread of any date that names its number."""

import re

from app.evidence.reader import thread_readings
from app.reconcile.filing import firm_of
from app.store.search import search
from app.values.disputes import Refusal
from app.values.evidence import Nature, Reading
from app.workspace import Workspace
from parsers.mail import Address
from parsers.references import references

MOST_HITS = 200
NOT_OF_THE_CASE = frozenset({Nature.UNSENT, Nature.FORGED, Nature.SALES})


def gather(ws: Workspace, refusal: Refusal) -> list[Reading]:
    """Oldest first."""
    found = thread_readings(ws, refusal.thread_id)
    hits = search(ws.index, f'"{refusal.reference}"', MOST_HITS) if refusal.reference else []
    for thread_id in {hit.message.thread_id for hit in hits} - {refusal.thread_id}:
        readings = thread_readings(ws, thread_id)
        if any(_names(reading, refusal) for reading in readings):
            found += readings
    kept = (reading for reading in found if reading.nature not in NOT_OF_THE_CASE)
    return sorted(kept, key=lambda reading: (reading.message.date, reading.message.id))


def party_of(person: Address) -> str:
    """Everyone at one firm is one party."""
    return firm_of(person.address) or person.address


def goes_to(reading: Reading, person: Address) -> bool:
    envelope = reading.message.envelope
    return party_of(person) in map(party_of, (*envelope.to, *envelope.cc))


def is_distinctive(reference: str) -> bool:
    """Whether another firm is unlikely to use the same number."""
    return len(reference) >= 4


def _names(reading: Reading, refusal: Refusal) -> bool:
    """A bare 4471 may be a price or a house number, unless it passed between the two parties."""
    envelope, number = reading.message.envelope, refusal.reference.casefold()
    text = f"{envelope.subject}\n{reading.authored}"
    if not re.search(rf"(?<![\w$€£.,-]){re.escape(number)}(?![\w-]|[.,]\d)", text.casefold()):
        return False
    party = party_of(envelope.sender) == party_of(refusal.sender) or goes_to(
        reading, refusal.sender
    )
    labels = {label for label, found in references(text) if found.casefold() == number}
    if not is_distinctive(number):
        return party and bool(labels)
    return party or refusal.label.lower() in labels or len(number) > 6
