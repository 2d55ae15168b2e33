"""Whether macOS lets this program read Apple Mail's files."""

import os
from enum import StrEnum
from pathlib import Path

from locators.apple import account_directories, version_folder

# Other folders that need the same permission, to tell a hidden denial from a missing folder.
ALSO_PROTECTED = ("Library/Safari", "Library/Containers/com.apple.stocks")


class Access(StrEnum):
    DENIED = "denied"
    NOT_SET_UP = "not_set_up"
    READABLE = "readable"


def apple_mail_root() -> Path:
    return Path.home() / "Library" / "Mail"


def probe_apple_mail() -> Access:
    """It lists the folders, as `stat` succeeds without the permission."""
    try:
        os.scandir(apple_mail_root()).close()
        current = version_folder(apple_mail_root())
        return Access.READABLE if current and account_directories(current) else Access.NOT_SET_UP
    except PermissionError:
        return Access.DENIED
    except OSError:
        hidden = any(_is_denied(Path.home() / folder) for folder in ALSO_PROTECTED)
        return Access.DENIED if hidden else Access.NOT_SET_UP


def _is_denied(folder: Path) -> bool:
    try:
        os.scandir(folder).close()
    except OSError as error:
        return isinstance(error, PermissionError)
    return False
