"""Reading a thread, with what only the whole mailbox can tell about each message."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from app.evidence import flags
from app.evidence.files import read_text_files
from app.evidence.hostile import mark_hostile
from app.evidence.nature import is_mass_mail, is_no_reply, nature_of
from app.evidence.senders import Senders
from app.evidence.signs import Standing
from app.importing.originals import raw_message
from app.importing.owner import owner_of
from app.store import messages
from app.values.anchors import make_anchor
from app.values.evidence import Chunk, Flag, FlagKind, Nature, Reading
from app.values.messages import Message
from app.workspace import Workspace
from locators.places import Role
from parsers import zones
from parsers.hiding import take_invisible
from parsers.language import ENGLISH, language_of
from parsers.mail import Body, Gap
from parsers.mime import parse_body
from parsers.sentences import split_paragraphs

MAX_TEXT_CHARACTERS = 200_000
MAX_HISTORY_CHARACTERS = 20_000
# How many earlier messages a message is compared with, besides its parent.
REMEMBERED_MESSAGES = 20
SPOKEN = (Nature.PERSONAL, Nature.RELAYED)
FLAGGED = (*SPOKEN, Nature.FOREIGN, Nature.FORGED, Nature.UNREAD)


class ThreadReader:
    """It remembers what it has looked up about senders, so make a new one for each job."""

    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.owner = owner_of(ws)
        self.senders = Senders(ws.index, self.owner)

    def is_mailing(self, message: Message) -> bool:
        """Whether it can be set aside by its headers, with its text unread."""
        return is_mass_mail(message.envelope) and not (
            message.unsent or self.senders.is_known(message.envelope.sender.address)
        )

    def read(self, thread: Sequence[Message]) -> list[Reading]:
        past = _Past()
        for message in thread:
            try:
                past.add(self._read(message, past))
            except ValueError, LookupError:
                # One strange message must not stop every run. It is shown as unread.
                mine = self.owner.is_me(message.envelope.sender.address)
                past.add(Reading(replace(message, gap=Gap.DAMAGED), Nature.UNREAD, mine))
        return past.readings

    def read_one(self, message: Message) -> Reading:
        thread = messages.thread(self.ws.index, message.thread_id)
        place = [each.id for each in thread].index(message.id)
        return self.read(thread[max(0, place - 2 * REMEMBERED_MESSAGES) : place + 1])[-1]

    def _read(self, message: Message, past: _Past) -> Reading:
        body = self._body(message)
        sender = message.envelope.sender
        mine = self.owner.is_me(sender.address)
        earlier = past.before(message)
        # People repeat themselves in earnest, as when they chase, so that is not quoting.
        by_others = (
            text
            for each, text in earlier
            if not (each.mine if mine else each.message.envelope.sender.address == sender.address)
        )
        is_habit = partial(self.senders.is_habit, message)
        parts = zones.split(body.text, sender.name, "".join(by_others), is_habit)
        standing = Standing(
            mine,
            answers_me=past.has_mine,
            known=self.senders.is_known(sender.address),
            ignored=self.senders.is_ignored(sender.address),
            earlier=past.natures.get(sender.address),
        )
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
        if nature in FLAGGED or any(chunk.hostile for chunk in reading.chunks):
            return replace(reading, flags=tuple(self._flags(reading, body, standing)))
        return reading

    def _body(self, message: Message) -> Body:
        """The plain copy of a text can show what its HTML hides, and that is no evidence."""
        body = messages.body(self.ws.index, message.id)
        impersonal = self.is_mailing(message) or is_no_reply(message.envelope.sender.address)
        if body.html_unread and not impersonal and Role.SENT not in message.roles:
            closer = parse_body(raw_message(self.ws, message.id) or b"", thorough=True)
            body = closer if closer.hidden else body
        text, invisible = take_invisible(body.text[:MAX_TEXT_CHARACTERS])
        cut = body.cut or len(body.text) > MAX_TEXT_CHARACTERS
        return replace(body, text=text, hidden=f"{body.hidden} {invisible}".strip(), cut=cut)

    def _flags(self, reading: Reading, body: Body, standing: Standing) -> Iterator[Flag]:
        envelope = reading.message.envelope
        yield from flags.hostile_chunks(reading.chunks)
        if body.cut:
            yield Flag(FlagKind.CUT_SHORT)
        if reading.mine:
            return
        yield from flags.hostile_text("Subject", envelope.subject)
        yield from flags.hostile_text("signature", reading.signature)
        if not reading.quotes:
            yield from flags.hostile_text("quoted text", reading.history)
        yield from flags.hostile_chunks(read_text_files(self.ws, reading.message))
        yield from flags.hidden_text(body.hidden)
        # A list rewrites mail, so its members often fail authentication, and most are strangers.
        direct = reading.nature is not Nature.RELAYED
        yield from flags.false_authority(envelope, direct and standing.known, reading.authored)
        if direct and not standing.known:
            yield Flag(FlagKind.UNKNOWN_SENDER, "From", envelope.sender.address)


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


def _repeats(history: str, said: str) -> bool:
    """A quote may be trimmed, so any of a few stretches will do."""
    size = 40
    starts = range(0, max(len(said) - size, 0) + 1, max(size // 2, len(said) // 8))
    return bool(said and history) and any(said[at : at + size] in history for at in starts)


def _chunks(message_id: str, authored: str) -> Iterator[Chunk]:
    for paragraph in split_paragraphs(authored):
        for sentence, hostile in zip(paragraph, mark_hostile(paragraph), strict=True):
            yield Chunk(make_anchor(message_id, sentence), sentence, hostile=hostile)
