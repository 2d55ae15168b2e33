"""A connection to either file."""

import sqlite3
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

import sqlite_utils

SQL = Path(__file__).with_name("sql")
WRITER_PATIENCE_SECONDS = 30


class Database(sqlite_utils.Database):
    """Each statement commits by itself, unless it is inside `atomic`."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            path.touch(mode=0o600)
        connection = sqlite3.connect(path, timeout=WRITER_PATIENCE_SECONDS, isolation_level=None)
        super().__init__(connection, execute_plugins=False, recursive_triggers=False)
        self.path = path

    @contextmanager
    def atomic(self) -> Generator[sqlite_utils.Database]:
        """Take the write lock first: a transaction that has read cannot wait for it later."""
        if self.conn.in_transaction:
            with super().atomic():
                yield self
            return
        self.conn.execute("BEGIN IMMEDIATE")
        with self.conn:
            yield self

    @property
    def version(self) -> int:
        return int(self.conn.execute("PRAGMA user_version").fetchone()[0])

    def run_script(self, script: str, version: int) -> None:
        with self.atomic():
            self.executescript(f"{script}\nPRAGMA user_version = {version};")
