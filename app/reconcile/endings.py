"""Whether the mail has settled a loose end, and how."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime

from app.reconcile.invoices import Paid, payment_of
from app.reconcile.likeness import telling_terms
from app.reconcile.linking import Bundle
from app.reconcile.outlines import Outlines, in_order
from app.reconcile.wording import short_name
from app.values.evidence import Nature
from app.values.findings import Act
from app.values.items import Ending, Status
from app.values.strands import Strand, Trace

# "The lease and the deeds" are two things, but "the terms and conditions" are one.
NEXT_THING = r"(?:,? and|,) (?=(?:the|an?) )"
# A bounce comes back within a few messages.
BOUNCES_WITHIN = 20

type Day = Callable[[datetime], str]


def ending_of(bundle: Bundle, outlines: Outlines, day: Day) -> Ending | None:
    if bundle.invoice:
        paid = paid_of(bundle, outlines)
        return _paid(paid.trace, day) if paid and paid.in_full else None
    strand = bundle.strands[0]
    # Whoever asks or promises again does not think that it is settled.
    last = bundle.mentions[-1]
    final = {s.finding.closed_by for s in bundle.strands if last in s.finding.mentions}
    closers = (t for t in in_order(bundle.closers) if t.date >= last.date or t.id in final)
    trace = next((t for t in closers if not _bounced(t, strand, outlines)), None)
    if trace is None or (trace := _completing(bundle, trace, outlines)) is None:
        return None
    if (
        trace.payment
        and not trace.payment.cancelled
        and (strand.money or strand.elsewhere == "pay")
    ):
        return _paid(trace, day)
    who = name_of(trace)
    when = (
        f"on {day(trace.date)}{'' if trace.thread_id in bundle.threads else ' in another thread'}"
    )
    asker = any(party.address == trace.sender.address for party in strand.parties)
    if asker if strand.mine_to_do else trace.mine:
        status, why = Status.WITHDRAWN, f"What {within(who)} wrote {when} leaves nothing to chase."
    elif trace.files:
        status, why = Status.DELIVERED, f"{who} sent it {when}."
    elif bundle.mentions[0].act is Act.PROMISE:
        status, why = Status.DELIVERED, f"{who} dealt with it {when}."
    else:
        status, why = Status.ANSWERED, f"{who} answered {when}."
    return Ending(status, trace.id, trace.date, why)


def paid_of(bundle: Bundle, outlines: Outlines) -> Paid | None:
    if not (invoice := bundle.invoice):
        return None
    asked = max(mention.date for mention in bundle.mentions if mention.act is Act.REQUEST)
    return payment_of(invoice, bundle.threads, asked, outlines)


def standing_bounce(address: str, traces: Sequence[Trace]) -> Trace | None:
    """The last bounce of mail to the address, unless mail has got through since."""
    for trace in reversed(traces):
        if trace.nature is Nature.BOUNCE:
            if address in trace.recipients or not trace.recipients:
                return trace
        elif address in (trace.recipients if trace.mine else [trace.sender.address]):
            return None
    return None


def name_of(trace: Trace) -> str:
    return "You" if trace.mine else short_name(trace.sender)


def within(name: str) -> str:
    """The name as it stands inside a sentence."""
    return "you" if name == "You" else name


def _completing(bundle: Bundle, closer: Trace, outlines: Outlines) -> Trace | None:
    """Where two things are owed and the answer names only one, the message with the other."""
    strand = bundle.strands[0]
    parts = [telling_terms(part) for part in re.split(NEXT_THING, strand.thing)]
    missing = [part for part in parts if part and part.isdisjoint(outlines.terms(closer.id))]
    from_debtor = closer.mine == strand.mine_to_do
    if len(missing) in (0, len(parts)) or not from_debtor or len(closer.files.splitlines()) != 1:
        return closer
    before = (t for t in outlines.thread(closer.thread_id, strand.began) if t.date < closer.date)
    for trace in in_order(
        [*before, *outlines.thread(closer.thread_id, closer.date), *bundle.closers]
    ):
        if (
            trace.mine == closer.mine
            and trace.is_written
            and (trace.files or trace.date > closer.date)
        ):
            missing = [part for part in missing if part.isdisjoint(outlines.terms(trace.id))]
            if not missing:
                return max(trace, closer, key=lambda each: each.date)
    return None


def _bounced(closer: Trace, strand: Strand, outlines: Outlines) -> bool:
    """What the owner sent, and came back, was not delivered."""
    if not closer.mine or not strand.mine_to_do:
        return False
    later = outlines.thread(closer.thread_id, closer.date)[:BOUNCES_WITHIN]
    return standing_bounce(strand.parties[0].address, later) is not None


def _paid(trace: Trace, day: Day) -> Ending:
    when = day(trace.date)
    if trace.payment and trace.payment.cancelled:
        return Ending(Status.WITHDRAWN, trace.id, trace.date, f"You cancelled it on {when}.")
    why = f"{name_of(trace)} wrote on {when} that it is paid."
    return Ending(Status.PAID, trace.id, trace.date, why)
