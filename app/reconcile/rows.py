"""Turns the strands of one loose end into its row."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import chain

from app.clock import Clock
from app.reconcile.doubts import doubts_of
from app.reconcile.endings import ending_of, name_of, paid_of
from app.reconcile.filing import is_party
from app.reconcile.likeness import telling_terms
from app.reconcile.linking import Bundle
from app.reconcile.outlines import Outlines, in_order
from app.reconcile.reasons import why_open
from app.reconcile.wording import describe, short_name
from app.values.evidence import Nature
from app.values.findings import Act, Mention
from app.values.items import Item, Kind, item_id
from app.values.strands import Due, Row, Strand, Trace
from app.wording import spoken
from parsers.cues import cue

# A second message sooner than this is an afterthought, and no chaser.
AFTERTHOUGHT = timedelta(hours=12)
# In a thread that never ends, only the latest replies are looked at for each row.
MOST_REPLIES = 100
# In fewer words than this, a promise may be no more than "Will do".
BARE_YES = 5


class RowMaker:
    """`read_due` settles a date such as 03/04 by its writer's habit, where it can."""

    def __init__(self, outlines: Outlines, clock: Clock, read_due: Callable[[Due], Due]) -> None:
        self._outlines = outlines
        self._clock = clock
        self._read_due = read_due

    def row(self, bundle: Bundle) -> Row:
        outlines, first = self._outlines, bundle.mentions[0]
        replies = (outlines.thread(thread, first.date)[-MOST_REPLIES:] for thread in bundle.threads)
        since = in_order(chain(*replies, bundle.strays))
        due = self._due(bundle, since)
        item = _item(bundle, due)
        if item.kind is Kind.DECISION:
            who = "You" if bundle.strands[0].mine else short_name(first.author)
            return Row(replace(item, why=f"{who} wrote it on {self._day(first.date)}."))
        if ending := ending_of(bundle, outlines, self._day):
            return Row(item.ended(ending))
        written = [trace for trace in since if trace.is_written]
        item = replace(
            item,
            last_activity=max([item.last_activity, *(trace.date for trace in written)]),
            chases=_chases(bundle, written),
            not_before=self._not_before(bundle.strands[-1], since),
            no_draft=self._waiting_for_me(item, written),
        )
        why = why_open(item, bundle, since, paid_of(bundle, outlines), self._day)
        doubts = tuple(doubts_of(item, bundle, outlines, since, due, self._day))
        return Row(replace(item, why=why), doubts)

    def _due(self, bundle: Bundle, since: Sequence[Trace]) -> Due | None:
        dues = [strand.due for strand in bundle.strands if strand.due]
        for trace in since:
            if (
                trace.new_date
                and trace.date > bundle.mentions[-1].date
                and self._is_only_about(bundle, trace)
            ):
                dues.append(trace.new_date)
        return self._read_due(max(dues, key=lambda due: due.given_at)) if dues else None

    def _is_only_about(self, bundle: Bundle, trace: Trace) -> bool:
        """A bare new date says which row it means only where its thread has no other."""
        rivals = (s for s in self._outlines.strands(trace.thread_id) if s not in bundle.strands)
        closing = trace in bundle.closers
        found = (strand.finding for strand in rivals if strand.kind is not Kind.DECISION)
        contested = any(not finding.closed_by and not finding.doubtful for finding in found)
        return is_party(bundle.strands[-1], trace) and not closing and not contested

    def _waiting_for_me(self, item: Item, written: Sequence[Trace]) -> str:
        """Nobody should be chased whose last word was a question that the owner left open."""
        if item.kind is not Kind.WAITING_ON or not written:
            return ""
        last = written[-1]
        asked = (
            s.finding for s in self._outlines.strands(last.thread_id) if s.kind is Kind.ASKED_OF_ME
        )
        if any(f.mentions[-1].message_id == last.id and not f.doubtful for f in asked):
            return (
                f"{name_of(last)} asked you something on {self._day(last.date)}; answer that first."
            )
        return ""

    def _not_before(self, strand: Strand, since: Sequence[Trace]) -> date | None:
        """By a period stated in the thread, and by their newest absence notice in any thread."""
        if strand.mine_to_do:
            return None
        stated = [trace.wait_until for trace in since if trace.nature is not Nature.ABSENCE]
        away = [
            trace.wait_until
            for trace in self._outlines.notices(strand)
            if trace.nature is Nature.ABSENCE and trace.sender.address == strand.parties[0].address
        ]
        last = max(filter(None, (*stated, *away[-1:])), default=date.min)
        return last if last > strand.began.date() else None

    def _day(self, moment: datetime) -> str:
        return spoken(self._clock.local(moment).date())


def _item(bundle: Bundle, due: Due | None) -> Item:
    strands, invoice, first = bundle.strands, bundle.invoice, bundle.mentions[0]
    lead, last, quoted = strands[0], bundle.mentions[-1], _to_quote(bundle)
    kind = Kind.COMMITMENT if any(s.kind is Kind.COMMITMENT for s in strands) else lead.kind
    parties = (invoice or strands[-1]).parties
    thing = next((strand.thing for strand in strands if strand.thing), "")
    money = next((strand.money for strand in strands if strand.money), None)
    if invoice:
        sum_owed = money.written if money else "payment"
        named = f"invoice {invoice.thing}" if invoice.thing else "the invoice"
        thing = f"{sum_owed} for {named}"
    gist, mine = lead.gist, lead.mine
    if quoted.act is not first.act and not cue("ledger", "task").search(first.text):
        gist, mine = quoted.text, not mine
    return Item(
        id=item_id(first.anchor),
        kind=kind,
        counterpart=parties[0],
        description=describe(kind, parties, thing, gist, mine),
        opened_at=first.date,
        last_activity=last.date,
        maybe=_is_doubtful(bundle),
        thing=thing,
        anchor=quoted.anchor,
        quote=quoted.text,
        message_id=quoted.message_id,
        thread_id=lead.finding.thread_id,
        account=lead.account,
        anchors=tuple(mention.anchor for mention in bundle.mentions),
        due=due.day if due else None,
        due_anchor=due.anchor if due else None,
        due_given_at=due.given_at if due else None,
        money=money,
        reference=invoice.thing if invoice else "",
        touched=any(strand.tracked for strand in strands),
        folders=lead.folders,
        restated_at=last.date if last.date > first.date else None,
    )


def _to_quote(bundle: Bundle) -> Mention:
    """The sentence of the row's first thread that best says what is owed now."""
    first, *later = bundle.mentions
    if bundle.invoice:
        asking = (m for m in later if cue("ledger", "paying").search(m.text))
        return next((m for m in asking if m.message_id == first.message_id), first)
    # A promise in reply may accept a request, or answer it and promise anew. Either way it is open.
    promises = [m for m in bundle.strands[0].finding.mentions if m.act is Act.PROMISE]
    telling = (m for m in promises if len(m.text.split()) >= BARE_YES or telling_terms(m.text))
    return max(telling, key=lambda mention: (mention.date, mention.confidence), default=first)


def _chases(bundle: Bundle, written: Sequence[Trace]) -> tuple[datetime, ...]:
    """When the one who waits asked again, or wrote again with no reply in between."""
    strand = bundle.strands[0]
    asking = {mention.message_id for mention in bundle.mentions if mention.act is Act.REQUEST}
    mine, moment, chases = strand.mine, strand.began, []
    for trace in written:
        again = trace.mine == mine and trace.date - moment > AFTERTHOUGHT and not trace.files
        if (
            trace.mine != strand.mine_to_do
            and (trace.id in asking or again)
            and is_party(strand, trace)
        ):
            chases.append(trace.date)
        mine, moment = trace.mine, trace.date
    return tuple(chases)


def _is_doubtful(bundle: Bundle) -> bool:
    """One sure strand is enough, unless the newest may have been settled."""
    if bundle.invoice:
        return False
    newest = bundle.strands[-1].finding
    unsure = all(strand.finding.doubtful for strand in bundle.strands)
    return unsure or (newest.doubtful and newest.settled >= 0.5)
