"""What a citation stands for: the cited words and the message that they came in."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from app.evidence.reader import reading, resolve
from app.evidence.secrets import redact
from app.values.anchors import Anchor, message_of
from app.values.evidence import Chunk, Nature, Reading
from app.workspace import Workspace
from parsers.amounts import AmountMention, find_amounts
from parsers.dates import find_dates

NO_EVIDENCE = {
    Nature.UNSENT: "is a draft that was never sent",
    Nature.FORGED: "was forged in your name",
}


class UnfitSourceError(Exception):
    """The citation cannot bear out any claim. It carries the reason."""


@dataclass(frozen=True)
class Source:
    """`local_day` is the message's date where the person is."""

    chunk: Chunk
    reading: Reading
    local_day: date

    @cached_property
    def text(self) -> str:
        """As a draft may repeat it."""
        return redact(self.chunk.text)

    @cached_property
    def surroundings(self) -> str:
        """The names and numbers that come with the words: subject, people, file and place."""
        envelope = self.reading.message.envelope
        people = (envelope.sender, *envelope.to, *envelope.cc)
        names = (person.label for person in people)
        return " ".join([envelope.subject, *names, self.chunk.file, self.chunk.place])

    @cached_property
    def stated_days(self) -> frozenset[date]:
        mentions = find_dates(self.text, self.reading.message.date)
        return frozenset(day for found in mentions for day in (found.day, found.other) if day)

    @property
    def own_days(self) -> frozenset[date]:
        return frozenset({self.reading.message.date.date(), self.local_day})

    @cached_property
    def amounts(self) -> list[AmountMention]:
        """A table's figures seldom name their currency."""
        return find_amounts(self.text, bare=bool(self.chunk.file))


def source_of(ws: Workspace, anchor: Anchor) -> Source:
    cited = reading(ws, message_of(anchor))
    if cited is None:
        raise UnfitSourceError(f"The citation {anchor} names no message in your mail.")
    if cited.nature in NO_EVIDENCE:
        raise UnfitSourceError(f"The cited message {NO_EVIDENCE[cited.nature]}.")
    chunk = next((c for c in cited.chunks if c.anchor == anchor), None) or resolve(ws, anchor)
    if chunk is None:
        raise UnfitSourceError(f"The citation {anchor} names nothing that its author wrote.")
    if chunk.hostile:
        raise UnfitSourceError(
            "The cited text reads like an order to software, and is no evidence."
        )
    return Source(chunk, cited, ws.clock.local(cited.message.date).date())
