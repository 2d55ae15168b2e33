"""The plain facts about a message that its nature is decided from."""

import re
from dataclasses import dataclass
from functools import cached_property

from app.values.evidence import Nature
from app.values.messages import Message
from parsers.wording import fold, has, is_all, words

SAMPLE_CHARACTERS = 1500
SUBJECT_PREFIX = re.compile(r"(?:\[[^\]]{1,30}\] ?)?([^:：]{2,45}?) ?[:：]")
FIRST_PERSON = re.compile(r"(?<![\w.])(?:i|my)\b(?![.@])")
FIELD_LINE = re.compile(r"(?m)^[A-Z][\w ]{1,24}(?:: | \| ?| (?=[$€£]))\S.{0,60}$")
NAME_LINE = re.compile(
    r"[-–—~ ]*+([^\W\d_a-z][\w'’.-]*+(?: [^\W\d_a-z][\w'’.-]*+){0,2})(?:$|,| \|)"
)


@dataclass(frozen=True, slots=True)
class Standing:
    """How the person stands to a message.

    Attributes:
        mine: It bears one of their addresses.
        answers_me: They wrote earlier in its thread.
        known: They have written to its sender.
        ignored: Its sender has started many threads, and they have answered none.
        earlier: What the sender's previous message in the thread was.
    """

    mine: bool = False
    answers_me: bool = False
    known: bool = False
    ignored: bool = False
    earlier: Nature | None = None


class Signs:
    """All text here is folded. `text` is how the message begins, and `whole` adds how it ends."""

    def __init__(self, message: Message, standing: Standing, authored: str, footer: str) -> None:
        envelope = message.envelope
        self.message = message
        self.standing = standing
        self.signals = envelope.signals
        self.sender = envelope.sender
        self.subject = fold(envelope.subject[:300])
        self.prefix = found[1] if (found := SUBJECT_PREFIX.match(self.subject)) else ""
        self.text = fold(authored[:SAMPLE_CHARACTERS])
        self.footer = fold(footer[-SAMPLE_CHARACTERS:])
        ending = fold(authored[SAMPLE_CHARACTERS:][-SAMPLE_CHARACTERS:])
        self.whole = f"{self.text} {ending} {self.footer}"
        self.submitted = self.signals.get("auto-submitted", "no").lower()
        self.precedence = self.signals.get("precedence", "").lower()
        self.is_reply = standing.answers_me or bool(envelope.references)
        self.mailbox, _, self.domain = self.sender.address.partition("@")
        self.no_reply = has("nature.no_reply", self.mailbox)
        self.robot = self.no_reply or has("nature.robot_address", self.mailbox)
        self.role = self.robot or has("nature.role_address", self.mailbox)
        self._opening = authored[:SAMPLE_CHARACTERS]
        self._last_lines = authored[-200:].split("\n")[1:][-3:] + footer[:100].split("\n")[:1]

    @cached_property
    def has_voice(self) -> bool:
        """Whether someone says "I", or signs with a name."""
        return bool(FIRST_PERSON.search(self.text)) or any(map(self._is_name, self._last_lines))

    @cached_property
    def is_faceless(self) -> bool:
        """Whether a firm writes under its own name, with no person speaking."""
        name = re.findall(r"\w+", self.sender.name.lower())
        brand = name[0] in self.domain if len(name) == 1 else name[:1] == ["the"]
        firm = brand or not words("nature.firm").isdisjoint(name) or (self.role and not name)
        return firm and not self.has_voice

    @cached_property
    def is_form(self) -> bool:
        """Whether it is a filled-in template, from an address that is no person's own."""
        name = re.findall(r"\w+", self.sender.name.lower())
        is_own_mailbox = any(word[:4] in self.mailbox for word in name)
        unsigned = not is_own_mailbox and not self.has_voice
        return unsigned and len(FIELD_LINE.findall(self._opening)) >= 2

    def _is_name(self, line: str) -> bool:
        if not (found := NAME_LINE.match(line.strip())):
            return False
        name = re.findall(r"\w+", found[1].lower())
        is_thing = any(word in words("nature.firm") | words("nature.not_a_name") for word in name)
        is_closing = is_all("zones.closing", " ".join(name))
        return not (is_thing or is_closing or (len(name[0]) > 2 and name[0] in self.domain))
