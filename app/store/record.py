"""`record.db`: what cannot be rebuilt."""

import sqlite3
from contextlib import closing
from pathlib import Path

from app.errors import DamagedRecordError, StorageError
from app.store.database import SQL, Database, is_damage

BACKUPS = "backups"


def open_record(path: Path) -> Database:
    record = Database(path)
    try:
        migrate(record)
    except BaseException as error:
        record.close()
        if is_damage(error):
            raise DamagedRecordError(
                f"{path} is damaged; open the window to restore a backup of it."
            ) from error
        raise
    return record


def migrate(record: Database) -> None:
    steps = _steps_for(record)
    record.use_wal()
    for number, step in enumerate(steps, 1):
        if record.version >= number:
            continue
        if record.version:
            record.copy_to(backup_folder(record.path.parent) / f"before-format-{number}.db")
        with record.atomic():
            if record.version < number:
                record.run_script(step.read_text("utf-8"), number)


def backup_folder(home: Path) -> Path:
    folder = home / BACKUPS
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def replace_contents(record: Database, backup: Path) -> None:
    """Other connections stay valid, and see the backup's contents from then on."""
    if not backup.is_file():
        raise StorageError(f"There is no backup at {backup}.")
    with closing(Database(backup)) as source:
        if not source.is_sound() or "events" not in source.table_names():
            raise StorageError(f"{backup} is damaged, or is no backup of the record.")
        _steps_for(source)
        try:
            source.conn.backup(record.conn)
        except sqlite3.DatabaseError as error:
            raise StorageError(f"The backup could not be restored: {error}.") from error
    migrate(record)


def _steps_for(record: Database) -> list[Path]:
    steps = sorted(SQL.glob("record/*.sql"))
    if record.version > len(steps):
        raise StorageError(
            f"{record.path} was written by a newer version of Loose Ends and was left as it is;"
            " update the app to open it."
        )
    return steps
