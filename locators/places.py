"""Where mail is kept and whose it is, as plain values."""

from dataclasses import dataclass, field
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

    def out_of_reach(self, error: OSError) -> str:
        return f"The mail of {self.label} at {error.filename} is out of reach ({error.strerror})."


class Layout(StrEnum):
    MBOX = "mbox"
    MAILDIR = "maildir"
    EML = "eml"
    EMLX = "emlx"


@dataclass(frozen=True, slots=True)
class Folder:
    """A file or directory of mail, which need not exist until a body is downloaded.

    Attributes:
        account: The account's key.
        name: With its parents, as in `Clients/Past`.
        index: The client's own list of what is in it: an `.msf` file or the Envelope Index.
    """

    account: str
    name: str
    role: Role
    layout: Layout
    path: str
    index: str = ""

    @property
    def key(self) -> str:
        return f"{self.layout}:{self.path}"


@dataclass(frozen=True, slots=True)
class Store:
    """All that is at one path.

    Attributes:
        unreachable: By account key, a sentence on why its folders could not be listed.
        gaps: By account key, a sentence on a setting that keeps mail off this computer.
    """

    path: str
    client: Client
    accounts: tuple[Account, ...] = ()
    folders: tuple[Folder, ...] = ()
    unreachable: dict[str, str] = field(default_factory=dict)
    gaps: dict[str, str] = field(default_factory=dict)


class LocatorError(Exception):
    """A path holds no mail that can be read. It carries one plain sentence."""


class DeniedError(LocatorError):
    """The system does not let this program read the path."""
