"""Listing an Apple Mail mailbox, by its files and by the Envelope Index."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from app.importing.listing import Changes, FileListing
from app.importing.scanning import Scan, listed_copy
from app.values.anchors import digest
from app.values.copies import Copy, Place
from locators.places import UNSENT_ROLES, Role, Store
from locators.roles import role_by_name
from parsers import emlx
from parsers.apple_databases import DatabaseError, copy_of
from parsers.envelope_index import EnvelopeIndex, Mailbox, Row

DAMAGED = (
    "Apple Mail's index cannot be read, so deleted mail may appear and Gmail's labels are missing;"
    " choose Mailbox > Rebuild in Mail."
)


class AppleRoot:
    """What the listings of one store share. The index is copied once, when it is first needed."""

    def __init__(self, store: Store, cleanup: ExitStack) -> None:
        self._store = store
        self._cleanup = cleanup
        self.roles = {(f.account.upper(), f.name): f.role for f in store.folders if f.name}
        self.damaged = False

    @cached_property
    def index(self) -> EnvelopeIndex | None:
        path = Path(self._store.folders[0].index)
        try:
            return EnvelopeIndex(self._cleanup.enter_context(copy_of(path)))
        except FileNotFoundError:
            return None
        except DatabaseError:
            self.damaged = True
            return None

    def place(self, mailbox: Mailbox) -> Place:
        return mailbox[1], self.roles.get(mailbox) or role_by_name(mailbox[1])


@dataclass(kw_only=True)
class AppleListing(FileListing):
    root: AppleRoot

    def jobs(self) -> list[Callable[[], Scan]]:
        index, account = self.root.index, self.folder.account.upper()
        own = (account, self.folder.name)
        sums = index.checksums if index else {}
        without_directory = [m for m in sums if m[0] == account and m not in self.root.roles]
        mailboxes = [own] if own in sums else [] if self.folder.name else without_directory
        roles = sorted(self.root.roles.items())
        self.checksum = digest(
            repr([roles, [sums[m] for m in mailboxes]]), self.stamp.files, length=16
        )
        self.unchanged = bool(self.state.stamp and self.state.checksum == self.checksum)
        if self.unchanged:
            return []
        self.rows: dict[int, tuple[Mailbox, Row]] | None = None
        if index and mailboxes:
            try:
                self.rows = {n: (m, row) for m in mailboxes for n, row in index.rows(m).items()}
            except DatabaseError:
                self.root.damaged = True
        return super().jobs()

    def wanted(self, tokens: list[str]) -> list[str]:
        """Of two files for one row the full one, and none that is left over from deleted mail."""
        self.files_by_row: dict[int, str] = {}
        for token in sorted(tokens, key=lambda token: not token.endswith(".partial.emlx")):
            if (number := _row_of(token)) is not None:
                self.files_by_row[number] = token
        if (rows := self.rows) is None:
            return super().wanted(list(self.files_by_row.values()))
        # Drafts and the Outbox can have files with no row.
        unsent = self.folder.role in UNSENT_ROLES
        since = self.since or 0
        return [
            token
            for number, token in self.files_by_row.items()
            if (rows[number][1].date >= since if number in rows else unsent)
        ]

    def is_known(self, token: str) -> bool:
        """A file without its body gets one when Mail has fetched it."""
        return token in self.known and self.known[token].body_length > len(b"\r\n")

    def finish(self, found: list[Copy]) -> Changes:
        caveat = DAMAGED if self.root.damaged else ""
        self.state = replace(self.state, checksum=self.checksum, caveat=caveat)
        if self.unchanged:
            return self.changes((), {})
        rows = self.rows or {}
        current = []
        for copy in self.on_disk(found):
            if listed := rows.pop(_row_of(copy.token) or 0, None):
                copy = copy._replace(places=self.places(*listed))
            current.append(copy)
        if rows and self.root.index and self.since is None:
            try:
                headers = self.root.index.headers(list(rows))
                current += (listed_copy(headers[n], self.places(*rows[n])) for n in headers)
            except DatabaseError:
                self.state = replace(self.state, caveat=DAMAGED)
        return self.changes(current, self.known)

    def places(self, mailbox: Mailbox, row: Row) -> tuple[Place, ...]:
        if not row.labels and not row.draft:
            return (self.root.place(mailbox),)
        places = {self.root.place((mailbox[0], name)) for name in (mailbox[1], *row.labels)}
        if row.draft:
            places = {(name, Role.DRAFTS) for name, _ in places}
        return tuple(sorted(places))


def _row_of(token: str) -> int | None:
    return emlx.row_of(os.path.basename(token))  # noqa: PTH119
