"""Listing a folder: which messages it holds now, against those it held before."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import batched
from typing import NamedTuple

from app.importing.scanning import Scan, file_of, scan_files
from app.importing.stamps import Stamp, directories_of
from app.values.copies import TYPICAL_MESSAGE_BYTES, Copy, FolderState
from locators.places import Layout
from parsers.files import entries_of, status_of, storable

FILES_PER_JOB = 500


class Changes(NamedTuple):
    state: FolderState
    put: list[Copy]
    drop: list[str]


class MovedError(Exception):
    """The client replaced the folder's file while it was being read."""


@dataclass
class Listing(ABC):
    """One look at one folder: its `jobs` are run, anywhere, and their copies go to `finish`.

    Attributes:
        state: As it was after the last look, but with the folder as it is described now.
        recall: Gives the copies that were found before: all of them, or the one at a token.
        since: If set, only mail from then on need be found, and none is taken to be gone.
    """

    state: FolderState
    stamp: Stamp
    recall: Callable[[str | None], dict[str, Copy]]
    since: int | None = None

    def __post_init__(self) -> None:
        self.folder = self.state.folder
        self.size = 0

    @cached_property
    def known(self) -> dict[str, Copy]:
        return self.recall(None)

    @abstractmethod
    def jobs(self) -> list[Callable[[], Scan]]:
        """It also sets `size`, the bytes that they will read."""

    @abstractmethod
    def finish(self, found: list[Copy]) -> Changes: ...

    def changes(self, current: Iterable[Copy], known: Mapping[str, Copy]) -> Changes:
        now = {copy.token: copy for copy in current}
        put = [copy for copy in now.values() if known.get(copy.token, ())[:7] != copy[:7]]
        state = replace(self.state, modified=self.stamp.modified, problem="")
        if self.since is not None:
            return Changes(replace(state, stamp="", checksum="", last=""), put, [])
        drop = [token for token in known if token not in now]
        return Changes(replace(state, stamp=self.stamp.text), put, drop)


class FileListing(Listing):
    """A folder with a file for each message."""

    def jobs(self) -> list[Callable[[], Scan]]:
        self.tokens = self.wanted(self.files())
        new = [token for token in self.tokens if not self.is_known(token)]
        self.size = len(new) * TYPICAL_MESSAGE_BYTES
        batches = batched(new, FILES_PER_JOB, strict=False)
        return [partial(scan_files, self.folder, list(tokens)) for tokens in batches]

    def finish(self, found: list[Copy]) -> Changes:
        return self.changes(self.on_disk(found), self.known)

    def on_disk(self, found: list[Copy]) -> list[Copy]:
        known = {token: self.known[token] for token in self.tokens if token in self.known}
        return list((known | {copy.token: copy for copy in found}).values())

    def files(self) -> list[str]:
        if os.path.isfile(self.folder.path):  # noqa: PTH113
            return [""]
        suffix = "" if self.folder.layout is Layout.MAILDIR else f".{self.folder.layout}"
        start = len(self.folder.path) + 1
        return [
            storable(entry.path[start:])
            for directory in directories_of(self.folder)
            for entry in entries_of(directory)
            if entry.name.lower().endswith(suffix) and entry.name[0] != "." and entry.is_file()
        ]

    def wanted(self, tokens: list[str]) -> list[str]:
        if self.since is None:
            return tokens
        return [token for token in tokens if self.delivered(token) >= self.since]

    def delivered(self, token: str) -> float:
        """A maildir file's name begins with the time of its delivery."""
        digits = os.path.basename(token).partition(".")[0]  # noqa: PTH119
        if len(digits) == 10 and digits.isdecimal():
            return int(digits)
        status = status_of(file_of(self.folder.path, token))
        return status.st_mtime if status else 0

    def is_known(self, token: str) -> bool:
        if token not in self.known:
            return False
        if self.folder.layout is Layout.MAILDIR:
            return True
        status = status_of(file_of(self.folder.path, token))
        return bool(
            status
            and status.st_mtime < self.state.modified
            and status.st_size == self.known[token].length
        )
