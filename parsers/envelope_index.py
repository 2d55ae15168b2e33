"""Apple Mail's Envelope Index. Its layout changes between versions, so columns are probed."""

import sqlite3
import unicodedata
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import unquote

from parsers import emlx
from parsers.apple_databases import DatabaseError, columns, query
from parsers.listed import listed_headers

type Mailbox = tuple[str, str]  # The account's identifier in upper case, and the folder's name.


class Row(NamedTuple):
    """`labels` are the other folders that show it, as Gmail's Inbox and Sent do."""

    date: int
    draft: bool
    labels: tuple[str, ...]


class EnvelopeIndex:
    """Raises DatabaseError for an index that cannot be used."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._columns = columns(db, "messages")
        if "mailbox" not in self._columns:
            raise DatabaseError("it lists no messages")
        self._mailboxes = {
            number: _mailbox(url or "")
            for number, url in query(db, "SELECT ROWID, url FROM mailboxes")
        }
        self._has_labels = {"message_id", "mailbox_id"} <= columns(db, "labels")
        self._flags = self._column("flags")
        self._live = f"NOT {self._column('deleted')} AND NOT {self._flags} & {emlx.DELETED}"
        sent, received = self._column("date_sent"), self._column("date_received")
        self._date = f"CAST(coalesce(nullif({sent}, 0), {received}) AS INTEGER)"
        self.checksums = self._checksums()

    def rows(self, mailbox: Mailbox) -> dict[int, Row]:
        """The live messages whose files belong in the mailbox."""
        numbers = ", ".join(str(n) for n, known in self._mailboxes.items() if known == mailbox)
        labels: dict[int, list[str]] = defaultdict(list)
        if self._has_labels:
            for number, label in query(
                self._db,
                "SELECT m.ROWID, mailbox_id FROM messages m JOIN labels l ON l.message_id = m.ROWID"
                f" WHERE mailbox IN ({numbers})",
            ):
                if label in self._mailboxes:
                    labels[number].append(self._mailboxes[label][1])
        found = query(
            self._db,
            f"SELECT ROWID, {self._date}, {self._flags} & {emlx.DRAFT}"
            f" FROM messages m WHERE mailbox IN ({numbers}) AND {self._live}",
        )
        return {n: Row(date, bool(draft), tuple(labels.get(n, ()))) for n, date, draft in found}

    def headers(self, numbers: list[int]) -> dict[int, bytes]:
        """For messages that have a row and no file."""
        among = f"IN ({', '.join(map(str, numbers))})"
        recipients = self._recipients(among)
        references = self._references(among)
        found = query(
            self._db,
            f"SELECT m.ROWID, {self._message_id()}, {self._date}, comment, address,"
            f" {self._column('subject_prefix', "''")} || coalesce(s.subject, '') FROM messages m"
            " LEFT JOIN addresses a ON a.ROWID = m.sender"
            f" LEFT JOIN subjects s ON s.ROWID = m.subject WHERE m.ROWID {among}",
        )
        return {
            number: listed_headers(
                (message_id or "").encode(),
                date,
                _person(name, address),
                b", ".join(recipients[number, 0]),
                b", ".join(recipients[number, 1]),
                subject.encode(),
                " ".join(references[number]).encode(),
            )
            for number, message_id, date, name, address, subject in found
        }

    def _column(self, name: str, default: str = "0") -> str:
        return f"coalesce(m.{name}, {default})" if name in self._columns else default

    def _checksums(self) -> dict[Mailbox, str]:
        """For every mailbox, a value that changes with its rows and their labels."""
        sums = dict.fromkeys(self._mailboxes.values(), "")
        found = query(
            self._db,
            f"SELECT mailbox, count(*), sum(ROWID), sum(ROWID * ({self._flags} & {emlx.DRAFT}))"
            f" FROM messages m WHERE {self._live} GROUP BY mailbox",
        )
        if self._has_labels:
            found += query(
                self._db,
                "SELECT mailbox, count(*), sum(m.ROWID * mailbox_id) FROM labels l"
                " JOIN messages m ON l.message_id = m.ROWID GROUP BY mailbox",
            )
        for number, *totals in found:
            if number in self._mailboxes:
                sums[self._mailboxes[number]] += str(totals)
        return sums

    def _message_id(self, row: str = "m") -> str:
        if "message_id_header" not in columns(self._db, "message_global_data"):
            return "NULL"
        look_up = "(SELECT message_id_header FROM message_global_data g WHERE g.{} = {}.{})"
        joins = (("ROWID", "global_message_id"), ("message_id", "message_id"))
        tries = [look_up.format(theirs, row, own) for theirs, own in joins if own in self._columns]
        return f"coalesce({', '.join(tries)}, NULL)" if tries else "NULL"

    def _recipients(self, among: str) -> dict[tuple[int, int], list[bytes]]:
        people: dict[tuple[int, int], list[bytes]] = defaultdict(list)
        if known := columns(self._db, "recipients"):
            suffix = "" if "message" in known else "_id"
            for number, kind, name, address in query(
                self._db,
                f"SELECT r.message{suffix}, type, comment, a.address FROM recipients r"
                f" JOIN addresses a ON a.ROWID = r.address{suffix}"
                f" WHERE r.message{suffix} {among} ORDER BY position",
            ):
                people[number, kind].append(_person(name, address))
        return people

    def _references(self, among: str) -> dict[int, list[str]]:
        """Newer versions keep a number for each, which is the `message_id` of its own row."""
        if "reference" in columns(self._db, "message_references") and "message_id" in self._columns:
            sql = (
                f"SELECT r.message, {self._message_id('parent')} FROM message_references r"
                " JOIN messages parent ON parent.message_id = r.reference"
                f" WHERE r.message {among} ORDER BY r.ROWID"
            )
        elif "reference" in columns(self._db, "threads"):
            sql = (
                f"SELECT message_id, reference FROM threads WHERE message_id {among} ORDER BY ROWID"
            )
        else:
            return defaultdict(list)
        references: dict[int, list[str]] = defaultdict(list)
        for number, reference in query(self._db, sql):
            if isinstance(reference, str):
                references[number].append(f"<{reference.strip('<>')}>")
        return references


def _mailbox(url: str) -> Mailbox:
    account, _, path = url.partition("://")[2].partition("/")
    return unquote(account).upper(), unicodedata.normalize("NFC", unquote(path))


def _person(name: str | None, address: str | None) -> bytes:
    plain = (name or "").replace("\\", "").replace('"', "")
    return f'"{plain}" <{address}>'.encode() if address else b""
