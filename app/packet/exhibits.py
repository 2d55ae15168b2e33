"""The originals behind a chronology, numbered in the order of the case."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath

from app.disputes.cases import path_of
from app.importing.originals import attachment_bytes, raw_message
from app.packet.layout import slug
from app.values.disputes import CaseFile
from app.values.messages import Message
from app.workspace import Workspace
from parsers.attachments import PROGRAMS


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A message ("3"), or a file that came with it ("3.1"). `content` is None if it is missing."""

    number: str
    day: date
    title: str
    file_name: str
    content: bytes | None
    message_id: str = ""
    attachment: str = ""

    @property
    def path(self) -> str:
        name = PurePosixPath(self.file_name)
        whole, _, part = self.number.partition(".")
        suffix = slug(name.suffix, 8) or "bin"
        # A double click on an exhibit must not start a program.
        suffix = f"{suffix}.bin" if suffix in PROGRAMS else suffix
        parts = (whole.zfill(2), part, slug(name.stem))
        return f"exhibits/{'-'.join(filter(None, parts))}.{suffix}"

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.content or b"").hexdigest()


def exhibits_of(
    ws: Workspace, messages: Sequence[Message], files: Sequence[CaseFile]
) -> Iterator[Exhibit]:
    for number, message in enumerate(messages, 1):
        day, title = message.date.date(), f"Message from {message.envelope.sender.label}"
        raw = raw_message(ws, message.id)
        yield Exhibit(str(number), day, title, f"{day} message.eml", raw, message.id)
        enclosed = (file for file in message.attachments if not file.inline)
        for part, file in enumerate(enclosed, 1):
            content = attachment_bytes(ws, message.id, file.part)
            label = f"{number}.{part}"
            yield Exhibit(label, day, file.name, file.name, content, message.id, file.name)
    for number, added in enumerate(files, len(messages) + 1):
        copy = path_of(ws, added)
        content = copy.read_bytes() if copy.is_file() else None
        yield Exhibit(str(number), added.added_at.date(), added.name, added.name, content)
