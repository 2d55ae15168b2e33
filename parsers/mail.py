"""What a message says, as plain values."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Address:
    """`address` is lower case. Both are empty where a header names nobody."""

    name: str = ""
    address: str = ""

    @property
    def label(self) -> str:
        return self.name or self.address

    def __str__(self) -> str:
        """As in a header, so that it can be parsed again, but with the name left readable."""
        if not self.name or not self.address:
            return self.label
        if set(self.name).isdisjoint('[]()<>@,:;"\\'):
            return f"{self.name} <{self.address}>"
        escaped = self.name.replace("\\", "\\\\").replace('"', '\\"')
        return f'"{escaped}" <{self.address}>'


@dataclass(frozen=True, slots=True)
class Envelope:
    """A message's headers.

    `date` keeps the writer's offset. `references` runs from the oldest ancestor to the parent.
    `signals` holds, by lower-case name, the headers that tell how a message was sent.
    """

    message_id: str | None = None
    sender: Address = Address()
    to: tuple[Address, ...] = ()
    cc: tuple[Address, ...] = ()
    bcc: tuple[Address, ...] = ()
    reply_to: tuple[Address, ...] = ()
    delivered_to: tuple[str, ...] = ()
    subject: str = ""
    date: datetime | None = None
    references: tuple[str, ...] = ()
    signals: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Attachment:
    """`part` is the dotted IMAP part number, and `size` is a rough count of bytes.

    An `inline` one is a picture within the text, such as the logo in a signature.
    """

    name: str
    media_type: str
    part: str
    size: int = 0
    inline: bool = False


class Gap(StrEnum):
    """Why a message has no text to read."""

    HEADERS_ONLY = "only its headers are on this computer"
    ENCRYPTED = "encrypted"
    EMPTY = "no text"
    TOO_LARGE = "too large to read"
    TOO_COMPLEX = "too many or too deeply nested parts"
    DAMAGED = "damaged"


@dataclass(frozen=True, slots=True)
class Body:
    """`text` is what a reader sees, with HTML quotes as `> ` lines. `hidden` is what they don't.

    `html_unread` says that the message also has its text as HTML, which was passed over.
    `cut` says that the text ran past a limit, and the rest was left out.
    """

    text: str = ""
    hidden: str = ""
    attachments: tuple[Attachment, ...] = ()
    gap: Gap | None = None
    html_unread: bool = False
    cut: bool = False
