"""The rows of the ledger, and a person's corrections to them."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

from app.values.anchors import Anchor, digest
from parsers.mail import Address


class Kind(StrEnum):
    COMMITMENT = "commitment"
    WAITING_ON = "waiting_on"
    ASKED_OF_ME = "asked_of_me"
    DISPUTE = "dispute"
    DECISION = "decision"


MINE_TO_DO = frozenset({Kind.COMMITMENT, Kind.ASKED_OF_ME})


OWED = (Kind.COMMITMENT, Kind.ASKED_OF_ME, Kind.DISPUTE)


class Status(StrEnum):
    OPEN = "open"
    ANSWERED = "answered"
    DELIVERED = "delivered"
    WITHDRAWN = "withdrawn"
    PAID = "paid"
    DONE = "done"
    DISMISSED = "dismissed"


@dataclass(frozen=True, slots=True)
class Money:
    amount: Decimal
    currency: str
    written: str


@dataclass(frozen=True, slots=True)
class Item:
    """One loose end.

    Attributes:
        id: Comes from the earliest of `anchors`.
        description: A line about people, such as "Priya owes you the purchase order".
        thing: The thing itself ("the purchase order"), where a phrase for it can be found.
        anchor, quote, message_id: The sentence that the row rests on. Empty without mail.
        anchors: Every sentence merged into the row, oldest first.
        folders: Where the row's message lies, as `account key/folder`.
        due_anchor, due_given_at: The sentence that gives `due`, and when it was written.
        why: One line on why it is open or closed.
        chases: When the person who waits asked again.
        not_before: No follow-up before this day, because of an absence or a stated period.
        no_draft: Why nothing may be drafted for it, such as a bounce or an open question.
        caveat: What could make the row wrong, such as a Sent folder that is not kept offline.
        reference: An invoice, claim or order number.
        restated_at: When it was last asked for or promised, if that was not the first time.
        rank: Higher is more urgent.
    """

    id: str
    kind: Kind
    counterpart: Address
    description: str
    opened_at: datetime
    last_activity: datetime
    status: Status = Status.OPEN
    maybe: bool = False
    thing: str = ""
    anchor: Anchor | None = None
    quote: str = ""
    message_id: str = ""
    thread_id: str = ""
    account: str = ""
    anchors: tuple[Anchor, ...] = ()
    due: date | None = None
    due_anchor: Anchor | None = None
    closed_by: str | None = None
    closed_at: datetime | None = None
    why: str = ""
    chases: tuple[datetime, ...] = ()
    not_before: date | None = None
    no_draft: str = ""
    caveat: str = ""
    money: Money | None = None
    reference: str = ""
    snoozed_until: date | None = None
    touched: bool = False
    gone_quiet: bool = False
    rank: float = 0.0
    folders: tuple[str, ...] = ()
    due_given_at: datetime | None = None
    restated_at: datetime | None = None

    @property
    def active(self) -> bool:
        """Whether it is on the main lists and in their counts."""
        aside = self.maybe or self.gone_quiet or self.snoozed_until
        return self.status is Status.OPEN and self.kind is not Kind.DECISION and not aside

    def ended(self, ending: Ending) -> Item:
        return replace(
            self,
            status=ending.status,
            closed_by=ending.message_id,
            closed_at=ending.at,
            last_activity=ending.at,
            why=ending.why,
        )


def item_id(earliest: Anchor) -> str:
    return digest(earliest, length=12)


class Action(StrEnum):
    DONE = "done"
    DISMISS = "not_a_loose_end"
    KEEP = "keep"
    REOPEN = "reopen"
    SNOOZE = "snooze"
    SET_DUE = "set_due"
    SET_PERSON = "set_person"
    MERGE = "merge"


@dataclass(frozen=True, slots=True)
class Change:
    """What a person says of a row. KEEP confirms it: real, still open and worth a draft."""

    action: Action
    day: date | None = None
    person: Address | None = None
    into: str | None = None


@dataclass(frozen=True, slots=True)
class Correction:
    """A change as the record keeps it.

    `keys` are the row's id and anchors, any of which finds it again, and `into` are those of the
    row that it was merged into. `closed_by` is the message that had closed it at the time.
    """

    change: Change
    at: datetime
    keys: tuple[str, ...]
    into: tuple[str, ...] = ()
    closed_by: str | None = None


@dataclass(frozen=True, slots=True)
class Note:
    """What the person wrote down about a row (found by its `keys`) or about an address."""

    id: str
    text: str
    day: date
    at: datetime
    keys: tuple[str, ...] = ()
    person: str = ""


@dataclass(frozen=True, slots=True)
class Ending:
    """How the mail settled a row."""

    status: Status
    message_id: str
    at: datetime
    why: str
