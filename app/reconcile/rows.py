"""Turns the strands of one loose end into its row."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from app.clock import Clock
from app.reconcile.circle import Circle, is_party
from app.reconcile.doubts import doubts_of
from app.reconcile.endings import ending_of, name_of, payment_of
from app.reconcile.linking import MAY_SETTLE, Bundle
from app.reconcile.wording import describe, short_name, spoken
from app.values.evidence import Nature
from app.values.findings import Act, Mention
from app.values.items import Ending, Item, Kind, item_id
from app.values.strands import Due, Row, Strand, Trace
from parsers.mail import Address

# So many letters from the owner in the look-back make someone as close as anyone can be.
CLOSE_LETTERS = 30
# A second message sooner than this is an afterthought, and no chaser.
AFTERTHOUGHT = timedelta(hours=12)
WRITTEN = (Nature.PERSONAL, Nature.RELAYED, Nature.FOREIGN, Nature.UNREAD)


class RowMaker:
    """`read_due` settles a date such as 03/04 by its writer's habit, where it can."""

    def __init__(self, circle: Circle, clock: Clock, read_due: Callable[[Due], Due]) -> None:
        self._circle = circle
        self._clock = clock
        self._read_due = read_due
        asked = (s.finding for s in circle.strands if s.kind is Kind.ASKED_OF_ME)
        self._open_questions = {
            f.mentions[-1].message_id for f in asked if not f.closed_by and not f.doubtful
        }

    def row(self, bundle: Bundle) -> Row:
        strands, first = bundle.strands, bundle.mentions[0]
        threads = dict.fromkeys(strand.finding.thread_id for strand in strands)
        later = (trace for thread in threads for trace in self._circle.thread(thread, first.date))
        since = sorted(later, key=lambda trace: trace.date)
        dues = [strand.due for strand in strands if strand.due]
        due = self._read_due(max(dues, key=lambda d: d.given_at)) if dues else None
        item = self._item(bundle, due)
        if item.kind is Kind.DECISION:
            return Row(
                replace(item, why=f"{self._author(first)} wrote it on {self._day(first.date)}.")
            )
        if ending := ending_of(bundle, self._circle, self._day):
            return Row(closed(item, ending))
        written = [trace for trace in since if trace.nature in WRITTEN]
        item = replace(
            item,
            last_activity=max([item.last_activity, *(trace.date for trace in written)]),
            chases=self._chases(bundle, written),
            not_before=self._not_before(strands[-1], since),
            no_draft=self._waiting_for_me(item, written),
        )
        doubts = tuple(doubts_of(item, bundle, self._circle, since, due, self._day))
        return Row(replace(item, why=self._why_open(item, bundle, since)), doubts)

    def _item(self, bundle: Bundle, due: Due | None) -> Item:
        strands, invoice, first = bundle.strands, bundle.invoice, bundle.mentions[0]
        lead, last = strands[0], bundle.mentions[-1]
        kind = Kind.COMMITMENT if any(s.kind is Kind.COMMITMENT for s in strands) else lead.kind
        parties = (invoice or strands[-1]).parties
        thing = next((strand.thing for strand in strands if strand.thing), "")
        money = next((strand.money for strand in strands if strand.money), None)
        if invoice:
            sum_owed = money.written if money else "payment"
            thing = (
                f"{sum_owed} for {f'invoice {invoice.thing}' if invoice.thing else 'the invoice'}"
            )
        mine = self._circle.by_id[first.message_id].mine
        return Item(
            id=item_id(first.anchor),
            kind=kind,
            counterpart=parties[0],
            description=describe(kind, parties, thing, lead.gist, mine),
            opened_at=first.date,
            last_activity=last.date,
            maybe=_is_doubtful(bundle),
            thing=thing,
            anchor=first.anchor,
            quote=first.text,
            message_id=first.message_id,
            thread_id=lead.finding.thread_id,
            account=lead.account,
            anchors=tuple(mention.anchor for mention in bundle.mentions),
            due=due and due.day,
            due_anchor=due and due.anchor,
            due_given_at=due and due.given_at,
            money=money,
            reference=invoice.thing if invoice else "",
            touched=any(strand.tracked for strand in strands),
            folders=lead.folders,
            restated_at=last.date if last.date > first.date else None,
            closeness=self._closeness(parties[0]),
        )

    def _closeness(self, person: Address) -> float:
        letters = self._circle.letters_to[person.address]
        return round(min(math.log1p(letters) / math.log1p(CLOSE_LETTERS), 1), 1)

    def _chases(self, bundle: Bundle, written: Sequence[Trace]) -> tuple[datetime, ...]:
        """When the one who waits asked again, or wrote again with no reply in between."""
        strand, first = bundle.strands[0], bundle.mentions[0]
        asking = {m.message_id for m in bundle.mentions if m.act is Act.REQUEST}
        before = self._circle.by_id[first.message_id]
        chases = []
        for trace in written:
            waits = trace.mine != strand.mine_to_do and is_party(strand, trace)
            again = trace.mine == before.mine and trace.date - before.date > AFTERTHOUGHT
            if waits and (trace.id in asking or (again and not trace.files)):
                chases.append(trace.date)
            before = trace
        return tuple(chases)

    def _waiting_for_me(self, item: Item, written: Sequence[Trace]) -> str:
        """Nobody should be chased whose last word was a question that the owner left open."""
        if item.kind is Kind.WAITING_ON and written and written[-1].id in self._open_questions:
            who, when = name_of(written[-1]), self._day(written[-1].date)
            return f"{who} asked you something on {when}, so answer that first."
        return ""

    def _not_before(self, strand: Strand, since: Sequence[Trace]) -> date | None:
        if strand.mine_to_do:
            return None
        stated = [trace.wait_until for trace in since if trace.nature is not Nature.ABSENCE]
        return max(filter(None, [*stated, self._return_day(strand)]), default=None)

    def _return_day(self, strand: Strand) -> date | None:
        """By their newest absence notice, in any thread."""
        notices = (t for t in reversed(self._circle.notices) if t.nature is Nature.ABSENCE)
        theirs = (t for t in notices if t.sender.address == strand.parties[0].address)
        back = next((trace.wait_until for trace in theirs), None)
        return back if back and back > strand.began.date() else None

    def _why_open(self, item: Item, bundle: Bundle, since: Sequence[Trace]) -> str:
        first = bundle.mentions[0]
        deed = "asked" if first.act is Act.REQUEST else "promised it"
        steps = [(self._author(first), "asked for payment" if bundle.invoice else deed, first.date)]
        promises = [m for m in bundle.mentions if m.act is Act.PROMISE and m.date > first.date]
        if promises:
            deed = "again" if self._author(promises[-1]) == steps[0][0] else "promised it"
            steps.append((self._author(promises[-1]), deed, promises[-1].date))
        if item.chases and item.chases[-1] > steps[-1][2]:
            chaser = "You" if item.kind is Kind.WAITING_ON else short_name(item.counterpart)
            steps.append((chaser, "followed up", item.chases[-1]))
        story, subject = "", ""
        for who, deed, moment in steps:
            lead = " and" if who == subject else f", {_within(who)}" if story else who
            story, subject = f"{story}{lead} {deed} on {self._day(moment)}", who
        unsure = item.maybe and bundle.strands[-1].finding.settled < MAY_SETTLE
        state = "it may not be a loose end" if unsure else self._state(item, bundle, since)
        return f"{story}; {state}."

    def _state(self, item: Item, bundle: Bundle, since: Sequence[Trace]) -> str:
        last, waiting = bundle.mentions[-1], item.kind is Kind.WAITING_ON
        if invoice := bundle.invoice:
            if in_part := payment_of(bundle, invoice, self._circle)[1]:
                return f"the payment of {self._day(in_part.date)} was only part of it"
            return "there is no word of payment"
        replies = [t for t in since if t.date > last.date and t.mine != waiting]
        if written := [trace for trace in replies if trace.nature in WRITTEN]:
            reply = written[-1]
            whose = "your" if reply.mine else f"{name_of(reply)}'s"
            unsure = bundle.strands[-1].finding.settled >= MAY_SETTLE
            outcome = "may have settled it" if unsure else "does not seem to settle it"
            outcome = "could not be judged" if reply.unread else outcome
            return f"{whose} reply of {self._day(reply.date)} {outcome}"
        if any(trace.nature is Nature.BOUNCE for trace in replies):
            return "the only answer was a bounce"
        if any(trace.nature is Nature.ABSENCE for trace in replies):
            return "the only answer was an absence notice"
        if replies:
            return "the only answer was automatic"
        if last.act is Act.PROMISE or item.kind is Kind.COMMITMENT:
            return "it has not come" if waiting else "no later mail shows it done"
        return "no answer has come" if waiting else "you have not answered"

    def _author(self, mention: Mention) -> str:
        return name_of(self._circle.by_id[mention.message_id])

    def _day(self, moment: datetime) -> str:
        return spoken(self._clock.local(moment).date())


def closed(item: Item, ending: Ending) -> Item:
    return replace(
        item,
        status=ending.status,
        closed_by=ending.message_id,
        closed_at=ending.at,
        last_activity=ending.at,
        why=ending.why,
    )


def _is_doubtful(bundle: Bundle) -> bool:
    """One sure strand is enough, unless the newest may have been settled."""
    if bundle.invoice:
        return False
    newest = bundle.strands[-1].finding
    unsure = all(strand.finding.doubtful for strand in bundle.strands)
    return unsure or (newest.doubtful and newest.settled >= 0.5)


def _within(name: str) -> str:
    return "you" if name == "You" else name
