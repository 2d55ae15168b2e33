"""Follow-ups, from their first wording to the message found in Sent."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from app.values.anchors import Anchor, digest
from parsers.mail import Address

BLANK = re.compile(r"\[NEEDS_FACT: ([^\]\n]+)\]")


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
    author: str = "app"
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
    sent_message_id: str = ""
    sent_changed: bool = False

    @property
    def live(self) -> bool:
        return self.state in LIVE

    @property
    def guard(self) -> Verdict:
        verdicts = {claim.verdict for claim in self.claims}
        return next(
            (v for v in (Verdict.FAIL, Verdict.NEEDS_REVIEW) if v in verdicts), Verdict.PASS
        )
