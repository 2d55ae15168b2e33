"""Follow-ups, from their first wording to the message found in Sent."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from app.values.anchors import Anchor, digest, strip_citations
from app.values.items import Item
from locators.places import Client
from parsers.mail import Address

BLANK = re.compile(r"\[NEEDS_FACT: ([^\]\n]+)\]")
APP = "app"


class State(StrEnum):
    NEW = "NEW"
    IN_REVIEW = "IN_REVIEW"
    DRAFT_READY = "DRAFT_READY"
    NEEDS_FACT = "NEEDS_FACT"
    OUT_OF_SCOPE = "OUT_OF_SCOPE"
    REJECTED = "REJECTED"
    WITHDRAWN = "WITHDRAWN"
    ABANDONED = "ABANDONED"
    HUMAN_SENT = "HUMAN_SENT"


LIVE = frozenset({State.NEW, State.IN_REVIEW, State.DRAFT_READY, State.NEEDS_FACT})


class Approval(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    DECLINED = "declined"


class Tone(StrEnum):
    WARMER = "warmer"
    PLAINER = "plainer"
    FIRMER = "firmer"


class Purpose(StrEnum):
    NUDGE = "nudge"
    OVERDUE = "overdue"
    REPLY = "reply"
    DISPUTE = "dispute"
    SCHEDULING = "scheduling"
    INTRODUCTION = "introduction"


class Variant(StrEnum):
    """What a draft says about something that the person owes. The value is its label."""

    HERE = "here it is"
    NEW_DATE = "new date"
    DONE = "already done"
    ANSWER = "an answer"


class Verdict(StrEnum):
    PASS = "pass"
    NEEDS_REVIEW = "needs_review"
    FAIL = "fail"


@dataclass(frozen=True, slots=True)
class Claim:
    """A factual sentence of a draft, as it stands in the body, and what the guard made of it."""

    sentence: str
    anchors: tuple[Anchor, ...]
    verdict: Verdict
    reason: str


@dataclass(frozen=True, slots=True)
class Blank:
    """A fact that the mail does not hold. It stands in the body as `[NEEDS_FACT: name]`."""

    name: str
    who: str = "you"
    searched: str = ""
    suggestions: tuple[str, ...] = ()
    takes_date: bool = False

    @property
    def marker(self) -> str:
        return f"[NEEDS_FACT: {self.name}]"


@dataclass(frozen=True, slots=True)
class Enclosure:
    """A file to send along: one at `path`, or the attachment `part` of a stored message."""

    name: str
    sha256: str = ""
    path: str = ""
    message_id: str = ""
    part: str = ""


@dataclass(frozen=True, slots=True)
class Letter:
    """All that an approval covers. `body` carries its anchors in place."""

    account: str
    sender: Address
    to: tuple[Address, ...]
    cc: tuple[Address, ...]
    subject: str
    in_reply_to: str
    references: tuple[str, ...]
    body: str
    signature: str = ""
    files: tuple[Enclosure, ...] = ()

    @property
    def text(self) -> str:
        """The body and the signature, as the recipient will read them."""
        body = strip_citations(self.body).rstrip()
        # A closing such as "Best," runs straight on into the name that opens the signature.
        gap = "\n" if body.endswith(",") else "\n\n"
        return f"{body}{gap}{self.signature}".rstrip()

    @property
    def digest(self) -> str:
        people = [
            f"{header}:{person.name}<{person.address}>"
            for header, group in (("from", (self.sender,)), ("to", self.to), ("cc", self.cc))
            for person in group
        ]
        files = [f"{file.name}:{file.sha256}" for file in self.files]
        headers = [self.account, *people, self.subject, self.in_reply_to, *self.references]
        return digest(*headers, self.body, self.signature, *files, length=64)


@dataclass(frozen=True, slots=True)
class Draft:
    """One follow-up.

    Attributes:
        anchors: The sentences of its items, through which it outlives a change of item ids.
        number: 1 for the first follow-up on these items.
        author: "app", or the name of the assistant that proposed it.
        composed: The body as it was first written, against which edits are measured.
        approved_digest: The letter's digest when a person approved it.
        notes: What to know before approving, such as a Reply-To on another domain.
        parent_id: The stored message that it replies to.
        variant: None if it is about nothing that the person owes.
        filled: What the person gave for each blank, by its name.
        confirmed: The sentences that the person vouches for.
        requested: The person asked for it, so it need not wait for its day.
        basis: A hash of what it was composed from.
        held: Why the mail cannot be trusted to show that it is still needed.
        ending: Why it is no longer live.
        answered_by: The message that made it needless.
        handoff_folder: Where its files for the mail client are, until they are deleted.
    """

    id: str
    items: tuple[str, ...]
    anchors: tuple[Anchor, ...]
    thread_id: str
    purpose: Purpose
    number: int
    letter: Letter
    state: State
    created_at: datetime
    approval: Approval = Approval.PENDING
    tone: Tone = Tone.PLAINER
    author: str = APP
    composed: str = ""
    edited: bool = False
    blanks: tuple[Blank, ...] = ()
    claims: tuple[Claim, ...] = ()
    offered_files: tuple[Enclosure, ...] = ()
    notes: tuple[str, ...] = ()
    snoozed_until: date | None = None
    approved_digest: str = ""
    decided_at: datetime | None = None
    handed_over_at: datetime | None = None
    sent_at: datetime | None = None
    sent_message_id: str = ""
    sent_changed: bool = False
    language: str = "en"
    day_first: bool = False
    parent_id: str = ""
    variant: Variant | None = None
    filled: dict[str, str] = field(default_factory=dict)
    confirmed: tuple[str, ...] = ()
    requested: bool = False
    basis: str = ""
    held: str = ""
    ending: str = ""
    answered_by: str = ""
    handoff_folder: str = ""

    @property
    def untouched(self) -> bool:
        """Whether it is all the app's own work, which a run may therefore word again."""
        return self.author == APP and not self.edited and self.approval is Approval.PENDING

    def covers(self, item: Item) -> bool:
        return item.id in self.items or not set(self.anchors).isdisjoint(item.anchors)

    @property
    def live(self) -> bool:
        return self.state in LIVE

    @property
    def guard(self) -> Verdict:
        verdicts = {claim.verdict for claim in self.claims}
        return next(
            (v for v in (Verdict.FAIL, Verdict.NEEDS_REVIEW) if v in verdicts), Verdict.PASS
        )


@dataclass(frozen=True, slots=True)
class Planned:
    """When follow-up `number` on an item is due. `day` is None if there will be none."""

    item: Item
    day: date | None
    number: int
    reason: str


@dataclass(frozen=True, slots=True)
class Handoff:
    """How the window passes an approved draft to the mail client.

    It puts `clipboard`, if there is any, on the clipboard, starts `argv`, and shows `next_step`.
    `files` are the paths of attachments that the person has to add by hand.
    """

    client: Client
    argv: tuple[str, ...]
    next_step: str
    clipboard: str = ""
    files: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Freshness:
    """How far a draft's store can be trusted to hold the latest answer."""

    changed_at: datetime | None
    client_closed: bool
    sentence: str
