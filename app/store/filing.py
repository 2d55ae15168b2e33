"""Writing messages: each once, under an id that does not depend on the order of import.

Of different messages with one Message-ID, the one in Sent or else the earliest keeps it, and each
other gets its fingerprint added.
"""

from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from app.store import folders, messages, stale, threads
from app.store.database import Database
from app.store.shelf import as_json
from app.store.threads import Member
from app.values.copies import NO_ID, Decoded
from app.values.messages import Message, Placement
from locators.places import Role
from parsers.mail import Address, Gap

SETTLED_AT_ONCE = 5000
STORED = (
    "SELECT row, id, fingerprint, key, gap, envelope ->> '$.signals.list-id' NOT NULL FROM messages"
)


class _Stored(NamedTuple):
    row: int
    id: str
    fingerprint: str
    key: int
    gap: str | None
    through_list: bool


def file(index: Database, batch: Sequence[Decoded]) -> int:
    """Return how many messages were added or replaced by a better copy."""
    with _changing(index) as change:
        for decoded in batch:
            change.file(decoded)
    return change.count


def settle(index: Database) -> int:
    """Move and remove the messages whose copies have changed, and return how many."""
    count = 0
    query = "SELECT message FROM unsettled LIMIT ?"
    while rows := [row for (row,) in index.conn.execute(query, [SETTLED_AT_ONCE])]:
        with _changing(index) as change:
            change.settle(rows)
        count += change.count
    return count


@contextmanager
def _changing(index: Database) -> Generator[_Change]:
    with index.atomic():
        change = _Change(index)
        yield change
        change.finish()


class _Change:
    """One transaction's work. Threads and the search index are brought up to date at its end."""

    def __init__(self, index: Database) -> None:
        self.index = index
        self.conn = index.conn
        self.places = folders.places(index)
        self.count = 0
        self.unthreaded: dict[int, Member] = {}
        self.words: dict[int, tuple[str, ...]] = {}
        self.stale: set[str] = set()

    def file(self, new: Decoded) -> None:
        ids = (f"{new.name}~{new.fingerprint}", new.name, new.fingerprint + NO_ID)
        query = f"{STORED} WHERE id IN (?, ?, ?)"
        found = {row[1]: _Stored(*row) for row in self.conn.execute(query, ids)}
        same = next((found[id] for id in ids if id in found and _is_same(found[id], new)), None)
        better = same and _is_better(new, same)
        if not same and new.gap is Gap.HEADERS_ONLY and new.name.endswith(NO_ID):
            same = self.by_fingerprint(new)
        if same and not better:
            self.link(new.key, same.row)
            self.unsettle(same.row)
            return
        if same:
            self.remove([same.row])
            del found[same.id]
        row = self.insert(new, ids[0] if new.name in found else new.name)
        if same:
            self.conn.execute("UPDATE sightings SET message = ? WHERE message = ?", (row, same.row))
        if same or new.name in found:
            self.unsettle(row)

    def by_fingerprint(self, new: Decoded) -> _Stored | None:
        """Some indexes do not give the Message-ID of mail that has no file."""
        query = f"{STORED} WHERE date = ? AND fingerprint = ?"
        row = self.conn.execute(query, (new.date, new.fingerprint)).fetchone()
        return _Stored(*row) if row else None

    def insert(self, new: Decoded, message_id: str) -> int:
        member = Member(new.date, (*new.references, message_id))
        placed = self.conn.execute("SELECT place FROM copies WHERE key = ?", [new.key])
        headers = (new.name, new.fingerprint, new.key, member.root, new.date, new.sender.address)
        row = self.conn.execute(
            "INSERT INTO messages VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
            (message_id, *headers, new.gap, self.placements(placed), new.attachments, new.envelope),
        ).lastrowid
        assert row is not None
        self.conn.execute("INSERT INTO bodies VALUES (?, ?)", (row, new.body))
        self.conn.executemany(
            "INSERT OR IGNORE INTO parties VALUES (?, ?, ?, ?, ?)",
            [
                (p.address, wrote, new.date, row, p.name)
                for p, wrote in _parties(new.sender, new.recipients)
            ],
        )
        self.link(new.key, row)
        self.unthreaded[row], self.words[row] = member, new.words
        self.count += 1
        return row

    def link(self, key: int, row: int) -> None:
        statement = "UPDATE sightings SET message = ?, unread = 0, headers = NULL WHERE key = ?"
        self.conn.execute(statement, (row, key))

    def unsettle(self, row: int) -> None:
        self.conn.execute("INSERT OR IGNORE INTO unsettled VALUES (?)", [row])

    def placements(self, rows: Iterable[tuple[int]]) -> str:
        found = {self.places[place] for (place,) in rows if place}
        return as_json(sorted(found, key=_placement_order))

    def settle(self, rows: list[int]) -> None:
        gone, names = [], set()
        for row, name, thread_id, before in self.conn.execute(
            f"SELECT row, name, thread_id, placements FROM messages WHERE row {messages.AMONG}",
            [as_json(rows)],
        ).fetchall():
            names.add(name)
            query = "SELECT place FROM sightings JOIN copies USING (key) WHERE message = ?"
            now = self.placements(self.conn.execute(query, [row]))
            if now == "[]":
                gone.append(row)
            elif now != before:
                self.conn.execute("UPDATE messages SET placements = ? WHERE row = ?", (now, row))
                self.stale.add(thread_id)
                self.count += 1
        self.remove(gone)
        self.count += len(gone)
        self.conn.execute(f"DELETE FROM sightings WHERE message {messages.AMONG}", [as_json(gone)])
        self.conn.execute(f"DELETE FROM unsettled WHERE message {messages.AMONG}", [as_json(rows)])
        shared = self.conn.execute("SELECT DISTINCT name FROM messages WHERE id != name")
        for name in names.intersection(name for (name,) in shared):
            self.award(name)

    def award(self, name: str) -> None:
        """Give the plain Message-ID to the message that should have it."""
        clause = "WHERE id = ?1 OR (name = ?1 AND id != name)"
        rightful = min(messages.select(self.index, clause, name), key=_claim)
        if rightful.id == name:
            return
        rows = self.conn.execute(
            "SELECT row, thread_id, iif(id = ?1, id || '~' || fingerprint, ?1) FROM messages"
            " WHERE id IN (?1, ?2) ORDER BY id != ?1",
            (name, rightful.id),
        ).fetchall()
        self.take_apart({thread_id for _, thread_id, _ in rows})
        for row, _, new_id in rows:
            date, names = self.unthreaded[row]
            member = self.unthreaded[row] = Member(date, (*names[:-1], new_id))
            statement = "UPDATE messages SET id = ?1, root = ?2, thread_id = ?2 WHERE row = ?3"
            self.conn.execute(statement, (new_id, member.root, row))
            self.count += 1

    def remove(self, rows: list[int]) -> None:
        among = [as_json(rows)]
        leaving = list(
            messages.select(self.index, f"WHERE row {messages.AMONG} ORDER BY row", *among)
        )
        self.take_apart({message.thread_id for message in leaving})
        for row, message in zip(sorted(rows), leaving, strict=True):
            envelope, date = message.envelope, int(message.date.timestamp())
            parties = _parties(envelope.sender, (*envelope.to, *envelope.cc, *envelope.bcc))
            self.conn.executemany(
                "DELETE FROM parties WHERE (address, wrote, date, message) = (?, ?, ?, ?)",
                [(person.address, wrote, date, row) for person, wrote in parties],
            )
            del self.unthreaded[row]
            if not self.words.pop(row, None):
                self.conn.execute("DELETE FROM search WHERE rowid = ?", [row])
        self.conn.execute(f"DELETE FROM bodies WHERE message {messages.AMONG}", among)
        self.conn.execute(f"DELETE FROM messages WHERE row {messages.AMONG}", among)

    def take_apart(self, thread_ids: set[str]) -> None:
        self.stale |= thread_ids
        self.unthreaded |= threads.take_apart(self.index, thread_ids)

    def finish(self) -> None:
        stale.mark(self.index, self.stale | threads.join(self.index, self.unthreaded))
        # Last, and together: any other write makes the search index flush what it has gathered.
        self.conn.executemany(
            "INSERT INTO search (rowid, subject, sender, recipients, files, text)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            ((row, *words) for row, words in self.words.items()),
        )


def _is_same(stored: _Stored, new: Decoded) -> bool:
    """A client's index words the headers its own way, so against it the id alone decides."""
    listed_only = Gap.HEADERS_ONLY in (stored.gap, new.gap)
    if stored.id.endswith(NO_ID) and stored.id != new.name:
        return stored.gap == Gap.HEADERS_ONLY
    return listed_only or stored.fingerprint == new.fingerprint


def _is_better(new: Decoded, stored: _Stored) -> bool:
    """A key comes again only for a fuller copy. Among equals any fixed order will do."""

    def order(copy: Decoded | _Stored) -> tuple[bool, bool, bool, int]:
        return copy.gap == Gap.HEADERS_ONLY, copy.gap is not None, copy.through_list, copy.key

    return new.key == stored.key or order(new) < order(stored)


def _claim(message: Message) -> tuple[object, ...]:
    """Lower is stronger. Anyone can send mail with an old date and an id that they have seen."""
    standing = (message.unsent, Role.SENT not in message.roles, message.roles == {Role.JUNK})
    return *standing, message.date, message.envelope.sender.address, message.envelope.subject


def _parties(sender: Address, recipients: Iterable[Address]) -> list[tuple[Address, bool]]:
    everyone = [(sender, True), *((person, False) for person in recipients)]
    return [(person, wrote) for person, wrote in everyone if person.address]


def _placement_order(placement: Placement) -> tuple[str, str, str]:
    return placement.account, placement.folder, placement.role
