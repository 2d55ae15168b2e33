"""The tree of a message's parts, found by their boundaries and left undecoded."""

import binascii
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from parsers.fields import (
    decode_words,
    field_finder,
    from_base64,
    header_end,
    read_fields,
    split_parameters,
)

MAX_DEPTH = 50
MAX_PARTS = 2000

PART_FIELDS = field_finder(
    "content-type content-transfer-encoding content-disposition content-id x-apple-content-length"
)
NOT_A_FIELD = re.compile(rb"\n(?![!-9;-~]+:|\s)")


class TooComplexError(ValueError):
    """The message is past MAX_DEPTH or MAX_PARTS."""


@dataclass(slots=True)
class Part:
    """Its headers begin at `head` in the message, and its content lies from `start` to `end`."""

    number: str
    media_type: str
    parameters: Mapping[str, str]
    fields: dict[bytes, bytes]
    head: int
    start: int
    end: int
    disposition: str = ""
    name: str = ""
    children: list[Part] = field(default_factory=list)

    @property
    def encoding(self) -> bytes:
        return self.fields.get(b"content-transfer-encoding", b"").lower()

    def content(self, raw: bytes, limit: int | None = None) -> bytes:
        """Decoded, from at most `limit` bytes of the message."""
        data = raw[self.start : min(self.end, self.start + limit) if limit else self.end]
        encoding = self.encoding
        if b"base64" in encoding:
            return from_base64(data)
        if b"quoted" in encoding:
            return binascii.a2b_qp(data)
        return _from_uuencoding(data) if b"uue" in encoding else data

    def walk(self) -> Iterator[Part]:
        yield self
        for child in self.children:
            yield from child.walk()


def read_parts(raw: bytes) -> Part:
    return _Reader(raw).part(0, len(raw), "", depth=0, is_message=True)


class _Reader:
    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        self.count = 0

    def part(
        self,
        head: int,
        end: int,
        number: str,
        depth: int,
        is_message: bool = False,
        default: str = "text/plain",
    ) -> Part:
        self.count += 1
        if depth > MAX_DEPTH or self.count > MAX_PARTS:
            raise TooComplexError
        stop, start = header_end(self.raw, head, end)
        block = self.raw[head:stop]
        fields = read_fields(PART_FIELDS, block)
        if not fields and b":" not in block.partition(b"\n")[0]:
            start = head
        elif start == end and (text := NOT_A_FIELD.search(block)):
            start = head + text.end()  # no blank line ends the headers
        media_type, parameters = split_parameters(fields.get(b"content-type", b""))
        if "/" not in media_type:
            media_type = default
        part = Part(number, media_type, parameters, fields, head, start, end)

        if media_type.startswith("multipart/"):
            inner = "message/rfc822" if media_type == "multipart/digest" else "text/plain"
            part.children = [
                self.part(*span, _below(number, place), depth + 1, default=inner)
                for place, span in enumerate(self.spans(part), 1)
            ]
            if part.children:
                return part
            part.media_type = "text/plain"
        if is_message:
            part.number = _below(number, 1)
        part.disposition, details = split_parameters(fields.get(b"content-disposition", b""))
        part.name = decode_words(details.get("filename") or parameters.get("name", "")).strip()
        if media_type == "message/rfc822" and b"base64" not in part.encoding and start < end:
            part.children = [self.part(start, end, part.number, depth + 1, is_message=True)]
        return part

    def spans(self, parent: Part) -> Iterator[tuple[int, int]]:
        """Where each child lies. A message that was cut short ends its last one."""
        raw, end = self.raw, parent.end
        marker = b"\n--" + parent.parameters.get("boundary", "").encode()
        start = None
        position = max(parent.start - 1, 0)
        while (found := raw.find(marker, position, end)) >= 0:
            position = raw.find(b"\n", found + len(marker), end)
            position = end if position < 0 else position
            rest = raw[found + len(marker) : position].strip()
            if rest not in (b"", b"--"):
                continue
            if start is not None:
                yield start, max(start, found - (raw[found - 1] == 13))
            if rest:
                return
            start = min(position + 1, end)
        if start is not None:
            yield start, end


def _below(number: str, place: int) -> str:
    return f"{number}.{place}" if number else str(place)


def _from_uuencoding(data: bytes) -> bytes:
    pieces = []
    for line in data.splitlines():
        try:
            pieces.append(binascii.a2b_uu(line) if line else b"")
        except binascii.Error:
            continue  # the `begin` and `end` lines
    return b"".join(pieces)
