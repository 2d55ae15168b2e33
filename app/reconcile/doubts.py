"""What the mail cannot settle about an open row, and the question that asks the person."""

from collections.abc import Iterator, Sequence
from datetime import date

from app.clock import Clock
from app.reconcile.endings import Day, name_of, standing_bounce
from app.reconcile.filing import is_party
from app.reconcile.likeness import share
from app.reconcile.linking import Bundle
from app.reconcile.outlines import Outlines, in_order
from app.reconcile.wording import short_name
from app.values.anchors import digest, message_of
from app.values.evidence import Nature
from app.values.findings import Act
from app.values.items import Action, Change, Item
from app.values.questions import Choice, Question, QuestionKind
from app.values.strands import Doubt, Due, Strand, Trace
from app.wording import spoken
from parsers.workdays import working_days_between

SETTLED = Choice("yes", "Yes, it is settled", Change(Action.DONE))
STILL_OPEN = Choice("no", "No, it is still open", Change(Action.KEEP))
HAPPENED = Choice("yes", "Yes, it happened", Change(Action.DONE))
NOT_YET = Choice("no", "Not yet", Change(Action.KEEP))
REACHED = Choice("reached", "It reached them after all", Change(Action.KEEP))
LET_GO = Choice("let_go", "Let it go", Change(Action.DISMISS))
BOUNCE_DAYS = 30
# An undated promise to call is asked about after so many working days.
TIME_TO_DO_IT = 2
DEEDS = {"call": "A call", "pay": "A payment", "post": "A delivery", "meet": "A meeting"}


def doubts_of(
    item: Item,
    bundle: Bundle,
    outlines: Outlines,
    since: Sequence[Trace],
    due: Due | None,
    day: Day,
) -> Iterator[Doubt]:
    """`since` is the mail of the row's threads after it was opened."""
    last = bundle.mentions[-1]
    nearby = _nearby(bundle.strands[0], outlines, since)
    if bounce := standing_bounce(item.counterpart.address, nearby):
        no_draft = f"Your mail to {item.counterpart.address} bounced on {day(bounce.date)}."
        text = f"{no_draft} Is there another way to reach {short_name(item.counterpart)}?"
        yield _doubt(item, QuestionKind.BOUNCED, bounce.id, text, no_draft, REACHED, LET_GO)
    unread = [t for t in nearby if t.unread and t.date > last.date and _could_settle(bundle, t)]
    if unread:
        reply = unread[-1]
        foreign = reply.nature is Nature.FOREIGN
        kind = QuestionKind.DID_IT_SETTLE if foreign else QuestionKind.UNREAD_REPLY
        no_draft = f"{name_of(reply)} replied on {day(reply.date)}, but {reply.unread}."
        text = f"{no_draft} Did this settle it?"
        yield _doubt(item, kind, reply.id, text, no_draft, SETTLED, STILL_OPEN)
    if suspects := [trace for trace in bundle.suspects if trace.date > last.date]:
        reply = in_order(suspects)[-1]
        no_draft = f"{name_of(reply)} wrote about this on {day(reply.date)}, in another thread."
        text = f"{no_draft} Did this settle it?"
        yield _doubt(
            item, QuestionKind.DID_IT_SETTLE, reply.id, text, no_draft, SETTLED, STILL_OPEN
        )
    if due and due.other:
        yield _which_day(item, due, sorted((due.day, due.other)))
    way = next((strand.elsewhere for strand in reversed(bundle.strands) if strand.elsewhere), "")
    if way and last.act is Act.PROMISE:
        no_draft = f"{DEEDS[way]} does not show in mail, so say first whether it happened."
        text = f"Did this happen? {item.description}"
        kind = QuestionKind.DID_IT_HAPPEN
        yield _doubt(item, kind, last.message_id, text, no_draft, HAPPENED, NOT_YET)


def is_time_to_ask(doubt: Doubt, item: Item, clock: Clock) -> bool:
    """Rows that are set aside ask little, and "Did this happen?" waits until it should have."""
    match doubt.question.kind:
        case QuestionKind.BOUNCED:
            return True
        case QuestionKind.DID_IT_HAPPEN if item.due:
            return item.active and item.due < clock.today()
        case QuestionKind.DID_IT_HAPPEN:
            idle = working_days_between(clock.local(item.last_activity).date(), clock.today())
            return item.active and idle >= TIME_TO_DO_IT
    return item.active


def _nearby(strand: Strand, outlines: Outlines, since: Sequence[Trace]) -> list[Trace]:
    """The mail of the row's threads, with bounces and unread mail that lost their place in them."""
    strays = (trace for trace in outlines.notices(strand) if trace.date >= strand.began)
    return in_order([*since, *(trace for trace in strays if _belongs(trace, strand))])


def _belongs(trace: Trace, strand: Strand) -> bool:
    if trace.nature is Nature.BOUNCE:
        return strand.parties[0].address in trace.recipients
    on_it = trace.topic == strand.topic or share(strand.terms, trace.terms.split()) >= 0.5
    return bool(trace.unread) and on_it and is_party(strand, trace)


def _could_settle(bundle: Bundle, trace: Trace) -> bool:
    """The owner's own unread mail is a chaser, where it is the owner who waits."""
    return bundle.strands[0].mine_to_do or not trace.mine


def _which_day(item: Item, due: Due, days: Sequence[date]) -> Doubt:
    no_draft = f"“{due.text}” can be read as {spoken(days[0])} or as {spoken(days[1])}."
    choices = (Choice(day.isoformat(), spoken(day), Change(Action.SET_DUE, day)) for day in days)
    source = message_of(due.anchor)
    text = f"{no_draft} Which is meant?"
    return _doubt(item, QuestionKind.AMBIGUOUS_DATE, source, text, no_draft, *choices)


def _doubt(
    item: Item, kind: QuestionKind, message_id: str, text: str, no_draft: str, *choices: Choice
) -> Doubt:
    key = digest(kind, item.id, message_id, length=12)
    question = Question(key, kind, text, message_id, item.id, item.anchors[:1], choices)
    return Doubt(question, no_draft)


def loose_bounce(thread: Sequence[Trace], clock: Clock) -> Question | None:
    """For the last mail of the owner's in a thread, if it came back."""
    sent = next((trace for trace in reversed(thread) if trace.mine), None)
    if sent is None or clock.days_since(sent.date) > BOUNCE_DAYS:
        return None
    later = [trace for trace in thread if trace.date >= sent.date and trace is not sent]
    for address in sent.recipients:
        if bounce := standing_bounce(address, later):
            day = spoken(clock.local(bounce.date).date())
            text = f"Your mail to {address} bounced on {day}. Does it need sending another way?"
            key = digest(QuestionKind.BOUNCED, bounce.id, length=12)
            return Question(key, QuestionKind.BOUNCED, text, bounce.id)
    return None
