"""What mail says about a sum or a date, and where two such statements part."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from app.values.anchors import Anchor
from app.values.evidence import UnreadFile
from parsers.mail import Address


@dataclass(frozen=True, slots=True)
class Figure:
    """A sum or a date as one sentence or row gives it.

    Attributes:
        name: What it is the figure of, such as "total", "deposit" or "due date".
        words: The terms of its label, or of its sentence.
        period: The month or quarter that it is for, if it names one.
        days: The readings of a date; one such as 03/04 has two.
        reference: The invoice or order that it belongs to, as in "invoice 88".
    """

    name: str
    words: frozenset[str]
    period: str
    written: str
    anchor: Anchor
    file: str = ""
    place: str = ""
    amount: Decimal | None = None
    currency: str = ""
    days: tuple[date, ...] = ()
    reference: str = ""


@dataclass(frozen=True, slots=True)
class Statement:
    """A figure with its message. One that `revises` says openly that it replaces the last."""

    figure: Figure
    message_id: str
    thread_id: str
    date: datetime
    author: Address
    other_party: Address
    mine: bool
    revises: bool = False


@dataclass(frozen=True, slots=True)
class Conflict:
    """`governing` is the statement to go by, unless the person knows better."""

    governing: Statement
    other: Statement


@dataclass(frozen=True, slots=True)
class Unread:
    message_id: str
    sender: Address
    files: tuple[UnreadFile, ...]


@dataclass(frozen=True, slots=True)
class ThreadFigures:
    """`conflicts` are those between a body and its own attachments."""

    statements: tuple[Statement, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    unread: tuple[Unread, ...] = ()
