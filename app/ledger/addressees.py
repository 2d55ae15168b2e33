"""Who a sentence is put to. A name in the text wins over the To line."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

from app.ledger.passage import Letter, Party

_WORD = r"[^\W\d_][\w'.]*"
_NAME = rf"{_WORD}(?: {_WORD})?"
_JOIN = r" *(?:,|/|&|\+|,? and |,? or ) *"
_OPENER = (
    r"(?:hi|hello|hey|dear|good \w+|morning|afternoon|thanks|thank you|ok|okay|and|also|so|but"
    r"|p\.?s\.?|yes|no|sorry|mr\.?|mrs\.?|ms\.?|dr\.?|\d+[.)]|\w\))"
)
_ASKING = (
    r"(?:please|pls|plz|kindly|(?:can|could|would|will|do|did|are|have|if) (?:you|u)\b|i need"
    r"|any |what|when|where|which|how|is (?:this|that|it)|let (?:me|us)|your?\b)"
)
_LEADING = (
    rf"(?i)^\W*(?:{_OPENER}[,!-]* *\b){{0,2}}@?({_NAME}(?:{_JOIN}{_NAME}){{0,4}}?)"
    rf"(?: *(?:[:;!]|\.\.|[-–—]+(?:\W|$)|,(?! *{_WORD} *(?:[,:]|and |or |$))|\.?$)"
    rf"| +(?={_ASKING}|to \w))"
)
_WITHIN = (
    rf"(?i)(?:[,;.(\[–—-] *|\b(?:and|but|so) +)({_WORD})(?: *[,:–—-] *| +)(?={_ASKING})"
    rf"|(?:,|\byou) +({_WORD}) *[?.!]*$|@({_WORD})"
)
_EVERYONE = frozenset({"all", "both", "everyone", "everybody", "team", "folks", "guys"})
_STEM = 3
_LONGEST_READ = 300
_LONGEST_GREETING = 6
_MOST_COMPARED = 50


def addressees(letter: Letter, sentence: int, answering: Party | None = None) -> tuple[Party, ...]:
    """Those named in the sentence or last before it, else whoever it answers, else the To line."""
    to = [party for party in letter.to if party.key != letter.writer.key]
    others = to + [party for party in letter.cc if party.key != letter.writer.key]
    if len(others) <= 1:
        return tuple(others)
    to = to or others
    for index in range(sentence, -1, -1):
        words = _vocatives(letter.sentences[index][:_LONGEST_READ])
        greeting = index == 0 and len(letter.sentences[0].split()) <= _LONGEST_GREETING
        if named := _named(words, to, others[:_MOST_COMPARED], greeting):
            return named
        if _EVERYONE.intersection(words):
            return tuple(to)
    if answering and to[0].key == answering.key:
        return (to[0],)
    return tuple(to)


@lru_cache(maxsize=1024)
def _vocatives(text: str) -> tuple[str, ...]:
    matches = [re.match(_LEADING, text), *re.finditer(_WITHIN, text)]
    return _words(" ".join(group for m in matches if m for group in m.groups() if group))


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W\d_]+(?:'\w+)?", plain))


def _named(
    words: Sequence[str], to: Sequence[Party], others: Sequence[Party], greeting: bool
) -> tuple[Party, ...]:
    found: list[Party] = []
    for word in words:
        fitting = [party for party in others if word in _words(party.name)] or [
            party for party in others if _is_nickname(word, party, greeting)
        ]
        found += [party for party in fitting if party in to] or fitting
    return tuple(dict.fromkeys(found))


def _is_nickname(word: str, party: Party, greeting: bool) -> bool:
    """Bob for Robert, Kev for Kevin. A greeting surely holds a name, so there a stem will do."""
    if word == "and" or "'" in word:
        return False
    return any(
        any(word in family and name in family for family in _nicknames())
        or (len(word) >= _STEM and name.startswith(word[:_STEM] if greeting else word))
        for name in _words(party.name.rpartition(",")[2])[:1]
    )


@cache
def _nicknames() -> list[frozenset[str]]:
    text = files("resources").joinpath("model", "nicknames.txt").read_text("utf-8")
    return [frozenset(line.split()) for line in text.splitlines()]
