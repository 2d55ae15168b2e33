"""What the model reads. Training and the app both build their input here, and nowhere else.

A passage is one message, or one window of a long one, after the earlier sentences that are still
open. Who wrote to whom is not spelt out in words: each token carries a few small features instead.
Any change here needs new weights.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

MAX_EARLIER = 8
_EARLIER_TOKENS = 44
_LEAD_IN_TOKENS = 20
_HEADER_TOKENS = 14
_SENTENCE_TOKENS = 72
_PASSAGE_TOKENS = 400
_WINDOW_TOKENS = 224
_TERSE_WORDS = 7
_SMALL_GROUP = 3

_LINK = re.compile(r"\b(?:https?://|www\.)\S+")
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w.-]+")
_RUN = re.compile(r"([^\w\s]|_)\1{2,}")
_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class Party(NamedTuple):
    """Someone on a message: a key that is equal for the same person, and their display name."""

    key: str
    name: str


@dataclass(frozen=True, slots=True)
class Letter:
    """One message, as far as the model is concerned."""

    writer: Party
    to: tuple[Party, ...]
    cc: tuple[Party, ...]
    subject: str
    attachments: tuple[str, ...]
    sentences: tuple[str, ...]


class Feature(IntEnum):
    """Rows of the embedding table that is added to the word embeddings."""

    NONE = 0
    # Which part of the passage a token is in.
    SUBJECT = auto()
    ATTACHMENT = auto()
    NEW = auto()
    EARLIER = auto()
    LEAD_IN = auto()
    # On new text: how many it was sent to.
    TO_ONE = auto()
    TO_FEW = auto()
    TO_MANY = auto()
    # On an earlier sentence: how the present writer stood to it.
    OWN = auto()
    SOLE_ADDRESSEE = auto()
    ONE_ADDRESSEE = auto()
    BYSTANDER = auto()
    # On an earlier sentence: how far back it is.
    PREVIOUS = auto()
    OLDER = auto()
    OTHER_THREAD = auto()
    # On an earlier sentence: whether the other side of it is written to now.
    ADDRESSED = auto()
    NOT_ADDRESSED = auto()
    # On a single token.
    WRITER_NAME = auto()
    TO_NAME = auto()
    CC_NAME = auto()
    ECHO = auto()


class Earlier(NamedTuple):
    """A sentence of an earlier message, about which the model is asked."""

    letter: Letter
    sentence: int
    distance: Feature


@dataclass(frozen=True, slots=True)
class Passage:
    """One input of the model.

    Attributes:
        tokens: Vocabulary ids.
        features: Five `Feature` values for each token.
        spans: The token range of each earlier sentence, then of each new one.
        earlier: How many of the spans are earlier sentences.
        first: The index in its letter of the first new sentence.
    """

    tokens: tuple[int, ...]
    features: tuple[tuple[int, int, int, int, int], ...]
    spans: tuple[tuple[int, int], ...]
    earlier: int
    first: int


class _Piece(NamedTuple):
    tokens: tuple[int, ...]
    part: Feature
    standing: Feature
    distance: Feature = Feature.NONE
    addressed: Feature = Feature.NONE


class PassageBuilder:
    """Turns letters into passages with one vocabulary."""

    def __init__(
        self, tokenize: Callable[[str], Sequence[int]], start: int, separator: int
    ) -> None:
        self._tokenize = lru_cache(maxsize=4096)(lambda text: tuple(tokenize(_tidy(text))))
        self._start = start
        self._separator = separator

    def build(self, letter: Letter, earlier: Sequence[Earlier] = ()) -> list[Passage]:
        """The passages that cover a letter. Only the first holds the earlier sentences."""
        audience = _audience(letter)
        header = [_Piece(self._clip(letter.subject, _HEADER_TOKENS), Feature.SUBJECT, audience)]
        if letter.attachments:
            names = ", ".join(letter.attachments).replace("_", " ")
            header.append(_Piece(self._clip(names, _HEADER_TOKENS), Feature.ATTACHMENT, audience))
        context = list(self._context(letter, earlier))
        names_in_text = self._names(letter)
        passages: list[Passage] = []
        window: list[_Piece] = []
        first = used = 0
        room = min(_WINDOW_TOKENS, _PASSAGE_TOKENS - sum(len(piece.tokens) for piece in context))
        for index, sentence in enumerate(letter.sentences):
            piece = _Piece(self._clip(sentence, _SENTENCE_TOKENS), Feature.NEW, audience)
            if window and used + len(piece.tokens) > room:
                passages.append(self._join(context, header + window, names_in_text, first))
                context, window, first, used, room = [], [], index, 0, _WINDOW_TOKENS
            window.append(piece)
            used += len(piece.tokens)
        passages.append(self._join(context, header + window, names_in_text, first))
        return passages

    def _clip(self, text: str, limit: int) -> tuple[int, ...]:
        """The start and the end of a text that is too long, since a question mark comes last."""
        tokens = self._tokenize(text)
        if len(tokens) > limit:
            tail = limit // 3
            tokens = tokens[: limit - tail] + tokens[-tail:]
        return (*tokens, self._separator)

    def _context(self, letter: Letter, earlier: Sequence[Earlier]) -> Iterator[_Piece]:
        if len(earlier) > MAX_EARLIER:
            raise ValueError(f"a passage holds at most {MAX_EARLIER} earlier sentences")
        shown = {(item.letter, item.sentence) for item in earlier}
        for number, (source, index, distance) in enumerate(earlier):
            marks = (_standing(letter, source), distance, _addressed(letter, source))
            if distance is Feature.OTHER_THREAD and number == 0:
                yield _Piece(self._clip(source.subject, _HEADER_TOKENS), Feature.LEAD_IN, *marks)
            text = source.sentences[index]
            # "Thoughts?" and "Please advise." mean little without the sentence before them.
            if index and len(text.split()) <= _TERSE_WORDS and (source, index - 1) not in shown:
                before = source.sentences[index - 1]
                if len(before.split()) > _SMALL_GROUP and len(earlier) <= MAX_EARLIER // 2:
                    yield _Piece(self._clip(before, _LEAD_IN_TOKENS), Feature.LEAD_IN, *marks)
            yield _Piece(self._clip(text, _EARLIER_TOKENS), Feature.EARLIER, *marks)

    def _names(self, letter: Letter) -> dict[int, Feature]:
        roles = (
            (letter.cc, Feature.CC_NAME),
            ((letter.writer,), Feature.WRITER_NAME),
            (letter.to, Feature.TO_NAME),
        )
        return {
            token: role
            for parties, role in roles
            for party in parties[:20]
            for word in re.findall(r"[^\W\d_]{2,}", party.name)
            for token in self._tokenize(word)[:1]
        }

    def _join(
        self, context: list[_Piece], new: list[_Piece], names: dict[int, Feature], first: int
    ) -> Passage:
        echoed = (_vocabulary(context) & _vocabulary(new)) - {self._separator}
        tokens = [self._start]
        features = [(0, 0, 0, 0, 0)]
        spans = []
        for piece in context + new:
            if piece.part in {Feature.EARLIER, Feature.NEW}:
                spans.append((len(tokens), len(tokens) + len(piece.tokens)))
            tokens += piece.tokens
            marks = (
                int(piece.part),
                int(piece.standing),
                int(piece.distance),
                int(piece.addressed),
            )
            features += [
                (*marks, int(names.get(token, Feature.ECHO if token in echoed else Feature.NONE)))
                for token in piece.tokens
            ]
        earlier = sum(piece.part is Feature.EARLIER for piece in context)
        return Passage(tuple(tokens), tuple(features), tuple(spans), earlier, first)


def _tidy(text: str) -> str:
    text = _ADDRESS.sub("email", _LINK.sub("link", text[:2000].translate(_PLAIN_QUOTES)))
    return " ".join(_RUN.sub(r"\1\1", text).split())


def _vocabulary(pieces: Iterable[_Piece]) -> set[int]:
    return {token for piece in pieces for token in piece.tokens}


def _keys(parties: Iterable[Party]) -> set[str]:
    return {party.key for party in parties}


def _audience(letter: Letter) -> Feature:
    if len(letter.to) <= 1:
        return Feature.TO_ONE
    return Feature.TO_FEW if len(letter.to) <= _SMALL_GROUP else Feature.TO_MANY


def _standing(letter: Letter, source: Letter) -> Feature:
    if letter.writer.key == source.writer.key:
        return Feature.OWN
    if letter.writer.key not in _keys(source.to):
        return Feature.BYSTANDER
    return Feature.SOLE_ADDRESSEE if len(source.to) == 1 else Feature.ONE_ADDRESSEE


def _addressed(letter: Letter, source: Letter) -> Feature:
    others = _keys(source.to) if letter.writer.key == source.writer.key else {source.writer.key}
    return Feature.ADDRESSED if others & _keys(letter.to) else Feature.NOT_ADDRESSED
