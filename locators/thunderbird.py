"""The accounts of a Thunderbird root or profile."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from locators.places import Account, Client, Folder, Identity, LocatorError, Role, Store
from locators.roles import from_imap_utf7
from locators.thunderbird_folders import AccountFolders, read_folder_cache
from locators.thunderbird_profiles import is_profile, is_root, profiles_of
from parsers.charsets import to_text
from parsers.files import read_shared
from parsers.prefs import Prefs, parse_prefs

NOT_MAIL = ("nntp", "rss", "im")
IDENTITY_FOLDERS = {
    "archive_folder": Role.ARCHIVE,
    "stationery_folder": Role.TEMPLATES,
    "draft_folder": Role.DRAFTS,
    "fcc_folder": Role.SENT,
}
MAX_SIGNATURE_BYTES = 1 << 16


def describe(path: Path) -> Store:
    accounts: dict[str, Account] = {}
    folders: list[Folder] = []
    store = Store(str(path), Client.THUNDERBIRD)
    for directory in profiles_of(path) if is_root(path) else [path]:
        if not is_profile(directory):
            if not directory.is_relative_to(path) or os.path.lexists(directory / "prefs.js"):
                store.unreachable[str(directory)] = f"The profile {directory} is out of reach."
            continue
        profile = _Profile(directory)
        for account, server, identities in profile.accounts():
            accounts.setdefault(account.key, account)
            if not profile.keeps_sent_copies(identities):
                store.gaps[account.key] = (
                    f"Thunderbird keeps no copy of what you send from {account.label}; switch on"
                    " “Place a copy in” under Account Settings > Copies & Folders."
                )
            try:
                folders += profile.folders(account.key, server)
            except OSError as error:
                store.unreachable[account.key] = account.out_of_reach(error)
    if not accounts:
        problem = f"The Thunderbird profile at {path} has no mail accounts."
        raise LocatorError(next(iter(store.unreachable.values()), problem))
    return Store(
        str(path),
        store.client,
        tuple(accounts.values()),
        tuple(folders),
        store.unreachable,
        store.gaps,
    )


class _Profile:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.prefs: Prefs = parse_prefs(to_text(read_shared(directory / "prefs.js")))
        self.cache = read_folder_cache(directory)
        self.roles = self.roles_by_uri()

    def text(self, name: str) -> str:
        return str(self.prefs.get(f"mail.{name}", ""))

    def names(self, name: str) -> list[str]:
        return re.findall(r"[^,\s]+", self.text(name))

    def accounts(self) -> list[tuple[Account, str, list[str]]]:
        """Each with the names under which its server and its identities are kept."""
        found = []
        for name in self.names("accountmanager.accounts"):
            server = f"server.{self.text(f'account.{name}.server')}"
            login, host = self.text(f"{server}.userName"), self.text(f"{server}.hostname")
            # The host "smart mailboxes" holds the unified folders, which are saved searches.
            if self.text(f"{server}.type") in NOT_MAIL or host == "smart mailboxes":
                continue
            keys = [f"identity.{key}" for key in self.names(f"account.{name}.identities")]
            identities = tuple(own for own in map(self.identity, keys) if own.address)
            label = self.text(f"{server}.name") or (identities[0].address if identities else host)
            account = Account(f"{login}@{host}", label, Client.THUNDERBIRD, identities)
            found.append((account, server, keys))
        return found

    def identity(self, key: str) -> Identity:
        catches_all = self.prefs.get(f"mail.{key}.catchAll")
        hints = self.names(f"{key}.catchAllHint") if catches_all else []
        return Identity(
            self.text(f"{key}.useremail").strip().lower(),
            self.text(f"{key}.fullName"),
            self.signature(key),
            self.text(f"{key}.reply_to"),
            tuple(hint.lower() for hint in hints if "@" in hint),
        )

    def signature(self, key: str) -> str:
        text, is_html = self.text(f"{key}.htmlSigText"), self.prefs.get(f"mail.{key}.htmlSigFormat")
        if self.prefs.get(f"mail.{key}.attach_signature") and (
            file := self.path(f"{key}.sig_file")
        ):
            text, is_html = "", file.suffix.lower() in (".html", ".htm")
            if is_html or file.suffix.lower() not in (".png", ".jpg", ".jpeg", ".gif"):
                with suppress(OSError):
                    text = to_text(read_shared(file, MAX_SIGNATURE_BYTES))
        if is_html and text:
            from parsers import html

            text = html.to_text(text)
        return text.replace("\r\n", "\n").strip()

    def keeps_sent_copies(self, identities: list[str]) -> bool:
        """Gmail files what is sent by itself."""
        return all(
            self.prefs.get(f"mail.{key}.fcc", True)
            or self.text(f"{key}.useremail").endswith("@gmail.com")
            for key in identities
        )

    def path(self, name: str) -> Path | None:
        """The relative form comes first, as the absolute one is stale in a profile that moved."""
        relative, absolute = self.text(f"{name}-rel"), self.text(name)
        if relative.startswith("[ProfD]"):
            return Path(os.path.normpath(self.directory / relative.removeprefix("[ProfD]")))
        return Path(absolute) if absolute else None

    def roles_by_uri(self) -> dict[str, Role]:
        """By `account key/folder`, the special folders that the settings name."""
        roles = {}
        for name, uri in self.prefs.items():
            setting = name.rpartition(".")[2]
            role = (
                Role.JUNK if setting == "spamActionTargetFolder" else IDENTITY_FOLDERS.get(setting)
            )
            if role:
                roles[from_imap_utf7(unquote(str(uri).partition("://")[2]))] = role
        return roles

    def folders(self, account: str, server: str) -> list[Folder]:
        is_imap = self.text(f"{server}.type") == "imap"
        usual = (
            self.directory / ("ImapMail" if is_imap else "Mail") / self.text(f"{server}.hostname")
        )
        directory = self.path(f"{server}.directory") or usual
        # Local Folders may never have been used; any other missing directory is out of reach.
        if self.text(f"{server}.type") != "none" or not directory.is_relative_to(self.directory):
            directory.stat()
        prefix = f"{account}/"
        roles = {
            uri.removeprefix(prefix): r for uri, r in self.roles.items() if uri.startswith(prefix)
        }
        if trash := self.text(f"{server}.trash_folder_name"):
            roles.setdefault(from_imap_utf7(trash), Role.TRASH)
        is_maildir = "maildir" in self.text(f"{server}.storeContractID")
        return list(
            AccountFolders(account, is_imap, is_maildir, roles, self.cache).under(directory)
        )
