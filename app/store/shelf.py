"""Tables that hold one value, as JSON, under each key."""

from collections.abc import Iterable, Mapping

import msgspec

from app.store.database import Database


class Shelf[T]:
    """A table of `(key TEXT PRIMARY KEY, value TEXT)`, read in the order of first insertion."""

    def __init__(self, table: str, kind: type[T]) -> None:
        self._table = table
        self._decode = msgspec.json.Decoder(kind).decode

    def get(self, db: Database, key: str) -> T | None:
        row = db.conn.execute(f"SELECT value FROM {self._table} WHERE key = ?", [key]).fetchone()
        return self._decode(row[0]) if row else None

    def all(self, db: Database) -> dict[str, T]:
        rows = db.conn.execute(f"SELECT key, value FROM {self._table} ORDER BY rowid")
        return {key: self._decode(value) for key, value in rows}

    def put(self, db: Database, key: str, value: T) -> None:
        self.put_many(db, {key: value})

    def put_many(self, db: Database, values: Mapping[str, T]) -> int:
        """Return how many were new or different."""
        with db.atomic():
            return db.conn.executemany(
                f"INSERT INTO {self._table} (key, value) VALUES (?, ?)"
                " ON CONFLICT (key) DO UPDATE SET value = excluded.value"
                " WHERE value != excluded.value",
                ((key, as_json(value)) for key, value in values.items()),
            ).rowcount

    def remove(self, db: Database, keys: Iterable[str]) -> int:
        with db.atomic():
            statement = f"DELETE FROM {self._table} WHERE key = ?"
            return db.conn.executemany(statement, ((key,) for key in keys)).rowcount

    def replace_all(self, db: Database, values: Mapping[str, T]) -> int:
        """Return how many were added, changed or removed."""
        with db.atomic():
            kept = [key for (key,) in db.conn.execute(f"SELECT key FROM {self._table}")]
            gone = self.remove(db, [key for key in kept if key not in values])
            return gone + self.put_many(db, values)


class Slot[T]:
    """A single named value, in the `slots` table that both files have."""

    def __init__(self, name: str, default: T, kind: object = None) -> None:
        self._name = name
        self._default = default
        self._shelf: Shelf[T] = Shelf("slots", kind or type(default))  # type: ignore[arg-type]

    def get(self, db: Database) -> T:
        value = self._shelf.get(db, self._name)
        return self._default if value is None else value

    def put(self, db: Database, value: T) -> None:
        self._shelf.put(db, self._name, value)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
