"""Telling what a folder holds from headers alone. It runs in worker processes, so it is light."""

import csv
import hashlib
import os
import re
import zlib
from typing import NamedTuple

from app.values.copies import Copy, Place
from locators.places import Folder, Layout, Role
from locators.roles import role_by_name
from parsers import emlx, mbox
from parsers.fields import decode_words, field_finder, header_end, read_fields, unfold
from parsers.files import describe_error, open_shared, read_at
from parsers.headers import parse_date, peek_identity

LABELS = field_finder("x-gmail-labels")
NOT_PLACES = re.compile(r"Opened|Unread|Category .*|IMAP_.*")
STORED_AT = re.compile(rb"From [^\n]*?(\w{3} +\w{3} +\d+ \d+:\d+[^\r\n]{0,30})")
RECEIVED_AT = re.compile(rb"(?im)^Received:[^;]{0,2000};\s*([^\r\n]+)")
MAILDIR_FLAGS = re.compile(r"[:;!]2,([A-Za-z]*)$")
FIRST_BYTES = 1 << 14
# With neither an id nor a date, the start of the body tells messages apart.
OPENING_BYTES = 2000


class Scan(NamedTuple):
    """`failure` says what could not be read, if anything."""

    copies: list[Copy]
    failure: str = ""


def scan_mbox(folder: Folder, spans: list[tuple[int, int]], size: int) -> Scan:
    """The records that begin within the spans."""
    own = ((folder.name, folder.role),)
    copies = []
    try:
        with open_shared(folder.path) as file:
            for start, stop in spans:
                for offset, length, head in mbox.records(file, start, stop, size):
                    message = mbox.without_separator(head)
                    if not message.strip():
                        continue
                    headers = message[: header_end(message)[1]]
                    labels = () if folder.index else _labels(headers)
                    places = () if mbox.is_expunged(headers) else labels or own
                    body_length = length - len(head) + len(message) - len(headers)
                    key, id_hash, date = identify(message)
                    date = (
                        date or _date(RECEIVED_AT.search(headers)) or _date(STORED_AT.match(head))
                    )
                    copies.append(
                        Copy(str(offset), length, body_length, key, id_hash, date, places)
                    )
    except OSError as error:
        return Scan(copies, describe_error(error))
    return Scan(copies)


def scan_files(folder: Folder, tokens: list[str]) -> Scan:
    """A file that has gone meanwhile is passed over."""
    copies, failure = [], ""
    for token in tokens:
        try:
            if copy := _scan_file(folder, token):
                copies.append(copy)
        except FileNotFoundError:
            continue
        except OSError as error:
            failure = describe_error(error)
    return Scan(copies, failure)


def listed_copy(headers: bytes, places: tuple[Place, ...]) -> Copy:
    """For a message that a client lists without having its body."""
    key, date = _hash(b"listed", headers), identify(headers)[2]
    return Copy(f"#{key}", 0, 0, key, 0, date, places, headers)


def identify(message: bytes) -> tuple[int, int, int]:
    """The key, the hash of the Message-ID, and the date or 0, from the message's start."""
    message_id, sender, date, subject = peek_identity(message)
    opening = b""
    if not message_id and not date:
        body = header_end(message)[1]
        opening = b"".join(message[body : body + OPENING_BYTES].split())[: OPENING_BYTES // 4]
    key = _hash(message_id, sender, date, subject, opening)
    written = parse_date(date.decode("latin-1"))
    return key, hash_id(message_id), int(written.timestamp()) if written else 0


def hash_id(message_id: bytes) -> int:
    return zlib.crc32(message_id.rpartition(b"<")[2].partition(b">")[0].replace(b" ", b""))


def file_of(folder_path: str, token: str) -> str:
    """The token of a lone file is empty."""
    return f"{folder_path}{os.sep}{token}" if token else folder_path


def _scan_file(folder: Folder, token: str) -> Copy | None:
    with open_shared(file_of(folder.path, token)) as file:
        status = os.fstat(file.fileno())
        start, length, flags, received = 0, status.st_size, 0, 0
        if folder.layout is Layout.EMLX:
            start, length, flags, received = emlx.read_emlx(file, status.st_size)
        head = read_at(file, start, min(length, FIRST_BYTES))
        if header_end(head)[1] > FIRST_BYTES - OPENING_BYTES:
            head = read_at(file, start, min(length, mbox.HEAD_BYTES))
    message = mbox.without_separator(head)
    if not message.strip():
        return None
    marks = (
        found[1]
        if folder.layout is Layout.MAILDIR and (found := MAILDIR_FLAGS.search(token))
        else ""
    )
    role = Role.DRAFTS if flags & emlx.DRAFT or "D" in marks else folder.role
    places = () if flags & emlx.DELETED or "T" in marks else ((folder.name, role),)
    key, id_hash, date = identify(message)
    body = header_end(message)[1]
    date = date or _date(RECEIVED_AT.search(message, 0, body)) or received or int(status.st_mtime)
    return Copy(token, status.st_size, length - body, key, id_hash, min(date, 1 << 33), places)


def _labels(headers: bytes) -> tuple[Place, ...]:
    """Google Takeout puts a whole account in one mbox, and names each message's folders here."""
    if b"X-Gmail-Labels" not in headers:
        return ()
    text = decode_words(unfold(read_fields(LABELS, headers).get(b"x-gmail-labels", b"")))
    names = {name.strip() for name in next(csv.reader([" ".join(text.split())]), ())}
    return tuple((n, role_by_name(n)) for n in sorted(names) if n and not NOT_PLACES.fullmatch(n))


def _date(found: re.Match[bytes] | None) -> int:
    moment = parse_date(found[1].decode("latin-1")) if found else None
    return int(moment.timestamp()) if moment else 0


def _hash(*parts: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(b"\0".join(parts), digest_size=8).digest(), signed=True)
