"""The mail with one person or firm, arranged so that a row finds what bears on it quickly."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from app.reconcile.filing import name_key
from app.reconcile.likeness import are_of_two_things, telling_terms
from app.values.evidence import Nature
from app.values.strands import Outline, Strand, Trace

# Bounds on the work for one row: the model's passes, and the messages looked at for each word.
MOST_CANDIDATES = 3
MOST_PER_TERM = 30
# A word in more of the circle's threads than this is what they always talk about.
COMMON = 12


@dataclass(frozen=True, slots=True)
class Candidate:
    """A later message in another thread. `overlap` is the share of the strand's words in it."""

    trace: Trace
    overlap: float
    shared: int
    same_topic: bool


class Circle:
    def __init__(self, name: str, outlines: Mapping[str, Outline]) -> None:
        self._outlines = outlines
        found = (s for outline in outlines.values() for s in outline.strands if s.circle == name)
        self.strands = sorted(
            found, key=lambda s: (s.began, s.finding.mentions[0].message_id, not s.invoice)
        )
        keys = {key for strand in self.strands for key in strand.keys}
        threads = {strand.finding.thread_id for strand in self.strands}
        traces = (
            trace
            for thread_id, outline in outlines.items()
            for trace in outline.traces
            if thread_id in threads or not keys.isdisjoint(trace.keys)
        )
        self.traces = sorted(traces, key=lambda trace: (trace.date, trace.id))
        self.by_id = {trace.id: trace for trace in self.traces}
        self.notices = [
            t for t in self.traces if t.unread or t.nature in (Nature.ABSENCE, Nature.BOUNCE)
        ]
        self._legible = [trace for trace in self.traces if trace.terms and not trace.unread]
        self.payments = [trace for trace in self.traces if trace.payment]
        self.letters_to = Counter(a for t in self.traces if t.mine for a in t.recipients)

    def thread(self, thread_id: str, after: datetime) -> Sequence[Trace]:
        return _after(self._outlines[thread_id].traces, after)

    def candidates(self, strand: Strand) -> list[Candidate]:
        """The few messages in other threads that are worth the model's time, oldest first."""
        origin = self.by_id[strand.finding.mentions[0].message_id]
        terms = frozenset(strand.terms) or telling_terms(origin.topic)
        shared: Counter[str] = Counter()
        for term in terms:
            if self._spread[term] <= COMMON:
                shared.update(
                    t.id for t in _after(self._by_term[term], strand.began, MOST_PER_TERM)
                )
        same_topic = _after(self._by_topic[origin.topic], strand.began, MOST_PER_TERM)
        found = []
        for trace in (self.by_id[key] for key in {*shared, *(t.id for t in same_topic)}):
            if trace.thread_id == origin.thread_id or set(strand.keys).isdisjoint(trace.keys):
                continue
            if are_of_two_things(strand.marks, trace.marks):
                continue
            common = len(terms.intersection(trace.terms.split()))
            alike = bool(origin.topic) and trace.topic == origin.topic
            candidate = Candidate(trace, common / max(len(terms), 1), common, alike)
            if _is_promising(candidate, is_party(strand, trace)):
                found.append(candidate)
        found.sort(key=lambda c: (-c.overlap - c.same_topic / 2, c.trace.date, c.trace.id))
        return sorted(found[:MOST_CANDIDATES], key=lambda c: (c.trace.date, c.trace.id))

    @cached_property
    def _by_term(self) -> dict[str, list[Trace]]:
        return _grouped((term, t) for t in self._legible for term in t.terms.split())

    @cached_property
    def _by_topic(self) -> dict[str, list[Trace]]:
        return _grouped((t.topic, t) for t in self._legible if t.topic)

    @cached_property
    def _spread(self) -> Counter[str]:
        return Counter({term: len({t.thread_id for t in ts}) for term, ts in self._by_term.items()})


def is_party(strand: Strand, trace: Trace) -> bool:
    """Whether a message passed between the owner and one of the strand's own people."""
    if trace.mine:
        return any(party.address in trace.recipients for party in strand.parties)
    name = name_key(trace.sender)
    return any(
        party.address == trace.sender.address or (name and name == name_key(party))
        for party in strand.parties
    )


def standing_bounce(address: str, traces: Sequence[Trace]) -> Trace | None:
    """The last bounce of mail to the address, unless mail has got through since."""
    for trace in reversed(traces):
        if trace.nature is Nature.BOUNCE:
            if address in trace.recipients or not trace.recipients:
                return trace
        elif address in (trace.recipients if trace.mine else [trace.sender.address]):
            return None
    return None


def _is_promising(candidate: Candidate, from_party: bool) -> bool:
    if from_party:
        return candidate.same_topic or candidate.overlap >= 1 / 3 or candidate.shared >= 3
    return candidate.overlap >= 1 / 2 and (candidate.shared >= 2 or candidate.overlap == 1)


def _after(traces: Sequence[Trace], moment: datetime, most: int | None = None) -> Sequence[Trace]:
    start = bisect_right(traces, moment, key=lambda trace: trace.date)
    return traces[start : most and start + most]


def _grouped(pairs: Iterable[tuple[str, Trace]]) -> dict[str, list[Trace]]:
    groups = defaultdict(list)
    for key, trace in pairs:
        groups[key].append(trace)
    return groups
