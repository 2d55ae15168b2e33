"""Attachments as chunks. They are read when first needed, and never run."""

from collections.abc import Iterator
from itertools import groupby

from app.evidence.hostile import mark_hostile
from app.importing.originals import attachment_bytes
from app.store import readings
from app.values.anchors import make_anchor
from app.values.evidence import Chunk, Files, UnreadFile
from app.values.messages import Message
from app.workspace import Workspace
from parsers import attachments
from parsers.mail import Attachment

MAX_FILES = 50
NOT_HERE = "it is not on this computer"


def read_files(ws: Workspace, message: Message) -> Files:
    listed = [file for file in message.attachments if not file.inline]
    if not listed:
        return Files()
    if kept := readings.FILES.get(ws.index, message.id):
        return kept
    chunks: list[Chunk] = []
    unread = []
    for number, file in enumerate(listed):
        if number < MAX_FILES:
            content = _content(ws, message, file)
        else:
            content = attachments.Content(problem=f"the message has over {MAX_FILES} files")
        chunks += _chunks(message, file, content)
        if content.problem:
            unread.append(UnreadFile(file.name, content.problem))
    files = Files(tuple(chunks), tuple(unread))
    if all(file.reason not in (NOT_HERE, attachments.TOO_SLOW) for file in unread):
        readings.keep_files(ws.index, message.id, files)
    return files


def read_text_files(ws: Workspace, message: Message) -> Iterator[Chunk]:
    """Only the files that are plain text, which cost little to read."""
    for file in message.attachments[:MAX_FILES]:
        if attachments.is_plain(file):
            yield from _chunks(message, file, _content(ws, message, file))


def _content(ws: Workspace, message: Message, file: Attachment) -> attachments.Content:
    if refusal := attachments.refusal(file):
        return attachments.Content(problem=refusal)
    data = attachment_bytes(ws, message.id, file.part)
    return attachments.Content(problem=NOT_HERE) if data is None else attachments.read(file, data)


def _chunks(message: Message, file: Attachment, content: attachments.Content) -> Iterator[Chunk]:
    for place, passages in groupby(content.passages, key=lambda passage: passage.place):
        texts = [passage.text for passage in passages]
        for text, hostile in zip(texts, mark_hostile(texts), strict=True):
            anchor = make_anchor(message.id, text, file.name, place)
            yield Chunk(anchor, text, file.name, place, hostile)
