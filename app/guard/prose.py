"""Cuts a draft into sentences, keeping each quotation whole and each citation with its claim."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from app.values.anchors import CITATION, Anchor, normalise
from app.values.drafts import BLANK
from parsers.sentences import split_sentences

# Whatever starts like a citation counts as one, so that a mangled anchor fails and is not skipped.
ANY_CITATION = re.compile(rf"{CITATION.pattern}|\[\^([^\]\n]{{0,300}})\]?")
# A number opens a list item only after a finished line, as wrapping can put "10." first too.
BLOCK_BREAK = re.compile(
    r"\n[ \t]*\n|\n(?=[ \t]*[*+•][ \t])|(?<=[.:?!\]\"”])[ \t]*\n(?=[ \t]*(?:-|\d\d?[.)])[ \t])"
)
LIST_MARK = re.compile(r"\A\s*(?:[-*+•]|\d{1,2}[.)])[ \t]")
# As in Markdown, a quoted passage runs on over lines that lack the mark, up to its citation.
QUOTED_LINES = re.compile(r"^[ \t]*>[^\0]*", re.MULTILINE)
CITED_STOP = re.compile(r"[.?!] ?\0[\0 ]*+(?=\S)")
QUOTE_MARK = re.compile(r"[\"“”„«»\0]")
SINGLE_QUOTED = re.compile(r"(?<![\w'’])['‘](?=\w)([^\0]{1,600}?)(?<=\S)['’](?!\w)")

type Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is as it stands in the draft. `own` lacks its quotations, citations and blanks."""

    text: str
    own: str
    quotes: tuple[str, ...]
    anchors: tuple[Anchor, ...]


def gist(text: str) -> str:
    """The same for two texts that differ only as an editor or a citation makes them differ."""
    text = ANY_CITATION.sub("", text)
    signs = re.findall(r"[$€£¥₹%?]|(?<=\d)[.,](?=\d)", text)
    return normalise(text).replace(" ", "") + "".join(signs)


def sentences(body: str) -> Iterator[Sentence]:
    for block in BLOCK_BREAK.split(body):
        if block.strip():
            yield from _sentences_of_block(block)


def _sentences_of_block(block: str) -> Iterator[Sentence]:
    citations = list(ANY_CITATION.finditer(block))
    marked = cover(block, [found.span() for found in citations], "\0")
    asides = [*BLANK.finditer(marked.replace("\n", " ")), *LIST_MARK.finditer(marked)]
    marked = cover(marked, [found.span() for found in asides], " ")
    quotes = _quotations(marked)
    own = cover(marked, quotes, " ").replace("\0", " ")
    starts = _starts(_outline(marked, quotes))
    for start, end in pairwise([0, *starts[1:], len(block)]):
        inside = (block[first:last] for first, last in quotes if start <= first < end)
        yield Sentence(
            text=block[start:end].strip(),
            own=" ".join(own[start:end].split()),
            quotes=tuple(ANY_CITATION.sub("", quote) for quote in inside),
            anchors=tuple(
                Anchor(found[1] or found[2] or "")
                for found in citations
                if start <= found.start() < end
            ),
        )


def cover(text: str, spans: list[Span], filler: str) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = filler * (end - start)
    return "".join(letters)


def _quotations(marked: str) -> list[Span]:
    """Where the quoted words are. A citation ends a quotation whose marks do not pair up."""
    spans = [found.span() for found in QUOTED_LINES.finditer(marked)]
    rest = cover(marked, spans, " ")
    depth = start = 0
    for found in QUOTE_MARK.finditer(rest):
        at = found.start()
        if found[0] != "\0" and _opens(rest, at, depth):
            start, depth = start if depth else at, depth + 1
        elif depth:
            depth = 0 if found[0] == "\0" else depth - 1
            if not depth:
                spans.append((start, at if found[0] == "\0" else at + 1))
    if depth:
        spans.append((start, len(rest)))
    singles = SINGLE_QUOTED.finditer(cover(rest, spans, "\0"))
    return sorted(spans + [found.span() for found in singles if len(found[1].split()) > 1])


def _opens(text: str, at: int, depth: int) -> bool:
    before, mark, after = text[at - 1 : at] or " ", text[at], text[at + 1 : at + 2] or " "
    if mark in "„«»”":
        return mark in "„«"
    if mark == "“" and not depth:
        return True
    if before.isspace():
        return not after.isspace()
    return after.isalnum() and (not depth or before in '([“"—–')


def _outline(marked: str, quotes: list[Span]) -> str:
    """The same length of text, with a single word in place of each quotation."""
    letters = list(marked.replace("\n", " "))
    for start, end in quotes:
        words = marked[start:end].rstrip("\0\"”“»'’ \n")
        ends = words.endswith((".", "?", "!")) or marked[start:end].lstrip().startswith(">")
        introduced = marked[:start].rstrip("\0 \n").endswith(":")
        filler = "Q" * (end - start)
        letters[start:end] = filler[:-1] + "." if ends or introduced else filler
    return "".join(letters)


def _starts(outline: str) -> list[int]:
    """A full stop with a citation always ends a sentence, whatever comes next."""
    starts = {found.end() for found in CITED_STOP.finditer(outline)}
    plain, at = outline.replace("\0", " "), 0
    for sentence in split_sentences(" ".join(plain.split())):
        for number, word in enumerate(sentence.split()):
            at = plain.index(word, at)
            if not number:
                starts.add(at)
            at += len(word)
    return sorted(starts)
