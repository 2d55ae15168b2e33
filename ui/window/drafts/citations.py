"""The editor shows a body without its anchors. This puts them back after an edit."""

import re
from difflib import SequenceMatcher

from app.values.anchors import CITATION

TOKEN = re.compile(r"\w+|\W")
SENTENCE_END = (".", "?", "!", "\n")


def recite(cited: str, edited: str) -> str:
    """Each anchor follows the sentence that it followed in `cited`, unless that is gone."""
    old: list[str] = []
    marks: list[tuple[int, str]] = []
    for number, piece in enumerate(CITATION.split(cited)):
        if number % 2:
            marks.append((len(old), f"[^{piece}]"))
        else:
            old += TOKEN.findall(piece)
    if "".join(old) == edited:
        return cited
    new = TOKEN.findall(edited)
    matches = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    kept = {was + n: now + n for was, now, size in matches for n in range(size)}
    after = [""] * len(new)
    for end, mark in marks:
        words = [n for n in range(_sentence_start(old, end), end) if old[n].isalnum()]
        survivors = [kept[n] for n in words if n in kept]
        if len(survivors) * 3 >= len(words) > 0:
            after[kept.get(end - 1, _sentence_end(new, survivors[-1]))] += mark
    return "".join(token + marks for token, marks in zip(new, after, strict=True))


def _ends_sentence(tokens: list[str], at: int) -> bool:
    following = tokens[at + 1] if at + 1 < len(tokens) else " "
    return tokens[at] == "\n" or (tokens[at] in SENTENCE_END and following.isspace())


def _sentence_start(tokens: list[str], end: int) -> int:
    return next((n + 1 for n in range(end - 3, -1, -1) if _ends_sentence(tokens, n)), 0)


def _sentence_end(tokens: list[str], start: int) -> int:
    end = next((n for n in range(start, len(tokens)) if _ends_sentence(tokens, n)), len(tokens) - 1)
    return end - 1 if tokens[end] == "\n" else end
