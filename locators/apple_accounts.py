"""Whose an Apple Mail account is. Each source of that may be missing, and the next is tried."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from locators.places import Account, Client, Identity
from parsers.apple_databases import DatabaseError, read_accounts
from parsers.files import read_shared
from parsers.headers import parse_addresses
from parsers.plists import as_dictionary, read_dictionary

ADDRESS_KEYS = ("IdentityEmailAddress", "EmailAddresses", "EmailAliases", "appleIDAliases")
ICLOUD_DATA = "Mobile Documents/com~apple~mail/Data"

type Settings = dict[str, Any]


def settings_by_account(version: Path) -> dict[str, Settings]:
    """By the name of the account's directory."""
    library, data = version.parent.parent, version / "MailData"
    settings: dict[str, Settings] = {}
    with suppress(OSError):
        for folder in (*sorted(library.glob(f"{ICLOUD_DATA}/V*/Signatures")), data / "Signatures"):
            for name in ("ubiquitous_AccountsMap.plist", "AccountsMap.plist"):
                for key, facts in read_dictionary(folder / name).items():
                    settings.setdefault(key, {}).update(
                        _from_signatures(folder, as_dictionary(facts))
                    )
    with suppress(OSError, TypeError):
        for old in map(
            as_dictionary, read_dictionary(data / "Accounts.plist").get("MailAccounts", ())
        ):
            settings.setdefault(str(old.get("AccountPath")).rpartition("/")[2], {}).update(old)
    with suppress(OSError, DatabaseError):
        for key, facts in read_accounts(library / "Accounts" / "Accounts4.sqlite").items():
            settings.setdefault(key, {}).update({k: v for k, v in facts.items() if v})
    return settings


def account_of(key: str, settings: Settings) -> Account:
    """A login counts as an address only if there is no other, as iCloud's can be anyone's."""
    listed = _addresses([settings.get(name) for name in ADDRESS_KEYS])
    addresses = list(dict.fromkeys(listed)) or list(_addresses(settings.get("Username")))
    name = str(settings.get("FullUserName") or settings.get("ACPropertyFullName") or "")
    signature = str(settings.get("Signature", ""))
    label = settings.get("AccountName") or next(iter(addresses), f"Apple Mail {key[:8]}")
    identities = tuple(Identity(address, name, signature) for address in addresses)
    return Account(key, str(label), Client.APPLE_MAIL, identities)


def _addresses(value: object) -> Iterator[str]:
    if isinstance(value, str):
        people = parse_addresses(value.encode(errors="replace"))
        yield from (person.address for person in people if "@" in person.address)
    elif isinstance(value, list | dict):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _addresses(member)


def _from_signatures(folder: Path, facts: Settings) -> Settings:
    found: Settings = {}
    with suppress(ValueError):
        url = urlsplit(str(facts.get("AccountURL", "")))
        found["Username"] = unquote(url.netloc.rpartition("@")[0] or url.netloc)
    signatures = facts.get("Signatures")
    first = Path(str(signatures[0])).name if isinstance(signatures, list) and signatures else None
    for name in (f"ubiquitous_{first}", first) if first else ():
        with suppress(OSError):
            from parsers.mime import parse_body

            found["Signature"] = parse_body(read_shared(folder / f"{name}.mailsignature")).text
    return found
