"""What reconciling keeps of each thread, so that rows are rebuilt without reading mail again."""

import datetime as dt
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from app.values.anchors import Anchor
from app.values.evidence import Nature
from app.values.findings import Finding
from app.values.items import MINE_TO_DO, Item, Kind, Money
from app.values.questions import Question
from parsers.mail import Address


@dataclass(frozen=True, slots=True)
class Due:
    """`other` is the second reading of a date such as 03/04, as `writer` wrote it in `text`."""

    day: date
    anchor: Anchor
    given_at: datetime
    text: str = ""
    writer: str = ""
    other: date | None = None


@dataclass(frozen=True, slots=True)
class Payment:
    """Word that money was paid, or that an invoice was `cancelled`."""

    references: tuple[str, ...] = ()
    amounts: tuple[Decimal, ...] = ()
    partial: bool = False
    cancelled: bool = False


@dataclass(frozen=True, slots=True)
class Trace:
    """One message, as far as it can bear on a row.

    Attributes:
        recipients: Addresses; for a bounce, those that could not be reached.
        keys: The people, firms and invoice numbers that it is filed under.
        topic: Its subject, without `Re:` and the like.
        terms: The telling words of its subject, new text and file names.
        marks: What tells the things that it names from others of their series.
        files: The names of its attachments, one a line.
        unread: Why its text could not be judged.
        wait_until: The end of the absence, or of the period, that it states.
        new_date: A date that it moves something to, as in "make that June 18".
    """

    id: str
    thread_id: str
    date: datetime
    nature: Nature
    sender: Address
    mine: bool
    recipients: tuple[str, ...]
    keys: tuple[str, ...]
    topic: str
    terms: str = ""
    marks: tuple[str, ...] = ()
    files: str = ""
    unread: str = ""
    wait_until: dt.date | None = None
    payment: Payment | None = None
    new_date: Due | None = None

    @property
    def is_written(self) -> bool:
        """Whether a person wrote it, as against a machine."""
        return self.nature in (Nature.PERSONAL, Nature.RELAYED, Nature.JUNK) or bool(self.unread)

    @property
    def is_notice(self) -> bool:
        """Whether it can bear on a row whatever its words."""
        return self.nature in (Nature.ABSENCE, Nature.BOUNCE) or bool(self.unread or self.payment)


@dataclass(frozen=True, slots=True)
class Strand:
    """One side of a finding: the sentences that put something on the owner, or owe them it.

    Attributes:
        parties: The other people, the main one first.
        circle: The person or firm with whose other strands it can merge.
        keys: What a message must be filed under to bear on it.
        terms, marks: As for a trace, from its sentences.
        topic, mine, files: As for the trace of its first message.
        core: The telling words of `thing`.
        gist: Its first sentence, after the one before where it says little alone.
        references: The invoice numbers that its message names.
        invoice: Whether it is an invoice that the owner issued.
        on_payment: Whether it is about paying and nothing else.
        elsewhere: The kind of promise, if it is one that is kept outside mail, such as "call".
        tracked: Whether the person picked its sentence.
        place: Where its first sentence stands in its message.
    """

    finding: Finding
    kind: Kind
    parties: tuple[Address, ...]
    circle: str
    keys: tuple[str, ...]
    terms: tuple[str, ...]
    marks: tuple[str, ...]
    topic: str
    mine: bool
    files: str
    account: str
    folders: tuple[str, ...]
    thing: str = ""
    core: tuple[str, ...] = ()
    gist: str = ""
    due: Due | None = None
    money: Money | None = None
    references: tuple[str, ...] = ()
    invoice: bool = False
    on_payment: bool = False
    elsewhere: str = ""
    tracked: bool = False
    place: int = 0
    reopened_at: datetime | None = None

    @property
    def began(self) -> datetime:
        return self.finding.mentions[0].date

    @property
    def open_at(self) -> datetime:
        """Only later mail can settle it."""
        return self.reopened_at or self.began

    @property
    def order(self) -> tuple[datetime, str, bool, int]:
        """Oldest first. Within a message, an invoice leads the sentences about paying it."""
        return self.began, self.finding.mentions[0].message_id, not self.invoice, self.place

    @property
    def mine_to_do(self) -> bool:
        return self.kind in MINE_TO_DO

    def goes_with(self, other: Strand) -> bool:
        """Whether the same side owes in both."""
        return self.kind is other.kind or (self.mine_to_do and other.mine_to_do)


@dataclass(frozen=True, slots=True)
class Outline:
    """One thread. `traces` are oldest first."""

    strands: tuple[Strand, ...] = ()
    traces: tuple[Trace, ...] = ()


@dataclass(frozen=True, slots=True)
class Doubt:
    """A question on a row. Until it is answered, `no_draft` says why nothing is drafted."""

    question: Question
    no_draft: str


@dataclass(frozen=True, slots=True)
class Row:
    """A loose end as the mail gives it, before the day and the person's corrections."""

    item: Item
    doubts: tuple[Doubt, ...] = ()
