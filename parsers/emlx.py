"""Apple Mail's message files: a byte count, the message, and a property list about it."""

import re
from pathlib import Path
from typing import BinaryIO, NamedTuple

from parsers.files import entries_of, read_at

DELETED = 1 << 1
DRAFT = 1 << 6
TRAILER_BYTES = 1 << 14

NAME = re.compile(r"(\d+)(\.partial)?\.emlx")
COUNT = re.compile(rb"[ \t]*(\d{1,15})[ \t]*\r?\n")
# Two numbers are all that is needed, and a plist parser rejects a trailer that is cut short.
NUMBER = re.compile(rb"<key>(flags|date-received)</key>\s*<(?:integer|real)>(\d{1,20})")


class Emlx(NamedTuple):
    """Where the message lies in the file, and what the trailer says of it."""

    start: int
    length: int
    flags: int
    received: int


def read_emlx(file: BinaryIO, size: int) -> Emlx:
    """The count is trusted if the trailer follows it. Edited files have wrong ones."""
    count = COUNT.match(read_at(file, 0, 32))
    start = count.end() if count else 0
    end = min(start + int(count[1]), size) if count else size
    trailer = read_at(file, end, TRAILER_BYTES)
    if not trailer.lstrip().startswith(b"<?xml"):
        tail_start = max(start, size - TRAILER_BYTES)
        tail = read_at(file, tail_start, TRAILER_BYTES)
        opening = tail.rfind(b"<?xml", 0, max(tail.rfind(b"<plist"), 0))
        end, trailer = (size, b"") if opening < 0 else (tail_start + opening, tail[opening:])
    numbers = dict(NUMBER.findall(trailer))
    flags, received = (int(numbers.get(key, 0)) for key in (b"flags", b"date-received"))
    return Emlx(start, end - start, flags, received)


def row_of(name: str) -> int | None:
    """The message's row in the Envelope Index, from a name such as `67301.partial.emlx`."""
    found = NAME.fullmatch(name)
    return int(found[1]) if found else None


def detached_file(message: Path, part: str) -> Path | None:
    """The decoded copy of a part. Its name need not be the one in the message."""
    folder = message.parent.parent / "Attachments" / message.name.partition(".")[0] / part
    files = (entry for entry in entries_of(folder) if entry.is_file() and entry.name != ".DS_Store")
    return next((Path(entry.path) for entry in files), None)


def encoded_part_file(message: Path, part: str) -> Path:
    """Where older versions keep a part, still in its transfer encoding."""
    return message.with_name(f"{message.name.partition('.')[0]}.{part}.emlxpart")
