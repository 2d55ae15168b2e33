"""Whether the mail has settled a loose end, and how."""

from collections.abc import Callable
from datetime import datetime
from decimal import Decimal

from app.reconcile.circle import Circle, standing_bounce
from app.reconcile.likeness import telling_terms
from app.reconcile.linking import Bundle
from app.reconcile.wording import short_name
from app.values.evidence import Nature
from app.values.findings import Act
from app.values.items import Ending, Status
from app.values.strands import Payment, Strand, Trace

type Day = Callable[[datetime], str]

# Bank charges take a little off a payment in full.
IN_FULL = Decimal("0.97")


def ending_of(bundle: Bundle, circle: Circle, day: Day) -> Ending | None:
    if invoice := bundle.invoice:
        trace = payment_of(bundle, invoice, circle)[0]
        return trace and _paid(trace, day)
    # Whoever asks or promises again does not think that it is settled.
    closers = [trace for trace in bundle.closers if trace.date >= bundle.mentions[-1].date]
    closers = [t for t in closers if not _bounced(t, bundle.strands[0], circle)]
    if not closers:
        return None
    trace = min(closers, key=lambda closer: (closer.date, closer.id))
    strand, who = bundle.strands[0], name_of(trace)
    elsewhere = all(trace.thread_id != strand.finding.thread_id for strand in bundle.strands)
    when = f"on {day(trace.date)}{', in another thread' if elsewhere else ''}"
    if (
        trace.payment
        and not trace.payment.cancelled
        and (strand.money or strand.elsewhere == "pay")
    ):
        return _paid(trace, day)
    asker = any(party.address == trace.sender.address for party in strand.parties)
    if asker if strand.mine_to_do else trace.mine:
        status, why = Status.WITHDRAWN, f"{who} wrote {when} that there is nothing left to chase."
    elif trace.files:
        status, why = Status.DELIVERED, f"{who} sent it {when}."
    elif strand.thing:
        status, why = Status.DELIVERED, f"{who} dealt with it {when}."
    else:
        status, why = Status.ANSWERED, f"{who} answered {when}."
    return Ending(status, trace.id, trace.date, why)


def payment_of(
    bundle: Bundle, invoice: Strand, circle: Circle
) -> tuple[Trace | None, Trace | None]:
    """The word that an invoice is paid in full, and the last word that it is paid in part."""
    threads = {strand.finding.thread_id for strand in bundle.strands}
    # To ask for it again is to say that it has not come.
    asked = max(
        m.date for m in bundle.mentions if m.act is Act.REQUEST and m.author not in invoice.parties
    )
    paid, in_part = Decimal(0), None
    for trace in circle.payments:
        payment = trace.payment
        if not payment or trace.date <= invoice.began:
            continue
        if not _is_for(invoice, trace, payment, trace.thread_id in threads, circle):
            continue
        if invoice.money and payment.amounts and not payment.cancelled:
            # The payer's word and the owner's thanks are for the same money.
            repeated = in_part and in_part.payment and in_part.payment.amounts == payment.amounts
            paid += (
                0
                if repeated and in_part and in_part.sender != trace.sender
                else max(payment.amounts)
            )
            whole = paid >= invoice.money.amount * IN_FULL
        else:
            whole = not payment.partial
        if whole and trace.date >= asked:
            return trace, None
        in_part = None if whole else trace
    return None, in_part


def name_of(trace: Trace) -> str:
    return "You" if trace.mine else short_name(trace.sender)


def _bounced(closer: Trace, strand: Strand, circle: Circle) -> bool:
    """What the owner sent, and came back, was not delivered."""
    if not closer.mine or not strand.mine_to_do:
        return False
    later = circle.thread(closer.thread_id, closer.date)
    return standing_bounce(strand.parties[0].address, later) is not None


def _is_for(
    invoice: Strand, trace: Trace, payment: Payment, in_thread: bool, circle: Circle
) -> bool:
    from_circle = invoice.circle in trace.keys
    same_sum = bool(invoice.money and invoice.money.amount in payment.amounts)
    if invoice.references and payment.references:
        named = not set(invoice.references).isdisjoint(payment.references)
        return named and (in_thread or from_circle or same_sum)
    if in_thread or (from_circle and same_sum):
        return True
    # "Paid your invoice today" names it well enough while there is only one.
    earlier = {s.references for s in circle.strands if s.invoice and s.began < trace.date}
    said = telling_terms("invoice") <= set(trace.terms.split()) and not payment.amounts
    personal = trace.nature is Nature.PERSONAL and not trace.mine
    return from_circle and personal and said and len(earlier) == 1


def _paid(trace: Trace, day: Day) -> Ending:
    when = day(trace.date)
    if trace.payment and trace.payment.cancelled:
        return Ending(Status.WITHDRAWN, trace.id, trace.date, f"You cancelled it on {when}.")
    why = f"{name_of(trace)} wrote on {when} that it is paid."
    return Ending(Status.PAID, trace.id, trace.date, why)
