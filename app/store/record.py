"""`record.db`: what cannot be rebuilt."""

from pathlib import Path

from app.store.database import SQL, Database


def open_record(path: Path) -> Database:
    db = Database(path)
    db.conn.execute("PRAGMA journal_mode = WAL")
    for number, file in enumerate(sorted(SQL.glob("record/*.sql")), 1):
        if db.version < number:
            db.run_script(file.read_text("utf-8"), number)
    return db
