"""What belongs to an invoice of the owner's: the chasers, the promises to pay, and the payment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from app.reconcile.likeness import are_of_two_things, telling_terms
from app.reconcile.outlines import Outlines, in_order
from app.values.evidence import Nature
from app.values.strands import Payment, Strand, Trace

# Bank charges take a little off a payment in full.
IN_FULL = Decimal("0.97")


@dataclass(frozen=True, slots=True)
class Paid:
    trace: Trace
    in_full: bool


def on_one_invoice(thread: Sequence[Strand], outlines: Outlines) -> Iterator[tuple[Strand, Strand]]:
    """Each invoice among a thread's strands, with every later strand about paying it."""
    invoices: list[Strand] = []
    for strand in (strand for strand in thread if strand.on_payment):
        named = (each for each in invoices if set(each.references) & set(strand.references))
        latest = (each for each in invoices[-1:] if _continues(each, strand, outlines))
        if invoice := next(named, None) or next(latest, None):
            yield invoice, strand
        elif strand.invoice:
            invoices.append(strand)
            yield from ((strand, later) for later in _in_other_threads(strand, outlines))


def payment_of(
    invoice: Strand, threads: Sequence[str], asked: datetime, outlines: Outlines
) -> Paid | None:
    """`asked` is when the owner last asked for it, which is to say that it had not come."""
    own = (trace for thread_id in threads for trace in outlines.thread(thread_id, invoice.began))
    paid: dict[tuple[Decimal, bool], int] = {}
    part = None
    for trace in in_order([*own, *outlines.notices(invoice)]):
        payment = trace.payment
        if not payment or trace.date <= invoice.open_at:
            continue
        if not _is_for(invoice, trace, payment, trace.thread_id in threads, outlines):
            continue
        in_full = payment.cancelled or not payment.partial
        if invoice.money and payment.amounts and not payment.cancelled:
            said = (max(payment.amounts), trace.mine)
            paid[said] = paid.get(said, 0) + 1
            in_full = _total(paid) >= invoice.money.amount * IN_FULL
        if in_full and trace.date >= asked:
            return Paid(trace, in_full=True)
        part = None if in_full else Paid(trace, in_full=False)
    return part


def _total(paid: dict[tuple[Decimal, bool], int]) -> Decimal:
    """The payer's word and the owner's thanks for one sum are for the same money."""
    sums = {amount for amount, _ in paid}
    times = (a * max(paid.get((a, True), 0), paid.get((a, False), 0)) for a in sums)
    return sum(times, Decimal(0))


def _continues(invoice: Strand, later: Strand, outlines: Outlines) -> bool:
    """For a strand that does not name the invoice. Some people send each month's in one thread."""
    if (invoice.references and later.references) or invoice.circle != later.circle:
        return False
    if not later.invoice:
        return True
    between = outlines.thread(invoice.finding.thread_id, invoice.began)
    paid = any(trace.payment for trace in between if trace.date <= later.began)
    other_sum = later.money and invoice.money and later.money.amount != invoice.money.amount
    return not (paid or other_sum or are_of_two_things(invoice.marks, later.marks))


def _in_other_threads(invoice: Strand, outlines: Outlines) -> Iterator[Strand]:
    keys = {key for key in invoice.keys if key.startswith("#")}
    threads = {trace.thread_id for trace in outlines.later(invoice) if keys & set(trace.keys)}
    for thread_id in sorted(threads - {invoice.finding.thread_id}):
        named = False
        for strand in outlines.strands(thread_id):
            if (
                strand.on_payment
                and strand.circle == invoice.circle
                and strand.began > invoice.began
            ):
                if strand.references or strand.invoice:
                    named = bool(set(invoice.references) & set(strand.references))
                if named:
                    yield strand


def _is_for(
    invoice: Strand, trace: Trace, payment: Payment, in_thread: bool, outlines: Outlines
) -> bool:
    from_payer = invoice.circle in trace.keys
    same_sum = bool(invoice.money and invoice.money.amount in payment.amounts)
    if invoice.references and payment.references:
        named = not set(invoice.references).isdisjoint(payment.references)
        return named and (in_thread or from_payer or same_sum)
    if in_thread:
        return True
    # In another invoice's thread, it is that one which has been paid.
    if not from_payer or any(strand.invoice for strand in outlines.strands(trace.thread_id)):
        return False
    if payment.amounts:
        return same_sum and not trace.mine
    # "Paid your invoice today" names it well enough while there is only one.
    if trace.mine or trace.nature is not Nature.PERSONAL:
        return False
    issued = (s for s in outlines.watching(invoice.circle) if s.invoice and s.began < trace.date)
    said = telling_terms("invoice") <= outlines.terms(trace.id)
    return said and len({strand.references or strand.began for strand in issued}) == 1
