"""A refusal, the case around it, and the answer to it."""

import datetime as dt
from dataclasses import dataclass
from datetime import date, datetime

from app.values.anchors import Anchor
from app.values.drafts import Blank, Enclosure
from app.values.evidence import Chunk, Reading
from app.values.items import Item
from parsers.mail import Address


@dataclass(frozen=True, slots=True)
class Reason:
    """One ground for a refusal, in the very words of the chunk at `anchor`."""

    text: str
    anchor: Anchor


@dataclass(frozen=True, slots=True)
class Refusal:
    """One message that says no.

    Attributes:
        decision: The sentence that says it.
        stake: What is refused: "claim", "refund", "deposit" and so on, if it is named.
        reference: The number of the claim or order, and `label` is what the sender calls it.
    """

    message_id: str
    thread_id: str
    date: datetime
    sender: Address
    account: str
    decision: Chunk
    stake: str
    label: str = ""
    reference: str = ""
    reasons: tuple[Reason, ...] = ()
    deadline: dt.date | None = None
    deadline_anchor: Anchor | None = None

    @property
    def matter(self) -> str:
        """As in "claim 4471", "the refund for order 88213" or "the deposit"."""
        named = {"warranty": "the warranty claim", "compensation": "compensation"}
        stake = named.get(self.stake, f"the {self.stake or 'matter'}")
        if not self.reference:
            return stake
        numbered = f"{self.label} {self.reference}"
        return numbered if self.stake in (self.label, "") else f"{stake} for {numbered}"


@dataclass(frozen=True, slots=True)
class CaseFile:
    """A file that the person added. The app keeps its own copy, named by `sha256`."""

    name: str
    sha256: str
    added_at: datetime


@dataclass(frozen=True, slots=True)
class Case:
    """`readings` run oldest first. `notes` are the person's own, each with its day."""

    item: Item
    refusal: Refusal
    readings: tuple[Reading, ...]
    files: tuple[CaseFile, ...] = ()
    notes: tuple[tuple[date, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence, or a line of an attachment, with the message that it came in."""

    chunk: Chunk
    reading: Reading


@dataclass(frozen=True, slots=True)
class Answer:
    """The reply to a refusal, without its greeting and sign-off."""

    paragraphs: tuple[str, ...]
    blanks: tuple[Blank, ...] = ()
    files: tuple[Enclosure, ...] = ()
