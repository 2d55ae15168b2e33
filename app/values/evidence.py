"""What the evidence stage makes of a message."""

from dataclasses import dataclass
from enum import StrEnum

from app.values.anchors import Anchor
from app.values.messages import Message


class Nature(StrEnum):
    """What sort of mail a message is. The value is the reason that people are shown."""

    PERSONAL = "personal"
    RELAYED = "a person writing through a list or help desk"
    BULK = "newsletter or bulk mail"
    AUTOMATIC = "automatic notice or receipt"
    SALES = "sales mail"
    JUNK = "junk from a stranger"
    CALENDAR = "calendar notice"
    ABSENCE = "absence notice"
    ACKNOWLEDGEMENT = "ticket acknowledgement or read receipt"
    BOUNCE = "delivery failure"
    UNSENT = "unsent draft"
    FORGED = "forged in your name"
    FOREIGN = "in a language that is not judged"
    UNREAD = "no text to read"


class FlagKind(StrEnum):
    INSTRUCTION_LIKE = "instruction_like"
    HIDDEN_TEXT = "hidden_text"
    UNKNOWN_SENDER = "unknown_sender"
    AUTHORITY_CONFLICT = "authority_conflict"
    CUT_SHORT = "cut_short"


@dataclass(frozen=True, slots=True)
class Flag:
    """`place` says where in the message, and `excerpt` is the text that raised it."""

    kind: FlagKind
    place: str = ""
    excerpt: str = ""


@dataclass(frozen=True, slots=True)
class Chunk:
    """One sentence, or one row or line of the attachment `file`.

    A `hostile` chunk reads like an order to software. It can be shown, and is used for nothing.
    """

    anchor: Anchor
    text: str
    file: str = ""
    place: str = ""
    hostile: bool = False


@dataclass(frozen=True, slots=True)
class UnreadFile:
    """An attachment for a person to look at. `reason` completes "It was not read, as ..."."""

    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Files:
    """What a message's attachments say. One that was read only in part is in both."""

    chunks: tuple[Chunk, ...] = ()
    unread: tuple[UnreadFile, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """A message with what its author newly wrote.

    `chunks` are the sentences of `authored`, greeting and closing included. `history` is the
    quoted and forwarded text, cut short if it is very long, and `quotes` lists the stored messages
    that it repeats. `context` is the quoted copy of a parent that is not in the store.
    """

    message: Message
    nature: Nature
    mine: bool
    authored: str = ""
    chunks: tuple[Chunk, ...] = ()
    signature: str = ""
    history: str = ""
    quotes: tuple[str, ...] = ()
    context: str = ""
    language: str = "en"
    flags: tuple[Flag, ...] = ()

    @property
    def may_open(self) -> bool:
        """Whether its sentences can start a loose end."""
        return self.nature is Nature.PERSONAL

    @property
    def may_close(self) -> bool:
        """Whether its sentences can settle one."""
        return self.nature in (Nature.PERSONAL, Nature.RELAYED, Nature.JUNK)

    @property
    def reference_only(self) -> str | None:
        if self.may_open:
            return None
        return (self.message.gap if self.nature is Nature.UNREAD else None) or self.nature
