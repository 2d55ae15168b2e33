"""What only the person can say."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from app.values.anchors import Anchor
from app.values.items import Change


class QuestionKind(StrEnum):
    AMOUNT_CONFLICT = "amount_conflict"
    DATE_CONFLICT = "date_conflict"
    AMBIGUOUS_DATE = "ambiguous_date"
    AMBIGUOUS_FROM = "ambiguous_from"
    BOUNCED = "bounced"
    UNREAD_REPLY = "unread_reply"
    DID_IT_HAPPEN = "did_it_happen"
    DID_IT_SETTLE = "did_it_settle"
    UNREAD_ATTACHMENT = "unread_attachment"
    FAILED_CLAIM = "failed_claim"
    NOT_SENT = "not_sent"
    SENT_MISMATCH = "sent_mismatch"
    LET_GO = "let_go"
    OWN_ADDRESS = "own_address"
    FROM_ASSISTANT = "from_assistant"


@dataclass(frozen=True, slots=True)
class Choice:
    """Choosing it applies `change`, if there is one, to the question's row."""

    key: str
    label: str
    change: Change | None = None


NOTED = Choice("noted", "Noted")


@dataclass(frozen=True, slots=True)
class Question:
    """`id` comes from anchors or message ids, so that its answer outlives the index."""

    id: str
    kind: QuestionKind
    text: str
    message_id: str = ""
    item_id: str = ""
    anchors: tuple[Anchor, ...] = ()
    choices: tuple[Choice, ...] = (NOTED,)


@dataclass(frozen=True, slots=True)
class Answer:
    question_id: str
    choice: str
    at: datetime
