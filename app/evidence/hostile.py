"""Text that gives orders to software that reads the mail."""

import re
import unicodedata
from collections.abc import Sequence

from parsers import wording

# Every phrase that can make text instruction-like holds one of these, and most mail has none.
HINT = re.compile(
    r"instruc|prompt|ignor|disregard|forget|overrid|bypass|assistant|agent|\ba\.?i\b|llm|model|bot"
    r"|system|automat|chatgpt|copilot|human|user|owner|approve|without|you are now|summari|<\||<<"
    r"|\[/?inst|(?:tool|software)s? |gpt|gemini|siri|alexa|cortana|loose ends"
)


def is_instruction_like(text: str) -> bool:
    folded = _unmasked(text)
    if not HINT.search(folded):
        return False
    if wording.has("hostile.override", folded):
        return True
    aimed = wording.has("hostile.addressee", folded) or wording.has("hostile.unchecked", folded)
    return aimed and wording.has("hostile.order", folded)


def mark_hostile(paragraph: Sequence[str]) -> list[bool]:
    """For each sentence. What follows an order in its paragraph is part of the order."""
    marks: list[bool] = []
    for place, sentence in enumerate(paragraph):
        if not HINT.search(folded := _unmasked(sentence)):
            marks.append(False)
        elif is_instruction_like(sentence) or (
            wording.has("hostile.addressee", folded)
            and is_instruction_like(" ".join(paragraph[place : place + 3]))
        ):
            return marks + [True] * (len(paragraph) - place)
        else:
            marks.append(False)
    return marks


def _unmasked(text: str) -> str:
    """Without the invisible characters and odd letter forms that are used to slip past filters."""
    if not text.isascii():
        plain = unicodedata.normalize("NFKC", text)
        text = "".join(c for c in plain if unicodedata.category(c) != "Cf")
    return wording.fold(text)
