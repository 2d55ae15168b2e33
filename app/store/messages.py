"""Reading the imported messages."""

from collections.abc import Iterable, Iterator
from compression import zstd
from datetime import UTC, date, datetime, time

import msgspec

from app.store.database import Database
from app.store.shelf import as_json
from app.values.messages import UNREADABLE, Message, Placement
from parsers.mail import Attachment, Body, Envelope, Gap

FIELDS = "id, thread_id, date, envelope, placements, attachments, gap"
AMONG = "IN (SELECT value FROM json_each(?))"

_envelope = msgspec.json.Decoder(Envelope).decode
_placements = msgspec.json.Decoder(tuple[Placement, ...]).decode
_attachments = msgspec.json.Decoder(tuple[Attachment, ...]).decode
_body = msgspec.msgpack.Decoder(Body).decode


def get(index: Database, message_id: str) -> Message | None:
    return next(select(index, "WHERE id = ?", message_id), None)


def thread(index: Database, thread_id: str) -> list[Message]:
    """Oldest first, but a reply after what it answers, as the writer's clock can be wrong."""
    by_date = list(select(index, "WHERE thread_id = ? ORDER BY date, id", thread_id))
    unplaced = {message.id: message for message in by_date}
    early: dict[str, list[Message]] = {}
    ordered = []
    for message in by_date:
        parent = "".join(message.envelope.references[-1:])
        if parent in unplaced:
            early.setdefault(parent, []).append(message)
            continue
        ready = [message]
        for placed in ready:
            ordered.append(unplaced.pop(placed.id))
            ready += early.pop(placed.id, ())
    # What is left refers to itself in a circle.
    return [*ordered, *unplaced.values()]


def body(index: Database, message_id: str) -> Body:
    """It is empty for a message that is not stored."""
    query = "SELECT packed FROM messages JOIN bodies ON message = row WHERE id = ?"
    found = index.conn.execute(query, [message_id]).fetchone()
    return _body(zstd.decompress(found[0])) if found else Body()


def every(index: Database) -> Iterator[Message]:
    """Oldest first."""
    return select(index, "ORDER BY date, id")


def unreadable(index: Database, limit: int) -> list[Message]:
    """The newest of those that were set aside."""
    clause = f"INDEXED BY messages_with_gaps WHERE gap {AMONG} AND gap IS NOT NULL"
    return list(select(index, f"{clause} ORDER BY date DESC LIMIT ?", as_json(UNREADABLE), limit))


def since(index: Database, day: date | None) -> list[Message]:
    """Oldest first."""
    return list(select(index, "WHERE date >= ? ORDER BY date, id", start_of(day)))


def count(index: Database) -> int:
    return int(index.conn.execute("SELECT count(*) FROM messages").fetchone()[0])


def thread_ids(index: Database) -> list[str]:
    return [found for (found,) in index.conn.execute("SELECT DISTINCT thread_id FROM messages")]


def in_scope(
    index: Database, thread_ids: Iterable[str], since: date | None, also: Iterable[str] = ()
) -> list[str]:
    """Those of the threads that have mail since the day, or that hold a message of `also`."""
    rows = index.conn.execute(
        "SELECT thread_id FROM messages WHERE date >= ?"
        f" UNION SELECT thread_id FROM messages WHERE id {AMONG}",
        (start_of(since), as_json(list(also))),
    )
    wanted = {found for (found,) in rows}
    return [thread_id for thread_id in thread_ids if thread_id in wanted]


def with_person(
    index: Database, address: str, since: date | None = None, limit: int = 200
) -> list[Message]:
    """Mail from or to the address, newest first."""
    condition = "address = ? AND wrote IN (0, 1) AND date >= ?"
    return _of_parties(index, condition, address, start_of(since), limit)


def from_addresses(index: Database, addresses: Iterable[str], limit: int) -> list[Message]:
    """Newest first, unsent drafts included."""
    return _of_parties(index, f"address {AMONG} AND wrote = 1", as_json(list(addresses)), limit)


def has_written_to(index: Database, own_addresses: Iterable[str], address: str) -> bool:
    written = select(
        index,
        "WHERE row IN (SELECT message FROM parties WHERE address = ? AND wrote = 0)"
        f" AND sender {AMONG}",
        address,
        as_json(list(own_addresses)),
    )
    return any(not message.unsent for message in written)


def start_of(day: date | None) -> int:
    """The day's first second in UTC, as dates are stored."""
    return int(datetime.combine(day or date.min, time(), UTC).timestamp())


def select(index: Database, clause: str, *values: object) -> Iterator[Message]:
    rows = index.conn.execute(f"SELECT {FIELDS} FROM messages {clause}", values)
    for message_id, thread_id, seconds, headers, placements, attachments, gap in rows:
        envelope = _envelope(headers)
        written = envelope.date
        if written is None or int(written.timestamp()) != seconds:
            written = datetime.fromtimestamp(seconds, UTC)
        yield Message(
            message_id,
            thread_id,
            written,
            envelope,
            _placements(placements),
            _attachments(attachments),
            Gap(gap) if gap else None,
        )


def _of_parties(index: Database, condition: str, *values: object) -> list[Message]:
    newest = f"SELECT DISTINCT message FROM parties WHERE {condition} ORDER BY date DESC LIMIT ?"
    return list(select(index, f"WHERE row IN ({newest}) ORDER BY date DESC, id", *values))
