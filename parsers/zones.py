"""What an author newly wrote, apart from their signature and the history below it."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Zones:
    authored: str = ""
    signature: str = ""
    history: str = ""


def split(text: str, sender: str = "", said_before: str = "", is_habit: object = None) -> Zones:
    """`sender` is the author's name."""
    start = re.search(r"(?m)^(?:>|On .* wrote:|-+ ?(?:Original|Forwarded)|_{20})", text)
    cut = start.start() if start else len(text)
    authored, _, signature = text[:cut].partition("\n-- \n")
    return Zones(authored.strip(), signature.strip(), text[cut:])


def squeeze(text: str) -> str:
    return "".join(text.replace(">", "").split())


def quoted_parent(history: str) -> str:
    return history
