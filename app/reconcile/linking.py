"""Joins the strands that are one loose end, and finds what closed each, across threads too."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from app.reconcile.circle import Candidate, Circle, is_party
from app.reconcile.likeness import are_of_two_things, share, telling_terms
from app.values.anchors import Anchor
from app.values.findings import Act, Bearing, Finding, Mention
from app.values.items import Kind
from app.values.strands import Strand, Trace

type Ask = Callable[[Sequence[tuple[Finding, str]]], list[Bearing]]

# How sure the model must be. Less will do the more plainly both name the same thing.
SETTLES, SETTLES_VAGUELY, SETTLES_BY_FILE, MAY_SETTLE = 0.6, 0.8, 0.2, 0.3
RESTATES, RESTATES_ALIKE = 0.5, 0.2


@dataclass(eq=False)
class Bundle:
    """The strands of one loose end, oldest first.

    `closers` settled one of them, and `suspects` may have, though the model is not sure.
    """

    strands: list[Strand]
    closers: list[Trace] = field(default_factory=list)
    suspects: list[Trace] = field(default_factory=list)

    @cached_property
    def mentions(self) -> list[Mention]:
        said = {m.anchor: m for strand in self.strands for m in strand.finding.mentions}
        return sorted(said.values(), key=lambda mention: mention.date)

    @property
    def invoice(self) -> Strand | None:
        return next((strand for strand in self.strands if strand.invoice), None)


class _Groups:
    """Strands by their place in the circle; each group is known by its earliest."""

    def __init__(self, size: int) -> None:
        self._heads = list(range(size))

    def head(self, place: int) -> int:
        while (above := self._heads[place]) != place:
            self._heads[place] = self._heads[above]
            place = above
        return place

    def join(self, one: int, other: int) -> None:
        first, second = sorted((self.head(one), self.head(other)))
        self._heads[second] = first


def bundles(circle: Circle, ask: Ask) -> list[Bundle]:
    strands = circle.strands
    groups = _Groups(len(strands))
    holders: dict[Anchor, list[int]] = defaultdict(list)
    in_message: dict[str, list[int]] = defaultdict(list)
    for place, strand in enumerate(strands):
        for mention in strand.finding.mentions:
            holders[mention.anchor].append(place)
        for message_id in {mention.message_id for mention in strand.finding.mentions}:
            in_message[message_id].append(place)
    for one, other in (*_sharing_a_sentence(strands, holders), *_on_one_invoice(circle)):
        groups.join(one, other)
    singles = [Bundle([s], _closer_in_thread(s, circle)) for s in strands]
    asked = [
        (place, candidate)
        for place, strand in enumerate(strands)
        if strand.kind is not Kind.DECISION and not strand.invoice
        for candidate in circle.candidates(strand)
        if all(candidate.trace.date < closer.date for closer in singles[place].closers)
    ]
    answers = ask([(strands[place].finding, candidate.trace.id) for place, candidate in asked])
    for (place, candidate), bearing in zip(asked, answers, strict=True):
        single, trace = singles[place], candidate.trace
        if any(closer.date < trace.date for closer in single.closers):
            continue
        strand, others = strands[place], in_message[trace.id]
        origin = circle.by_id[strand.finding.mentions[0].message_id]
        other_files = bool(origin.files and trace.files and origin.files != trace.files)
        again = [o for o in others if _restates(strand, strands[o], bearing, other_files)]
        if again:
            for other in again:
                groups.join(place, other)
        elif bearing.settles >= _bar_to_settle(strand, candidate):
            single.closers.append(trace)
        elif bearing.settles >= MAY_SETTLE and _is_close_match(strand, candidate):
            single.suspects.append(trace)
    joined: dict[int, Bundle] = {}
    for place, single in enumerate(singles):
        bundle = joined.setdefault(groups.head(place), Bundle([]))
        bundle.strands += single.strands
        bundle.closers += single.closers
        bundle.suspects += single.suspects
    return list(joined.values())


def _closer_in_thread(strand: Strand, circle: Circle) -> list[Trace]:
    closer = circle.by_id.get(strand.finding.closed_by or "")
    return [closer] if closer else []


def _same_way(one: Strand, other: Strand) -> bool:
    if one.references and other.references and set(one.references).isdisjoint(other.references):
        return False
    return one.goes_with(other)


def _restates(strand: Strand, later: Strand, bearing: Bearing, other_files: bool) -> bool:
    if not _same_way(strand, later) or are_of_two_things(strand.marks, later.marks):
        return False
    meant = any(mention.anchor == bearing.restated_by for mention in later.finding.mentions)
    likelihood = bearing.restates if meant else 0.0
    low, high = sorted((share(strand.terms, later.terms), share(later.terms, strand.terms)))
    if likelihood >= (RESTATES_ALIKE if high >= 0.5 else RESTATES):
        return True
    # The same words to the same person are the same thing, unless they come with other files.
    named = min(len(strand.terms), len(later.terms)) > 1 or bool(strand.thing and later.thing)
    taken_over = later.kind is Kind.WAITING_ON and later.finding.mentions[0].act is Act.PROMISE
    same_person = taken_over or strand.parties[0].address == later.parties[0].address
    return high == 1 and low >= 0.5 and named and same_person and not other_files


def _bar_to_settle(strand: Strand, candidate: Candidate) -> float:
    trace = candidate.trace
    from_debtor = trace.mine == strand.mine_to_do
    if trace.files and not from_debtor:
        # Whoever waits for a thing does not deliver it: this is a copy of something else.
        return math.inf
    filed_as = telling_terms(trace.files)
    if from_debtor and 1 in (share(filed_as, strand.terms), share(strand.terms, filed_as)):
        return SETTLES_BY_FILE
    return SETTLES if candidate.overlap >= 0.5 or candidate.same_topic else SETTLES_VAGUELY


def _is_close_match(strand: Strand, candidate: Candidate) -> bool:
    debtor = candidate.trace.mine == strand.mine_to_do or not candidate.trace.files
    return (
        debtor
        and is_party(strand, candidate.trace)
        and (candidate.same_topic or candidate.overlap >= 0.5)
    )


def _sharing_a_sentence(
    strands: Sequence[Strand], holders: dict[Anchor, list[int]]
) -> Iterator[tuple[int, int]]:
    for first, *others in holders.values():
        yield from ((first, o) for o in others if strands[first].goes_with(strands[o]))


def _on_one_invoice(circle: Circle) -> Iterator[tuple[int, int]]:
    """Requests and promises to pay belong to the invoice that they name, or to their thread's."""
    by_reference: dict[str, int] = {}
    by_thread: dict[str, int] = {}
    for place, strand in enumerate(circle.strands):
        if not strand.on_payment:
            continue
        thread_id = strand.finding.thread_id
        invoice = next((by_reference[r] for r in strand.references if r in by_reference), None)
        if invoice is None and (latest := by_thread.get(thread_id)) is not None:
            invoice = latest if _is_same_invoice(circle.strands[latest], strand, circle) else None
        if invoice is not None:
            by_thread[thread_id] = invoice
            yield invoice, place
        elif strand.invoice:
            by_thread[thread_id] = place
            by_reference.update(dict.fromkeys(strand.references, place))


def _is_same_invoice(invoice: Strand, later: Strand, circle: Circle) -> bool:
    """For a later strand in an invoice's thread. Some people send each month's in one thread."""
    if not _same_way(invoice, later):
        return False
    if not later.invoice:
        return True
    between = circle.thread(invoice.finding.thread_id, invoice.began)
    paid = any(trace.payment for trace in between if trace.date <= later.began)
    other_sum = later.money and invoice.money and later.money.amount != invoice.money.amount
    return not (paid or other_sum or are_of_two_things(invoice.marks, later.marks))
