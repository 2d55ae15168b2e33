"""The one place where bytes become text."""

import codecs
import re
from contextlib import suppress
from functools import lru_cache

import webencodings

WESTERN = "cp1252"
DETECTION_SAMPLE_BYTES = 16_384
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def to_text(data: bytes, label: str | None = None) -> str:
    """Labels are often wrong, so UTF-8 comes first: other text is almost never valid as it."""
    if data.startswith(BYTE_ORDER_MARKS):
        return str(webencodings.decode(data, webencodings.UTF8)[0])
    codec = codec_for(label) if label else None
    if codec and codec.startswith("utf-16") and b"\0" not in data:
        codec = None
    if data.isascii():
        if b"\x1b$B" in data:
            # Outlook's Japanese has signs such as ① that only the later edition of the set knows.
            editions = (
                data.decode("iso2022_jp_ext", "replace"),
                data.replace(b"\x1b$B", b"\x1b$(Q").decode("iso2022_jp_2004", "replace"),
            )
            return min(editions, key=lambda text: text.count("\ufffd"))
        text = data.decode(codec or "ascii", "replace")
        # UTF-7 can spell half a character, which no file or database takes.
        return text if text.isascii() else text.encode(errors="replace").decode()
    with suppress(UnicodeDecodeError):
        return data.decode()
    for candidate in (codec, "utf-8"):
        if candidate:
            text = data.decode(candidate, "replace")
            if _barely_damaged(text):
                return text
    return data.decode(_detect(data) or codec or WESTERN, "replace")


@lru_cache(maxsize=256)
def codec_for(label: str) -> str | None:
    """As browsers read a label, which is how mail programs use it, or else as Python does."""
    label = label.strip("\"' \t;").lower()
    if "ascii" in label:
        return None
    try:
        known = webencodings.lookup(label)
        name = label if not known or known.name == "replacement" else known.codec_info.name
        b"\xff".decode(name, "replace")
    except LookupError, ValueError:
        return None
    return None if "escape" in name else name


def _barely_damaged(text: str) -> bool:
    lost = text.count("\ufffd")
    return lost * 10 <= len(text) - len(text.encode("ascii", "ignore"))


def _detect(data: bytes) -> str | None:
    # A few accents among plain letters are too little for a detector to go on.
    runs = re.findall(rb"[\x80-\xff]+", sample := data[:DETECTION_SAMPLE_BYTES])
    if sum(map(len, runs)) <= min(1.5 * len(runs), len(sample) / 2.5):
        return WESTERN
    from charset_normalizer import from_bytes

    best = from_bytes(sample).best()
    return best.encoding if best else None
