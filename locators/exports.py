"""Mail outside any client: mbox files, exported mailboxes, Maildirs and single messages."""

import re
from collections.abc import Iterator
from pathlib import Path

from locators.places import Account, Client, Folder, Layout, LocatorError, Role, Store
from locators.roles import from_imap_utf7, role_by_name, shown_name
from locators.thunderbird_folders import LEFTOVER, holds_mail
from parsers.files import entries_of, read_shared, storable
from parsers.mbox import is_mbox

MAX_DEPTH = 16
MAILDIR_PARTS = ("cur", "new", "tmp")
SUFFIXES = {".eml": Layout.EML, ".emlx": Layout.EMLX}
STARTS_WITH_HEADERS = re.compile(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*){2}")


def describe(path: Path) -> Store:
    account = Account(f"export:{shown_name(path.name)}", shown_name(path.name), Client.EXPORT)
    found = _under(path, MAX_DEPTH) if path.is_dir() else _lone_file(path)
    folders = tuple(_folder(account.key, path, place, layout) for place, layout in found)
    if not folders:
        raise LocatorError(
            f"There is no mail at {path}; give a Thunderbird or Apple Mail folder, an mbox file,"
            " a Maildir or a folder of .eml files."
        )
    return Store(str(path), Client.EXPORT, (account,), folders)


def _lone_file(path: Path) -> Iterator[tuple[Path, Layout]]:
    start = read_shared(path, 1 << 14)
    if not start.strip():
        raise LocatorError(f"{path} is empty.")
    if layout := SUFFIXES.get(path.suffix.lower()):
        yield path, layout
    elif is_mbox(start):
        yield path, Layout.MBOX
    elif STARTS_WITH_HEADERS.match(start):
        yield path, Layout.EML


def _under(directory: Path, depth: int) -> Iterator[tuple[Path, Layout]]:
    entries = entries_of(directory)
    is_maildir = any(entry.name in ("cur", "new") and entry.is_dir() for entry in entries)
    layouts = {Layout.MAILDIR} if is_maildir and _is_maildir(directory) else set()
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            if Layout.MAILDIR in layouts and entry.name in MAILDIR_PARTS:
                continue
            if depth and (entry.name[0] != "." or _is_maildir(Path(entry.path))):
                yield from _under(Path(entry.path), depth - 1)
        elif entry.is_file() and not LEFTOVER.fullmatch(entry.name):
            if layout := SUFFIXES.get(entry.name[entry.name.rfind(".") :].lower()):
                layouts.add(layout)
            elif directory.parent.parent.name != "Attachments" and holds_mail(entry):
                yield Path(entry.path), Layout.MBOX
    yield from ((directory, layout) for layout in sorted(layouts))


def _is_maildir(directory: Path) -> bool:
    """A folder of `.eml` files may well have one called `new`."""
    present = [name for name in MAILDIR_PARTS if (directory / name).is_dir()]
    return "cur" in present or len(present) == 2


def _folder(account: str, root: Path, path: Path, layout: Layout) -> Folder:
    parts = [root.name] if path == root else list(path.relative_to(root).parts)
    if root.suffix == ".mbox" and path != root:
        parts.insert(0, root.name)
    if layout is Layout.MBOX and parts[-1] == "mbox" and path.parent.suffix == ".mbox":
        parts = parts[:-1] or [path.parent.name]
    elif layout is Layout.EMLX:
        parts = [part for part in parts if part.endswith(".mbox")] or parts
    elif layout is Layout.MAILDIR and parts[-1].startswith(".") and path != root:
        parts[-1:] = from_imap_utf7(parts[-1][1:]).split(".")
    name = shown_name(
        "/".join(re.sub(r"(\.partial)?\.(mbox|mbx|sbd)$", "", part) for part in parts)
    )
    role = role_by_name(name, at_any_depth=True)
    if layout is Layout.MAILDIR and path == root and role is Role.OTHER:
        name, role = "INBOX", Role.INBOX
    stored = storable(str(path))
    index = f"{stored}.msf" if Path(f"{path}.msf").is_file() else ""
    return Folder(account, name, role, layout, stored, index)
