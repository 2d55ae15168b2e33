"""Reading a thread, with what only the whole mailbox can tell about each message."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from app.evidence import flags
from app.evidence.files import read_text_files
from app.evidence.hostile import mark_hostile
from app.evidence.nature import Standing, is_mass_mail, is_no_reply, nature_of
from app.importing.originals import raw_message
from app.importing.owner import owner_of
from app.store import messages
from app.values.anchors import make_anchor
from app.values.evidence import Chunk, Flag, FlagKind, Nature, Reading
from app.values.messages import Message
from app.workspace import Workspace
from locators.places import Role
from parsers import zones
from parsers.language import ENGLISH, language_of
from parsers.mail import Body
from parsers.mime import parse_body
from parsers.sentences import split_paragraphs

MAX_TEXT_CHARACTERS = 200_000
MAX_HISTORY_CHARACTERS = 20_000
# How many earlier messages a message is compared with, besides its parent.
REMEMBERED_MESSAGES = 20
HABIT_SAMPLE = 6
SPOKEN = (Nature.PERSONAL, Nature.RELAYED)


class ThreadReader:
    """It remembers what it has looked up about senders, so make a new one for each job."""

    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.owner = owner_of(ws)
        own = [identity.address for identity in self.owner.identities]
        self.is_known = cache(partial(messages.has_written_to, ws.index, own))
        self.openings = cache(self._openings)

    def is_mailing(self, message: Message) -> bool:
        """Whether it can be set aside by its headers, with its text unread."""
        address = message.envelope.sender.address
        return is_mass_mail(message.envelope) and not (
            message.unsent or self.owner.is_me(address) or self.is_known(address)
        )

    def read(self, thread: Sequence[Message]) -> list[Reading]:
        past = _Past()
        for message in thread:
            past.add(self._read(message, past))
        return past.readings

    def read_one(self, message: Message) -> Reading:
        thread = messages.thread(self.ws.index, message.thread_id)
        place = [each.id for each in thread].index(message.id)
        return self.read(thread[max(0, place - 2 * REMEMBERED_MESSAGES) : place + 1])[-1]

    def _read(self, message: Message, past: _Past) -> Reading:
        body = self._body(message)
        sender = message.envelope.sender
        identity = self.owner.identity_of(sender.address)
        earlier = past.before(message)
        parts = zones.split(
            body.text[:MAX_TEXT_CHARACTERS],
            sender.name,
            said_before="".join(text for each, text in earlier if not _same(each, message)),
            is_habit=partial(self._is_habit, message, identity.signature if identity else ""),
        )
        mine = identity is not None
        known = mine or self.is_known(sender.address)
        standing = Standing(mine, past.has_mine, known, past.natures.get(sender.address))
        if self.is_mailing(message):
            nature = Nature.BULK
        else:
            nature = nature_of(message, standing, parts.authored, parts.signature)
        language = language_of(parts.authored)
        if nature in SPOKEN and language != ENGLISH:
            nature = Nature.FOREIGN
        history = parts.history[:MAX_HISTORY_CHARACTERS]
        quoted = zones.squeeze(history)
        references = message.envelope.references
        parent_is_missing = references and not messages.get(self.ws.index, references[-1])
        reading = Reading(
            message,
            nature,
            mine=mine and nature is not Nature.FORGED,
            authored=parts.authored,
            chunks=tuple(_chunks(message.id, parts.authored)),
            signature=parts.signature,
            history=history,
            quotes=tuple(each.message.id for each, text in earlier if _repeats(quoted, text)),
            context=zones.quoted_parent(history) if parent_is_missing else "",
            language=language,
        )
        if nature in (*SPOKEN, Nature.FOREIGN, Nature.FORGED, Nature.UNREAD) or any(
            chunk.hostile for chunk in reading.chunks
        ):
            return replace(reading, flags=tuple(self._flags(reading, body, standing)))
        return reading

    def _body(self, message: Message) -> Body:
        """The plain copy of a text can show what its HTML hides, and that is no evidence."""
        body = messages.body(self.ws.index, message.id)
        impersonal = self.is_mailing(message) or is_no_reply(message.envelope.sender.address)
        if not body.html_unread or impersonal or Role.SENT in message.roles:
            return body
        raw = raw_message(self.ws, message.id)
        closer = parse_body(raw, thorough=True) if raw else body
        return closer if closer.hidden else body

    def _flags(self, reading: Reading, body: Body, standing: Standing) -> Iterator[Flag]:
        envelope = reading.message.envelope
        yield from flags.hostile_chunks(reading.chunks)
        if reading.mine:
            return
        yield from flags.hostile_text("Subject", envelope.subject)
        yield from flags.hostile_text("signature", reading.signature)
        if not reading.quotes:
            yield from flags.hostile_text("quoted text", reading.history)
        yield from flags.hostile_chunks(read_text_files(self.ws, reading.message))
        yield from flags.hidden_text(body.hidden)
        yield from flags.false_authority(envelope, standing.known, reading.authored)
        if not standing.known and reading.nature is not Nature.RELAYED:
            yield Flag(FlagKind.UNKNOWN_SENDER, "From", envelope.sender.address)

    def _is_habit(self, message: Message, own_signature: str, text: str) -> bool:
        """Whether the sender puts this in nearly every mail, whatever it is about."""
        squeezed = zones.squeeze(text)
        if squeezed in zones.squeeze(own_signature):
            return True
        openings = self.openings(message.envelope.sender.address)
        others = [opening for thread, opening in openings.items() if thread != message.thread_id]
        repeats = sum(squeezed in opening for opening in others)
        return repeats >= 2 and repeats * 3 >= len(others) * 2

    def _openings(self, address: str) -> dict[str, str]:
        """The start of the sender's latest message in each of a few threads."""
        recent = messages.from_addresses(self.ws.index, [address], 3 * HABIT_SAMPLE)
        latest = list({each.thread_id: each.id for each in reversed(recent)}.items())
        return {
            thread_id: zones.squeeze(messages.body(self.ws.index, message_id).text[:5000])
            for thread_id, message_id in latest[-HABIT_SAMPLE:]
        }


class _Past:
    """The thread so far."""

    def __init__(self) -> None:
        self.readings: list[Reading] = []
        self.natures: dict[str, Nature] = {}
        self.has_mine = False
        self._said: dict[str, tuple[Reading, str]] = {}

    def add(self, reading: Reading) -> None:
        self.readings.append(reading)
        if reading.nature is not Nature.UNSENT:
            self.natures[reading.message.envelope.sender.address] = reading.nature
            self.has_mine |= reading.mine
            said = zones.squeeze(reading.authored[:MAX_HISTORY_CHARACTERS])
            self._said[reading.message.id] = (reading, said)

    def before(self, message: Message) -> list[tuple[Reading, str]]:
        """The messages that it may quote, each with its squeezed text."""
        recent = [each.message.id for each in self.readings[-REMEMBERED_MESSAGES:]]
        ids = dict.fromkeys([*recent, *message.envelope.references[-1:]])
        return [self._said[each] for each in ids if each in self._said]


def _same(reading: Reading, message: Message) -> bool:
    """People repeat themselves in earnest, as when they chase, so that is not quoting."""
    return reading.message.envelope.sender.address == message.envelope.sender.address


def _repeats(history: str, said: str) -> bool:
    """A quote may be trimmed, so any of a few stretches will do."""
    size = 40
    starts = range(0, max(len(said) - size, 0) + 1, max(size // 2, len(said) // 8))
    return bool(said and history) and any(said[at : at + size] in history for at in starts)


def _chunks(message_id: str, authored: str) -> Iterator[Chunk]:
    for paragraph in split_paragraphs(authored):
        for sentence, hostile in zip(paragraph, mark_hostile(paragraph), strict=True):
            yield Chunk(make_anchor(message_id, sentence), sentence, hostile=hostile)
