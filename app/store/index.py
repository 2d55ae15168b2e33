"""`index.db`: what the mail gives. It is thrown away when its layout changes or it is damaged."""

import sqlite3
import zlib
from pathlib import Path

from app.store.database import SQL, Database


def open_index(path: Path) -> Database:
    script = "\n".join(file.read_text("utf-8") for file in sorted(SQL.glob("index/*.sql")))
    layout = zlib.crc32(script.encode()) >> 1
    try:
        db = Database(path)
        found = db.version
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        found = -1
    if found not in (0, layout):
        db.close()
        discard_index(path)
        db = Database(path)
    if found != layout:
        db.conn.execute("PRAGMA journal_mode = WAL")
        with db.atomic():
            if db.version != layout:
                db.run_script(script, layout)
    db.conn.execute("PRAGMA synchronous = NORMAL")
    return db


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def discard_index(path: Path) -> None:
    for suffix in ("-wal", "-shm", ""):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
