"""Lays the person's corrections over the rows that the mail gives."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from app.clock import Clock
from app.reconcile.wording import describe, short_name
from app.values.items import Action, Correction, Item, Status
from app.values.questions import QuestionKind
from app.values.strands import Row
from app.wording import spoken


def keys_of(item: Item) -> tuple[str, ...]:
    return (item.id, *item.anchors)


def corrected(rows: Iterable[Row], corrections: Sequence[Correction], clock: Clock) -> list[Row]:
    """Corrections apply in the order in which they were made."""
    by_id = {row.item.id: row for row in rows}
    named = {key for correction in corrections for key in (*correction.keys, *correction.into)}
    holders: dict[str, set[str]] = defaultdict(set)
    for row in by_id.values():
        for key in named.intersection(keys_of(row.item)):
            holders[key].add(row.item.id)

    def holding(keys: Iterable[str]) -> list[str]:
        return sorted({row_id for key in keys for row_id in holders.get(key, ())} & by_id.keys())

    for correction in corrections:
        if correction.change.action is not Action.MERGE:
            for row_id in holding(correction.keys):
                by_id[row_id] = _changed(by_id[row_id], correction, clock)
        elif targets := holding(correction.into):
            for row_id in holding(correction.keys):
                if row_id != targets[0]:
                    absorbed = by_id.pop(row_id)
                    by_id[targets[0]] = _merged(by_id[targets[0]], absorbed, correction)
                    for key in keys_of(absorbed.item):
                        holders[key].add(targets[0])
    return list(by_id.values())


def _changed(row: Row, correction: Correction, clock: Clock) -> Row:
    item, change, doubts = replace(row.item, touched=True), correction.change, row.doubts
    when = spoken(clock.local(correction.at).date())
    match change.action:
        case Action.DONE if item.restated_at and item.restated_at > correction.at:
            # A new request or promise must not vanish into a row that was ticked off before it.
            return row
        case Action.DONE:
            status = Status.PAID if item.money and item.reference else Status.DONE
            item = _ended(item, status, correction, f"You marked it {status} on {when}.")
        case Action.DISMISS:
            why = f"You said on {when} that it is not a loose end."
            item = _ended(item, Status.DISMISSED, correction, why)
        case Action.KEEP | Action.REOPEN:
            item = replace(item, maybe=False, snoozed_until=None)
            if item.status is not Status.OPEN and not _settled_since(item, correction):
                why = f"You said on {when} that it is still open."
                item = replace(item, status=Status.OPEN, closed_by=None, closed_at=None, why=why)
        case Action.SNOOZE:
            item = replace(item, snoozed_until=change.day)
        case Action.SET_DUE:
            if not item.due_given_at or item.due_given_at <= correction.at:
                item = replace(item, due=change.day, due_anchor=None, due_given_at=correction.at)
                doubts = tuple(
                    d for d in doubts if d.question.kind is not QuestionKind.AMBIGUOUS_DATE
                )
            item = replace(item, maybe=False)
        case Action.SET_PERSON if change.person:
            if item.thing:
                text = describe(item.kind, [change.person], item.thing)
            else:
                text = f"With {short_name(change.person)}: “{item.quote}”"
            item = replace(item, counterpart=change.person, description=text, maybe=False)
    return Row(item, doubts)


def _ended(item: Item, status: Status, correction: Correction, why: str) -> Item:
    return replace(
        item, status=status, closed_by=None, closed_at=correction.at, why=why, snoozed_until=None
    )


def _settled_since(item: Item, correction: Correction) -> bool:
    """Whether mail that the person had not seen when they spoke has closed the row."""
    if not item.closed_by or not item.closed_at or item.closed_by == correction.closed_by:
        return False
    return correction.closed_by is None or item.closed_at > correction.at


def _merged(target: Row, absorbed: Row, correction: Correction) -> Row:
    """The two are one loose end, so mail that settles either from then on settles both."""
    kept, other = target.item, absorbed.item
    dated = max(kept, other, key=lambda i: (i.due is not None, i.due_given_at or i.opened_at))
    ending = max(
        kept,
        other,
        key=lambda i: (bool(i.closed_at and i.closed_at > correction.at), not i.closed_at),
    )
    item = replace(
        kept,
        anchors=tuple(dict.fromkeys(kept.anchors + other.anchors)),
        opened_at=min(kept.opened_at, other.opened_at),
        last_activity=max(kept.last_activity, other.last_activity),
        due=dated.due,
        due_anchor=dated.due_anchor,
        due_given_at=dated.due_given_at,
        status=ending.status,
        closed_by=ending.closed_by,
        closed_at=ending.closed_at,
        why=ending.why,
        chases=tuple(sorted({*kept.chases, *other.chases})),
        not_before=max(filter(None, (kept.not_before, other.not_before)), default=None),
        money=kept.money or other.money,
        reference=kept.reference or other.reference,
        maybe=False,
        touched=True,
    )
    moved = (replace(d, question=replace(d.question, item_id=kept.id)) for d in absorbed.doubts)
    return Row(item, (*target.doubts, *moved))
