"""Put a draft together from the person's phrases and the cited mail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

from app.disputes.answer import answer
from app.drafting.addresses import Heading, new_heading, reply_heading
from app.drafting.nudges import write_nudge
from app.drafting.points import Point, points_of
from app.drafting.replies import usual_variant, write_reply
from app.drafting.sheet import Sheet
from app.errors import RefusedError
from app.evidence.reader import reading, thread_readings
from app.guard.stage import claims_of
from app.store import messages
from app.store.shelf import as_json
from app.values.anchors import digest
from app.values.drafts import Blank, Draft, Enclosure, Purpose, State, Tone, Variant, Verdict
from app.values.evidence import Reading
from app.values.items import Item, Kind
from app.values.voice import Voice
from app.voice.frame import framed, name_for, signature_for
from app.voice.learn import Voices
from app.voice.phrasebook import Phrasebook
from app.workspace import Workspace
from parsers.mail import Address
from parsers.workdays import working_days_between

MOST_OFFERED_FILES = 6


@dataclass(frozen=True, slots=True)
class Brief:
    """What to write about. The items are of one thread, and `variant` None is the usual one."""

    items: Sequence[Item]
    number: int = 1
    tone: Tone = Tone.PLAINER
    variant: Variant | None = None


class Composer:
    """Holds what it has read, so make a new one for each run or click."""

    def __init__(self, ws: Workspace, thread: Callable[[str], list[Reading]] | None = None) -> None:
        self._ws = ws
        self._thread = thread or cache(partial(thread_readings, ws))

    @cached_property
    def voices(self) -> Voices:
        return Voices(self._ws)

    def basis(self, brief: Brief, purpose: Purpose) -> str:
        """It changes when the draft would, without the cost of composing it."""
        thread = self._thread(brief.items[0].thread_id) if brief.items[0].thread_id else []
        today = self._ws.clock.today()
        rows = [
            (
                item.id,
                item.kind,
                item.anchors,
                item.counterpart,
                item.due,
                (item.due or today) < today,
            )
            for item in brief.items
        ]
        # The times that were offered pass with no change in the mail.
        day = today if purpose is Purpose.SCHEDULING else None
        facts = (rows, brief.number, [r.message.id for r in thread], day)
        return digest(as_json((facts, self.voices.basis)), length=16)

    def compose(self, brief: Brief) -> Draft:
        """A draft with no id yet. Where a phrase of ours troubles the guard, it quotes instead."""
        draft = self._compose(brief, quote=False)
        if draft.guard is Verdict.PASS or draft.purpose is Purpose.DISPUTE:
            return draft
        return self._compose(brief, quote=True)

    def _compose(self, brief: Brief, *, quote: bool) -> Draft:
        ws, items = self._ws, sorted(brief.items, key=lambda item: item.opened_at)
        thread = self._thread(items[0].thread_id) if items[0].thread_id else []
        heading = self._heading(items, thread)
        letter, parent = heading.letter, heading.parent
        disputes = [item for item in items if item.kind is Kind.DISPUTE]
        # What a refusal asks for, such as an appeal by some day, is met by answering it.
        refusals = {item.message_id for item in disputes}
        found = (
            points_of(ws, item, thread, quote=quote)
            for item in items
            if item.message_id not in refusals
        )
        points = _distinct([point for group in found for point in group])
        if parent and not points and not disputes:
            raise RefusedError("The sentence behind this loose end is not fit to go into a draft.")
        language = points[-1].said.reading.language if points and not disputes else "en"
        points = [point for point in points if point.said.reading.language == language]
        voices = [self.voices.of(language, p.address, letter.sender.address) for p in letter.to]
        voice = voices[0]
        names = {p.address: _name(p, v, thread) for p, v in zip(letter.to, voices, strict=True)}
        sheet = Sheet(
            Phrasebook(voice, brief.tone, brief.number),
            points,
            ws.clock.today(),
            names,
            parent.message.id if parent else "",
            _searched(thread),
        )
        offered = _files_of(thread, points)
        for dispute in disputes[-1:]:
            reply = answer(ws, dispute, brief.tone, voice.day_first)
            sheet.paragraphs += reply.paragraphs
            sheet.blanks += reply.blanks
            offered = [*reply.files, *offered]
        variant = self._write(sheet, points, brief.variant)
        if not sheet.blanks and all(text.startswith(">") for text in sheet.paragraphs):
            sheet.write(sheet.blank(Blank("your message", searched="No wording was found for it.")))
        body = framed(sheet.paragraphs, voice, list(names.values()), letter=bool(disputes))
        identity = self.voices.owner.identity_of(letter.sender.address)
        signature = signature_for(voice, identity.signature if identity else "")
        draft = Draft(
            id="",
            items=tuple(item.id for item in items),
            anchors=tuple(dict.fromkeys(anchor for item in items for anchor in item.anchors)),
            thread_id=items[0].thread_id,
            purpose=_purpose(items, points),
            number=brief.number,
            letter=replace(letter, body=body, signature=signature),
            state=State.NEW,
            created_at=ws.clock.now(),
            tone=brief.tone,
            composed=body,
            blanks=tuple(sheet.blanks),
            offered_files=tuple({f.name: f for f in offered}.values())[:MOST_OFFERED_FILES],
            notes=heading.notes,
            language=language,
            day_first=voice.day_first,
            parent_id=parent.message.id if parent else "",
            variant=variant,
            basis=self.basis(brief, _purpose(items, points)),
        )
        return replace(draft, claims=claims_of(ws, draft))

    def _heading(self, items: Sequence[Item], thread: Sequence[Reading]) -> Heading:
        people = list({item.counterpart.address: item.counterpart for item in items}.values())
        if thread:
            return reply_heading(self._ws, self.voices.owner, thread, people)
        mail = messages.with_person(self._ws.index, people[0].address, limit=20)
        earlier = filter(None, (reading(self._ws, message.id) for message in reversed(mail)))
        subject = items[0].thing or items[0].quote or items[0].description
        return new_heading(
            self.voices.owner, list(earlier), people[0], subject[:1].upper() + subject[1:]
        )

    def _write(
        self, sheet: Sheet, points: Sequence[Point], variant: Variant | None
    ) -> Variant | None:
        """Person by person, and what is owed to each before what is asked of them."""
        owed = [point for point in points if point.item.kind is not Kind.WAITING_ON]
        chosen = (variant or usual_variant(owed)) if owed else None
        people = list(dict.fromkeys(point.item.counterpart.address for point in (*owed, *points)))
        for address in people:
            theirs = [point for point in points if point.item.counterpart.address == address]
            if len(people) > 1:
                sheet.turn_to(theirs[0])
            debts = [point for point in theirs if point in owed]
            if debts and chosen:
                write_reply(sheet, debts, chosen, late=any(self._is_late(p.item) for p in debts))
                sheet.end_paragraph()
            if awaited := [point for point in theirs if point not in owed]:
                write_nudge(sheet, awaited, further=bool(debts))
        return chosen

    def _is_late(self, item: Item) -> bool:
        today, opened = self._ws.clock.today(), self._ws.clock.local(item.opened_at).date()
        if item.due:
            return item.due < today
        return working_days_between(opened, today) >= self._ws.settings.wait_working_days


def _name(person: Address, voice: Voice, thread: Sequence[Reading]) -> str:
    theirs = [r for r in thread if r.message.envelope.sender.address == person.address]
    signed = "\n".join(f"{r.authored[-80:]}\n{r.signature}" for r in theirs[-3:])
    return name_for(person, voice, signed)


def _distinct(points: Sequence[Point]) -> list[Point]:
    """One request to two people is two rows, and so may a request and its chaser be."""
    found: dict[str, Point] = {}
    for point in [point for point in points if not point.said.adds_nothing] or points[:1]:
        said = point.said
        found.setdefault(said.thing or said.action or said.chunk.anchor, point)
    return sorted(found.values(), key=lambda point: point.place)


def _purpose(items: Sequence[Item], points: Sequence[Point]) -> Purpose:
    kinds = {item.kind for item in items}
    if Kind.DISPUTE in kinds:
        return Purpose.DISPUTE
    if any(point.is_introduction for point in points):
        return Purpose.INTRODUCTION
    if points and all(point.is_scheduling for point in points):
        return Purpose.SCHEDULING
    if Kind.COMMITMENT in kinds:
        return Purpose.OVERDUE
    return Purpose.REPLY if Kind.ASKED_OF_ME in kinds else Purpose.NUDGE


def _searched(thread: Sequence[Reading]) -> str:
    if len(thread) > 1:
        return f"Searched the {len(thread)} messages of this thread."
    return "Searched the only message of this thread." if thread else "There is no mail to search."


def _files_of(thread: Sequence[Reading], points: Sequence[Point]) -> list[Enclosure]:
    """What the person sent in the thread, and what came with a cited message, newest first."""
    cited = [point.said.reading for point in points]
    own = [reading for reading in reversed(thread) if reading.mine and not reading.message.unsent]
    return [
        Enclosure(file.name, message_id=reading.message.id, part=file.part)
        for reading in (*cited, *own)
        for file in reading.message.attachments
        if file.name and not file.inline
    ]
