"""The one line on why a row is open."""

from collections.abc import Sequence

from app.reconcile.endings import Day, name_of, within
from app.reconcile.invoices import Paid
from app.reconcile.linking import MAY_SETTLE, Bundle
from app.reconcile.wording import short_name
from app.values.evidence import Nature
from app.values.findings import Act, Mention
from app.values.items import Item, Kind
from app.values.strands import Trace

AUTOMATIC = {Nature.BOUNCE: "a bounce", Nature.ABSENCE: "an absence notice"}


def why_open(
    item: Item, bundle: Bundle, since: Sequence[Trace], paid: Paid | None, day: Day
) -> str:
    """`since` is the mail of the row's threads after it was opened."""
    if paid:
        state = f"the payment of {day(paid.trace.date)} was only part of it"
    elif bundle.invoice:
        state = "there is no word of payment"
    else:
        state = _state(item, bundle, since, day)
    return f"{_story(item, bundle, day)}; {state}."


def _author(item: Item, mention: Mention) -> str:
    by_debtor = mention.act is Act.PROMISE
    return "You" if by_debtor != (item.kind is Kind.WAITING_ON) else short_name(mention.author)


def _story(item: Item, bundle: Bundle, day: Day) -> str:
    first = bundle.mentions[0]
    deed = "asked" if first.act is Act.REQUEST else "promised it"
    steps = [(_author(item, first), "asked for payment" if bundle.invoice else deed, first.date)]
    if promises := [m for m in bundle.mentions if m.act is Act.PROMISE and m.date > first.date]:
        who = _author(item, promises[-1])
        steps.append((who, "again" if who == steps[0][0] else "promised it", promises[-1].date))
    if item.chases and item.chases[-1] > steps[-1][2]:
        chaser = "You" if item.kind is Kind.WAITING_ON else short_name(item.counterpart)
        steps.append((chaser, "followed up", item.chases[-1]))
    story = subject = ""
    for who, deed, moment in steps:
        lead = " and" if who == subject else f", {within(who)}" if story else who
        story, subject = f"{story}{lead} {deed} on {day(moment)}", who
    return story


def _state(item: Item, bundle: Bundle, since: Sequence[Trace], day: Day) -> str:
    last, waiting = bundle.mentions[-1], item.kind is Kind.WAITING_ON
    unsure = bundle.strands[-1].finding.settled >= MAY_SETTLE
    if item.maybe and not unsure:
        return "it may not be a loose end"
    replies = [trace for trace in since if trace.date > last.date and trace.mine != waiting]
    if written := [trace for trace in replies if trace.is_written]:
        reply = written[-1]
        whose = "your" if reply.mine else f"{name_of(reply)}’s"
        outcome = "may have settled it" if unsure else "does not seem to settle it"
        return f"{whose} reply of {day(reply.date)} {'was not judged' if reply.unread else outcome}"
    if replies:
        return f"the only answer was {AUTOMATIC.get(replies[-1].nature, 'automatic')}"
    if last.act is Act.PROMISE or item.kind is Kind.COMMITMENT:
        return "it has not come" if waiting else "no later mail shows it done"
    return "no answer has come" if waiting else "you have not answered"
