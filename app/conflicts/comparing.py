"""Which figures speak of one thing and still differ."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, pairwise

from app.conflicts.figures import BALANCE, DEADLINE, DUE, TOTAL
from app.disputes.gathering import party_of
from app.values.conflicts import Conflict, Figure, Statement
from parsers.cues import cue_file
from parsers.terms import terms

EVENT_ROLES = ("date", "start date")
END = "end date"


def against_files(
    stated: Sequence[Figure], filed: Sequence[Figure], context: frozenset[str]
) -> Iterator[tuple[Figure, Figure]]:
    """Each figure of a body with the one in its files that it contradicts.

    `context` holds the terms of the whole message, by which "Deposit due" is known to be meant.
    """
    for figure in stated:
        if figure.days:
            rivals = _rival_dates(figure, filed, context)
        else:
            rivals = _rival_sums(figure, stated, filed)
        # Where the body has the file's figure too, this one is of something else.
        if rivals and not any(agree(said, other) for said in stated for other in rivals):
            yield figure, rivals[0] if figure.days else _nearest_sum(figure, rivals)


def _nearest_sum(figure: Figure, rivals: Sequence[Figure]) -> Figure:
    """The largest of a row is its sum and not its count. Of the rows, the nearest is meant."""
    by_row = {other.anchor: other for other in sorted(rivals, key=_amount)}
    return min(by_row.values(), key=lambda other: abs(_amount(other) - _amount(figure)))


def _rival_sums(figure: Figure, stated: Sequence[Figure], filed: Sequence[Figure]) -> list[Figure]:
    sums = [other for other in filed if other.amount is not None]
    if _follows_from(figure, sums):
        return []
    totals = [other for other in sums if other.name == TOTAL]
    is_alone = sum(said.amount is not None for said in stated) == 1
    if figure.name in (TOTAL, BALANCE):
        rivals = totals or _added_up(figure, sums)
    elif figure.name:
        rivals = [other for other in sums if other.name == figure.name]
    else:
        labelled = [other for other in sums if other.words and other.words <= figure.words]
        # The one sum of a covering note is the total, if it is anywhere near it.
        rivals = [other for other in (*labelled, *totals * is_alone) if _is_near(figure, other)]
    money = [other for other in sums if other.currency]
    if not rivals and is_alone and len(money) == 1 and not money[0].name:
        # One sum on each side needs no label to be the same sum.
        rivals = [other for other in money if _is_near(figure, other)]
    return [other for other in rivals if _comparable(figure, other)]


def _follows_from(figure: Figure, sums: Sequence[Figure]) -> bool:
    """Whether the files give it anywhere: as a line, a subtotal, or a total less one line."""
    if any(agree(figure, other) for other in sums):
        return True
    amount = _amount(figure)
    totals = [_amount(other) for other in sums if other.name == TOTAL]
    lines = {other.anchor: _amount(other) for other in sums if other.name != TOTAL}.values()
    running = set(accumulate(lines, initial=Decimal(0)))
    return (
        any(total - amount in running for total in running)
        or not {total - amount for total in totals}.isdisjoint(lines)
        or (len(totals) > 1 and amount == sum(totals))
    )


def _added_up(figure: Figure, sums: Sequence[Figure]) -> list[Figure]:
    """For a table of sums with no total. Tax could explain a higher figure, but not a lower one."""
    rows = {other.place for other in sums if other.place.startswith("row")}
    if not 1 < len(rows) == len(sums):
        return []
    amount = sum(map(_amount, sums), Decimal(0))
    total = replace(sums[-1], amount=amount, currency="", place="the sum of its rows")
    return [total] if _is_near(figure, total) and _amount(figure) < amount else []


def _is_near(one: Figure, other: Figure) -> bool:
    low, high = sorted(map(_amount, (one, other)))
    return low * 3 > high * 2


def _amount(figure: Figure) -> Decimal:
    return figure.amount or Decimal(0)


def _rival_dates(figure: Figure, filed: Sequence[Figure], context: frozenset[str]) -> list[Figure]:
    if figure.name == DEADLINE:
        limits = (other for other in filed if other.name in (DUE, DEADLINE))
        return [other for other in limits if other.words & figure.words]
    rivals = [other for other in filed if other.days and other.name == figure.name]
    if figure.name in EVENT_ROLES:
        dated = [other for other in filed if other.days and other.name in (*EVENT_ROLES, END)]
        days = [day for other in dated for day in other.days]
        during = figure.name == "date" and days and min(days) <= figure.days[0] <= max(days)
        if during or any(agree(figure, other) for other in dated):
            return []
        rivals = rivals or [other for other in dated if other.name != END]
    close = [other for other in rivals if other.words & figure.words]
    return close or [other for other in rivals if other.words <= context]


def agree(one: Figure, other: Figure) -> bool:
    if one.days or other.days:
        return not set(one.days).isdisjoint(other.days)
    first, second = _amount(one), _amount(other)
    rounded = first == second.to_integral_value() or second == first.to_integral_value()
    return (first == second or rounded) and _same_currency(one, other)


def _same_currency(one: Figure, other: Figure) -> bool:
    dollars = "$" in one.written and "$" in other.written
    return dollars or not one.currency or not other.currency or one.currency == other.currency


def _comparable(one: Figure, other: Figure) -> bool:
    """A different sum in another currency may be the same money."""
    return _same_currency(one, other) or one.amount == other.amount


def between_messages(statements: Iterable[Statement]) -> Iterator[Conflict]:
    """For each thing, the newest change of its figure that nobody announced as a change."""
    things: dict[tuple[object, ...], list[Statement]] = defaultdict(list)
    for statement in statements:
        # A chaser sets a new deadline as a matter of course.
        if statement.figure.name != DEADLINE:
            things[_thing(statement)].append(statement)
    for group in things.values():
        by_message: dict[str, list[Statement]] = defaultdict(list)
        for statement in sorted(group, key=lambda s: s.date):
            by_message[statement.message_id].append(statement)
        changes = [
            (earlier, later)
            for earlier, later in pairwise(by_message.values())
            if not any(agree(a.figure, b.figure) for a in earlier for b in later)
        ]
        if changes and (conflict := _unannounced(*changes[-1])):
            yield conflict


def _thing(statement: Statement) -> tuple[object, ...]:
    figure = statement.figure
    party = party_of(statement.other_party)
    scope = (figure.reference.casefold(), party) if figure.reference else statement.thread_id
    return scope, TOTAL if figure.name == BALANCE else figure.name


def _unannounced(earlier: Sequence[Statement], later: Sequence[Statement]) -> Conflict | None:
    if any(not agree(s.figure, said[0].figure) for said in (earlier, later) for s in said):
        return None
    old, new = earlier[-1], later[-1]
    if new.revises or not _comparable(old.figure, new.figure) or not _one_thing(old, new):
        return None
    if new.figure.name == BALANCE and _amount(new.figure) < _amount(old.figure):
        return None
    if bool(old.figure.file) != bool(new.figure.file):
        return Conflict(old, new) if old.figure.file else Conflict(new, old)
    # Whoever set a figure may change it. The other side may not.
    return Conflict(new, old) if old.mine == new.mine else Conflict(old, new)


def _one_thing(old: Statement, new: Statement) -> bool:
    """Without a number to go by, the two sentences must name the same thing."""
    before, after = old.figure, new.figure
    if before.reference:
        return True
    # Rent falls due again, and there is a next meeting.
    is_past = any(day <= new.date.date() for day in before.days)
    if is_past or before.period != after.period:
        return False
    shared = before.words & after.words
    if before.name == "date":
        return bool(shared & terms(" ".join(cue_file("conflicts")["occasion"])))
    has_own_name = not before.days and before.name not in (TOTAL, BALANCE)
    return has_own_name or len(shared) >= min(len(before.words), len(after.words)) / 2
