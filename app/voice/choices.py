"""What Settings shows of the voice, and what the person can change there."""

import re
from dataclasses import replace

from app.errors import RefusedError
from app.store import messages
from app.store.drafts import VOICE_CHOICES
from app.values.evidence import Reading
from app.values.receipts import Actor
from app.values.voice import NAME, THING, Phrases, Voice, VoiceChoices
from app.voice.learn import Voices
from app.workspace import Workspace

MOST_PINNED = 10
OFFERED_SAMPLES = 40


def learned_voices(ws: Workspace) -> list[Voice]:
    voices = Voices(ws)
    return [voices.of(language) for language in voices.languages()]


def choices(ws: Workspace) -> VoiceChoices:
    return VOICE_CHOICES.get(ws.record)


def sample_replies(ws: Workspace) -> list[Reading]:
    """The pinned ones, then recent mail of the person's own to pick from."""
    voices = Voices(ws)
    pinned = filter(None, (messages.get(ws.index, pin) for pin in voices.choices.pinned))
    mail = {message.id: message for message in (*pinned, *voices.recent_mail()[:OFFERED_SAMPLES])}
    return list(filter(None, map(voices.own_reading, mail.values())))


def pin(ws: Workspace, message_id: str) -> None:
    message = messages.get(ws.index, message_id)
    if not message or not Voices(ws).own_reading(message):
        raise RefusedError("Only a message that you wrote and sent can be a sample.")
    with ws.record.atomic():
        pinned = tuple(dict.fromkeys([*choices(ws).pinned, message_id]))
        if len(pinned) > MOST_PINNED:
            raise RefusedError(f"{MOST_PINNED} samples are pinned already; unpin one first.")
        _choose(ws, replace(choices(ws), pinned=pinned), "pinned a sample")


def unpin(ws: Workspace, message_id: str) -> None:
    with ws.record.atomic():
        pinned = tuple(pin for pin in choices(ws).pinned if pin != message_id)
        _choose(ws, replace(choices(ws), pinned=pinned), "unpinned a sample")


def set_phrases(ws: Workspace, language: str, phrases: Phrases) -> None:
    places = (
        ("greeting", phrases.greeting, NAME),
        ("sign-off", phrases.sign_off, ""),
        ("nudge", phrases.nudge, THING),
        ("apology", phrases.apology, ""),
    )
    for label, phrase, allowed in places:
        if stray := re.search(r"\{[^}]*\}?", (phrase or "").replace(allowed, "")):
            hint = f"; only {allowed} is filled in there" if allowed else ""
            raise RefusedError(f"The {label} cannot hold {stray[0]}{hint}.")
    with ws.record.atomic():
        typed = choices(ws).phrases | {language: phrases}
        _choose(ws, replace(choices(ws), phrases=typed), "edited the phrases")


def _choose(ws: Workspace, chosen: VoiceChoices, reason: str) -> None:
    if chosen != choices(ws):
        VOICE_CHOICES.put(ws.record, chosen)
        ws.log(Actor.PERSON, "voice", "", "changed", reason)
