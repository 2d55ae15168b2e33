"""Finding the mail on this computer, and telling what kind of store a path is."""

import errno
from contextlib import suppress
from pathlib import Path

from locators import apple, exports, thunderbird
from locators.access import Access, apple_mail_root, probe_apple_mail
from locators.places import DeniedError, LocatorError, Store
from locators.thunderbird_profiles import find_roots, is_profile, is_root


def find_stores() -> list[Path]:
    """Apple Mail's is among them even when it is denied, so that the denial gets reported."""
    found = [root for root in find_roots() if _has_accounts(root)]
    if probe_apple_mail() is not Access.NOT_SET_UP:
        found.append(apple_mail_root())
    return found


def describe(path: Path) -> Store:
    """Raises LocatorError, whose sentence says why the path cannot be used."""
    try:
        path.stat()
        if is_root(path) or is_profile(path):
            return thunderbird.describe(path)
        if (version := apple.version_folder(path)) and _is_apple_mail(version):
            return apple.describe(path, version)
        return exports.describe(path)
    except PermissionError as error:
        if error.errno == errno.EPERM:
            raise DeniedError(
                f"macOS does not let this program read {path}; allow it in System Settings >"
                " Privacy & Security > Full Disk Access, or use Mailbox > Export Mailbox in Mail."
            ) from error
        raise DeniedError(f"You have no permission to read {error.filename or path}.") from error
    except FileNotFoundError as error:
        raise LocatorError(f"{error.filename or path} does not exist.") from error
    except OSError as error:
        raise LocatorError(
            f"{error.filename or path} cannot be read ({error.strerror})."
        ) from error


def _is_apple_mail(version: Path) -> bool:
    return (version / "MailData").is_dir() or bool(apple.account_directories(version))


def _has_accounts(root: Path) -> bool:
    with suppress(LocatorError):
        return bool(describe(root).accounts)
    return False
