"""Learn the person's voice from a bounded sample of their own mail, when it is first needed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import attrgetter
from statistics import median

from app.evidence.hostile import is_instruction_like
from app.evidence.reader import reading
from app.evidence.secrets import has_secret
from app.importing.owner import owner_of
from app.store import messages
from app.store.drafts import DRAFTS, VOICE_CHOICES
from app.store.shelf import as_json
from app.values.anchors import digest, strip_citations
from app.values.drafts import APP, Approval, Draft, Purpose, State
from app.values.evidence import Reading
from app.values.messages import Message
from app.values.voice import THING, Phrases, Voice
from app.voice.habits import Habits, habits_of, wording
from app.voice.phrasebook import Phrasebook
from app.workspace import Workspace

RECENT_SAMPLES = 120
RECENT_EDITS = 30
SAMPLES_PER_PERSON = 12
# A habit is theirs if this share of the samples shows one. Short replies often skip greetings.
USUAL_SHARE = 0.2
# With fewer samples than this, the absence of a habit proves nothing.
ENOUGH_SAMPLES = 4


@dataclass(frozen=True, slots=True)
class Sample:
    language: str
    sender: str
    to: tuple[str, ...]
    habits: Habits


type Tiers = Sequence[Sequence[Sample]]


class Voices:
    """Holds what it has read, so make a new one for each run or click."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self.owner = owner_of(ws)
        self.choices = VOICE_CHOICES.get(ws.record)
        self._read: dict[str, Sample | None] = {}

    @cached_property
    def basis(self) -> str:
        """It changes with what the person has chosen or taught, and takes no sample of mail."""
        phrases = attrgetter("greeting", "name", "sign_off", "nudge", "apology")
        taught = [found for sample in self._edits if any(found := phrases(sample.habits))]
        return digest(as_json((self.choices, self.owner, taught)))

    def languages(self) -> list[str]:
        counts = Counter(sample.language for sample in (*self._pinned, *self._recent))
        return [language for language, _ in counts.most_common() if language] or ["en"]

    def of(self, language: str, to: str = "", sender: str = "") -> Voice:
        """The voice towards the address `to`, when writing from the address `sender`."""

        def keep(samples: Iterable[Sample]) -> list[Sample]:
            return [sample for sample in samples if sample.language == language]

        edits, pinned, recent = keep(self._edits), keep(self._pinned), keep(self._recent)
        edits_for_them = [sample for sample in edits if sample.to == (to,)][:1]
        theirs = keep(self._written_to(to))
        personal = [edits_for_them, _repeated(edits), theirs]
        general = [pinned, recent]
        same_address = [[sample for sample in tier if sample.sender == sender] for tier in general]
        everything = [*edits, *pinned, *theirs, *recent]
        plain = self._plain(language, sender)
        greeting = _usual([*personal, *map(_for_anyone, general)], "greeting", plain.greeting)
        sign_off = _usual([*personal, *same_address, *general], "sign_off", plain.sign_off)
        if not sign_off and wording("formal").match(greeting):
            # Their quick notes may go unsigned, but no letter does.
            sign_off = _usual([theirs, *general], "sign_off", plain.sign_off, share=0)
        names = [sample.habits.name for sample in pinned or recent if sample.habits.name]
        weighed = theirs if len(theirs) >= ENOUGH_SAMPLES else pinned or recent
        voice = Voice(
            language=language,
            greeting=greeting,
            name=_usual([edits_for_them, theirs], "name", "", share=0),
            titles=sum(bool(wording("title").match(name)) for name in names) * 2 > len(names),
            sign_off=sign_off,
            signature=_usual(same_address if sender else general, "signature", "", share=0.4),
            words=int(median(s.habits.words for s in weighed)) if len(weighed) > 2 else 0,
            contractions=sum(sample.habits.contractions for sample in weighed) > -2,
            formal=bool(wording("formal").search(f"{greeting} {sign_off}")),
            day_first=sum(sample.habits.day_first for sample in everything) > 0,
            nudges=_nudges([edits, theirs, pinned, recent]),
            apology=_usual([edits, theirs, pinned, recent], "apology", "", share=0),
            samples=len(pinned) + len(recent),
        )
        return _with_phrases(voice, self.choices.phrases.get(language, Phrases()))

    def own_reading(self, message: Message) -> Reading | None:
        """The message as a sample, unless it is not the person's own writing."""
        if not self.owner.is_me(message.envelope.sender.address) or message.unsent:
            return None
        found = None if message.id in self._our_wording else reading(self._ws, message.id)
        return found if found and found.mine and found.authored.strip() else None

    def recent_mail(self) -> list[Message]:
        addresses = [identity.address for identity in self.owner.identities]
        return messages.from_addresses(self._ws.index, addresses, RECENT_SAMPLES)

    def _plain(self, language: str, sender: str) -> Voice:
        book = Phrasebook(Voice(language))
        name = self._own_name(sender).partition(" ")[0]
        sign_off = f"{book.say('closing')}\n{name}".strip()
        return Voice(language, book.say("greeting", name="{name}"), sign_off=sign_off)

    def _own_name(self, address: str) -> str:
        identities = (self.owner.identity_of(address), *self.owner.identities)
        return next((identity.name for identity in identities if identity and identity.name), "")

    @cached_property
    def _recent(self) -> list[Sample]:
        return self._samples(self.recent_mail())

    @cached_property
    def _pinned(self) -> list[Sample]:
        pinned = (messages.get(self._ws.index, pin) for pin in self.choices.pinned)
        return self._samples(filter(None, pinned))

    def _written_to(self, address: str) -> list[Sample]:
        if not address:
            return []
        mail = messages.with_person(self._ws.index, address, limit=4 * SAMPLES_PER_PERSON)
        direct = [m for m in mail if [person.address for person in m.envelope.to] == [address]]
        return self._samples(direct[:SAMPLES_PER_PERSON])

    def _samples(self, mail: Iterable[Message]) -> list[Sample]:
        samples = []
        for message in mail:
            if message.id not in self._read:
                found = self.own_reading(message)
                self._read[message.id] = self._sample(found) if found else None
            samples.append(self._read[message.id])
        return [sample for sample in samples if sample]

    def _sample(self, found: Reading) -> Sample:
        envelope = found.message.envelope
        habits = habits_of(
            found.authored,
            f"{envelope.sender.name} {self._own_name(envelope.sender.address)}",
            envelope.to,
            found.signature,
            unanswered=self._follows_own_question(found.message),
        )
        if is_instruction_like(habits.signature) or has_secret(habits.signature):
            habits = replace(habits, signature="")
        to = tuple(person.address for person in envelope.to)
        # A short note is too little to tell its language by, apart from how it starts and ends.
        is_foreign = wording("foreign_opener").match(habits.greeting) or wording(
            "foreign_closing"
        ).match(habits.sign_off)
        language = "" if is_foreign and found.language == "en" else found.language
        return Sample(language, envelope.sender.address, to, habits)

    def _follows_own_question(self, message: Message) -> bool:
        index, envelope = self._ws.index, message.envelope
        parent = messages.get(index, envelope.references[-1]) if envelope.references else None
        if not parent or parent.envelope.sender != envelope.sender or message.attachments:
            return False
        return (message.date - parent.date).days > 0 and "?" in messages.body(index, parent.id).text

    @cached_property
    def _drafts(self) -> list[Draft]:
        return list(DRAFTS.all(self._ws.record).values())

    @cached_property
    def _our_wording(self) -> frozenset[str]:
        """Sent drafts teach through their edits alone, or the app would learn from itself."""
        return frozenset(draft.sent_message_id for draft in self._drafts)

    @cached_property
    def _edits(self) -> list[Sample]:
        """What the person changed in the drafts that they went on to use, newest first."""
        used = [
            draft
            for draft in self._drafts
            if draft.author == APP
            and (draft.approval is Approval.APPROVED or draft.state is State.HUMAN_SENT)
            and (draft.edited or draft.sent_changed)
        ]
        used.sort(key=lambda draft: draft.decided_at or draft.created_at, reverse=True)
        return [self._edit(draft) for draft in used[:RECENT_EDITS]]

    def _edit(self, draft: Draft) -> Sample:
        letter = draft.letter
        sent = reading(self._ws, draft.sent_message_id) if draft.sent_changed else None
        author, chases = letter.sender.name, draft.purpose is Purpose.NUDGE
        before, after = (
            habits_of(strip_citations(text), author, letter.to, unanswered=chases)
            for text in (draft.composed, sent.authored if sent else letter.body)
        )
        changed = {
            field.name: getattr(after, field.name)
            for field in fields(Habits)
            if getattr(after, field.name) != getattr(before, field.name)
        }
        to = tuple(person.address for person in letter.to)
        return Sample(draft.language, letter.sender.address, to, Habits(**changed))


def _usual(tiers: Tiers, habit: str, default: str, share: float = USUAL_SHARE) -> str:
    """The commonest form of a habit in the first tier that settles it. The newest wins a tie."""
    for tier in tiers:
        shown = list(filter(None, map(attrgetter(f"habits.{habit}"), tier)))
        if shown and len(shown) >= share * len(tier):
            return str(Counter(shown).most_common(1)[0][0])
        if share and len(tier) >= ENOUGH_SAMPLES:
            return ""
    return default


def _repeated(edits: Sequence[Sample]) -> list[Sample]:
    """The greeting and the sign-off that the person has put in more than once, for anyone."""
    kept = {}
    for habit in ("greeting", "sign_off"):
        made = [value for sample in edits if (value := getattr(sample.habits, habit))]
        kept[habit] = made[0] if made[:1] == made[1:2] != [] else ""
    return [
        replace(sample, habits=Habits(kept["greeting"], sign_off=kept["sign_off"]))
        for sample in edits[:1]
    ]


def _for_anyone(samples: Sequence[Sample]) -> list[Sample]:
    return [sample for sample in samples if not wording("gendered").match(sample.habits.greeting)]


def _nudges(tiers: Tiers) -> tuple[str, ...]:
    """An unknown way to chase counts once it has been used with two different people."""
    used = {(s.habits.likely_nudge, s.to) for tier in tiers for s in tier if s.habits.likely_nudge}
    recurring = {p for p, count in Counter(p for p, _ in used).items() if count > 1}
    found: list[str] = []
    for tier in tiers:
        phrases = (
            habits.nudge or (habits.likely_nudge if habits.likely_nudge in recurring else "")
            for habits in map(attrgetter("habits"), tier)
        )
        counts = Counter(filter(None, phrases))
        found += sorted(counts, key=lambda phrase: (-counts[phrase], THING not in phrase))
    return tuple(dict.fromkeys(found))[:5]


def _with_phrases(voice: Voice, typed: Phrases) -> Voice:
    return replace(
        voice,
        greeting=voice.greeting if typed.greeting is None else typed.greeting,
        sign_off=voice.sign_off if typed.sign_off is None else typed.sign_off,
        nudges=voice.nudges if typed.nudge is None else tuple(filter(None, [typed.nudge])),
        apology=voice.apology if typed.apology is None else typed.apology,
    )
