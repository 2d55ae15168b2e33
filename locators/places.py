"""Where mail is kept and whose it is, as plain values."""

from dataclasses import dataclass
from enum import StrEnum


class Client(StrEnum):
    THUNDERBIRD = "Thunderbird"
    APPLE_MAIL = "Apple Mail"
    EXPORT = "Exported mail"


class Role(StrEnum):
    INBOX = "inbox"
    SENT = "sent"
    DRAFTS = "drafts"
    OUTBOX = "outbox"
    TEMPLATES = "templates"
    TRASH = "trash"
    JUNK = "junk"
    ARCHIVE = "archive"
    ALL_MAIL = "all_mail"
    OTHER = "other"


UNSENT_ROLES = frozenset({Role.DRAFTS, Role.OUTBOX, Role.TEMPLATES})


@dataclass(frozen=True, slots=True)
class Identity:
    """An address that the person writes from. `patterns` are aliases such as `*@example.com`."""

    address: str
    name: str = ""
    signature: str = ""
    reply_to: str = ""
    patterns: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Account:
    """`key` stays the same when the store is moved, as settings refer to it."""

    key: str
    label: str
    client: Client
    identities: tuple[Identity, ...] = ()
