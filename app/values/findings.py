"""What the model finds in one thread, before it is turned into the owner's rows."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from app.values.anchors import Anchor
from parsers.mail import Address


class Act(StrEnum):
    PROMISE = "promise"
    REQUEST = "request"
    DECISION = "decision"


@dataclass(frozen=True, slots=True)
class Mention:
    """One sentence that opens, restates, chases or accepts a loose end.

    `dated` is how likely it is that a date in the sentence says when the thing is due.
    """

    anchor: Anchor
    text: str
    message_id: str
    date: datetime
    act: Act
    confidence: float
    author: Address
    debtors: tuple[Address, ...] = ()
    creditors: tuple[Address, ...] = ()
    dated: float = 1.0


@dataclass(frozen=True, slots=True)
class Finding:
    """One loose end, with its mentions oldest first.

    `settled` is how likely it is that a later message dealt with it; `closed_by` names that
    message when it is likely enough. A `doubtful` finding belongs on the Maybe list.
    """

    thread_id: str
    mentions: tuple[Mention, ...]
    closed_by: str | None = None
    settled: float = 0.0
    doubtful: bool = False


@dataclass(frozen=True, slots=True)
class Bearing:
    """How a message bears on a finding from another thread.

    `restates` is the likelihood for `restated_by`, the best of the message's sentences.
    """

    settles: float
    restates: float
    restated_by: Anchor | None = None


@dataclass(frozen=True, slots=True)
class SentenceVerdict:
    """The model's likelihoods for one new sentence.

    `firm` is against its being borderline, if it is an act at all. `same` pairs a place with the
    likelihood that this sentence is the same loose end as the one there. Places count through
    the earlier sentences that the model was shown, and then through the new ones.
    """

    sentence: int
    promise: float
    request: float
    decision: float
    firm: float
    dated: float
    same: tuple[tuple[int, float], ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the model says of one message. It holds no mail text.

    `settles` has a likelihood for each earlier sentence. Plainly idle sentences are left out.
    """

    settles: tuple[float, ...] = ()
    sentences: tuple[SentenceVerdict, ...] = ()
