"""Threads, joined by Message-ID, In-Reply-To and References, through absent messages too.

A thread's id is the `root` of its earliest message, so it does not depend on the order of import.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec

from app.store import messages
from app.store.database import Database
from app.store.shelf import as_json
from app.values.anchors import digest


class Member(NamedTuple):
    """`names` are the ids of the message's ancestors, oldest first, and then its own."""

    date: int
    names: tuple[str, ...]

    @property
    def root(self) -> str:
        return digest(self.names[0], length=16)


def join(index: Database, members: Mapping[int, Member]) -> set[str]:
    """Thread the messages at these rows, each still in a thread of its `root`.

    Return the id of every thread that grew, and of every one that became part of another.
    """
    conn = index.conn
    named = {name: row for row, member in members.items() for name in member.names}
    groups = _Groups()
    for member in members.values():
        groups.unite(member.names)
    earlier = conn.execute(
        "SELECT n.name, thread_id FROM message_names n JOIN messages ON row = message"
        f" WHERE n.name {messages.AMONG}",
        [as_json(list(named))],
    ).fetchall()
    for name, thread_id in earlier:
        groups.unite((name, f" {thread_id}"))  # No id has a space, so the two cannot clash.

    starts: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for member in members.values():
        starts[groups.leader(member.names[0])].append((member.date, member.root))
    changed = {thread_id for _, thread_id in earlier}
    for thread_id in changed:
        first = "SELECT date, root FROM messages WHERE thread_id = ? ORDER BY date, root LIMIT 1"
        starts[groups.leader(f" {thread_id}")].append(conn.execute(first, [thread_id]).fetchone())
    ids = {leader: min(found)[1] for leader, found in starts.items()}

    renames = {thread_id: ids[groups.leader(f" {thread_id}")] for thread_id in changed}
    renames |= {member.root: ids[groups.leader(member.names[0])] for member in members.values()}
    conn.executemany(
        "UPDATE messages SET thread_id = ? WHERE thread_id = ?",
        [(new, old) for old, new in renames.items() if new != old],
    )
    conn.executemany("INSERT OR IGNORE INTO message_names VALUES (?, ?)", sorted(named.items()))
    return changed | set(ids.values())


def take_apart(index: Database, thread_ids: Iterable[str]) -> dict[int, Member]:
    """Undo the threads, as a message that leaves may be all that held two parts together."""
    rows = index.conn.execute(
        "UPDATE messages SET thread_id = root"
        f" WHERE thread_id {messages.AMONG} RETURNING row, id, date, envelope -> 'references'",
        [as_json(list(thread_ids))],
    ).fetchall()
    members = {
        row: Member(date, (*msgspec.json.decode(references), message_id))
        for row, message_id, date, references in rows
    }
    names = {name for member in members.values() for name in member.names}
    index.conn.executemany("DELETE FROM message_names WHERE name = ?", zip(names, strict=True))
    return members


class _Groups:
    """Disjoint sets of names."""

    def __init__(self) -> None:
        self._above: dict[str, str] = {}

    def leader(self, name: str) -> str:
        above = self._above
        while (parent := above.get(name, name)) != name:
            above[name] = above.get(parent, parent)
            name = above[name]
        return name

    def unite(self, names: tuple[str, ...]) -> None:
        leader = self.leader(names[0])
        for name in names[1:]:
            self._above[self.leader(name)] = leader
