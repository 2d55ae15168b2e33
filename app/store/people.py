"""Whom the person writes to, and which addresses they say are one person."""

from datetime import UTC, datetime

from app.store.database import Database
from app.store.shelf import Slot

# Each group is one person; its first address is their key.
MERGED: Slot[tuple[tuple[str, ...], ...]] = Slot("merged_people", (), tuple[tuple[str, ...], ...])


def last_seen(index: Database, address: str) -> tuple[str, datetime] | None:
    """The name that they last gave themselves, else were given, and the latest mail either way."""
    newest = "SELECT name, date FROM parties WHERE address = ? AND wrote = ? ORDER BY date DESC"
    rows = [
        index.conn.execute(f"{newest} LIMIT 1", (address, wrote)).fetchone() for wrote in (1, 0)
    ]
    if not (found := [row for row in rows if row]):
        return None
    name = next((name for name, _ in found if name), "")
    return name, datetime.fromtimestamp(max(seconds for _, seconds in found), UTC)
