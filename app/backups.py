"""Daily copies of `record.db`, and the way back to one."""

from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from app.clock import Clock
from app.lock import run_lock
from app.store.database import Database, storage_errors
from app.store.index import RUN_BASIS
from app.store.record import BACKUPS, backup_folder, replace_contents
from app.values.receipts import Actor
from app.workspace import Workspace

DAYS_KEPT = 14


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    at: datetime
    size: int


def backups(home: Path) -> list[Backup]:
    """Newest first."""
    files = ((path, path.stat()) for path in (home / BACKUPS).glob("*.db"))
    found = [Backup(p, datetime.fromtimestamp(s.st_mtime, UTC), s.st_size) for p, s in files]
    return sorted(found, key=lambda backup: backup.at, reverse=True)


def back_up_daily(ws: Workspace) -> None:
    """Call it only after a check has passed, so that no backup can open a hold."""
    today = backup_folder(ws.home) / f"record-{ws.clock.today()}.db"
    if today.exists():
        return
    ws.record.copy_to(today)
    daily = [backup for backup in backups(ws.home) if backup.path.name.startswith("record-")]
    for old in daily[DAYS_KEPT:]:
        old.path.unlink()


def restore(ws: Workspace, backup: Path) -> None:
    """The record that is replaced is kept beside the backups."""
    with storage_errors(ws.home), run_lock(ws.home, wait=0):
        ws.record.copy_to(backup_folder(ws.home) / f"replaced-{_stamp(ws.clock)}.kept")
        replace_contents(ws.record, backup)
        ws.log(Actor.PERSON, "record", "current", "restored", f"restored from {backup.name}")
        RUN_BASIS.put(ws.index, "")


def restore_over_damage(home: Path, clock: Clock, backup: Path | None) -> None:
    """For a record that cannot be opened. With no backup, a new one is started."""
    with storage_errors(home), run_lock(home, wait=0):
        for file in list(home.glob("record.db*")):
            file.replace(backup_folder(home) / f"damaged-{_stamp(clock)}-{file.name}.kept")
        if backup:
            with closing(Database(home / "record.db")) as record:
                replace_contents(record, backup)


def _stamp(clock: Clock) -> str:
    return f"{clock.now():%Y-%m-%d-%H%M%S}"
