"""What a Thunderbird folder index says: which messages are live, and where their bodies are."""

from collections.abc import Iterator
from typing import NamedTuple

from parsers.charsets import to_text
from parsers.listed import listed_headers
from parsers.mork import Key, Mork, MorkError

MESSAGES = b"ns:msg:db:row:scope:msgs:all"
UPLOADS = b"ns:msg:db:row:scope:pending:all"
FOLDER_INFO = (b"ns:msg:db:row:scope:dbfolderinfo:all", 1)
DELETED = 0x200008
HAS_RE = 0x10


class Row(NamedTuple):
    """`token` is an offset in the mbox or a maildir file's name, and empty with no body."""

    key: Key
    token: str
    message_id: bytes
    date: int
    deleted: bool


class Summary:
    """Raises MorkError for an index that is damaged.

    Attributes:
        filled: False for the index of a folder that Thunderbird has never opened.
        online_name: An IMAP folder's path, in modified UTF-7.
        covered_bytes: How much of a local folder's mbox the index accounts for.
        dead_bytes: Roughly how much deleted mail is still in the mbox.
    """

    def __init__(self, data: bytes) -> None:
        self._mork = Mork(data)
        self._keys = self._mork.members(MESSAGES, 1)
        flags, count, size, expunged, online = self._mork.cells(
            FOLDER_INFO, b"flags", b"numMsgs", b"folderSize", b"expungedBytes", b"onlineName"
        )
        # The count drifts a little in old profiles, so only a gross mismatch means lost rows.
        if len(self._keys) * 2 < _number(count) or (self._keys and not count):
            raise MorkError("the rows do not match their count")
        self.filled = bool(count)
        self.flags = _number(flags)
        self.online_name = to_text(online)
        self.covered_bytes = _number(size) if size and not online else None
        self.dead_bytes = _number(expunged)

    def rows(self) -> Iterator[Row]:
        return self._rows(self._keys)

    def uploads(self) -> Iterator[Row]:
        """Mail that was put on the server, and gets its row when the folder is next opened."""
        return self._rows(self._mork.members(UPLOADS, 1))

    def _rows(self, keys: list[Key]) -> Iterator[Row]:
        for key in keys:
            token, old_offset, message_id, date, flags = self._mork.cells(
                key, b"storeToken", b"msgOffset", b"message-id", b"date", b"flags"
            )
            yield Row(
                key,
                token.decode(errors="replace") or (str(_number(old_offset)) if old_offset else ""),
                b"" if message_id.startswith(b"md5:") else message_id,
                _number(date),
                bool(_number(flags) & DELETED),
            )

    def headers(self, row: Row) -> bytes:
        """For a message whose body was never downloaded."""
        sender, to, cc, subject, references, flags = self._mork.cells(
            row.key, b"sender", b"recipients", b"ccList", b"subject", b"references", b"flags"
        )
        if _number(flags) & HAS_RE:
            subject = b"Re: " + subject
        return listed_headers(row.message_id, row.date, sender, to, cc, subject, references)


def _number(digits: bytes) -> int:
    try:
        return abs(int(digits[:12] or b"0", 16))
    except ValueError:
        return 0
