"""What a person can do to their ledger. Each change is logged, and can be undone."""

import uuid
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from app.corrections.applying import keys_of
from app.corrections.ledger import by_id
from app.errors import RefusedError
from app.reconcile.wording import describe
from app.store import messages
from app.store.corrections import CORRECTIONS, NOTES, OWN_ITEMS
from app.values.anchors import Anchor, digest
from app.values.items import MINE_TO_DO, Action, Change, Correction, Item, Kind, Note, Status
from app.values.receipts import Actor
from app.wording import spoken
from app.workspace import Workspace
from parsers.mail import Address


class Entry(StrEnum):
    """What a change added. The last three are named after their lists in the settings."""

    CORRECTION = "correction"
    ITEM = "item"
    NOTE = "note"
    MUTED_SENDER = "muted_senders"
    MUTED_FOLDER = "muted_folders"
    JUDGED_THREAD = "judged_threads"


@dataclass(frozen=True, slots=True)
class Undo:
    """`key` is empty where the change changed nothing. For a new row or note, it is its id."""

    entry: Entry
    key: str


def correct(ws: Workspace, item_ids: Iterable[str], change: Change) -> Undo:
    ledger = by_id(ws)
    chosen = [_among(ledger, item_id) for item_id in item_ids if item_id != change.into]
    into = keys_of(_among(ledger, change.into or "")) if change.action is Action.MERGE else ()
    if change.action is Action.SET_PERSON and not (change.person and change.person.label):
        raise RefusedError("Say who the loose end is with.")
    if change.action is Action.SNOOZE and change.day and change.day <= ws.clock.today():
        raise RefusedError("Choose a day after today to snooze until.")
    now, key = ws.clock.now(), _new_key()
    made = tuple(Correction(change, now, keys_of(item), into, item.closed_by) for item in chosen)
    with ws.record.atomic():
        CORRECTIONS.put(ws.record, key, made)
        for item in chosen:
            ws.log(Actor.PERSON, f"item:{item.id}", item.status, change.action, "corrected")
    return Undo(Entry.CORRECTION, key)


def track(ws: Workspace, anchor: Anchor, kind: Kind) -> Undo:
    """Make a row of a sentence that was missed. If it has such a row already, bring that back."""
    from app.reconcile.tracking import tracked_item

    alike = MINE_TO_DO if kind in MINE_TO_DO else {kind}
    for item in by_id(ws).values():
        if anchor in item.anchors and item.kind in alike:
            action = Action.KEEP if item.status is Status.OPEN else Action.REOPEN
            return correct(ws, [item.id], Change(action))
    return _add(ws, tracked_item(ws, anchor, kind), "tracked")


def add_item(ws: Workspace, kind: Kind, person: Address, text: str, due: date | None) -> Undo:
    """A loose end with no mail behind it. `text` names the thing, as in "the deck"."""
    if not (text := " ".join(text.split())):
        raise RefusedError("Say what the loose end is.")
    now = ws.clock.now()
    item = Item(
        id=_new_key(),
        kind=kind,
        counterpart=person,
        description=describe(kind, [person], text) if person.label else text,
        opened_at=now,
        last_activity=now,
        thing=text,
        due=due,
        why=f"You added it on {spoken(now.date())}.",
        no_draft="There is no mail to reply to.",
        touched=True,
    )
    return _add(ws, item, "added by hand")


def add_note(
    ws: Workspace, text: str, *, item_id: str = "", person: str = "", day: date | None = None
) -> Undo:
    """A note on a row or on an address, dated today unless `day` says when it happened."""
    if not text.strip():
        raise RefusedError("The note is empty.")
    keys: tuple[str, ...] = ()
    if item_id:
        item = _among(by_id(ws), item_id)
        keys, person = keys_of(item), person or item.counterpart.address
    now = ws.clock.now()
    note = Note(_new_key(), text.strip(), day or now.date(), now, keys, person.lower())
    with ws.record.atomic():
        NOTES.put(ws.record, note.id, note)
        ws.log(Actor.PERSON, f"note:{note.id}", "none", "written", "added by hand")
    return Undo(Entry.NOTE, note.id)


def notes(ws: Workspace, *, item: Item | None = None, people: Collection[str] = ()) -> list[Note]:
    """The notes on `item` or on any of the addresses, oldest first; with neither, all of them."""
    keys = set(keys_of(item) if item else ())
    found = (
        note
        for note in NOTES.all(ws.record).values()
        if not (item or people) or note.person in people or keys.intersection(note.keys)
    )
    return sorted(found, key=lambda note: (note.day, note.at))


def mute_sender(ws: Workspace, address: str) -> Undo:
    """`address` may be an `@domain`."""
    if "@" not in address:
        raise RefusedError("There is no address to mute.")
    return _list(ws, Entry.MUTED_SENDER, address.strip().lower())


def mute_folder(ws: Workspace, folder: str) -> Undo:
    """`folder` is one of a row's `folders`."""
    return _list(ws, Entry.MUTED_FOLDER, folder)


def judge_thread(ws: Workspace, message_id: str) -> Undo:
    """Have the next run judge a thread from before the ledger's start."""
    if messages.get(ws.index, message_id) is None:
        raise RefusedError("That message is no longer in your mail.")
    return _list(ws, Entry.JUDGED_THREAD, message_id)


def undo(ws: Workspace, token: Undo) -> None:
    with ws.record.atomic():
        match token.entry:
            case Entry.CORRECTION:
                CORRECTIONS.remove(ws.record, [token.key])
            case Entry.ITEM:
                OWN_ITEMS.remove(ws.record, [token.key])
            case Entry.NOTE:
                NOTES.remove(ws.record, [token.key])
            case setting:
                kept = tuple(v for v in getattr(ws.settings, setting) if v != token.key)
                ws.change_settings(**{setting.value: kept})
        ws.log(Actor.PERSON, _subject(token), "made", "undone", "undone")


def _among(ledger: dict[str, Item], item_id: str) -> Item:
    if item_id not in ledger:
        raise RefusedError("That loose end is no longer in the ledger.")
    return ledger[item_id]


def _add(ws: Workspace, item: Item, reason: str) -> Undo:
    with ws.record.atomic():
        OWN_ITEMS.put(ws.record, item.id, item)
        ws.log(Actor.PERSON, f"item:{item.id}", "none", Status.OPEN, reason)
    return Undo(Entry.ITEM, item.id)


def _list(ws: Workspace, setting: Entry, value: str) -> Undo:
    token = Undo(setting, value)
    with ws.record.atomic():
        if value in (present := getattr(ws.settings, setting)):
            return Undo(setting, "")
        ws.change_settings(**{setting.value: (*present, value)})
        ws.log(Actor.PERSON, _subject(token), "none", "made", "corrected")
    return token


def _subject(token: Undo) -> str:
    """Addresses and folder names stay out of the log."""
    own_id = token.entry in (Entry.CORRECTION, Entry.ITEM, Entry.NOTE)
    return f"{token.entry}:{token.key if own_id else digest(token.key)}"


def _new_key() -> str:
    return uuid.uuid4().hex[:12]
