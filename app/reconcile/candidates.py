"""Picks the few messages in other threads that the model is asked about."""

from collections.abc import Set
from dataclasses import dataclass

from app.reconcile.filing import is_party
from app.reconcile.likeness import are_of_two_things, share
from app.reconcile.outlines import Outlines, in_order
from app.values.items import Kind
from app.values.strands import Strand, Trace

MOST_CANDIDATES = 3
# In a message with so few telling words, even one that is shared is what it is about.
FEW_WORDS = 6


@dataclass(frozen=True, slots=True)
class Candidate:
    """`overlap` is how much of the strand, or of the thing that it names, the message names too."""

    trace: Trace
    overlap: float
    same_topic: bool

    @property
    def is_close(self) -> bool:
        return self.same_topic or self.overlap >= 0.5


def candidates(strand: Strand, outlines: Outlines) -> list[Candidate]:
    """The likeliest, oldest first."""
    if strand.invoice or strand.kind is Kind.DECISION:
        return []
    closer = outlines.trace(strand, strand.finding.closed_by or "")
    terms, found = strand.terms, {}
    for trace in outlines.later(strand):
        words = outlines.terms(trace.id)
        if words.isdisjoint(terms) and trace.topic != strand.topic:
            continue
        if (not closer or trace.date < closer.date) and (fit := candidate(strand, trace, words)):
            found[trace.id] = fit
    oldest_first = [found[trace.id] for trace in in_order(fit.trace for fit in found.values())]
    best = sorted(oldest_first, key=lambda fit: -fit.overlap - fit.same_topic / 2)[:MOST_CANDIDATES]
    return [fit for fit in oldest_first if fit in best]


def candidate(strand: Strand, trace: Trace, words: Set[str]) -> Candidate | None:
    """Someone who is no party to the strand must name more of it than someone who is."""
    if trace.thread_id == strand.finding.thread_id or trace.unread or not words:
        return None
    shared = sum(term in words for term in strand.terms)
    overlap = max(share(strand.terms, words), share(strand.core, words))
    same_topic = bool(strand.topic) and trace.topic == strand.topic
    plain = overlap == 1 or (overlap >= 0.5 and shared > 1)
    pointed = shared > 1 or trace.files or len(words) <= FEW_WORDS
    possible = same_topic or overlap >= 0.5 or (overlap >= 1 / 3 and pointed)
    if not (plain or (possible and is_party(strand, trace))):
        return None
    fit = Candidate(trace, overlap, same_topic)
    return None if are_of_two_things(strand.marks, trace.marks) else fit


def bears_on(strand: Strand, trace: Trace, words: Set[str]) -> bool:
    """Whether the strand's row can differ with and without a message that is under its keys."""
    if strand.kind is Kind.DECISION:
        return False
    if trace.is_notice:
        return True
    if trace.date <= strand.began:
        return False
    if strand.invoice:
        return any(key in trace.keys for key in strand.keys if key.startswith("#"))
    return candidate(strand, trace, words) is not None
