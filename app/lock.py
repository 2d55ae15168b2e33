"""One run at a time in a home. The system frees the lock when its process dies."""

from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from app.errors import BusyError


@contextmanager
def run_lock(home: Path, wait: float) -> Generator[None]:
    try:
        held = FileLock(home / "run.lock").acquire(timeout=wait)
    except Timeout:
        raise BusyError("Another sync is still running; try again when it has finished.") from None
    with held:
        yield
