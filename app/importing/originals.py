"""A stored message's own bytes, fetched from the client's files when they are wanted."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from app.importing.decoding import read_raw
from app.importing.scanning import file_of
from app.store import folders
from app.values.copies import Location
from app.workspace import Workspace
from locators.places import Layout
from parsers import emlx
from parsers.files import read_shared
from parsers.mime import part_bytes
from parsers.parts import read_parts

MAX_ORIGINAL_BYTES = 128 << 20


def raw_message(ws: Workspace, message_id: str) -> bytes | None:
    """None if it is out of reach, too large, or has moved since the last run."""
    return next((raw for raw, _ in _originals(ws, message_id)), None)


def attachment_bytes(ws: Workspace, message_id: str, part: str) -> bytes | None:
    """None too for an attachment that the client never downloaded."""
    for raw, location in _originals(ws, message_id):
        content = part_bytes(raw, part)
        if location.layout is Layout.EMLX and content is not None and not content.strip():
            content = _detached(raw, Path(file_of(location.path, location.token)), part)
        if content is not None:
            return content
    return None


def _originals(ws: Workspace, message_id: str) -> Iterator[tuple[bytes, Location]]:
    for key, location in folders.locations(ws.index, message_id):
        fits = location.length <= MAX_ORIGINAL_BYTES
        if fits and (found := read_raw(key, location, skim=False)):
            yield found[0], location


def _detached(raw: bytes, message: Path, number: str) -> bytes | None:
    try:
        decoded = emlx.detached_file(message, number)
        path = decoded or emlx.encoded_part_file(message, number)
        if path.stat().st_size > MAX_ORIGINAL_BYTES:
            return None
        content = read_shared(path)
    except OSError:
        return None
    if decoded:
        return content
    part = next(part for part in read_parts(raw).walk() if part.number == number)
    return replace(part, start=0, end=len(content)).content(content)
