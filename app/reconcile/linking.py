"""Joins the strands that are one loose end, and finds what closed each, across threads too."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

from app.reconcile.candidates import Candidate, candidates
from app.reconcile.filing import is_party, name_key
from app.reconcile.invoices import on_one_invoice
from app.reconcile.likeness import are_of_two_things, share, telling_terms
from app.reconcile.outlines import Outlines
from app.values.anchors import Anchor
from app.values.findings import Act, Bearing, Finding, Mention
from app.values.strands import Strand, Trace

type Ask = Callable[[Sequence[tuple[Finding, str]]], list[Bearing]]

# How sure the model must be. Less will do the more plainly both name the same thing.
SETTLES, SETTLES_VAGUELY, SETTLES_BY_FILE, MAY_SETTLE = 0.75, 0.95, 0.3, 0.4
RESTATES, RESTATES_VAGUELY = 0.4, 0.8
REPLY_WITHIN = timedelta(days=21)
# In telling words.
LONG_MESSAGE = 30


@dataclass(eq=False)
class Bundle:
    """The strands of one loose end, oldest first.

    `closers` settled one of them, and `suspects` may have, though the model is not sure.
    `strays` are mail about it, with the same people, in other threads.
    """

    strands: list[Strand]
    closers: list[Trace] = field(default_factory=list)
    suspects: list[Trace] = field(default_factory=list)
    strays: list[Trace] = field(default_factory=list)

    @cached_property
    def mentions(self) -> list[Mention]:
        said = {m.anchor: m for strand in self.strands for m in strand.finding.mentions}
        return sorted(said.values(), key=lambda mention: mention.date)

    @property
    def threads(self) -> list[str]:
        return list(dict.fromkeys(strand.finding.thread_id for strand in self.strands))

    @property
    def invoice(self) -> Strand | None:
        return next((strand for strand in self.strands if strand.invoice), None)


class Linker:
    """Give `link` each thread that is wanted, and each that it returns; then take `bundles`."""

    def __init__(self, outlines: Outlines, ask: Ask) -> None:
        self._outlines = outlines
        self._ask = ask
        # Both are by the identity of a strand, which the outlines keep alive.
        self._singles: dict[int, Bundle] = {}
        self._ties: dict[int, list[Strand]] = defaultdict(list)

    def link(self, thread_id: str) -> set[str]:
        """Return the threads that this one's strands run on into."""
        strands = self._outlines.strands(thread_id)
        for strand in strands:
            closer = self._outlines.trace(strand, strand.finding.closed_by or "")
            self._singles[id(strand)] = Bundle([strand], [closer] if closer else [])
        pairs = [*_sharing_a_sentence(strands), *on_one_invoice(strands, self._outlines)]
        asked = [(s, found) for s in strands for found in candidates(s, self._outlines)]
        answers = self._ask([(strand.finding, found.trace.id) for strand, found in asked])
        for (strand, found), bearing in zip(asked, answers, strict=True):
            pairs += ((strand, later) for later in self._weigh(strand, found, bearing))
        for one, other in pairs:
            self._ties[id(one)].append(other)
            self._ties[id(other)].append(one)
        return {other.finding.thread_id for _, other in pairs}

    def bundles(self) -> Iterator[Bundle]:
        singles = dict(self._singles)
        while singles:
            parts = [singles.popitem()[1]]
            for part in parts:
                tied = self._ties[id(part.strands[0])]
                parts += filter(None, (singles.pop(id(strand), None) for strand in tied))
            yield Bundle(
                sorted((part.strands[0] for part in parts), key=lambda strand: strand.order),
                [trace for part in parts for trace in part.closers],
                [trace for part in parts for trace in part.suspects],
                [trace for part in parts for trace in part.strays],
            )

    def _weigh(self, strand: Strand, found: Candidate, bearing: Bearing) -> list[Strand]:
        """Note a message that settles the strand, or return its strands that restate it."""
        single, trace = self._singles[id(strand)], found.trace
        if " and " not in strand.thing and any(c.date < trace.date for c in single.closers):
            return []
        theirs = self._outlines.strands(trace.thread_id)
        again = [
            later
            for later in theirs
            if any(mention.message_id == trace.id for mention in later.finding.mentions)
            and _restates(strand, later, trace, bearing)
        ]
        if again or trace.date <= strand.open_at:
            return again
        if found.is_close and is_party(strand, trace):
            single.strays.append(trace)
        answers_another = any(
            s.finding.closed_by == trace.id and s.goes_with(strand) for s in theirs
        )
        if answers_another and not (found.overlap == 1 and is_party(strand, trace)):
            return []
        bar = _bar_to_settle(strand, found)
        if bearing.settles >= bar and not _names_another(strand, trace):
            single.closers.append(trace)
        elif bearing.settles >= MAY_SETTLE and bar <= SETTLES and is_party(strand, trace):
            single.suspects.append(trace)
        return []


def _restates(strand: Strand, later: Strand, trace: Trace, bearing: Bearing) -> bool:
    if not strand.goes_with(later) or not _with_the_same_people(strand, later):
        return False
    if are_of_two_things(strand.marks, later.marks):
        return False
    if strand.files and trace.files and strand.files != trace.files:
        return False
    one, other = set(strand.core), set(later.core)
    if one & other and one - other and other - one:
        # The sales report is "the report", but it is not the audit report.
        return False
    meant = any(mention.anchor == bearing.restated_by for mention in later.finding.mentions)
    likelihood = bearing.restates if meant else 0.0
    if _repeats(strand, later) and not later.finding.doubtful:
        return True
    known = share(later.terms, strand.terms)
    if later.topic == strand.topic or known > 0.5:
        return likelihood >= RESTATES
    return likelihood >= RESTATES_VAGUELY and max(known, share(strand.terms, later.terms)) >= 0.5


def _repeats(strand: Strand, later: Strand) -> bool:
    """The same words are the same thing, and so is "Any news?" under the same subject."""
    if (
        strand.topic
        and later.topic == strand.topic
        and set(later.terms) == telling_terms(later.topic)
    ):
        return True
    if len(strand.core) > 1 and strand.core == later.core:
        return True
    kept, known = share(strand.terms, later.terms), share(later.terms, strand.terms)
    if later.finding.mentions[0].act is Act.PROMISE:
        return known == 1 or (kept == 1 and known >= 0.5)
    named = min(len(strand.terms), len(later.terms)) > 1 or bool(strand.thing and later.thing)
    return named and (known == 1 or (kept == 1 and known > 0.5))


def _with_the_same_people(strand: Strand, later: Strand) -> bool:
    """Their colleague can take it over, but what the owner asks of two people is two things."""
    one, other = strand.parties[0], later.parties[0]
    if one.address == other.address or (name_key(one) and name_key(one) == name_key(other)):
        return True
    return strand.circle == later.circle and not later.mine


def _bar_to_settle(strand: Strand, found: Candidate) -> float:
    trace = found.trace
    # A colleague can deliver what the owner owes.
    to_them = trace.mine or strand.parties[0].address in trace.recipients
    from_debtor = to_them if strand.mine_to_do else not trace.mine
    if trace.new_date and not trace.files:
        return math.inf
    if trace.files and not from_debtor:
        # Whoever waits for a thing does not deliver it: this is a copy of something else.
        return math.inf
    filed_as = telling_terms(trace.files)
    if from_debtor and 1 in (share(filed_as, strand.terms), share(strand.terms, filed_as)):
        return SETTLES_BY_FILE
    return SETTLES if found.is_close and _is_to_the_point(strand, found) else SETTLES_VAGUELY


def _is_to_the_point(strand: Strand, found: Candidate) -> bool:
    """A long message holds many words by chance, and subjects come round again."""
    trace = found.trace
    if found.same_topic and trace.date - strand.finding.mentions[-1].date <= REPLY_WITHIN:
        return True
    return found.overlap >= 0.5 and trace.terms.count(" ") < LONG_MESSAGE * found.overlap


def _names_another(strand: Strand, trace: Trace) -> bool:
    """The electrical certificate, where the gas certificate is owed."""
    labels, core = telling_terms(trace.files or trace.topic), set(strand.core)
    return bool(labels & core and labels - set(strand.terms) and core - set(trace.terms.split()))


def _sharing_a_sentence(strands: Iterable[Strand]) -> Iterator[tuple[Strand, Strand]]:
    """As a tracked sentence or an invoice does with what the model found there."""
    holders: dict[Anchor, Strand] = {}
    for strand in strands:
        for mention in strand.finding.mentions:
            first = holders.setdefault(mention.anchor, strand)
            if first is not strand and first.goes_with(strand):
                yield first, strand
