"""A page for each person that I write to or have a loose end with."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from app.corrections.changes import notes
from app.corrections.ledger import items
from app.errors import RefusedError
from app.importing.owner import owner_of
from app.people.habits import usual_answer_days
from app.store import messages
from app.store.people import MERGED, last_seen
from app.values.anchors import digest
from app.values.items import Item, Kind, Note, Status
from app.values.receipts import Actor
from app.workspace import Workspace
from parsers.mail import Address

RECENT_SENT = 300

type Groups = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Person:
    """`key` is their first address, or their name where they have none."""

    key: str
    name: str
    addresses: tuple[str, ...]
    last_contact: datetime | None
    i_owe: int
    they_owe: int


@dataclass(frozen=True, slots=True)
class PersonPage:
    person: Person
    i_owe: tuple[Item, ...]
    they_owe: tuple[Item, ...]
    decisions: tuple[Item, ...]
    notes: tuple[Note, ...]
    usual_answer_days: float | None


def people(ws: Workspace, ledger: Sequence[Item] | None = None) -> list[Person]:
    """Those with open rows come first, then the most recent. Pass `ledger` if it is at hand."""
    owner = owner_of(ws)
    group_of = {key: group for group in MERGED.get(ws.record) for key in group}
    rows: dict[tuple[str, ...], list[Item]] = defaultdict(list)
    for item in items(ws) if ledger is None else ledger:
        if key := key_of(item.counterpart):
            rows[group_of.get(key, (key,))].append(item)
    own = [identity.address for identity in owner.identities]
    sent = messages.from_addresses(ws.index, own, RECENT_SENT)
    for address in {to.address for message in sent for to in message.envelope.to}:
        if address and not owner.is_me(address):
            rows.setdefault(group_of.get(address, (address,)), [])
    found = (_person(ws, group, theirs) for group, theirs in rows.items())
    return sorted(found, key=_order)


def page(ws: Workspace, key: str, ledger: Sequence[Item] | None = None) -> PersonPage:
    group = keys_of_person(ws, key)
    rows = [i for i in (items(ws) if ledger is None else ledger) if key_of(i.counterpart) in group]
    person = _person(ws, group, rows)
    i_owe, they_owe = _open_both_ways(rows)
    decisions = (i for i in rows if i.kind is Kind.DECISION and i.status is not Status.DISMISSED)
    waits = (usual_answer_days(ws, address) for address in person.addresses)
    return PersonPage(
        person,
        i_owe,
        they_owe,
        tuple(decision for decision in decisions if not decision.maybe),
        tuple(notes(ws, people=[key.lower() for key in group])),
        next((wait for wait in waits if wait is not None), None),
    )


def key_of(person: Address) -> str:
    return person.address or person.name


def keys_of_person(ws: Workspace, key: str) -> tuple[str, ...]:
    return next((group for group in MERGED.get(ws.record) if key in group), (key,))


def merge(ws: Workspace, keys: Iterable[str]) -> Groups:
    """Return what `regroup` needs to undo it."""
    joined = tuple(dict.fromkeys(each for key in keys for each in keys_of_person(ws, key)))
    if len(joined) < 2:
        raise RefusedError("Choose two people to merge.")
    others = (group for group in MERGED.get(ws.record) if group[0] not in joined)
    return regroup(ws, (*others, joined))


def split(ws: Workspace, address: str) -> Groups:
    """Return what `regroup` needs to undo it."""
    rest = (tuple(key for key in group if key != address) for group in MERGED.get(ws.record))
    return regroup(ws, tuple(group for group in rest if len(group) > 1))


def regroup(ws: Workspace, groups: Groups) -> Groups:
    with ws.record.atomic():
        before = MERGED.get(ws.record)
        MERGED.put(ws.record, groups)
        ws.log(Actor.PERSON, "people", digest(str(before)), digest(str(groups)), "merged or split")
    return before


def _person(ws: Workspace, group: tuple[str, ...], rows: list[Item]) -> Person:
    addresses = tuple(key for key in group if "@" in key)
    seen = [found for address in addresses if (found := last_seen(ws.index, address))]
    names = [*(name for name, _ in seen), *(item.counterpart.name for item in rows), group[0]]
    last = max((moment for _, moment in seen), default=None)
    i_owe, they_owe = _open_both_ways(rows)
    return Person(group[0], next(filter(None, names)), addresses, last, len(i_owe), len(they_owe))


def _open_both_ways(rows: list[Item]) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    live = [i for i in rows if i.status is Status.OPEN and not i.maybe and i.kind != Kind.DECISION]
    theirs = tuple(item for item in live if item.kind is Kind.WAITING_ON)
    return tuple(item for item in live if item.kind is not Kind.WAITING_ON), theirs


def _order(person: Person) -> tuple[bool, float, str]:
    recency = person.last_contact.timestamp() if person.last_contact else 0
    return not (person.i_owe or person.they_owe), -recency, person.key
