"""Apple's SQLite files, which are only ever opened as copies."""

import shutil
import sqlite3
import tempfile
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from parsers.plists import as_dictionary, unarchive

ATTEMPTS = 3
ACCOUNT_KEYS = (
    "IdentityEmailAddress",
    "EmailAddresses",
    "EmailAliases",
    "appleIDAliases",
    "FullUserName",
    "ACPropertyFullName",
)


class DatabaseError(Exception):
    """The file is damaged, or is not laid out in any known way."""


@contextmanager
def copy_of(path: Path) -> Generator[sqlite3.Connection]:
    """Opening the original can create files beside it, and the newest rows are in its `-wal`."""
    with tempfile.TemporaryDirectory(prefix="loose-ends-") as folder:
        copy = Path(folder, "copy")
        for _ in range(ATTEMPTS):
            before = path.stat()
            shutil.copyfile(path, copy)
            try:
                shutil.copyfile(f"{path}-wal", f"{copy}-wal")
            except FileNotFoundError:
                Path(f"{copy}-wal").unlink(missing_ok=True)
            # The log has checksums of its own, so only a write to the main file can tear the copy.
            if path.stat().st_mtime_ns == before.st_mtime_ns:
                break
        with closing(sqlite3.connect(copy)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            yield connection


def query(connection: sqlite3.Connection, sql: str, *values: object) -> list[Any]:
    try:
        return connection.execute(sql, values).fetchall()
    except (sqlite3.Error, UnicodeError) as error:
        raise DatabaseError(str(error)) from error


def columns(connection: sqlite3.Connection, table: str) -> set[str]:
    return {name for (name,) in query(connection, "SELECT name FROM pragma_table_info(?)", table)}


def read_accounts(path: Path) -> dict[str, dict[str, Any]]:
    """By identifier, what `Accounts4.sqlite` says of each account, its parent filling the gaps.

    It covers every account on the Mac, so only the keys about mail addresses are read.
    """
    with copy_of(path) as db:
        mail_settings = (
            "ZDATACLASSPROPERTIES" if "ZDATACLASSPROPERTIES" in columns(db, "ZACCOUNT") else "NULL"
        )
        accounts = query(
            db,
            "SELECT Z_PK, ZPARENTACCOUNT, ZIDENTIFIER, ZUSERNAME, ZACCOUNTDESCRIPTION,"
            f" {mail_settings} FROM ZACCOUNT",
        )
        marks = ", ".join("?" * len(ACCOUNT_KEYS))
        properties = query(
            db,
            f"SELECT ZOWNER, ZKEY, ZVALUE FROM ZACCOUNTPROPERTY WHERE ZKEY IN ({marks})",
            *ACCOUNT_KEYS,
        )
    own: dict[int, dict[str, Any]] = {}
    for number, _, _, login, description, classes in accounts:
        by_class = unarchive(classes) if isinstance(classes, bytes) else None
        mail = as_dictionary(as_dictionary(by_class).get("com.apple.Dataclass.Mail"))
        own[number] = mail | {"Username": login, "AccountName": description}
    for number, key, value in properties:
        own.setdefault(number, {})[key] = unarchive(value) if isinstance(value, bytes) else value
    return {
        identifier: own.get(parent, {})
        | {key: value for key, value in own[number].items() if value}
        for number, parent, identifier, *_ in accounts
    }
