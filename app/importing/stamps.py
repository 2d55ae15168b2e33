"""Telling that a folder is unchanged without reading it."""

import os
import time
from pathlib import Path
from typing import NamedTuple

from app.values.anchors import digest
from locators.apple import message_directories
from locators.places import Folder, Layout
from parsers.files import entries_of, status_of

# A directory's time can be as coarse as this, so a file added just after a look would not show.
SETTLING_SECONDS = 2


class Stamp(NamedTuple):
    """`files` covers the mail, and `listing` the client's index. Trust them if `settled`."""

    files: str
    listing: str
    modified: int
    settled: bool

    @property
    def text(self) -> str:
        return f"{self.files} {self.listing}" if self.settled else ""


def stamp_of(folder: Folder) -> Stamp:
    paths = directories_of(folder)
    # Nothing stops a loose file from being replaced in place, as the clients' own never are.
    if folder.layout in (Layout.EML, Layout.EMLX) and not folder.index:
        paths += [entry.path for entry in entries_of(folder.path) if not entry.is_dir()]
    files = [status_of(path) for path in paths]
    index = [status_of(path) for path in index_files(folder)]
    own = files if folder.layout is Layout.EMLX else files + index
    modified = max((status.st_mtime for status in own if status), default=0)
    settled = folder.layout is Layout.MBOX or abs(time.time() - modified) > SETTLING_SECONDS
    return Stamp(_digest(files), _digest(index), int(modified), settled)


def directories_of(folder: Folder) -> list[str]:
    """Where its message files are; or the one file that it is."""
    if folder.layout is Layout.MAILDIR:
        return [str(Path(folder.path, part)) for part in ("cur", "new")]
    if folder.layout is Layout.EMLX and folder.index:
        return list(message_directories(folder.path)) if folder.name else []
    return [folder.path]


def index_files(folder: Folder) -> list[str]:
    if not folder.index:
        return []
    return [folder.index, f"{folder.index}-wal"] if folder.layout is Layout.EMLX else [folder.index]


def _digest(statuses: list[os.stat_result | None]) -> str:
    facts = [s and (s.st_ino, s.st_size, s.st_mtime_ns) for s in statuses]
    return digest(repr(facts), length=16)
