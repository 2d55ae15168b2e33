"""Text as sentences. Each word is kept, in order, with single spaces between."""

import re
from collections.abc import Iterator

from parsers.wording import words

# A line that does not end its sentence was probably wrapped if it is about this long.
WRAPPED_LENGTHS = range(50, 101)
NARROWEST_MARGIN = 65

PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
BULLET = re.compile(r"[-*•·–▪◦?]\s|[•·▪]|-[A-Za-z]|\(?(?:\d\d?|[a-hA-H]|[ivx]{1,4})(?:\.\)?|\))\s")
STOP = re.compile(r"""(?<![.?!…])[.?!…]++["'”’)\]]*+(\s++)|[。？！]++(\s++)""")
FINISHED = re.compile(r"""(?:[.?!…]["'”’)\]]*|:)$""")
LIST_NUMBER = re.compile(r"\(?(?:\d\d?|[a-z]|[ivx]{1,4}|p\.?p?\.?s)\)?", re.IGNORECASE)


def split_sentences(text: str) -> list[str]:
    return [sentence for paragraph in split_paragraphs(text) for sentence in paragraph]


def split_paragraphs(text: str) -> list[list[str]]:
    """The sentences of each paragraph. A greeting, a name or a list item counts as one."""
    blocks = filter(str.strip, PARAGRAPH_BREAK.split(text))
    return [[each for line in _unwrapped(block) for each in _sentences(line)] for block in blocks]


def _unwrapped(paragraph: str) -> Iterator[str]:
    joined: list[str] = []
    for line in filter(None, map(str.strip, paragraph.split("\n"))):
        if joined and not _continues(joined, line):
            yield " ".join(joined)
            joined = []
        joined.append(line)
    yield " ".join(joined)


def _continues(joined: list[str], line: str) -> bool:
    above = joined[-1]
    if BULLET.match(line) or not any(map(str.isalnum, above)) or not any(map(str.isalnum, line)):
        return False
    if FINISHED.search(above[-6:]):
        return above.split()[-1].lower().removesuffix(".") in words("sentences.abbreviations")
    first = line.split(maxsplit=1)[0]
    if len(above) + len(first) >= NARROWEST_MARGIN and len(above) in WRAPPED_LENGTHS:
        return "\t" not in above and not first.endswith(":")
    if not first[0].islower() or re.search(r"[@:]|www\.", first):
        return False
    # Wrapping twice leaves a word or two alone on a line.
    return len(joined) > 1 or (len(above) >= 30 and above.count(" ") >= 4 and " " in line)


def _sentences(line: str) -> Iterator[str]:
    start = 0
    for stop in STOP.finditer(line):
        before = line[max(start, stop.start() - 40) : stop.start()].split()
        if before and _ends_sentence(before, stop, line[start], line[stop.end()]):
            yield " ".join(line[start : stop.end()].split())
            start = stop.end()
    if rest := " ".join(line[start:].split()):
        yield rest


def _ends_sentence(before: list[str], stop: re.Match[str], opening: str, following: str) -> bool:
    mark = stop[0].strip()
    word = before[-1].lstrip("(\"'").lower()
    wide = len(stop[1] or "  ") > 1
    if mark.startswith("."):
        if word in words("sentences.abbreviations") or (
            len(before) == 1 and LIST_NUMBER.fullmatch(word)
        ):
            return False
        if len(word) == 1 and before[-1].isupper() and not wide and word != "i":
            # An initial, unless it follows a small word, as in "go with option B."
            return len(before) > 1 and before[-2].islower() and len(before[-2]) > 4
    if following.isupper() or (not following.isascii() and following.isalpha()):
        return True
    if (
        word in words("sentences.final_abbreviations")
        or "." in word
        or mark.startswith(("..", "…"))
    ):
        return False
    if following.islower():
        return mark[-1] in ".?!" and (wide or opening.islower())
    return following.isdigit() or following in "\"“'‘($€£#" or wide
