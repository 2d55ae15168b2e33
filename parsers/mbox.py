"""The records of an mbox file (RFC 4155), in all the forms that mail programs write."""

import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from parsers.files import read_at

CHUNK_BYTES = 1 << 20
# What is kept of a record's start, and so how far a chunk reaches into the next.
HEAD_BYTES = 1 << 16

FIELD = rb"[!-9;-~]{1,200}+[ \t]?:[^\n]*+(?:\n[ \t][^\n]*+)*+"
STRAY_SEPARATORS = rb"(?:>+From [^\n]*+\n)*+"
# Old files leave `From ` in a body unescaped, so a separator must also look like one: dated or
# bare and then a header, or one word and then two. Git dates its patches 17 September 2001.
SEPARATOR = re.compile(
    rb"\nFrom (?=(?![^\n]{0,80}Sep 17 00:00:00 2001)"
    rb"(?:-?[ \t]*+\r?\n|(?=[^\n]{0,300}\d:\d\d)(?=[^\n]{0,300}\d{4})[^\n]{1,400}+\n)"
    rb"%(stray)b%(field)b|\S{1,300}+[ \t]*+\r?\n%(stray)b%(field)b\n%(field)b)"
    % {b"stray": STRAY_SEPARATORS, b"field": FIELD}
)
PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?[\r\n]*+(?:>*From (?![ \t]*:)[^\n]*+\n)*+")
ESCAPED = re.compile(rb"\n>(>*From )")
MOZILLA_STATUS = re.compile(rb"\nX-Mozilla-Status: *([0-9A-Fa-f]{4})")
EXPUNGED = 0x8


class Record(NamedTuple):
    """`head` is its first HEAD_BYTES at most, separator included."""

    offset: int
    length: int
    head: bytes


def is_mbox(start: bytes) -> bool:
    return b"From " in start[: _preamble_end(start)]


def records(file: BinaryIO, start: int, stop: int, size: int) -> Iterator[Record]:
    """Those that begin from `start` up to `stop`, in a file taken to end at `size`."""
    offset, head = -1, b""
    for found, next_head in _separators(file, start, stop, size):
        if offset >= 0 and (head := head[: found - offset]).strip():
            yield Record(offset, found - offset, head)
        if found >= stop:
            return
        offset, head = found, next_head
    if offset >= 0 and head.strip():
        yield Record(offset, size - offset, head)


def message_of(record: bytes) -> bytes:
    """The message as it was before it was stored."""
    end = len(record) - (2 if record.endswith(b"\n\r\n") else record.endswith(b"\n\n"))
    message = record[_preamble_end(record) : end]
    # Backwards, as that search is twice as fast on HTML.
    return ESCAPED.sub(rb"\n\1", message) if message.rfind(b">From ") >= 0 else message


def without_separator(record: bytes) -> bytes:
    return record[_preamble_end(record) :]


def is_expunged(headers: bytes) -> bool:
    """Mail that was moved can have two status lines, and only the first is kept up to date."""
    status = MOZILLA_STATUS.search(b"\n" + headers)
    return bool(status and int(status[1], 16) & EXPUNGED)


def _preamble_end(data: bytes) -> int:
    found = PREAMBLE.match(data)
    return found.end() if found else 0


def _separators(file: BinaryIO, start: int, stop: int, size: int) -> Iterator[tuple[int, bytes]]:
    """The file's first byte starts a record whatever follows, so that nothing is passed over."""
    if start == 0:
        first = read_at(file, 0, min(HEAD_BYTES, size))
        yield 0, first
        start = _preamble_end(first) + 1
    position = start - 1
    while position < size:
        # Past `stop` only the end of one record is wanted, and it is probably near.
        step = min(CHUNK_BYTES, max(stop - position, position - stop, HEAD_BYTES))
        data = read_at(file, position, min(step + HEAD_BYTES, size - position))
        for separator in SEPARATOR.finditer(data):
            if (at := separator.start() + 1) > step:
                break
            yield position + at, data[at : at + HEAD_BYTES]
        position += step
