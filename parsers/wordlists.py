"""The English word classes that a sentence is taken apart with."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def _classes() -> dict[str, str]:
    return tomllib.loads((files("resources") / "phrases" / "grammar.toml").read_text("utf-8"))


@cache
def words_of(*classes: str) -> frozenset[str]:
    return frozenset(word for name in classes for word in _classes()[name].split())
