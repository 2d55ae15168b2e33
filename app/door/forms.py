"""Messages, rows and drafts as checked forms. A summary holds no word of the body."""

from datetime import timedelta
from functools import cached_property

from app.door import screening
from app.door.sight import Sight
from app.evidence.authentication import result_of
from app.values.anchors import message_of
from app.values.door import DraftView, Excerpt, Form, LooseEnd, Urgency
from app.values.drafts import APP, Draft
from app.values.evidence import Chunk, FlagKind, Reading
from app.values.items import Item, Kind, Status
from app.values.settings import Ceiling

SOON = timedelta(days=2)
LONGEST_LINE, LONGEST_EXCERPT, LONGEST_BODY = 160, 400, 8000
MOST_EXCERPTS = 12
SUMMARIES = {
    Kind.COMMITMENT: "The owner made a promise to {person}",
    Kind.WAITING_ON: "The owner is waiting on {person}",
    Kind.ASKED_OF_ME: "{person} asked something of the owner",
    Kind.DISPUTE: "{person} refused something that the owner may dispute",
    Kind.DECISION: "A decision was made with {person}",
}


class Forms:
    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.clock = sight.ws.clock

    def loose_end(self, item: Item) -> LooseEnd:
        may_quote = self.sight.of_item(item) is Ceiling.EXCERPTS
        return LooseEnd(
            item.id,
            item.kind,
            item.status,
            item.maybe,
            screening.party(item.counterpart),
            self.clock.local(item.opened_at).date(),
            item.due,
            self._urgency(item),
            screening.identifier(item.message_id),
            screening.anchor(item.anchor) if item.anchor else "",
            self._summary(item),
            screening.screen(item.description, LONGEST_LINE) if may_quote else None,
        )

    def form(self, reading: Reading) -> Form:
        message, envelope = reading.message, reading.message.envelope
        item = self._item_of.get(message.id)
        sender = screening.party(envelope.sender)
        category = item.kind.value if item else reading.nature.name.lower()
        day = self.clock.local(message.date).date()
        plain = f"Mail ({category}) from {sender.name or sender.address} on {day}."
        chunks = self.quotable(reading)[:MOST_EXCERPTS]
        return Form(
            screening.identifier(message.id),
            sender,
            reading.mine,
            message.date,
            result_of(envelope).value,
            category,
            self._urgency(item) if item else Urgency.NONE,
            tuple(dict.fromkeys(flag.kind for flag in reading.flags)),
            self._summary(item) if item else plain,
            sum(not attachment.inline for attachment in message.attachments),
            self.subject(reading),
            tuple(self.excerpt(reading, chunk) for chunk in chunks),
        )

    def subject(self, reading: Reading) -> str | None:
        if not self._may_quote(reading):
            return None
        return screening.screen(reading.message.envelope.subject, LONGEST_LINE)

    def quotable(self, reading: Reading) -> list[Chunk]:
        return [c for c in reading.chunks if not c.hostile] if self._may_quote(reading) else []

    def excerpt(self, reading: Reading, chunk: Chunk) -> Excerpt:
        shown = self._may_quote(reading) and not chunk.hostile
        return Excerpt(
            screening.anchor(chunk.anchor),
            self.clock.local(reading.message.date).date(),
            reading.mine,
            screening.screen(chunk.text, LONGEST_EXCERPT) if shown else None,
        )

    def draft(self, draft: Draft) -> DraftView:
        letter = draft.letter
        is_own_text = draft.author != APP and letter.body == draft.composed
        shown = is_own_text or self.sight.of_draft(draft) is Ceiling.EXCERPTS
        return DraftView(
            draft.id,
            draft.items,
            draft.state,
            draft.approval,
            draft.guard,
            draft.author,
            screening.party(letter.sender),
            tuple(map(screening.party, letter.to)),
            tuple(map(screening.party, letter.cc)),
            screening.identifier(letter.in_reply_to),
            letter.digest,
            screening.screen(letter.body, LONGEST_BODY) if shown else None,
        )

    def _may_quote(self, reading: Reading) -> bool:
        """An order can be spread over sentences that each look harmless, so none of them pass."""
        is_hostile = any(flag.kind is FlagKind.INSTRUCTION_LIKE for flag in reading.flags)
        return self.sight.of_message(reading.message) is Ceiling.EXCERPTS and not is_hostile

    @cached_property
    def _item_of(self) -> dict[str, Item]:
        """The most urgent row of each message."""
        return {message_of(a): item for item in reversed(self.sight.items) for a in item.anchors}

    def _summary(self, item: Item) -> str:
        person = screening.party(item.counterpart)
        line = SUMMARIES[item.kind].format(person=person.name or person.address)
        due = f", due {item.due}" if item.due else ""
        cited = f"[^{screening.anchor(item.anchor)}]" if item.anchor else ""
        return f"{line} ({self.clock.local(item.opened_at).date()}{due}; {item.status}).{cited}"

    def _urgency(self, item: Item) -> Urgency:
        if item.status is not Status.OPEN or item.kind is Kind.DECISION:
            return Urgency.NONE
        if not item.due or item.due > self.clock.today() + SOON:
            return Urgency.NORMAL
        return Urgency.OVERDUE if item.due < self.clock.today() else Urgency.SOON
