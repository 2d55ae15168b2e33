"""`index.db`: what the mail gives. It starts afresh in a new version, and when it is damaged."""

import sqlite3
import zlib
from pathlib import Path

from app.errors import StorageError
from app.store.database import SQL, Database, is_damage
from app.store.shelf import Slot
from app.version import VERSION

# The first whose search tables can delete a row without holding its text.
OLDEST_SQLITE = (3, 43)

# What the last finished run rested on, and whose mail it took the threads to be.
RUN_BASIS = Slot("run_basis", "")
SCOPE_BASIS = Slot("scope_basis", "")


def open_index(path: Path) -> Database:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Loose Ends needs"
            f" {'.'.join(map(str, OLDEST_SQLITE))} or later; use the app bundle or another Python."
        )
    index = Database(path)
    try:
        if index.version not in (0, _layout()[1]):
            index.wipe()
        _create(index)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        reset_index(index)
    return index


def reset_index(index: Database) -> None:
    index.wipe()
    _create(index)


def _create(index: Database) -> None:
    script, layout = _layout()
    index.use_wal()
    index.conn.execute("PRAGMA synchronous = NORMAL")
    # An import writes all over its B-trees, and would spill the default 2 MB at every step.
    index.conn.execute("PRAGMA cache_size = -48000")
    if index.version != layout:
        with index.atomic():
            if index.version != layout:
                index.run_script(script, layout)


def _layout() -> tuple[str, int]:
    script = "\n".join(file.read_text("utf-8") for file in sorted(SQL.glob("index/*.sql")))
    return script, zlib.crc32(f"{VERSION}{script}".encode()) >> 1
