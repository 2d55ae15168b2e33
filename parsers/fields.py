"""Header fields: finding them, and decoding their words and parameters."""

import binascii
import codecs
import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby

from parsers.charsets import to_text

MAX_HEADER_BYTES = 1 << 20

BLANK_LINE = re.compile(rb"\n\r?\n")
ENCODED_WORD = re.compile(r"=\?([^?\s]*)\?([bq])\?([^?]*(?:\?(?!=)[^?]*){0,3})\?=", re.IGNORECASE)
PARAMETER = re.compile(
    r"""[;\s]\s*+([\w.-]++)(?:\*(\d{1,4}))?(\*)?\s*+=\s*+"""
    r"""(?:"((?:[^"\\]|\\.)*+)"?|((?:(?!\s[\w*-]++=)[^;])*+))"""
)
NOT_BASE64 = bytes(b for b in range(256) if not bytes([b]).isalnum() and b not in b"+/=")


def field_finder(names: str) -> re.Pattern[bytes]:
    """A pattern for `read_fields` that finds the fields in `names`, which has spaces between."""
    choices = "|".join(names.split()).encode()
    return re.compile(rb"\n(?![ \t])((?i:%b))[ \t]*:(.*(?:\n[ \t].*)*)" % choices)


def header_end(raw: bytes, start: int = 0, end: int | None = None) -> tuple[int, int]:
    """Where the headers that begin at `start` stop, and where their body begins."""
    end = len(raw) if end is None else end
    if raw.startswith((b"\n", b"\r\n"), start, end):
        return start, raw.index(b"\n", start) + 1
    limit = min(end, start + MAX_HEADER_BYTES)
    blank = BLANK_LINE.search(raw, start, limit)
    return blank.span() if blank else (limit, limit)


def read_fields(finder: re.Pattern[bytes], block: bytes) -> dict[bytes, bytes]:
    """By lower-case name, still folded. Of two with one name the first counts."""
    found = finder.findall(b"\n" + block.removeprefix(codecs.BOM_UTF8))
    return {name.lower(): value for name, value in reversed(found)}


def unfold(value: bytes, charset: str | None = None) -> str:
    return " ".join(to_text(value, None if value.isascii() else charset).split())


def decode_words(text: str) -> str:
    """Neighbouring words are decoded together, as senders cut characters in two between them."""
    if "=?" not in text:
        return text
    pieces: list[tuple[str | None, bytes]] = []
    position = 0
    for word in ENCODED_WORD.finditer(text):
        between = text[position : word.start()]
        if between and not (position and between.isspace()):
            pieces.append((None, between.encode()))
        data = word[3].encode()
        data = from_base64(data) if word[2] in "bB" else binascii.a2b_qp(data, header=True)
        pieces.append((word[1].partition("*")[0].lower(), data))
        position = word.end()
    pieces.append((None, text[position:].encode()))
    runs = groupby(pieces, key=lambda piece: piece[0])
    return "".join(to_text(b"".join(data for _, data in run), label) for label, run in runs)


def from_base64(data: bytes) -> bytes:
    """Bears with missing padding, and with pieces that were encoded one by one."""
    pieces = data.translate(None, NOT_BASE64).split(b"=")
    whole = (piece[:-1] if len(piece) % 4 == 1 else piece for piece in pieces if piece)
    return b"".join(binascii.a2b_base64(piece + b"==") for piece in whole)


@lru_cache(maxsize=256)
def split_parameters(value: bytes) -> tuple[str, Mapping[str, str]]:
    """The value of a field such as Content-Type in lower case, and its parameters."""
    text = unfold(value)
    plain: dict[str, str] = {}
    sections: dict[str, list[tuple[int, bool, str]]] = {}
    for name, number, escaped, quoted, bare in PARAMETER.findall(text):
        content = quoted.replace('\\"', '"').replace("\\\\", "\\") or bare.strip()
        if number or escaped:
            sections.setdefault(name.lower(), []).append((int(number or 0), bool(escaped), content))
        else:
            plain.setdefault(name.lower(), content)
    for name, found in sections.items():
        plain[name] = _join_sections(sorted(found))
    return text.partition(";")[0].partition(" ")[0].lower(), plain


def _join_sections(sections: list[tuple[int, bool, str]]) -> str:
    """A parameter in the form of RFC 2231."""
    from urllib.parse import unquote_to_bytes

    label, data = None, b""
    for _, escaped, content in sections:
        if escaped and not data and content.count("'") >= 2:
            label, _, content = content.split("'", 2)
        data += unquote_to_bytes(content) if escaped else content.encode()
    return to_text(data, label)
