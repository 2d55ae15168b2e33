"""The phrase lists in resources/reading, as patterns."""

import re
import tomllib
from functools import cache
from importlib.resources import files


@cache
def lists(file: str) -> dict[str, str]:
    return tomllib.loads((files("resources") / "reading" / f"{file}.toml").read_text("utf-8"))


@cache
def pattern(name: str) -> re.Pattern[str]:
    """For `file.key`: any line of that list, as whole words, in text that `fold` has prepared."""
    file, key = name.split(".")
    lines = filter(None, map(str.strip, lists(file)[key].splitlines()))
    return re.compile(rf"(?<![a-z])(?:{'|'.join(lines)})(?<![a-z](?=[a-z]))")


@cache
def words(name: str) -> frozenset[str]:
    file, key = name.split(".")
    return frozenset(lists(file)[key].split())


def fold(text: str) -> str:
    """In lower case, on one line, with plain apostrophes."""
    return " ".join(text.lower().replace("’", "'").split())


def has(name: str, folded: str) -> bool:
    return pattern(name).search(folded) is not None


def is_all(name: str, folded: str) -> bool:
    return pattern(name).fullmatch(folded) is not None


def count(name: str, folded: str) -> int:
    """How many different phrases of the list the text has."""
    return len(set(pattern(name).findall(folded)))
