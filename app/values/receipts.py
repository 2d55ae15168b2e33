"""What the app did, and who decided what."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Tally:
    """What one stage did. `notes` are sentences about what it could not do."""

    read: int = 0
    changed: int = 0
    drafts: int = 0
    questions: int = 0
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class StageReceipt:
    stage: str
    seconds: float
    tally: Tally


@dataclass(frozen=True, slots=True)
class Receipt:
    """One run, or `runs` quiet ones in a row, of which the last was at `at`."""

    at: datetime
    stages: tuple[StageReceipt, ...]
    failure: str = ""
    runs: int = 1

    @property
    def quiet(self) -> bool:
        tallies = (stage.tally for stage in self.stages)
        return not self.failure and not any(t.changed or t.drafts or t.questions for t in tallies)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note for stage in self.stages for note in stage.tally.notes)


class Actor(StrEnum):
    PERSON = "person"
    APP = "app"
    ASSISTANT = "assistant"


@dataclass(frozen=True, slots=True)
class Event:
    """One change of state. It holds no mail text.

    `subject` is what changed, as in `draft:1a2b`. `digest` is that of the letter, for an approval.
    """

    at: datetime
    actor: Actor
    subject: str
    old: str
    new: str
    reason: str
    digest: str = ""


@dataclass(frozen=True, slots=True)
class Hold:
    since: datetime
    reason: str

    @property
    def sentence(self) -> str:
        return f"A hold is open because {self.reason}; look it over and release it in the window."
