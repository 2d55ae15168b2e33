"""What the mail lets a draft say about one loose end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from app.evidence.reader import reading as reading_of
from app.evidence.secrets import has_secret, redact
from app.values.anchors import Anchor, cite, message_of
from app.values.evidence import Chunk, Reading
from app.values.items import Item, Kind
from app.voice.habits import without_greeting
from app.workspace import Workspace
from parsers.cues import cue
from parsers.dates import DateMention, find_dates
from parsers.topics import Speech, action_of, leans_on_context, thing_as_said, turned

LONGEST_QUOTE = 320
MOST_MENTIONS = 8


@dataclass(frozen=True, slots=True)
class Said:
    """One sentence about a loose end. `thing` and `action` are as the owner would put them."""

    reading: Reading
    chunk: Chunk
    speech: Speech
    thing: str = ""
    action: str = ""

    @property
    def mine(self) -> bool:
        return self.reading.mine

    @property
    def day(self) -> date:
        return self.reading.message.date.date()

    @property
    def citation(self) -> str:
        return cite(self.chunk.anchor)

    @property
    def dates(self) -> list[DateMention]:
        return find_dates(self.chunk.text, self.reading.message.date)

    @property
    def is_question(self) -> bool:
        return self.chunk.text.rstrip(" )\"'”").endswith("?")

    def quoted(self, *, alone: bool = False) -> str:
        """The sentence, after the one before it if it would mean little alone."""
        chunks, envelope = self.reading.chunks, self.reading.message.envelope
        place = chunks.index(self.chunk)
        text = without_greeting(self.chunk.text, envelope.to) or self.chunk.text
        citation = self.citation
        if (
            place
            and not alone
            and leans_on_context(text)
            and not (before := chunks[place - 1]).hostile
        ):
            context = without_greeting(before.text, envelope.to)
            is_sentence = len(context.split()) > 3 and context.endswith((".", "?", "!"))
            is_whole = text == self.chunk.text and len(context) + len(text) < LONGEST_QUOTE
            if is_sentence and is_whole:
                text, citation = f"{context} {text}", cite(before.anchor) + citation
        return f'"{_fit_to_quote(text)}"{citation}'


@dataclass(frozen=True, slots=True)
class Point:
    """`said` is the sentence that names it best. `dated` gives its date, and `promise` is the
    latest word of whoever owes it.
    """

    item: Item
    said: Said
    first: Said
    dated: Said | None
    promise: Said | None

    @property
    def is_introduction(self) -> bool:
        return bool(cue("drafts", "introduction").search(self.said.chunk.text))

    @property
    def is_scheduling(self) -> bool:
        text = self.said.chunk.text
        if self.said.speech is Speech.PROMISE or self.said.thing:
            return False
        proposes = self.said.dates and cue("drafts", "suits").search(text)
        return bool(proposes or cue("drafts", "scheduling").search(text))


def point_of(ws: Workspace, item: Item, thread: Sequence[Reading], *, quote: bool) -> Point | None:
    """None if no sentence of it is fit for a draft. `quote` keeps to the very words."""
    known = {reading.message.id: reading for reading in thread}

    def said_at(anchor: Anchor | None) -> Said | None:
        if not anchor:
            return None
        reading = known.get(message_of(anchor)) or reading_of(ws, message_of(anchor))
        chunks = reading.chunks if reading else ()
        chunk = next((c for c in chunks if c.anchor == anchor and not c.hostile), None)
        return _said(item, reading, chunk, quote) if reading and chunk else None

    anchors = dict.fromkeys(item.anchors or [item.anchor])
    mentions = list(filter(None, map(said_at, list(anchors)[:MOST_MENTIONS])))
    if not mentions:
        return None
    # Who else asked or promised is no ground for "you asked" or "I said".
    party = item.counterpart.address
    between = [s for s in mentions if s.mine or s.reading.message.envelope.sender.address == party]
    named = [said for said in between if said.thing or said.action]
    is_own_debt = item.kind is Kind.COMMITMENT
    best = max(
        named,
        key=lambda said: (bool(said.thing), said.mine and is_own_debt, said is named[0]),
        default=(between or mentions)[0],
    )
    # "I'll get back to you" names a task, but the request that it put off says more.
    if cue("drafts", "get_back").search(best.action) and not best.thing:
        best = next((said for said in named if said is not best), between[0])
    dated = said_at(item.due_anchor)
    holds_due = dated and any(mention.day == item.due for mention in dated.dates)
    promises = [said for said in between if said.speech is Speech.PROMISE]
    return Point(item, best, mentions[0], dated if holds_due else None, (promises or [None])[-1])


def _said(item: Item, reading: Reading, chunk: Chunk, quote: bool) -> Said:
    owes = reading.mine != (item.kind is Kind.WAITING_ON)
    speech = Speech.PROMISE if owes else Speech.REQUEST
    if quote or reading.language != "en" or has_secret(chunk.text):
        return Said(reading, chunk, speech)
    phrases = thing_as_said(chunk.text, speech), action_of(chunk.text, speech)
    return Said(reading, chunk, speech, *(phrases if reading.mine else map(turned, phrases)))


def _fit_to_quote(text: str) -> str:
    """With no secret, and nothing that could pass for a citation, a blank or the quote's end."""
    text = redact(" ".join(text.split()).translate(str.maketrans('[]"“”„«»', "()''''''")))
    text = re.sub(r"^(?:[-*•]|\d{1,2}[.)]) ", "", text)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE].rpartition(" ")[0] + " …"
    return text[:1].upper() + text[1:]
