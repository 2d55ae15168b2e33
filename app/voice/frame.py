"""The greeting and the sign-off around a draft's paragraphs."""

import re
from collections.abc import Sequence

from app.values.anchors import normalise
from app.values.voice import NAME, Voice
from app.voice.habits import wording
from app.voice.phrasebook import Phrasebook
from parsers.mail import Address

MOST_NAMES = 2


def name_for(person: Address, voice: Voice, signed: str = "") -> str:
    """What to call someone, or "" for a desk. `signed` is the end of a message of theirs."""
    if voice.name:
        return voice.name
    name = re.sub(r"\s*(?:[(\[|<].*| - .*)", "", person.name).strip("'\" ")
    last, comma, first = name.partition(", ")
    if comma and len(last.split()) == 1:
        name = f"{first} {last}"
    if name.isupper() or name.islower():
        name = name.title()
    words = name.partition(",")[0].split()
    lines = [line.strip(" -–—,.") for line in signed.splitlines()]
    own_word = next((line for line in lines if line in words), "")
    if not _is_a_person(name, person.address):
        return own_word if not wording("not_a_person").match(own_word) else ""
    if wording("title").fullmatch(words[0]):
        return " ".join(words[:1] + words[1:][-1:])
    if voice.titles or len(words[0].rstrip(".")) == 1:
        return " ".join(words)
    return words[0]


def framed(paragraphs: Sequence[str], voice: Voice, names: Sequence[str], *, letter: bool) -> str:
    """A `letter` has its greeting on a line of its own, whatever the person's habit."""
    greeting = _greeting(voice, names)
    text = "\n\n".join(paragraphs)
    runs_on = greeting.endswith(" ") and not letter and not text.startswith(">")
    # German goes on in lower case after the greeting's comma, even on a new line.
    if greeting.strip().endswith(",") and (runs_on or voice.language == "de"):
        text = run_on(text)
    opening = (
        f"{greeting}{text}"
        if runs_on
        else f"{re.sub(r' ?[-–—]+$', ',', greeting.strip())}\n\n{text}"
    )
    return f"{opening}\n\n{voice.sign_off}".strip()


def run_on(sentence: str) -> str:
    """As it reads after a comma."""
    return re.sub(r"^(?!I\b)[A-Z]", lambda first: first[0].lower(), sentence)


def signature_for(voice: Voice, configured: str) -> str:
    """The mail client's own signature, or else the block that usually ends the person's mail."""
    lines = (configured.strip().removeprefix("--") or voice.signature).strip().splitlines()
    if voice.sign_off and lines and wording("closing").fullmatch(lines[0].strip(",.! ")):
        # It signs off too, perhaps in another language, and once is enough.
        del lines[0]
    if lines and voice.sign_off.splitlines()[-1:] == lines[:1]:
        del lines[0]
    signed = {normalise(line) for line in voice.sign_off.splitlines()}
    if {normalise(line) for line in lines} <= signed:
        return ""
    # With "-- " above it, the reader's client would take the quoted parent for signature too.
    return "\n".join(lines).strip()


def _is_a_person(name: str, address: str) -> bool:
    if not re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ .,'’-])*", name):
        return False
    mailbox, _, domain = address.partition("@")
    first = name.split()[0].lower()
    is_the_firm = len(first) > 4 and domain.startswith(first) and first[:3] not in mailbox
    return not is_the_firm and not wording("not_a_person").search(name)


def _greeting(voice: Voice, names: Sequence[str]) -> str:
    if NAME not in voice.greeting:
        return voice.greeting
    book = Phrasebook(voice)
    if not all(names) or len(names) not in range(1, MOST_NAMES + 1):
        return book.say("greeting_nobody")
    return voice.greeting.replace(NAME, f" {book.say('and') or '&'} ".join(names))
