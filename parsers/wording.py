"""Cues for text that `fold` has prepared, named as `file.list`.

These run on every message, and patterns that need not ignore case are several times as fast.
"""

import re
from functools import cache

from parsers.cues import cue_file, cue_words


@cache
def pattern(name: str) -> re.Pattern[str]:
    """It neither starts nor stops within an English word."""
    file, key = name.split(".")
    return re.compile(rf"(?<![a-z])(?:{'|'.join(cue_file(file)[key])})(?<![a-z](?=[a-z]))")


@cache
def words(name: str) -> frozenset[str]:
    """For a list that holds plain words."""
    return cue_words(*name.split("."))


def fold(text: str) -> str:
    """In lower case, on one line, with plain apostrophes."""
    return " ".join(text.lower().replace("’", "'").split())


def has(name: str, folded: str) -> bool:
    return pattern(name).search(folded) is not None


def starts(name: str, folded: str) -> bool:
    return pattern(name).match(folded) is not None


def is_all(name: str, folded: str) -> bool:
    return pattern(name).fullmatch(folded) is not None


def count(name: str, folded: str) -> int:
    """How many different phrases of the list the text has."""
    return len(set(pattern(name).findall(folded)))
