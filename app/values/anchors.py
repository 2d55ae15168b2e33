"""Anchors name a sentence in a way that outlives compaction, a new index and a new model.

<a1@host>#3f9c2e1b
<a1@host>#3f9c2e1b;report.pdf;page=2
"""

import hashlib
import re
import unicodedata
from typing import NewType
from urllib.parse import quote

Anchor = NewType("Anchor", str)

CITATION = re.compile(r"\[\^(<[^>\n]*>#[^\]\s]*)\]")


def digest(*parts: str, length: int = 8) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:length]


def normalise(sentence: str) -> str:
    """The words alone, so that wrapping, quote marks and case make no difference."""
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", sentence).casefold()))


def make_anchor(message_id: str, sentence: str, file: str = "", place: str = "") -> Anchor:
    """`place` is a spot in the attachment `file`, such as `page 2`."""
    where = f";{quote(file, safe='')};{quote(place.replace(' ', '='), safe='=')}" if file else ""
    return Anchor(f"<{message_id}>#{digest(normalise(sentence))}{where}")


def message_of(anchor: Anchor) -> str:
    return anchor[1:].rpartition(">#")[0]


def cite(anchor: Anchor) -> str:
    return f"[^{anchor}]"


def strip_citations(text: str) -> str:
    return CITATION.sub("", text)
