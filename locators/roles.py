"""Folder names, and the role that a name suggests where the client does not say."""

import binascii
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import resources
from locators.places import Role

GMAIL_PARENTS = ("[gmail]", "[google mail]")


def role_by_name(name: str, at_any_depth: bool = False) -> Role:
    """`Clients/Drafts` is a person's own folder, and calling it Drafts would hide its mail."""
    *parents, last = name.lower().split("/")
    roles = _roles()
    role = roles.get(last.removeprefix("inbox."), Role.OTHER)
    if role is Role.OTHER:
        in_trash = any(roles.get(parent) is Role.TRASH for parent in parents)
        return Role.TRASH if in_trash else role
    special = all(p in GMAIL_PARENTS or roles.get(p) is Role.INBOX for p in parents)
    return role if special or at_any_depth or role is Role.SENT else Role.OTHER


def role_by_bits(bits: int, roles: Mapping[int, Role]) -> Role | None:
    return next((role for bit, role in roles.items() if bits & bit), None)


def shown_name(name: str) -> str:
    """A file's name as text: macOS decomposes accents, and elsewhere it may not be UTF-8."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def from_imap_utf7(name: str) -> str:
    """The modified UTF-7 of RFC 3501, as in `Entw&APw-rfe`."""
    return re.sub(r"&([A-Za-z0-9+,]*)-", _decode_run, name)


def _decode_run(run: re.Match[str]) -> str:
    try:
        return binascii.a2b_base64(run[1].replace(",", "/") + "==").decode("utf-16-be") or "&"
    except ValueError:
        return run[0]


@cache
def _roles() -> dict[str, Role]:
    names = tomllib.loads(
        Path(resources.__file__).with_name("folder_names.toml").read_text("utf-8")
    )
    return {name: Role(role) for role, known in names.items() for name in known}
