"""Changes of settings that a person makes. Each is on the record, by name and not by value."""

from dataclasses import replace
from typing import Any

from app.errors import RefusedError
from app.values.receipts import Actor
from app.workspace import Workspace
from parsers.addresses import is_full_address
from parsers.headers import parse_addresses


def choose(ws: Workspace, **changes: Any) -> None:
    with ws.record.atomic():
        before = ws.settings
        if ws.change_settings(**changes) != before:
            names = ", ".join(name.replace("_", " ") for name in changes)
            ws.log(Actor.PERSON, "settings", "", "changed", names)


def choose_for_account(ws: Workspace, key: str, **changes: Any) -> None:
    with ws.record.atomic():
        settings = ws.settings
        choose(ws, accounts=settings.accounts | {key: replace(settings.account(key), **changes)})


def choose_address(ws: Workspace, address: str, mine: bool) -> None:
    with ws.record.atomic():
        choose_entry(ws, "own_addresses", address, mine)
        choose_entry(ws, "not_own_addresses", address, not mine)


def choose_entry(ws: Workspace, setting: str, entry: str, listed: bool) -> None:
    """Put an entry on one of the settings that are lists, or take it off."""
    with ws.record.atomic():
        entries = dict.fromkeys([*getattr(ws.settings, setting), entry])
        choose(ws, **{setting: tuple(each for each in entries if listed or each != entry)})


def typed_address(text: str) -> str:
    """The one address in `text`, which may carry a name as well."""
    match parse_addresses(text.encode(errors="replace")):
        case [one] if is_full_address(one.address):
            return one.address
    raise RefusedError("Type one address, such as robin@example.com.")


def typed_sender(text: str) -> str:
    """An address, or `@domain` for everyone there."""
    domain = text.strip().lower().removeprefix("*").removeprefix("@")
    if is_full_address(f"anyone@{domain}"):
        return f"@{domain}"
    try:
        return typed_address(text)
    except RefusedError:
        raise RefusedError("Type one address, or a whole domain such as @example.com.") from None
