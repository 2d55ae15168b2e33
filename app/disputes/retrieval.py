"""The evidence that speaks to one reason of a refusal. The same mail always gives the same answer."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from app.disputes.gathering import NOT_OF_THE_CASE
from app.disputes.refusals import find_decision
from app.disputes.wording import says, wording
from app.evidence.reader import attachment_chunks, reading
from app.evidence.secrets import has_secret
from app.store import messages
from app.values.disputes import Case, Evidence, Reason
from app.values.evidence import Reading
from app.workspace import Workspace
from parsers.cues import cue_file
from parsers.date_words import NUMBERS
from parsers.dates import Form, find_dates
from parsers.terms import stem, terms

MOST_QUOTES = 2
LONGEST_QUOTE = 400
OTHER_MAIL = 60


@dataclass(frozen=True, slots=True)
class Pool:
    """What may be quoted, oldest first, and the messages that were searched for it."""

    evidence: tuple[Evidence, ...]
    readings: tuple[Reading, ...]


def pool_of(ws: Workspace, case: Case) -> Pool:
    """Without a number to gather by, the other mail with the same person belongs to the case."""
    found = {known.message.id: known for known in case.readings}
    if not case.refusal.reference:
        for message in messages.with_person(
            ws.index, case.refusal.sender.address, None, OTHER_MAIL
        ):
            other = found.get(message.id) or reading(ws, message.id)
            if other and other.nature not in NOT_OF_THE_CASE:
                found[message.id] = other
    readings = sorted(found.values(), key=lambda known: (known.message.date, known.message.id))
    evidence = [piece for known in readings for piece in _quotable(ws, known, case)]
    return Pool(tuple(evidence), tuple(readings))


def _quotable(ws: Workspace, source: Reading, case: Case) -> Iterator[Evidence]:
    message = source.message
    refuses = not source.mine and find_decision(source.chunks, message.envelope.subject)
    if refuses or message.id == case.refusal.message_id or not _may_be_shown(source, case):
        return
    attached = attachment_chunks(ws, message.id).chunks if message.attachments else ()
    for chunk in (*source.chunks, *attached):
        fit = len(chunk.text.split()) > 1 and len(chunk.text) <= LONGEST_QUOTE
        if fit and not chunk.hostile and not has_secret(chunk.text):
            yield Evidence(chunk, source)


def _may_be_shown(source: Reading, case: Case) -> bool:
    """What the person wrote to a friend or an adviser about the case is not for the other side."""
    domain = "@" + case.refusal.sender.address.rpartition("@")[2]
    addressed = (*source.message.envelope.to, *source.message.envelope.cc)
    return not source.mine or any(person.address.endswith(domain) for person in addressed)


def evidence_for(reason: Reason, pool: Pool) -> list[Evidence]:
    statements = [piece for piece in pool.evidence if _is_statement(piece)]
    if says(reason.text, "lateness"):
        return _of_timing(reason, statements)
    if says(reason.text, "absence"):
        return _of_delivery(reason, statements)
    return _against(reason, statements)


def _is_statement(piece: Evidence) -> bool:
    text = piece.chunk.text
    return bool(piece.chunk.file) or not (text.endswith(("?", ",")) or says(text, "not_fact"))


def _of_timing(reason: Reason, pool: Sequence[Evidence]) -> list[Evidence]:
    """When the person first told them, and their word that it arrived."""
    letters = [piece for piece in pool if not piece.chunk.file]
    own = [piece for piece in letters if piece.reading.mine]
    wanted = concepts(reason.text)
    told = [piece for piece in own if says(piece.chunk.text, "reporting")]
    first = next((p for p in told if concepts(p.chunk.text) & wanted), next(iter(told), None))
    if first and _was_late(reason, first):
        return []
    since = first.reading.message.date if first else None
    receipts = (
        piece
        for piece in letters
        if not piece.reading.mine
        and says(piece.chunk.text, "receipt")
        and not says(piece.chunk.text, "negation")
        and (piece.reading.message.date >= since if since else concepts(piece.chunk.text) & wanted)
    )
    return [piece for piece in (first, next(receipts, None)) if piece]


def _was_late(reason: Reason, told: Evidence) -> bool:
    """Whether the person's own words show that the period had run out."""
    period = re.search(r"(\w+)[ -](?:calendar )?(day|week|month)", reason.text.lower())
    count = period and (int(period[1]) if period[1].isdecimal() else NUMBERS.get(period[1]))
    if not period or not count or says(reason.text, "advance_notice"):
        return False
    written = told.reading.message.date
    dates = [m.day for m in find_dates(told.reading.authored, written) if m.form is Form.CALENDAR]
    past = [day for day in dates if day <= written.date()]
    allowed = count * {"day": 1, "week": 7, "month": 31}[period[2]]
    return bool(past) and (written.date() - max(past)).days > allowed


def _of_delivery(reason: Reason, pool: Sequence[Evidence]) -> list[Evidence]:
    """Where the person sent the thing that is said to be missing, and where they received it."""
    wanted = missing_thing(reason)
    found = {}
    for piece in pool:
        text, mine = piece.chunk.text, piece.reading.mine
        handed = says(text, "sending" if mine else "receipt") and not says(text, "negation")
        if handed and not piece.chunk.file and wanted & concepts(text):
            found.setdefault(mine, piece)
    return list(found.values())


def missing_thing(reason: Reason) -> frozenset[str]:
    """The head of "an inventory of the damaged stock", which a report on the damage is not."""
    head = re.split(r" (?:of|for|from|showing|with) (?!purchase)", reason.text)[0]
    return concepts(head) or concepts(reason.text)


def _against(reason: Reason, pool: Sequence[Evidence]) -> list[Evidence]:
    """What shares the reason's rarer words, and does more than repeat it."""
    wanted = concepts(reason.text)
    contrary = frozenset[str]().union(*(against for held, against in _opposed() if held & wanted))
    held = [(piece, concepts(piece.chunk.text)) for piece in pool]
    counts = Counter(concept for _, found in held for concept in found)
    ranked = []
    for number, (piece, found) in enumerate(held):
        text, shared, opposed = piece.chunk.text, found & wanted, (found & contrary) - wanted
        denies = says(text, "negation") != says(reason.text, "negation")
        speaks_against = (shared and says(text, "beforehand")) or (opposed and not denies)
        if not speaks_against and not (denies and len(shared) >= min(2, len(wanted)) > 0):
            continue
        weight = sum(math.log(1 + len(held) / counts[concept]) for concept in shared | opposed)
        # A third party's report weighs more than the person's own word.
        independent = bool(piece.chunk.file) or not piece.reading.mine
        ranked.append((-weight * (1.5 if independent else 1), number, piece))
    distinct = {piece.chunk.text: (number, piece) for _, number, piece in sorted(ranked)}
    return [piece for _, piece in sorted(list(distinct.values())[:MOST_QUOTES])]


def concepts(text: str) -> frozenset[str]:
    """The text's terms, with one name for words that are alike."""
    found = terms(text.replace("_", " ")) - _formal()
    if wording("picture").search(text):
        found |= terms("photo")
    return frozenset(_alike().get(term, term) for term in found)


@cache
def _formal() -> frozenset[str]:
    return terms(" ".join(cue_file("disputes")["formal"]))


@cache
def _alike() -> dict[str, str]:
    groups = [[stem(word) for word in line.split()] for line in cue_file("disputes")["alike"]]
    return {term: group[0] for group in groups for term in group}


@cache
def _opposed() -> list[tuple[frozenset[str], frozenset[str]]]:
    sides = (line.partition(":") for line in cue_file("disputes")["opposed"])
    return [(concepts(held), concepts(against)) for held, _, against in sides]
