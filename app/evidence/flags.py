"""Mail that talks back: what a person should know about a message before they trust it."""

from collections.abc import Iterable, Iterator

from app.evidence.authentication import Result, result_of
from app.evidence.hostile import is_instruction_like
from app.evidence.secrets import redact
from app.values.evidence import Chunk, Flag, FlagKind
from parsers import wording
from parsers.mail import Envelope
from parsers.sentences import split_sentences

EXCERPT_CHARACTERS = 300
SEARCHED_CHARACTERS = 4000


def flag(kind: FlagKind, place: str, text: str) -> Flag:
    return Flag(kind, place, redact(text[: 2 * EXCERPT_CHARACTERS])[:EXCERPT_CHARACTERS])


def hostile_chunks(chunks: Iterable[Chunk]) -> Iterator[Flag]:
    """One flag for each run of them."""
    running = False
    for number, chunk in enumerate(chunks, 1):
        if chunk.hostile and not running:
            place = f"{chunk.file}, {chunk.place}" if chunk.file else f"sentence {number}"
            yield flag(FlagKind.INSTRUCTION_LIKE, place, chunk.text)
        running = chunk.hostile


def hostile_text(place: str, text: str) -> Iterator[Flag]:
    """For text that has no chunks."""
    paragraphs = text[:SEARCHED_CHARACTERS].replace("\n>", "\n").split("\n\n")
    if found := next(filter(is_instruction_like, paragraphs), None):
        sentence = next(filter(is_instruction_like, split_sentences(found)), found)
        yield flag(FlagKind.INSTRUCTION_LIKE, place, sentence)


def hidden_text(hidden: str) -> Iterator[Flag]:
    if hidden:
        yield flag(FlagKind.HIDDEN_TEXT, "hidden text", hidden)
        yield from hostile_text("hidden text", hidden)


def false_authority(envelope: Envelope, familiar: bool, text: str) -> Iterator[Flag]:
    """To bear an address that the person knows is itself a claim of authority."""
    if result_of(envelope) is not Result.FAIL:
        return
    sender = f"{envelope.sender.name} <{envelope.sender.address}>".strip()
    places = [("From", sender), ("Subject", envelope.subject)]
    sentences = split_sentences(text[:SEARCHED_CHARACTERS])
    places += [(f"sentence {number}", said) for number, said in enumerate(sentences, 1)]
    claims = (each for each in places if wording.has("hostile.authority", wording.fold(each[1])))
    if claim := next(claims, places[0] if familiar else None):
        yield flag(FlagKind.AUTHORITY_CONFLICT, *claim)
