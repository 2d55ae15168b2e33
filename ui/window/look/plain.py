"""Keeps text from mail as text, in the places where Qt would read something into it."""

import html
import re

# Control characters, and the marks that reorder the text after them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_OPENS_RIGHT_TO_LEFT = re.compile(r"\W*+[\u0590-\u08ff][^a-z]*+[a-z]")


def plain(text: str) -> str:
    return _UNSAFE.sub("", text)


def left_to_right(sentence: str) -> str:
    """A Hebrew or Arabic name at the start of an English sentence must not turn it around."""
    return f"\u200e{sentence}" if _OPENS_RIGHT_TO_LEFT.match(sentence) else sentence


def one_line(text: str, limit: int = 300) -> str:
    return " ".join(plain(text[:limit]).split())


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so it is always given escaped HTML."""
    return f"<qt>{html.escape(plain(text)).replace('\n', '<br>')}</qt>" if text else ""


def caption(text: str) -> str:
    """For a button or a menu, where `&` marks a shortcut."""
    return one_line(text).replace("&", "&&")
