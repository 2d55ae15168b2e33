"""Delete all of the app's data. The mail itself is never touched."""

import shutil
from pathlib import Path

from app.demo.install import STORE
from app.lock import run_lock
from app.store.database import storage_errors
from app.store.drafts import DRAFTS
from app.store.index import reset_index
from app.store.record import BACKUPS, migrate
from app.support.log import log_path
from app.workspace import Workspace

# By name, since a home given on the command line may hold other things too.
FOLDERS = (BACKUPS, STORE, "cases", "handoff")


def erase_home(ws: Workspace) -> None:
    """The workspace stays open, and is then as on a first run."""
    with storage_errors(ws.home), run_lock(ws.home, wait=0):
        # A sandboxed mail client gets its hand-off files outside the home.
        handed = [
            Path(d.handoff_folder) for d in DRAFTS.all(ws.record).values() if d.handoff_folder
        ]
        reset_index(ws.index)
        ws.record.wipe()
        migrate(ws.record)
        for folder in [*handed, *(ws.home / name for name in FOLDERS)]:
            if folder.exists():
                shutil.rmtree(folder)
        for log in list(ws.home.glob(f"{log_path(ws.home).name}*")):
            log.unlink()
