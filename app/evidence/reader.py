"""Readings for any stored message: the kept one if there is one, else worked out on the spot."""

from app.evidence.files import read_files
from app.evidence.nature import is_mass_mail
from app.evidence.threads import ThreadReader
from app.store import messages, readings
from app.values.anchors import Anchor, message_of
from app.values.evidence import Chunk, Files, FlagKind, Nature, Reading
from app.values.messages import Message
from app.workspace import Workspace

TOO_OLD = "older than the start of the ledger"


def thread_readings(ws: Workspace, thread_id: str) -> list[Reading]:
    """Oldest first."""
    kept = readings.of_thread(ws.index, thread_id)
    return kept or ThreadReader(ws).read(messages.thread(ws.index, thread_id))


def reading(ws: Workspace, message_id: str) -> Reading | None:
    if not (message := messages.get(ws.index, message_id)):
        return None
    if kept := readings.get(ws.index, message_id):
        return kept
    return ThreadReader(ws).read_one(message)


def resolve(ws: Workspace, anchor: Anchor) -> Chunk | None:
    """Signatures, disclaimers and quotes have no anchor."""
    message_id = message_of(anchor)
    if ";" in anchor.rpartition(">#")[2]:
        chunks = attachment_chunks(ws, message_id).chunks
    else:
        chunks = found.chunks if (found := reading(ws, message_id)) else ()
    return next((chunk for chunk in chunks if chunk.anchor == anchor), None)


def attachment_chunks(ws: Workspace, message_id: str) -> Files:
    message = messages.get(ws.index, message_id)
    return read_files(ws, message) if message else Files()


def flagged(ws: Workspace) -> list[Reading]:
    return readings.flagged(ws.index)


def reference_reasons(ws: Workspace) -> dict[str, tuple[str | None, tuple[FlagKind, ...]]]:
    """By id, for every message: why it makes no rows (None if it may), and its flags."""
    kept = readings.reasons(ws.index)
    return {
        message.id: kept.get(message.id) or (_reason_unread(message), ())
        for message in messages.every(ws.index)
    }


def unaccounted(ws: Workspace) -> list[str]:
    """The messages in the look-back with neither a reading nor a reason. Any stops drafting."""
    return readings.missing(ws.index, ws.settings.since)


def _reason_unread(message: Message) -> str:
    if message.unsent:
        return Nature.UNSENT
    return Nature.BULK if is_mass_mail(message.envelope) else message.gap or TOO_OLD
