"""The evidence that speaks to one reason of a refusal. The same mail always gives the same."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import islice

from app.disputes.gathering import NOT_OF_THE_CASE, goes_to
from app.disputes.refusals import find_decision
from app.disputes.wording import says, wording
from app.evidence.reader import attachment_chunks, reading
from app.evidence.secrets import has_secret
from app.store import messages
from app.values.disputes import Case, Evidence, Reason
from app.values.evidence import Reading
from app.workspace import Workspace
from parsers.cues import cue_file, cue_words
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
    # What the person wrote to a friend or an adviser about the case is not for the other side.
    private = source.mine and not goes_to(source, case.refusal.sender)
    if refuses or private or message.id == case.refusal.message_id:
        return
    attached = attachment_chunks(ws, message.id).chunks if message.attachments else ()
    for chunk in (*source.chunks, *attached):
        fit = len(chunk.text.split()) > 1 and len(chunk.text) <= LONGEST_QUOTE
        if fit and not chunk.hostile and not has_secret(chunk.text):
            yield Evidence(chunk, source)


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
    return [*_with_its_date(first, own), *islice(receipts, 1)]


def _with_its_date(told: Evidence | None, own: Sequence[Evidence]) -> list[Evidence]:
    """Also the sentence of that message which says when the period began, if that is another."""
    if told is None:
        return []
    written = [piece for piece in own if piece.reading is told.reading]
    dated = next((piece for piece in (told, *written) if _past_days(piece.chunk.text, told)), told)
    return [piece for piece in written if piece in (told, dated)]


def _past_days(text: str, source: Evidence) -> list[date]:
    written = source.reading.message.date
    days = (mention.day for mention in find_dates(text, written) if mention.form is Form.CALENDAR)
    return [day for day in days if day <= written.date()]


def _was_late(reason: Reason, told: Evidence) -> bool:
    """Whether the person's own words show that the period had run out."""
    period = re.search(r"(\w+)[ -](?:calendar )?(day|week|month)", reason.text.lower())
    count = period and (int(period[1]) if period[1].isdecimal() else NUMBERS.get(period[1]))
    if not period or not count or says(reason.text, "advance_notice"):
        return False
    past = _past_days(told.reading.authored, told)
    allowed = count * {"day": 1, "week": 7, "month": 31}[period[2]]
    return bool(past) and (told.reading.message.date.date() - max(past)).days > allowed


def _of_delivery(reason: Reason, pool: Sequence[Evidence]) -> list[Evidence]:
    """Where the person sent the thing that is said to be missing, and where they received it."""
    wanted = missing_thing(reason)
    found: dict[bool, Evidence] = {}
    for piece in pool:
        text, mine = piece.chunk.text, piece.reading.mine
        handed = says(text, "sending" if mine else "receipt") and not says(text, "negation")
        # "I cancelled on May 2" answers "no record of a cancellation".
        done = concepts(" ".join(re.findall(r"\b(?:I|[Ww]e) (\w+ed)\b", text)) if mine else "")
        if not piece.chunk.file and wanted & (concepts(text) if handed else done):
            found.setdefault(mine, piece)
    return list(found.values())


def missing_thing(reason: Reason) -> frozenset[str]:
    """The head of "an inventory of the damaged stock", which a report on the damage is not."""
    head = re.split(r" (?:of|for|from|showing|with) (?!purchase)", reason.text)[0]
    return concepts(head) or concepts(reason.text)


def _against(reason: Reason, pool: Sequence[Evidence]) -> list[Evidence]:
    """The strongest of what speaks against the reason: rare words count most."""
    counts = Counter(concept for piece in pool for concept in concepts(piece.chunk.text))
    ranked = []
    for number, piece in enumerate(pool):
        if bearing := speaks_against(piece.chunk.text, reason):
            weight = sum(math.log(1 + len(pool) / counts[concept]) for concept in sorted(bearing))
            # A report, or their own word, weighs more than the person's.
            independent = bool(piece.chunk.file) or not piece.reading.mine
            ranked.append((-weight * (1.5 if independent else 1), number, piece.chunk.text))
    distinct: dict[str, int] = {}
    for _, number, text in sorted(ranked):
        distinct.setdefault(text, number)
    return [pool[number] for number in sorted(islice(distinct.values(), MOST_QUOTES))]


def speaks_against(text: str, reason: Reason) -> frozenset[str]:
    """The concepts through which it does. None where it only repeats the reason."""
    wanted, found = concepts(reason.text), concepts(text)
    contrary = {word for held, against in _opposed() if held & wanted for word in against}
    shared, opposed = found & wanted, (found & contrary) - wanted - _negated(text)
    excuses = shared and says(text, "beforehand")
    return (
        shared | opposed if excuses or opposed or _contradicts(text, reason.text) else frozenset()
    )


def _contradicts(text: str, reason: str) -> bool:
    """One of the two denies what the other states."""
    denied_by_text, denied_by_reason = _negated(text), _negated(reason)
    if denied_by_text & concepts(reason) - denied_by_reason:
        return True
    stated = denied_by_reason & concepts(text) - denied_by_text
    # "It was locked" answers "not locked", where "the lock was new" does not.
    participles = set(re.findall(r"\w+ed\b", reason.lower())) & set(
        re.findall(r"\w+", text.lower())
    )
    return len(stated) > 1 or bool(stated & concepts(" ".join(participles)))


def _negated(text: str) -> frozenset[str]:
    scopes = (text[found.end() :] for found in wording("negation").finditer(text))
    clauses = (re.split(r"[,;:(]| (?:but|because|which|when) ", scope)[0] for scope in scopes)
    return concepts(" ".join(clauses))


def concepts(text: str) -> frozenset[str]:
    """The text's terms, with one name for words that are alike."""
    found = terms(text.replace("_", " ")) - _formal()
    if wording("picture").search(text):
        found |= terms("photo")
    return frozenset(_alike().get(term, term) for term in found)


@cache
def _formal() -> frozenset[str]:
    return terms(" ".join(cue_words("disputes", "formal")))


@cache
def _alike() -> dict[str, str]:
    groups = [[stem(word) for word in line.split()] for line in cue_file("disputes")["alike"]]
    return {term: group[0] for group in groups for term in group}


@cache
def _opposed() -> list[tuple[frozenset[str], frozenset[str]]]:
    sides = (line.partition(":") for line in cue_file("disputes")["opposed"])
    return [(concepts(held), concepts(against)) for held, _, against in sides]
