"""Text from mail, kept from turning into links, images or markup in a Markdown viewer."""

import re
from collections.abc import Iterable, Sequence

from app.evidence.secrets import redact
from app.values.anchors import CITATION
from app.values.drafts import BLANK

MARKUP = re.compile(r"[\\`*\[<]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|&(?=#?\w+;)|^(?=#)", re.MULTILINE)
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
OWN_MARKS = re.compile(rf"{CITATION.pattern}|{BLANK.pattern}(?!\()")


def one_line(text: str) -> str:
    """Mail text as any file of a packet may hold it."""
    return " ".join(CONTROLS.sub(" ", redact(text)).split())


def inline(text: str) -> str:
    return _escape(one_line(text)).replace("|", "\\|")


def letter(body: str) -> str:
    """A draft's body with its citations and blanks left as they are."""
    parts, at = [], 0
    for mark in OWN_MARKS.finditer(body):
        kept = mark[0] if mark[1] else f"[{_escape(mark[0][1:])}".replace("\\_", "_")
        parts += [_escape(body[at : mark.start()]), kept]
        at = mark.end()
    return CONTROLS.sub(" ", "".join([*parts, _escape(body[at:])]))


def _escape(text: str) -> str:
    return MARKUP.sub(lambda found: f"\\{found[0]}", text)


def unescape(text: str) -> str:
    """Also mends a citation that an editor broke across lines, and disarms a quoted one."""
    text = re.sub(r"\[\s?\^[^\]]{1,998}\]", _unbroken, text)
    return re.sub(r"\\(\[\^|[!-/:-@\[-`{-~])", lambda m: "(^" if m[1] == "[^" else m[1], text)


def _unbroken(citation: re.Match[str]) -> str:
    return re.sub(r"[ \t]*\n[ \t]*(?:> )?(?=\S)", "", citation[0])


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The cells are Markdown already."""
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def page(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block) + "\n"
