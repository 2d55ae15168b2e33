"""The words that carry a sentence's meaning, cut down so that their forms compare equal."""

import re
from functools import lru_cache

from parsers.cues import cue_words

ENDINGS = re.compile(
    r"(?<=\w{3})(?:ations?|ments?|ances?|ages?|ings?|ied|ies|ed|es|ly|al|(?<!s)s)$"
)


def terms(text: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d_]{2,}", text.casefold())
    empty = cue_words("terms", "empty")
    return frozenset(stem(word) for word in words if word not in empty)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """ "Leaks", "leaking" and "leakage" all give "leak". The result need not be a word."""
    root = ENDINGS.sub("", ENDINGS.sub("", word))
    return re.sub(r"(?<=\w{3})[eiy]$|(?<=\w\w(\w))\1$", "", root)
