"""The bundled wording, in the register of a voice and in the tone that was asked for."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from app.values.drafts import Tone
from app.values.voice import Voice

BRIEF_WORDS = 16

type Table = dict[str, str | list[str]]


@dataclass(frozen=True, slots=True)
class Phrasebook:
    """The wording for follow-up `number`. A phrase that its language lacks is empty."""

    voice: Voice
    tone: Tone = Tone.PLAINER
    number: int = 1

    def say(self, *keys: str, **values: str) -> str:
        """The first of `keys` that the language has, with `values` put in their places."""
        book = _book(self.voice.language)
        tables = [book.get(name, {}) for name in (self.tone, self._register, "plain")]
        entry = next((table[key] for key in keys for table in tables if key in table), "")
        phrase = entry if isinstance(entry, str) else entry[min(self.number, len(entry)) - 1]
        if not self.voice.contractions:
            expansions = book.get("expansions", {})
            phrase = re.sub(r"\w+'\w+", lambda word: str(expansions.get(word[0], word[0])), phrase)
        return phrase.format_map(values)

    def has(self, key: str) -> bool:
        return key in _book(self.voice.language).get("plain", {})

    @property
    def _register(self) -> str:
        if self.voice.formal:
            return "formal"
        return "brief" if 0 < self.voice.words <= BRIEF_WORDS else "plain"


@cache
def _book(language: str) -> dict[str, Table]:
    file = files("resources") / "phrases" / f"{language}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
