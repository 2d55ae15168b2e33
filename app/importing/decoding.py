"""Reading and decoding messages. It runs in worker processes, so it is light."""

import re
from collections.abc import Iterable
from compression import zstd
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import msgspec

from app.importing.scanning import file_of, identify
from app.values.anchors import digest
from app.values.copies import NO_ID, Decoded, Location, Unread
from locators.places import Layout
from parsers import emlx, mbox
from parsers.files import open_shared, read_at, read_shared
from parsers.headers import parse_envelope
from parsers.mail import Address, Body, Envelope, Gap
from parsers.mime import parse_body

MAX_MESSAGE_BYTES = 1 << 30
# A message longer than this is read without the insides of its attachments, and must then fit.
MAX_HELD_BYTES = 24 << 20
SLICE_BYTES = 1 << 18
# The root and the nearest ancestors hold a thread together, as RFC 5537 has it for news.
MAX_REFERENCES = 40
MAX_SEARCHED_CHARACTERS = 200_000
COMPRESSION_LEVEL = 1

REPLY_MARKS = re.compile(r"(?:\s*(?:re(?:\[\d+\])?:|\[[^\]]*\]))*", re.IGNORECASE)
LINK_TAIL = re.compile(r"(://[^/\s]+)/\S{24,}")


def decode_all(batch: list[Unread]) -> list[Decoded]:
    """It leaves out a message that is no longer where it was listed."""
    compressor = zstd.ZstdCompressor(COMPRESSION_LEVEL)
    decoded = []
    for unread in batch:
        try:
            if message := read_message(unread):
                decoded.append(_pack(unread, *message, compressor))
        except Exception:  # One bad message costs that message alone.
            decoded.append(_pack(unread, Envelope(), Body(gap=Gap.DAMAGED), compressor))
    return decoded


def read_message(unread: Unread) -> tuple[Envelope, Body] | None:
    if unread.headers is not None:
        return parse_envelope(unread.headers), Body(gap=Gap.HEADERS_ONLY)
    for location in unread.locations:
        if found := read_raw(unread.key, location):
            raw, whole = found
            return (
                _parse(raw, location) if whole else (parse_envelope(raw), Body(gap=Gap.TOO_LARGE))
            )
    return None


def read_raw(key: int, location: Location, skim: bool = True) -> tuple[bytes, bool] | None:
    """The message, and False if that is only its start. None if it has moved or gone."""
    layout, path, token, length = location
    try:
        with open_shared(path if layout is Layout.MBOX else file_of(path, token)) as file:
            if layout is Layout.MBOX:
                start = int(token)
                if file.seek(0, 2) < start + length:
                    return None
            elif layout is Layout.EMLX:
                start, length, *_ = emlx.read_emlx(file, file.seek(0, 2))
            else:
                start, length = 0, file.seek(0, 2)
            raw = (_skim if skim and length > MAX_HELD_BYTES else read_at)(file, start, length)
            whole = bool(raw)
            raw = raw or read_at(file, start, SLICE_BYTES)
    except OSError:
        return None
    # The client may have compacted the folder since it was listed.
    if identify(mbox.without_separator(raw[: mbox.HEAD_BYTES]))[0] != key:
        return None
    return mbox.message_of(raw) if layout is Layout.MBOX else mbox.without_separator(raw), whole


def _skim(file: BinaryIO, start: int, length: int) -> bytes:
    """Leave out each slice that is all base64. The result is empty if it is still too long."""
    if length > MAX_MESSAGE_BYTES:
        return b""
    kept: list[bytes] = []
    previous = b""
    for at in range(0, length, SLICE_BYTES):
        piece = read_at(file, start + at, min(SLICE_BYTES, length - at))
        # The slice after one with words is kept too, as a part's headers may run on into it.
        if any(mark in piece or mark in previous for mark in (b"-", b" ")):
            kept.append(piece)
            if len(kept) * SLICE_BYTES > MAX_HELD_BYTES:
                return b""
        previous = piece
    return b"".join(kept)


def _parse(raw: bytes, location: Location) -> tuple[Envelope, Body]:
    envelope = parse_envelope(raw)
    try:
        body = parse_body(raw)
    except Exception:  # Its headers still name it, and show that a reply came.
        return envelope, Body(gap=Gap.DAMAGED)
    if body.gap is Gap.EMPTY and location.token.endswith(".partial.emlx") and not body.attachments:
        return envelope, _detached_body(raw, Path(file_of(location.path, location.token)))
    return envelope, body


def _detached_body(raw: bytes, path: Path) -> Body:
    """Apple Mail can keep even a message's only part apart, or not have fetched it."""
    try:
        file = emlx.detached_file(path, "1")
        content = read_shared(file, MAX_HELD_BYTES) if file else b""
    except OSError:
        content = b""
    if not content:
        return Body(gap=Gap.HEADERS_ONLY)
    return parse_body(b"Content-Transfer-Encoding: binary\n" + raw.rstrip() + b"\n\n" + content)


def _pack(
    unread: Unread, envelope: Envelope, body: Body, compressor: zstd.ZstdCompressor
) -> Decoded:
    if len(references := envelope.references) > MAX_REFERENCES:
        envelope = replace(envelope, references=references[:1] + references[1 - MAX_REFERENCES :])
    recipients = (*envelope.to, *envelope.cc, *envelope.bcc)
    fingerprint = _fingerprint(envelope, unread.key)
    text = body.text[:MAX_SEARCHED_CHARACTERS]
    return Decoded(
        unread.key,
        envelope.message_id or fingerprint + NO_ID,
        fingerprint,
        int(envelope.date.timestamp()) if envelope.date else unread.date,
        envelope.sender,
        recipients,
        envelope.references,
        body.gap,
        "list-id" in envelope.signals,
        msgspec.json.encode(envelope).decode(),
        msgspec.json.encode(body.attachments).decode(),
        compressor.compress(msgspec.msgpack.encode(body), compressor.FLUSH_FRAME),
        (
            envelope.subject,
            _names([envelope.sender]),
            _names(recipients),
            " ".join(attachment.name for attachment in body.attachments),
            # Tracking links would fill the index with words that nobody looks for.
            LINK_TAIL.sub(r"\1", text),
        ),
    )


def _fingerprint(envelope: Envelope, key: int) -> str:
    """The same for the copy in Sent and the one that a list sent back with a tag in the subject."""
    if not envelope.message_id and not envelope.date:
        return digest(str(key), length=16)
    subject = "".join(REPLY_MARKS.sub("", envelope.subject, count=1).split())
    date = str(int(envelope.date.timestamp())) if envelope.date else ""
    return digest(envelope.sender.address, date, subject, length=16)


def _names(people: Iterable[Address]) -> str:
    return " ".join(f"{person.name} {person.address}" for person in people)
