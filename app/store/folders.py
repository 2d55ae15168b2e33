"""Sources, their folders, and the copies of messages in them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from app.store.database import Database
from app.store.messages import AMONG
from app.store.shelf import Shelf, Slot, as_json
from app.values.copies import Copy, FolderState, LikelyOwner, Location, Place, SourceState, Unread
from app.values.messages import Placement
from locators.places import Role
from parsers.mail import Address, Gap

SOURCES = Shelf("sources", SourceState)
LIKELY_OWNERS = Slot[tuple[LikelyOwner, ...]]("likely_owners", (), tuple[LikelyOwner, ...])

DELETED = 0
PAGE = 2000
# Copies of one message differ a little, in their line ends. One that differs more was cut short.
NOTICEABLY_LONGER = "excluded.body_length > body_length + body_length / 8 + 2"

_state = msgspec.json.Decoder(FolderState).decode


class Known(NamedTuple):
    row: int
    state: FolderState


def every(index: Database) -> dict[str, Known]:
    rows = index.conn.execute("SELECT key, row, state FROM folders")
    return {key: Known(row, _state(state)) for key, row, state in rows}


def copies(index: Database, folder: int, token: str | None = None) -> dict[str, Copy]:
    """By token: all of a folder's, or the one asked for."""
    names = {row: (place.folder, place.role) for row, place in places(index).items()}
    found: dict[str, Copy] = {}
    for place, *facts in index.conn.execute(
        "SELECT place, token, length, body_length, key, id_hash, date FROM copies WHERE folder = ?"
        + ("" if token is None else " AND token = ?"),
        [folder] if token is None else [folder, token],
    ):
        shown: tuple[Place, ...] = (names[place],) if place else ()
        if facts[0] in found:
            shown = tuple(sorted(shown + found[facts[0]].places))
        found[facts[0]] = Copy._make((*facts, shown, None))
    return found


def save(
    index: Database, state: FolderState, put: Sequence[Copy] = (), drop: Iterable[str] = ()
) -> None:
    """Record what a listing found, and queue what it leaves to decode and to settle."""
    conn, account = index.conn, state.folder.account
    with index.atomic():
        (folder,) = conn.execute(
            "INSERT INTO folders (key, state) VALUES (?, ?)"
            " ON CONFLICT (key) DO UPDATE SET state = excluded.state RETURNING row",
            (state.folder.key, as_json(state)),
        ).fetchone()
        old = _delete_copies(index, folder, [*drop, *(copy.token for copy in put)])
        wanted = {place for copy in put for place in copy.places}
        rows = {place: _place_row(index, account, place) for place in wanted}
        conn.executemany(
            "INSERT OR IGNORE INTO copies VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (folder, place, *copy[:6])
                for copy in put
                for place in [rows[place] for place in copy.places] or [DELETED]
            ),
        )
        live = [copy for copy in put if copy.places]

        def was_half_written(copy: Copy) -> bool:
            return old.get((copy.token, copy.key), copy.body_length) != copy.body_length

        conn.executemany(
            "INSERT INTO sightings (key, date, body_length, headers) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (key) DO UPDATE SET unread = 1, body_length = excluded.body_length"
            f" WHERE ? OR {NOTICEABLY_LONGER}",
            ((c.key, c.date, c.body_length, c.headers, was_half_written(c)) for c in live),
        )
        _unsettle(index, [*(key for _, key in old), *(copy.key for copy in live)])


def remove(index: Database, folder: int) -> None:
    with index.atomic():
        gone = index.conn.execute("DELETE FROM copies WHERE folder = ? RETURNING key", [folder])
        _unsettle(index, [key for (key,) in gone])
        index.conn.execute("DELETE FROM folders WHERE row = ?", [folder])


def places(index: Database) -> dict[int, Placement]:
    rows = index.conn.execute("SELECT row, account, name, role FROM places")
    return {row: Placement(account, name, Role(role)) for row, account, name, role in rows}


def count_unread(index: Database, since: int) -> int:
    query = "SELECT count(*) FROM sightings WHERE unread AND date >= ?"
    return int(index.conn.execute(query, [since]).fetchone()[0])


def forget_vanished(index: Database) -> None:
    """Take off the queue what was deleted before its turn came."""
    vanished = "unread AND NOT EXISTS (SELECT 1 FROM copies WHERE key = sightings.key AND place)"
    if index.conn.execute(f"SELECT 1 FROM sightings WHERE {vanished}").fetchone():
        index.conn.execute(f"DELETE FROM sightings WHERE {vanished}")


def unread(index: Database, since: int) -> Iterator[Unread]:
    """Newest first. It holds no cursor open, so the caller may write meanwhile."""
    folders = {known.row: known.state.folder for known in every(index).values()}
    position = (1 << 62, 0)
    while page := index.conn.execute(
        "SELECT date, key, headers FROM sightings WHERE unread AND date >= ?"
        " AND (date, key) < (?, ?) ORDER BY date DESC, key DESC LIMIT ?",
        (since, *position, PAGE),
    ).fetchall():
        position = page[-1][:2]
        where: dict[int, list[Location]] = {key: [] for _, key, _ in page}
        for key, row, token, length in index.conn.execute(
            "SELECT key, folder, token, length FROM copies CROSS JOIN places ON row = place"
            f" WHERE length AND key {AMONG} ORDER BY role != 'sent', body_length DESC, length",
            [as_json(list(where))],
        ):
            where[key].append(Location(folders[row].layout, folders[row].path, token, length))
        yield from (Unread(key, date, headers, tuple(where[key])) for date, key, headers in page)


def locations(index: Database, message_id: str) -> list[tuple[int, Location]]:
    """The keys and whereabouts of a message's copies, the one that it was read from first."""
    rows = index.conn.execute(
        "SELECT s.key, state, token, length FROM messages m JOIN sightings s ON s.message = m.row"
        " JOIN copies c ON c.key = s.key JOIN folders f ON f.row = c.folder"
        " WHERE id = ? AND length ORDER BY s.key != m.key, c.body_length DESC",
        [message_id],
    )
    found = []
    for key, state, token, length in rows:
        folder = _state(state).folder
        found.append((key, Location(folder.layout, folder.path, token, length)))
    return found


def newest(index: Database, place: int, until: int) -> int | None:
    query = "SELECT max(date) FROM copies WHERE place = ? AND date <= ?"
    found: int | None = index.conn.execute(query, (place, until)).fetchone()[0]
    return found


def counts(index: Database) -> dict[int, int]:
    """By place. Two sources can hold the same folder, so each message counts once."""
    return dict(index.conn.execute("SELECT place, count(DISTINCT key) FROM copies GROUP BY place"))


def gap_counts(index: Database, since: int) -> dict[tuple[int, Gap | None], int]:
    """By place and gap, the messages with no text. None stands for those not yet decoded."""
    rows = index.conn.execute(
        "SELECT place, gap, count(DISTINCT c.key) FROM messages m INDEXED BY messages_with_gaps"
        " JOIN sightings s ON s.message = m.row JOIN copies c ON c.key = s.key"
        " WHERE gap IS NOT NULL AND m.date >= ?1 GROUP BY place, gap"
        " UNION ALL SELECT place, NULL, count(DISTINCT c.key) FROM sightings s"
        " CROSS JOIN copies c ON c.key = s.key WHERE unread AND message IS NULL AND s.date >= ?1"
        " GROUP BY place",
        [since],
    )
    return {(place, Gap(gap) if gap else None): count for place, gap, count in rows}


def recent_parties(index: Database, place: int, wrote: bool, limit: int) -> list[Address]:
    """The sender, or the first recipient, of each of a place's newest messages."""
    who = "$.sender" if wrote else "$.to[0]"
    rows = index.conn.execute(
        "SELECT envelope ->> (?1 || '.name'), envelope ->> (?1 || '.address') FROM copies c"
        " CROSS JOIN sightings s ON s.key = c.key CROSS JOIN messages m ON m.row = s.message"
        " WHERE place = ?2 ORDER BY c.date DESC LIMIT ?3",
        (who, place, limit),
    )
    return [Address(name, address) for name, address in rows if address]


def _place_row(index: Database, account: str, place: Place) -> int:
    (row,) = index.conn.execute(
        "INSERT INTO places (account, name, role) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET role = role RETURNING row",
        (account, *place),
    ).fetchone()
    return int(row)


def _delete_copies(index: Database, folder: int, tokens: list[str]) -> dict[tuple[str, int], int]:
    """Return the length of each one's body, by token and key."""
    rows = index.conn.execute(
        f"DELETE FROM copies WHERE folder = ? AND token {AMONG} RETURNING token, key, body_length",
        (folder, as_json(tokens)),
    )
    return {(token, key): length for token, key, length in rows}


def _unsettle(index: Database, keys: list[int]) -> None:
    index.conn.execute(
        "INSERT OR IGNORE INTO unsettled SELECT message FROM sightings"
        f" WHERE message IS NOT NULL AND key {AMONG}",
        [as_json(keys)],
    )
