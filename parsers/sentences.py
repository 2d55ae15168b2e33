"""Text as sentences."""

import re


def split_sentences(text: str) -> list[str]:
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return [s for line in lines if line for s in re.split(r"(?<=[.?!]) (?=[A-Z])", line)]


def split_paragraphs(text: str) -> list[list[str]]:
    return [split_sentences(block) for block in text.split("\n\n")]
