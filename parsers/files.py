"""Opening a mail client's files without getting in its way."""

import os
import sys
from pathlib import Path
from typing import BinaryIO

type AnyPath = os.PathLike[str] | str

# Python spells a name's stray bytes as lone surrogates, which neither SQLite nor JSON can hold.
TO_PRIVATE_USE = {0xDC00 + byte: 0x10FE00 + byte for byte in range(128, 256)}
FROM_PRIVATE_USE = {private: stray for stray, private in TO_PRIVATE_USE.items()}

if sys.platform == "win32":
    import _winapi
    import msvcrt

    SHARE_READ_WRITE_DELETE = 0x7

    def _open(path: str, flags: int) -> int:
        # Python's own open forbids renaming and deleting, which is how a compaction ends.
        try:
            handle = _winapi.CreateFile(
                path, _winapi.GENERIC_READ, SHARE_READ_WRITE_DELETE, 0, _winapi.OPEN_EXISTING, 0, 0
            )
        except OSError as error:
            error.filename = path
            raise
        return msvcrt.open_osfhandle(handle, flags)

else:

    def _open(path: str, flags: int) -> int:
        # A pipe among the mail files would otherwise block for ever.
        return os.open(path, flags | os.O_NONBLOCK)


def open_shared(path: AnyPath) -> BinaryIO:
    """Read-only and unbuffered. Close it soon, and never map it: the client may truncate it."""
    return open(_native(path), "rb", buffering=0, opener=_open)


def read_shared(path: AnyPath, limit: int = -1) -> bytes:
    with open_shared(path) as file:
        return file.read(limit) or b""


def read_at(file: BinaryIO, offset: int, length: int) -> bytes:
    file.seek(offset)
    return file.read(length)


def status_of(path: AnyPath) -> os.stat_result | None:
    """None only if it is not there. A denial is raised, so that it never looks like no mail."""
    try:
        return os.stat(_native(path))  # noqa: PTH116
    except FileNotFoundError, NotADirectoryError:
        return None


def entries_of(path: AnyPath) -> list[os.DirEntry[str]]:
    """By name. As with `status_of`, a denial is raised; `glob` and `walk` would swallow it."""
    try:
        with os.scandir(_native(path)) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except FileNotFoundError, NotADirectoryError:
        return []


def storable(path: str) -> str:
    """A spelling of the path that can be stored, and that the functions here accept."""
    return path if path.isascii() else path.translate(TO_PRIVATE_USE)


def _native(path: AnyPath) -> str:
    text = os.fspath(path)
    return text if text.isascii() else text.translate(FROM_PRIVATE_USE)


def describe_error(error: OSError) -> str:
    return f"{storable(Path(error.filename or 'a file').name)}: {error.strerror}"
