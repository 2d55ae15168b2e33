"""Which figures speak of one thing and still differ."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, pairwise

from app.conflicts.figures import TOTAL
from app.disputes.gathering import party_of
from app.values.conflicts import Conflict, Figure, Statement
from parsers.cues import cue_file
from parsers.terms import terms

EVENT_ROLES = frozenset({"date", "start date"})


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
        if rivals and not any(agree(figure, other) for other in rivals):
            yield figure, rivals[-1]


def _rival_sums(figure: Figure, stated: Sequence[Figure], filed: Sequence[Figure]) -> list[Figure]:
    sums = [other for other in filed if other.amount is not None]
    # A sum that the file gives anywhere is a subtotal or an item, however the body calls it.
    if any(agree(figure, other) for other in sums) or _is_subtotal(figure, sums):
        return []
    named = [other for other in sums if other.name == figure.name != ""]
    labelled = [other for other in sums if other.words and other.words <= figure.words]
    rivals = [o for o in named or (labelled if not figure.name else []) if _comparable(figure, o)]
    by_file = {other.file: other.amount or 0 for other in rivals}
    confirmed = any(agree(said, other) for said in stated for other in rivals)
    added_up = figure.amount in (sum(by_file.values()), sum(o.amount or 0 for o in rivals))
    return [] if confirmed or (added_up and len(rivals) > 1) else rivals


def _is_subtotal(figure: Figure, sums: Sequence[Figure]) -> bool:
    """Whether some lines in a row add up to it."""
    lines = {(other.file, other.place): other.amount or 0 for other in sums if not other.name}
    running = set(accumulate(lines.values(), initial=Decimal(0)))
    return any(total - (figure.amount or 0) in running for total in running)


def _rival_dates(figure: Figure, filed: Sequence[Figure], context: frozenset[str]) -> list[Figure]:
    roles = EVENT_ROLES if figure.name in EVENT_ROLES else {figure.name}
    same_role = [other for other in filed if other.days and other.name in roles]
    if close := [other for other in same_role if other.words & figure.words]:
        return close
    if figure.name in EVENT_ROLES and any(agree(figure, other) for other in filed):
        return []
    return [other for other in same_role if other.words <= context]


def agree(one: Figure, other: Figure) -> bool:
    if one.days or other.days:
        return not set(one.days).isdisjoint(other.days)
    return one.amount == other.amount and _same_currency(one, other)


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
    return scope, figure.name, bool(figure.days)


def _unannounced(earlier: Sequence[Statement], later: Sequence[Statement]) -> Conflict | None:
    if any(not agree(s.figure, said[0].figure) for said in (earlier, later) for s in said):
        return None
    old, new = earlier[-1], later[-1]
    if new.revises or not _comparable(old.figure, new.figure) or not _one_thing(old, new):
        return None
    # A document outweighs a later word about it. Between equals the newest governs.
    return Conflict(old, new) if old.figure.file and not new.figure.file else Conflict(new, old)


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
    has_own_name = not before.days and before.name != TOTAL
    return has_own_name or len(shared) >= min(len(before.words), len(after.words)) / 2
