"""The folders of one Thunderbird account, with their names and roles."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from locators.places import Folder, Layout, Role
from locators.roles import from_imap_utf7, role_by_bits, role_by_name, shown_name
from parsers.files import entries_of, read_shared, storable
from parsers.mbox import is_mbox

ROLE_FLAGS = {
    0x1000: Role.INBOX,
    0x200: Role.SENT,
    0x400: Role.DRAFTS,
    0x800: Role.OUTBOX,
    0x400000: Role.TEMPLATES,
    0x100: Role.TRASH,
    0x40000000: Role.JUNK,
    0x8000: Role.ALL_MAIL,
    0x4000: Role.ARCHIVE,
}
SAVED_SEARCH = 0x20
LEFTOVER = re.compile(r"nstmp(-\d+)?(\.msf)?|\..*|.*\.(compacting|compacted|mozmsgs)")

type FolderCache = dict[str, dict[str, Any]]


def read_folder_cache(profile: Path) -> FolderCache:
    """By the end of each index's path, as the start is stale in a profile that moved."""
    try:
        cache = json.loads(read_shared(profile / "folderCache.json"))
        return {_tail(path): dict(facts) for path, facts in cache.items()}
    except FileNotFoundError, ValueError, TypeError, AttributeError:
        return {}


@dataclass(frozen=True, slots=True)
class AccountFolders:
    """`named_roles` holds the roles that the settings give, by folder name."""

    account: str
    is_imap: bool
    is_maildir: bool
    named_roles: dict[str, Role]
    cache: FolderCache

    def under(self, directory: Path, parent: str = "") -> Iterator[Folder]:
        entries = {e.name: e for e in entries_of(directory) if not LEFTOVER.fullmatch(e.name)}
        names: dict[str, Layout] = {}
        for name, entry in entries.items():
            if entry.is_dir():
                if Path(entry.path, "cur").is_dir():
                    names[name] = Layout.MAILDIR
                elif name.endswith(".sbd"):
                    stem = name.removesuffix(".sbd")
                    yield from self.under(
                        Path(entry.path), f"{self.name(directory / stem, parent)}/"
                    )
            # A folder can be called `Notes.msf`, so the suffix alone says nothing.
            elif f"{name}.msf" in entries or holds_mail(entry) or _is_emptied(entry):
                names[name] = Layout.MBOX
            elif name.endswith(".msf"):
                layout = Layout.MAILDIR if self.is_maildir else Layout.MBOX
                names.setdefault(name.removesuffix(".msf"), layout)
        for name, layout in names.items():
            path = directory / name
            flags = self.facts(path).get("flags")
            flags = flags if isinstance(flags, int) else 0
            if not flags & SAVED_SEARCH:
                shown = self.name(path, parent)
                named = self.named_roles.get(shown)
                role = role_by_bits(flags, ROLE_FLAGS) or named or role_by_name(shown)
                stored = storable(str(path))
                yield Folder(self.account, shown, role, layout, stored, f"{stored}.msf")

    def facts(self, path: Path) -> dict[str, Any]:
        return self.cache.get(_tail(f"{path}.msf"), {})

    def name(self, path: Path, parent: str) -> str:
        """The cache has the true name where the file's was hashed to make it legal."""
        facts = self.facts(path)
        if not self.is_imap:
            hashed = re.search(r"[0-9a-f]{8}$", path.name)
            return parent + shown_name(str((hashed and facts.get("folderName")) or path.name))
        online = str(facts.get("onlineName") or "").rpartition("/")[2]
        return parent + shown_name(from_imap_utf7(online or path.name))


def holds_mail(entry: os.DirEntry[str]) -> bool:
    """For a file with no index. One that is denied is taken as mail, so that it is reported."""
    try:
        return is_mbox(read_shared(entry, 1024))
    except OSError as error:
        return isinstance(error, PermissionError) and Path(entry).suffix in ("", ".mbox")


def _is_emptied(entry: os.DirEntry[str]) -> bool:
    return "." not in entry.name and entry.is_file() and not entry.stat().st_size


def _tail(path: str) -> str:
    """From the account's directory on."""
    parts = re.split(r"[\\/]", path)
    depth = 2
    while depth < len(parts) and parts[-depth].endswith(".sbd"):
        depth += 1
    return "/".join(parts[-depth:])
