"""A dispute as a case: its mail, and the files and notes that the person adds."""

import hashlib
from dataclasses import replace
from pathlib import Path

from app.corrections import changes
from app.corrections.applying import keys_of
from app.corrections.ledger import items
from app.disputes.detect import refusal_of
from app.disputes.gathering import gather
from app.disputes.refusals import read_refusal
from app.disputes.wording import decides, says
from app.errors import RefusedError
from app.evidence.hostile import is_instruction_like
from app.evidence.reader import reading
from app.evidence.secrets import has_secret
from app.store.disputes import CASE_FILES, REFUSALS
from app.values.disputes import Case, CaseFile, Refusal
from app.values.items import Action, Change, Item, Kind
from app.values.receipts import Actor
from app.workspace import Workspace
from parsers import attachments
from parsers.mail import Attachment

LARGEST_FILE = 100_000_000


def case_of(ws: Workspace, item_id: str) -> Case:
    return case_for(ws, _dispute(ws, item_id))


def case_for(ws: Workspace, item: Item) -> Case:
    refusal = _refusal_in(ws, item.message_id)
    notes = tuple((note.day, note.text) for note in changes.notes(ws, item=item))
    return Case(item, refusal, tuple(gather(ws, refusal)), _files(ws, item), notes)


def start_case(ws: Workspace, message_id: str) -> changes.Undo:
    """Make a dispute of any message, with the deadline that it gives."""
    refusal = _refusal_in(ws, message_id)
    with ws.record.atomic():
        token = changes.track(ws, refusal.decision.anchor, Kind.DISPUTE)
        if refusal.deadline and token.entry is changes.Entry.ITEM:
            changes.correct(ws, [token.key], Change(Action.SET_DUE, refusal.deadline))
    return token


def add_file(ws: Workspace, item_id: str, path: Path) -> CaseFile:
    """Keep a copy, so that the exhibit stays as it was when it was added."""
    item = _dispute(ws, item_id)
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise RefusedError(f"{path.name} is larger than {LARGEST_FILE // 10**6} MB.")
        content = path.read_bytes()
    except OSError as error:
        raise RefusedError(f"{path.name} cannot be read ({error.strerror}).") from error
    added = CaseFile(path.name, hashlib.sha256(content).hexdigest(), ws.clock.now())
    copy = path_of(ws, added)
    copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    copy.write_bytes(content)
    others = [file for file in _files(ws, item) if file.sha256 != added.sha256]
    _keep(ws, item, [*others, added], "file added")
    return added


def remove_file(ws: Workspace, item_id: str, sha256: str) -> None:
    """The copy stays on disk, as a draft or a backup of the record may still name it."""
    item = _dispute(ws, item_id)
    _keep(ws, item, [file for file in _files(ws, item) if file.sha256 != sha256], "file removed")


def path_of(ws: Workspace, file: CaseFile) -> Path:
    return ws.home / "cases" / file.sha256 / file.name


def lines_of(ws: Workspace, file: CaseFile) -> list[str]:
    """What the file says, as far as it can be read and may be repeated."""
    copy = path_of(ws, file)
    if not copy.is_file():
        return []
    content = attachments.read(Attachment(file.name, "", ""), copy.read_bytes())
    texts = (passage.text for passage in content.passages)
    return [text for text in texts if not is_instruction_like(text) and not has_secret(text)]


def _dispute(ws: Workspace, item_id: str) -> Item:
    item = next((item for item in items(ws) if item.id == item_id), None)
    if item is None or item.kind is not Kind.DISPUTE:
        raise RefusedError(f"No dispute has the id {item_id}.")
    return item


def _files(ws: Workspace, item: Item) -> tuple[CaseFile, ...]:
    kept = (file for key in keys_of(item) for file in CASE_FILES.get(ws.record, key) or ())
    return tuple(dict.fromkeys(kept))


def _keep(ws: Workspace, item: Item, files: list[CaseFile], change: str) -> None:
    with ws.record.atomic():
        CASE_FILES.remove(ws.record, keys_of(item))
        CASE_FILES.put(ws.record, item.anchor or item.id, tuple(files))
        ws.log(Actor.PERSON, f"item:{item.id}", item.status, item.status, change)


def _refusal_in(ws: Workspace, message_id: str) -> Refusal:
    """The message read as a refusal, even if nothing in it was taken for one."""
    found = reading(ws, message_id)
    chunks = [chunk for chunk in found.chunks if not chunk.hostile] if found else []
    if found is None:
        raise RefusedError("The message of this dispute is not in your mail.")
    known = REFUSALS.get(ws.index, found.message.thread_id) or ()
    if refusal := next((r for r in known if r.message_id == message_id), refusal_of(ws, found)):
        return refusal
    if not chunks:
        raise RefusedError("That message has no text to dispute.")
    decision = max(
        chunks,
        key=lambda c: (
            decides(c.text),
            len(c.text.split()) > 3 and not says(c.text, "courtesy"),
        ),
    )
    refusal = read_refusal(found, chunks, decision)
    if found.mine and found.message.envelope.to:
        return replace(refusal, sender=found.message.envelope.to[0], reasons=())
    return refusal
