"""Listing mbox files, and applying Thunderbird's index, which alone knows what is deleted."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from itertools import batched
from pathlib import PurePath

from app.importing.listing import Changes, FileListing, Listing, MovedError
from app.importing.scanning import Scan, hash_id, listed_copy, scan_mbox
from app.values.copies import Copy
from locators.places import Role
from locators.roles import from_imap_utf7, role_by_bits
from locators.thunderbird_folders import ROLE_FLAGS, SAVED_SEARCH
from parsers.files import read_shared, status_of
from parsers.mork import MorkError
from parsers.msf import Row, Summary

BYTES_PER_JOB = 32 << 20
RECORDS_PER_JOB = 500
PROBE_BYTES = 1 << 20
# Thunderbird counts a deleted message without its separator line.
UNCOUNTED_BYTES = 40


class IndexedListing(Listing):
    """A folder that may have an `.msf` file."""

    @cached_property
    def summary(self) -> Summary | None:
        """None without an index that can be used. Reading it also corrects `state`."""
        folder = self.folder
        self.state = replace(self.state, caveat="", place=(folder.name, folder.role))
        try:
            data = read_shared(folder.index) if folder.index else b""
            summary = Summary(data) if data else None
        except FileNotFoundError:
            return None
        except OSError, MorkError:
            caveat = (
                f"Thunderbird's index of {folder.name} is damaged, so deleted mail may appear;"
                " right-click the folder there and choose Properties > Repair Folder."
            )
            self.state = replace(self.state, caveat=caveat)
            return None
        if summary:
            parent, slash, _ = folder.name.rpartition("/")
            online = from_imap_utf7(summary.online_name.rpartition("/")[2])
            name = parent + slash + online if online else folder.name
            role = role_by_bits(summary.flags, ROLE_FLAGS) or folder.role
            self.state = replace(self.state, place=(name, role))
        return summary if summary and summary.filled else None

    def shown(self, copies: list[Copy], token_of: Callable[[Copy], str]) -> list[Copy]:
        """The copies with the index's word on each, and one for each row that has no body."""
        summary, places = self.summary, (self.state.place,)
        if not summary:
            return [self.unindexed(copy) for copy in copies]
        rows = [] if summary.flags & SAVED_SEARCH else list(summary.rows())
        if self.state.place[1] is Role.SENT:
            listed = {row.message_id for row in rows}
            rows += (row for row in summary.uploads() if row.token and row.message_id not in listed)
        matches = _match(rows, copies, token_of)
        live = {c.token for row, c in matches if c and not row.deleted and not self.is_marked(c)}
        live |= self.pending(summary, copies, {copy.token for _, copy in matches if copy})
        current = [copy._replace(places=places if copy.token in live else ()) for copy in copies]
        bodiless = (row for row, copy in matches if not copy and not row.deleted)
        if self.since is None:
            current += (listed_copy(summary.headers(row), places) for row in bodiless)
        return current

    def unindexed(self, copy: Copy) -> Copy:
        """An index that is torn for a moment must not bring deleted mail back."""
        before = self.known.get(copy.token) if self.state.caveat else None
        if not copy.places or (before and before.key == copy.key and not before.places):
            return copy._replace(places=())
        return copy._replace(places=(self.state.place,)) if self.folder.index else copy

    def is_marked(self, copy: Copy) -> bool:
        """Whether the copy itself says that it is deleted, which it can before the index does."""
        return False

    def pending(self, summary: Summary, copies: list[Copy], indexed: set[str]) -> set[str]:
        """The tokens of mail that is newer than the index."""
        return {copy.token for copy in copies} - indexed


class MaildirListing(IndexedListing, FileListing):
    """A maildir's deleted files are removed at once, so one with no row is new."""

    def finish(self, found: list[Copy]) -> Changes:
        copies = self.on_disk(found)
        if self.folder.index:
            copies = self.shown(copies, lambda copy: PurePath(copy.token).name)
        return self.changes(copies, self.known)


class MboxListing(IndexedListing):
    def jobs(self) -> list[Callable[[], Scan]]:
        self.status = status_of(self.folder.path)
        self.end = self.status.st_size if self.status else 0
        self.start = self.high_water_mark()
        if self.since is not None and self.start < self.end and self.summary:
            rows = (r for r in self.summary.rows() if r.date >= self.since and r.token.isdecimal())
            spans = sorted((int(row.token), int(row.token) + 1) for row in rows)
            groups = [list(group) for group in batched(spans, RECORDS_PER_JOB, strict=False)]
            self.size = len(spans) * PROBE_BYTES // 8
        else:
            start = self.start if self.since is None else max(self.start, self.start_of(self.since))
            starts = range(start, self.end, BYTES_PER_JOB)
            groups = [[(at, min(at + BYTES_PER_JOB, self.end))] for at in starts]
            self.size = self.end - start
        return [partial(scan_mbox, self.folder, spans, self.end) for spans in groups]

    def high_water_mark(self) -> int:
        """Where to read from. The last record is read again, as it may have been half written."""
        before, status = self.state, self.status
        if not status or not before.last or before.inode != status.st_ino % (1 << 63):
            return 0
        if before.stamp.startswith(self.stamp.files):
            return self.end
        # A file that changed without growing was edited in place.
        if self.end <= before.size:
            return 0
        mark = int(before.last)
        there = self.record_at(mark)
        last = self.recall(before.last).get(before.last)
        return mark if last and there and there.key == last.key else 0

    def start_of(self, since: int) -> int:
        """Mail is appended as it comes, so a search by date finds where the recent mail starts."""

        def is_recent(at: int) -> bool:
            copies = scan_mbox(self.folder, [(at, at + PROBE_BYTES)], self.end).copies
            return not copies or sorted(c.date for c in copies)[len(copies) // 2] >= since

        first = bisect_left(range(0, self.end, PROBE_BYTES), True, key=is_recent)
        return max(first - 1, 0) * PROBE_BYTES

    def finish(self, found: list[Copy]) -> Changes:
        now = status_of(self.folder.path)
        if self.status and (not now or now.st_ino != self.status.st_ino or now.st_size < self.end):
            raise MovedError
        if self.start and self.state.append_only and not self.summary:
            known, copies = self.recall(self.state.last) if found else {}, found
        else:
            known = self.known
            earlier = [c for c in known.values() if c.length and int(c.token) < self.start]
            copies = sorted(earlier, key=lambda copy: int(copy.token)) + found
        current = self.shown(copies, lambda copy: copy.token)
        self.state = replace(
            self.state,
            append_only=not self.summary and not self.state.caveat,
            inode=self.status.st_ino % (1 << 63) if self.status else 0,
            size=self.end,
            last=copies[-1].token if copies else self.state.last if self.start else "",
        )
        return self.changes(current, known)

    def is_marked(self, copy: Copy) -> bool:
        if copy.places:
            return False
        # An earlier look may have had it from the index, and the delete may have been undone.
        there = self.record_at(int(copy.token))
        return not there or not there.places

    def record_at(self, offset: int) -> Copy | None:
        return next(iter(scan_mbox(self.folder, [(offset, offset + 1)], self.end).copies), None)

    def pending(self, summary: Summary, copies: list[Copy], indexed: set[str]) -> set[str]:
        """A body reaches the mbox before its row, and then looks just like deleted mail.

        It is new if it lies after all indexed mail and the index cannot account for it.
        """
        unindexed = [copy for copy in copies if copy.token not in indexed]
        last = max(map(int, indexed), default=-1)
        if summary.covered_bytes is not None:
            first_new = max(summary.covered_bytes, last)
            return {c.token for c in unindexed if int(c.token) >= first_new and c.places}
        index = status_of(self.folder.index)
        if not self.status or not index or index.st_mtime_ns > self.status.st_mtime_ns:
            return set()
        new, dead_bytes = set(), summary.dead_bytes
        for copy in unindexed:
            counted = max(copy.length - UNCOUNTED_BYTES, 1)
            if dead_bytes * 2 < counted and int(copy.token) > last and copy.places:
                new.add(copy.token)
            dead_bytes -= counted
        return new


def _match(
    rows: list[Row], copies: list[Copy], token_of: Callable[[Copy], str]
) -> list[tuple[Row, Copy | None]]:
    """Each row with its body. Tokens go stale in a move or a compaction, so the id decides."""
    by_token = {token_of(copy): copy for copy in copies}
    by_id = {copy.id_hash: copy for copy in copies if copy.id_hash}
    by_date = {copy.date: copy for copy in copies if not copy.id_hash}

    def body_of(row: Row) -> Copy | None:
        id_hash, there = hash_id(row.message_id), by_token.get(row.token)
        if there and there.id_hash == id_hash:
            return there
        elsewhere = by_id.get(id_hash) if id_hash else by_date.get(row.date)
        # Thunderbird may read a malformed id differently.
        return elsewhere or (there if there and there.date == row.date else None)

    return [(row, body_of(row)) for row in rows]
