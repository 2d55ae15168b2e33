"""A connection to either file."""

import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from app.errors import StorageError
from app.store.library import Library

SQL = Path(__file__).with_name("sql")
WRITER_PATIENCE_SECONDS = 30


class Database(Library):
    """Each statement commits by itself, unless it is inside `atomic`."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            path.touch(mode=0o600)
        connection = sqlite3.connect(path, timeout=WRITER_PATIENCE_SECONDS, isolation_level=None)
        super().__init__(connection, execute_plugins=False, recursive_triggers=False)
        self.path = path

    @contextmanager
    def atomic(self) -> Generator[Library]:
        """Take the write lock first: a transaction that has read cannot wait for it later."""
        if self.conn.in_transaction:
            with super().atomic():
                yield self
            return
        self.conn.execute("BEGIN IMMEDIATE")
        with self.conn:
            yield self

    @contextmanager
    def snapshot(self) -> Generator[None]:
        """Reads inside it see one state of the file, whatever another process writes."""
        with super().atomic():
            yield

    @property
    def version(self) -> int:
        return int(self.conn.execute("PRAGMA user_version").fetchone()[0])

    def run_script(self, script: str, version: int) -> None:
        with self.atomic():
            self.executescript(f"{script}\nPRAGMA user_version = {version};")

    def is_sound(self) -> bool:
        try:
            return bool(self.conn.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                return False
            raise

    def wipe(self) -> None:
        """Empty the file in place, damaged or not, so that other connections see the new one."""
        self.conn.setconfig(sqlite3.SQLITE_DBCONFIG_RESET_DATABASE, True)
        try:
            self.conn.execute("VACUUM")
        finally:
            self.conn.setconfig(sqlite3.SQLITE_DBCONFIG_RESET_DATABASE, False)
        self.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def copy_to(self, path: Path) -> None:
        """The copy appears whole or not at all."""
        partial = path.with_suffix(".partial")
        partial.unlink(missing_ok=True)
        with closing(Database(partial)) as copy:
            self.conn.backup(copy.conn)
            copy.conn.execute("PRAGMA journal_mode = DELETE")
        partial.replace(path)

    def use_wal(self) -> None:
        """Let readers and a writer work side by side."""
        if self.journal_mode != "wal":
            # SQLite does not wait its turn for this change, and two first launches can meet here.
            with FileLock(self.path.with_name("setup.lock")):
                self.conn.execute("PRAGMA journal_mode = WAL")


def is_damage(error: BaseException | None) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def storage_errors(home: Path) -> Generator[None]:
    """Put trouble with the disk or the files into a sentence."""
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError | BrokenPipeError):
            raise
        cause = error.strerror if isinstance(error, OSError) else error
        place = getattr(error, "filename", None) or f"its files in {home}"
        raise StorageError(f"Loose Ends could not use {place}: {cause}.") from error
