"""The accounts and mailboxes of an Apple Mail root."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from locators.places import Client, Folder, Layout, LocatorError, Role, Store
from locators.roles import role_by_bits, role_by_name, shown_name
from parsers.files import entries_of
from parsers.plists import as_dictionary, read_dictionary

VERSION = re.compile(r"V(\d+)")
MAILBOX_SUFFIXES = (".mbox", ".imapmbox")
NOT_SHARDS = ("Attachments", *MAILBOX_SUFFIXES)
ROLE_BITS = {
    0x8000: Role.SENT,
    0x1000: Role.DRAFTS,
    0x10000: Role.TRASH,
    0x4000: Role.JUNK,
    0x400: Role.ALL_MAIL,
    0x800: Role.ARCHIVE,
}
ROLE_SETTINGS = {
    "SentMessagesMailboxName": Role.SENT,
    "DraftsMailboxName": Role.DRAFTS,
    "TrashMailboxName": Role.TRASH,
    "JunkMailboxName": Role.JUNK,
}


def version_folder(root: Path) -> Path | None:
    """The `V10` or such that is in use. Those of earlier systems survive, and are stale."""
    names = {entry.name for entry in entries_of(root) if entry.is_dir()}
    if "MailData" in names and VERSION.fullmatch(root.name):
        return root
    versions = {name: int(found[1]) for name in names if (found := VERSION.fullmatch(name))}
    if not versions:
        return None
    last_used = str(
        read_dictionary(root / "PersistenceInfo.plist").get("LastUsedVersionDirectoryName")
    )
    return root / (last_used if last_used in versions else max(versions, key=versions.__getitem__))


def account_directories(version: Path) -> list[Path]:
    """Those that hold a mailbox, and those that cannot be looked into."""
    directories = (Path(e.path) for e in entries_of(version) if e.is_dir() and e.name != "MailData")
    return [directory for directory in directories if _may_hold_mailboxes(directory)]


def describe(root: Path, version: Path) -> Store:
    from locators.apple_accounts import account_of, settings_by_account

    directories = account_directories(version)
    if not directories:
        raise LocatorError(f"Apple Mail has no accounts at {root}.")
    settings = settings_by_account(version)
    index = str(version / "MailData" / "Envelope Index")
    accounts, folders, unreachable = [], [], {}
    for directory in directories:
        own = settings.get(directory.name, {})
        accounts.append(account := account_of(directory.name, own))
        try:
            cache = read_dictionary(directory / ".mboxCache.plist")
            roles = {str(own[key]): role for key, role in ROLE_SETTINGS.items() if key in own}
            roles |= _special_uses(cache.get("mboxes"))
            found = [
                Folder(
                    account.key,
                    name,
                    roles.get(name) or role_by_name(name),
                    Layout.EMLX,
                    path,
                    index,
                )
                for name, path in _mailboxes(directory)
            ]
        except OSError as error:
            unreachable[account.key] = account.out_of_reach(error)
            continue
        # The folder with no name stands for the mailboxes that only the index knows.
        folders += [*found, Folder(account.key, "", Role.OTHER, Layout.EMLX, str(directory), index)]
    return Store(str(root), Client.APPLE_MAIL, tuple(accounts), tuple(folders), unreachable)


def message_directories(mailbox: str) -> Iterator[str]:
    """Every `Messages` of one mailbox, at whatever depth its shards go."""
    for entry in entries_of(mailbox):
        if entry.name == "Messages":
            yield entry.path
        elif entry.is_dir(follow_symlinks=False) and not entry.name.endswith(NOT_SHARDS):
            yield from message_directories(entry.path)


def _may_hold_mailboxes(directory: Path) -> bool:
    try:
        return any(entry.name.endswith(MAILBOX_SUFFIXES) for entry in entries_of(directory))
    except PermissionError:
        return True


def _mailboxes(directory: Path, parent: str = "") -> Iterator[tuple[str, str]]:
    for entry in entries_of(directory):
        if entry.name.endswith(MAILBOX_SUFFIXES) and entry.is_dir(follow_symlinks=False):
            name = parent + shown_name(entry.name.rpartition(".")[0])
            yield name, entry.path
            yield from _mailboxes(Path(entry.path), f"{name}/")


def _special_uses(mailboxes: Any, parent: str = "") -> dict[str, Role]:
    roles = {}
    for key, mailbox in as_dictionary(mailboxes).items():
        facts = as_dictionary(mailbox)
        name = parent + shown_name(str(facts.get("MailboxPathComponent", key)))
        bits = facts.get("IMAPMailboxAttributes")
        if isinstance(bits, int) and (role := role_by_bits(bits, ROLE_BITS)):
            roles[name] = role
        roles |= _special_uses(facts.get("IMAPMailboxChildren"), f"{name}/")
    return roles
