"""Delete all of the app's data. The mail itself is never touched."""

import shutil

from app.demo.install import STORE
from app.lock import run_lock
from app.store.database import storage_errors
from app.store.index import reset_index
from app.store.record import BACKUPS, migrate
from app.workspace import Workspace

# By name, since a home given on the command line may hold other things too.
FOLDERS = (BACKUPS, STORE)


def erase_home(ws: Workspace) -> None:
    """The workspace stays open, and is then as on a first run."""
    with storage_errors(ws.home), run_lock(ws.home, wait=0):
        reset_index(ws.index)
        ws.record.wipe()
        migrate(ws.record)
        for name in FOLDERS:
            if (ws.home / name).exists():
                shutil.rmtree(ws.home / name)
