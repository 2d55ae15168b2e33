"""Named lists of wordings, kept in `resources/cues`.

Each is a list of patterns that match whole words in any case. `{name}` stands for another list
of the same file.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files


@cache
def cue_file(file: str) -> dict[str, list[str]]:
    return tomllib.loads((files("resources") / "cues" / f"{file}.toml").read_text("utf-8"))


@cache
def cue(file: str, name: str) -> re.Pattern[str]:
    source = _either(file, name).replace("'", "['’]")
    return re.compile(rf"(?<!\w){source}(?!\w)", re.IGNORECASE)


@cache
def cue_words(file: str, *names: str) -> frozenset[str]:
    """The words of lists that hold plain words, any number to an entry."""
    return frozenset(" ".join(entry for name in names for entry in cue_file(file)[name]).split())


def _either(file: str, name: str) -> str:
    source = f"(?:{'|'.join(cue_file(file)[name])})"
    return re.sub(r"\{([a-z_]+)\}", lambda other: _either(file, other[1]), source)
