"""What the mail lets a draft say about one loose end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import takewhile
from typing import Self

from app.drafting.addresses import harmless
from app.evidence.reader import reading as reading_of
from app.evidence.secrets import has_secret, redact
from app.reconcile.money import invoice_numbers
from app.values.anchors import Anchor, cite, message_of, normalise
from app.values.evidence import Chunk, Reading
from app.values.items import Item, Kind
from app.voice.habits import is_chaser, without_greeting
from app.workspace import Workspace
from parsers.cues import cue
from parsers.dates import DateMention, find_dates
from parsers.topics import (
    Speech,
    action_of,
    is_qualified,
    is_worded_as,
    leans_on_context,
    question_of,
    says_nothing_alone,
    thing_as_said,
    turned,
)

LONGEST_QUOTE = 320
LONGEST_LIST = 8
LONGEST_ENTRY = 12
MOST_MENTIONS = 8
LIST_MARK = r"^(?:[-*•]|\d{1,2}[.)]) "


@dataclass(frozen=True, slots=True)
class Said:
    """One sentence about a loose end.

    `thing` and `action` are as the owner would put them. `question` is one of their own that can
    be asked again as it stands.
    """

    reading: Reading
    chunk: Chunk
    speech: Speech
    by_counterpart: bool
    thing: str = ""
    action: str = ""
    question: str = ""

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

    @property
    def is_outright(self) -> bool:
        """Whether it asks or promises in so many words, and a promise has no hedge or condition."""
        is_hedged = self.speech is Speech.PROMISE and is_qualified(self.chunk.text)
        return is_worded_as(self.chunk.text, self.speech) and not is_hedged

    @property
    def author(self) -> str:
        return harmless(self.reading.message.envelope.sender).label

    @property
    def adds_nothing(self) -> bool:
        """Such as "Any news on this?" or "I'll allow it.", beside a sentence that names more."""
        is_a_remark = len(self._text.split()) <= 4 and not self.is_question
        return (is_a_remark or is_chaser(self._text)) and leans_on_context(self._text)

    @property
    def is_worth_quoting(self) -> bool:
        return not says_nothing_alone(self._text) or self._context is not None

    def quoted(self, *, alone: bool = False, addressed: bool = False) -> str:
        """As a mail client quotes. `addressed` keeps the name that the sentence starts with."""
        text, citation = self.chunk.text if addressed else self._text, self.citation
        if not alone and (before := self._context):
            lead = without_greeting(before.text, self.reading.message.envelope.to)
            text, citation = f"{lead} {self.chunk.text}", cite(before.anchor) + citation
        elif not alone and (heading := self._heading):
            lead = f"> {_fit_to_quote(heading.text)}{cite(heading.anchor)}"
            return f"{lead}\n{_entry(self.chunk)}"
        entries = self._entries if text.endswith(":") else []
        if text.endswith(":") and not entries:
            text = f"{text[:-1]} …"
        return "\n".join([f"> {_fit_to_quote(text)}{citation}", *map(_entry, entries)])

    def repeats(self, other: Self) -> bool:
        """Whether its quotation would take in the other's sentence."""
        return self._context == other.chunk

    @property
    def _text(self) -> str:
        return (
            without_greeting(self.chunk.text, self.reading.message.envelope.to) or self.chunk.text
        )

    @property
    def _entries(self) -> list[Chunk]:
        """The list that follows. One with no marks ends at the first whole sentence."""

        def is_entry(chunk: Chunk) -> bool:
            is_short = len(chunk.text.split()) <= LONGEST_ENTRY
            is_bare = is_short and not chunk.text.endswith(tuple(".?!:,"))
            is_listed = re.match(LIST_MARK, chunk.text) if is_marked else is_bare
            return bool(is_listed) and _is_safe(chunk, self.reading)

        after = self.reading.chunks[self.reading.chunks.index(self.chunk) + 1 :][:LONGEST_LIST]
        is_marked = bool(after and re.match(LIST_MARK, after[0].text))
        return list(takewhile(is_entry, after))

    @property
    def _heading(self) -> Chunk | None:
        """The line that leads into its list, if it is an entry that asks for nothing by itself."""
        if not re.match(LIST_MARK, self.chunk.text) or is_worded_as(self.chunk.text, self.speech):
            return None
        earlier = reversed(self.reading.chunks[: self.reading.chunks.index(self.chunk)])
        lead = next((chunk for chunk in earlier if not re.match(LIST_MARK, chunk.text)), None)
        return lead if lead and lead.text.endswith(":") and _is_safe(lead, self.reading) else None

    @property
    def _context(self) -> Chunk | None:
        """The sentence before, if this one would mean little without it."""
        place = self.reading.chunks.index(self.chunk)
        if not place or self._text != self.chunk.text or not leans_on_context(self._text):
            return None
        before = self.reading.chunks[place - 1]
        text = without_greeting(before.text, self.reading.message.envelope.to)
        is_sentence = len(text.split()) > 3 and text.endswith((".", "?", "!"))
        if text.endswith("!") and not says_nothing_alone(self._text):
            return None
        fits = len(text) + len(self._text) < LONGEST_QUOTE
        return before if is_sentence and fits and _is_safe(before, self.reading) else None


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
    is_bill: bool = False

    @property
    def place(self) -> tuple[datetime, int]:
        return self.said.reading.message.date, self.said.reading.chunks.index(self.said.chunk)

    @property
    def is_introduction(self) -> bool:
        return bool(cue("drafts", "introduction").search(self.said.chunk.text))

    @property
    def is_scheduling(self) -> bool:
        text = self.said.chunk.text
        if self.said.speech is Speech.PROMISE or self.said.thing:
            return False
        if not self.said.is_question and not cue("drafts", "proposes").search(text):
            return False
        proposes = self.said.dates and cue("drafts", "suits").search(text)
        return bool(proposes or cue("drafts", "scheduling").search(text))


def points_of(ws: Workspace, item: Item, thread: Sequence[Reading], *, quote: bool) -> list[Point]:
    """One, or more where its message asks for several things. `quote` keeps to the very words."""
    known = {reading.message.id: reading for reading in thread}

    def said_at(anchor: Anchor | None) -> Said | None:
        if not anchor:
            return None
        reading = known.get(message_of(anchor)) or reading_of(ws, message_of(anchor))
        chunks = reading.chunks if reading else ()
        chunk = next((c for c in chunks if c.anchor == anchor), None)
        return (
            _said(item, reading, chunk, quote)
            if reading and chunk and _is_safe(chunk, reading)
            else None
        )

    anchors = list(dict.fromkeys(item.anchors))
    mentions = list(
        filter(None, map(said_at, anchors[:MOST_MENTIONS] + anchors[MOST_MENTIONS:][-1:]))
    )
    if not mentions:
        return []
    # What someone else asked or promised is no ground for "you asked" or "I said".
    between = [said for said in mentions if said.mine or said.by_counterpart]
    best = _clearest(between, item) if between else replace(mentions[0], thing="", action="")
    dated = said_at(item.due_anchor)
    if dated and not _sets_deadline(dated, item.due):
        dated = None
    promise = next((said for said in reversed(between) if said.speech is Speech.PROMISE), None)
    if not quote and (bill := _as_a_bill(item, between)):
        return [Point(item, bill, mentions[0], dated, promise, is_bill=True)]
    beside = [said for said in between if said is best or _is_another_matter(said, best)]
    return [
        Point(item, said, mentions[0], dated if said is best else None, promise)
        for said in beside or [best]
    ]


def _as_a_bill(item: Item, mentions: Sequence[Said]) -> Said | None:
    """The sentence that presents an invoice of the person's own, named by its number and sum."""
    said = mentions[0] if mentions else None
    if item.kind is not Kind.WAITING_ON or not said or not said.mine:
        return None
    text = said.chunk.text
    has_sum = item.money and item.money.written in text
    is_issued = item.reference or (item.money and cue("ledger", "invoice").search(text))
    if not is_issued or (said.action and not said.action.startswith(("pay ", "settle "))):
        return None
    numbers = invoice_numbers(f"{text}\n{said.reading.message.envelope.subject}")
    name = f"invoice {numbers[0]}" if numbers else "my invoice"
    total = f" for {item.money.written}" if item.money and has_sum else ""
    return replace(said, thing=name + total, action="", question="")


def _sets_deadline(said: Said, due: date | None) -> bool:
    """In "It's photographed on the 18th, then I'll send it", nothing is promised for the 18th."""
    text = said.chunk.text
    return any(
        cue("drafts", "deadline_follows").search(text[: mention.start].rstrip())
        or not cue("drafts", "goes_on").search(text, mention.end)
        for mention in said.dates
        if mention.day == due
    )


def _clearest(mentions: Sequence[Said], item: Item) -> Said:
    """The earliest that names it, as "I'll get back to you" or "any news?" does not."""

    def merit(said: Said) -> tuple[bool, ...]:
        is_plain = not cue("drafts", "get_back").search(said.action or said.chunk.text)
        is_own_word = said.mine and item.kind is Kind.COMMITMENT
        is_named = bool(said.thing or said.action) and is_plain
        says_something = not says_nothing_alone(said.chunk.text) and not is_chaser(said.chunk.text)
        tells = says_something and is_plain
        stands_alone = tells and not leans_on_context(said.chunk.text)
        is_direct = stands_alone and is_worded_as(said.chunk.text, said.speech)
        # A reply may have answered the request and promised something else.
        is_still_owed = (
            stands_alone and said.speech is Speech.PROMISE and said.chunk.anchor == item.anchor
        )
        return bool(said.thing), is_named, is_named and is_own_word, is_still_owed, is_direct, tells

    return max(mentions, key=merit)


def _is_another_matter(said: Said, other: Said) -> bool:
    """The ledger may keep as one row what a message asks for in two sentences."""
    if said.reading is not other.reading or leans_on_context(said.chunk.text):
        return False
    is_named = said.thing or (said.action and not cue("drafts", "contact").match(said.action))
    return bool(is_named or said.is_question)


def _said(item: Item, reading: Reading, chunk: Chunk, quote: bool) -> Said:
    owes = reading.mine != (item.kind is Kind.WAITING_ON)
    speech = Speech.PROMISE if owes else Speech.REQUEST
    is_theirs = reading.message.envelope.sender.address == item.counterpart.address
    # To name the task alone would drop the condition that it was promised on.
    is_conditional = owes and cue("drafts", "their_move").search(chunk.text)
    if quote or is_conditional or reading.language != "en" or has_secret(chunk.text):
        return Said(reading, chunk, speech, is_theirs)
    thing, action = thing_as_said(chunk.text, speech), action_of(chunk.text, speech)
    if owes and is_qualified(chunk.text):
        action = ""
    if reading.mine:
        text = without_greeting(chunk.text, reading.message.envelope.to)
        question = "" if owes or thing or action else question_of(text)
        return Said(reading, chunk, speech, is_theirs, thing, action, question)
    # "You asked if I could let you know" is a long way round to a plain answer.
    is_roundabout = not owes and not thing and cue("drafts", "tell_me").match(action)
    return Said(
        reading, chunk, speech, is_theirs, turned(thing), "" if is_roundabout else turned(action)
    )


def _is_safe(chunk: Chunk, reading: Reading) -> bool:
    """A secret may show as one only beside the line before it, where redacting would miss it."""
    if chunk.hostile:
        return False
    whole = redact(reading.authored)
    return whole == reading.authored or normalise(redact(chunk.text)) in normalise(whole)


def _entry(chunk: Chunk) -> str:
    return f"> - {_fit_to_quote(chunk.text)}{cite(chunk.anchor)}"


def _fit_to_quote(text: str) -> str:
    """With no secret, and nothing that could pass for a citation or a blank."""
    text = redact(" ".join(text.split()).translate(str.maketrans("[]", "()")))
    text = re.sub(LIST_MARK, "", text)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE].rpartition(" ")[0] + " …"
    return text[:1].upper() + text[1:]
