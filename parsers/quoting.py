"""Where quoted and forwarded text begins, in the layouts of the common mail programs."""

import re
from collections.abc import Sequence
from functools import lru_cache

from parsers import wording

LONGEST_INTRODUCTION = 300
BLOCK_LINES = 40
FIELD_KINDS = ("from", "to", "date", "subject")

QUOTED = re.compile(r"\s{0,8}>(?!From |=|\d[\d,.]*[ %k])")
GROUPWISE = re.compile(r"\s*+>>> .{3,150}\d/\d\d.{0,20} >>>\s*$")
FIELD = re.compile(r"[\s*>|]*+([^\W\d][\w -]{0,18}?)\*?\s?[:：]")
ADDRESS = re.compile(r"\w@\w")
TIME = re.compile(r"\b\d\d?[:.h]\d\d")
DAY = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d\d|(?<!\d)(?:19|20)\d\d(?!\d)")
STAMP_AT_END = re.compile(
    r"(?:\d\d?/\d\d?/\d{2,4},?\s+|^\s*)\d\d?:\d\d(?::\d\d)?\s?(?:[AP]M)?(?: \w{3})?\W*$"
)
RULE = re.compile(r"\s*+[-_=*~+—─#][-_=*~+—─# ]{3,}+$")
# As in `2026-06-01 9:00 GMT+02:00 Name <address>:`, which has no verb.
DATED_ADDRESS = re.compile(r"<\s?[^<>\s]+@[^<>]+>+\s?[:：]$")
LEAD_IN = re.compile(
    r"(?:on|am|le|el|il|em|op|den|på|dne|dňa|w dniu|dnia|at|in|v|no dia|quoting|\w{2,3}[.,])\s"
    r"|\W*\d|在"
)


def is_quoted(line: str) -> bool:
    return ">" in line[:9] and QUOTED.match(line) is not None and not GROUPWISE.match(line)


def attribution_length(lines: Sequence[str], at: int) -> int:
    """How many lines from here say who wrote what follows. 0 if they do not."""
    text = ""
    for count, line in enumerate(lines[at : at + 3], 1):
        if not line.strip() or len(line) > LONGEST_INTRODUCTION:
            break
        # The closing bracket of an address can be wrapped to the start of a line.
        if is_quoted(line) and not (count > 1 and text.count("<") > text.count(">")):
            break
        text = f"{text} {line.strip()}".lstrip()
        if text.endswith((":", "：", "wrote", "---")) and _is_attribution(
            text, wrapped=count > 1, above_quote=_quote_follows(lines, at + count)
        ):
            return count
        if text.endswith((". ", "?", "!")):
            break
    return 0


def opens_history(lines: Sequence[str], at: int) -> bool:
    """Whether all from this line on is an earlier message, with no mark on its lines."""
    if not (line := lines[at].strip()):
        return False
    if GROUPWISE.match(line):
        return True
    if len(line) < 60 or line[0] in "-_=*":
        label = wording.fold(line[:LONGEST_INTRODUCTION]).strip("-_=*<>[]:： ")
        marked = line[0] in "-_=*" or line[-1] in ":："
        if marked and wording.is_all("zones.introduction", label):
            return True
    if line.startswith("--") and ADDRESS.search(line) and _has_fields_in_one_line(line):
        return True
    return _field_kind(line) is not None and _is_header_block(lines[at : at + BLOCK_LINES])


def preamble_start(lines: Sequence[str], at: int) -> int:
    """Step back from the first field over the rule, title, name and time that belong to it."""
    above = [n for n in range(at - 1, max(at - 9, -1), -1) if lines[n].strip(" \t|")]
    start = at
    if _field_kind(lines[at]) == "to":
        stamped = next((n for n in above[:4] if STAMP_AT_END.search(lines[n][-60:])), None)
        if stamped is not None:
            start = _author_start(lines, stamped)
    for number in (n for n in above if n < start):
        line = lines[number].strip()
        titled = line.startswith(("---", "___")) and line.endswith(("--", "__"))
        announced = line.endswith(":") and start == at and _is_announcement(line)
        if not (RULE.match(line) or titled or announced or _is_letterhead(lines, number, start)):
            break
        start = number
    return start


def header_length(lines: Sequence[str]) -> int:
    """How many lines at the top of history introduce it."""
    if length := attribution_length(lines, 0):
        return length
    block = lines[:BLOCK_LINES]
    last = None
    for number, line in enumerate(block):
        if _field_kind(line):
            last = number
        elif last is not None and not line.strip():
            break
    return 1 if last is None else last + 1


def _is_attribution(text: str, wrapped: bool, above_quote: bool) -> bool:
    folded = wording.fold(text).strip("-*_ ")
    dated = bool(DAY.search(folded) or TIME.search(folded))
    addressed = bool(ADDRESS.search(folded))
    if wrapped and not (LEAD_IN.match(folded) and (DAY.search(folded[:45]) or "," in folded[:25])):
        return False
    if not (verb := wording.pattern("zones.wrote").search(folded)):
        stamped = bool(DAY.search(folded) and TIME.search(folded))
        if above_quote and (stamped or folded.startswith("quoting ")):
            return addressed or not wrapped
        return stamped and DATED_ADDRESS.search(folded) is not None
    # A person who cites a date and a name in a sentence of their own is not a mail program.
    if re.search(r"\b(?:i|we|as|what|that)\b(?![.@])", folded[: verb.start()]):
        return above_quote and dated and verb.end() >= len(folded) - 2
    if above_quote:
        return dated or addressed or len(folded) < 60
    ends_with_verb = verb.end() >= len(folded) - 2
    if verb[0] == "said" or not (ends_with_verb or (dated and LEAD_IN.match(folded)) or addressed):
        return False
    return addressed or bool(DAY.search(folded)) or text.startswith("---")


def _quote_follows(lines: Sequence[str], at: int) -> bool:
    return is_quoted(next((line for line in lines[at : at + 4] if line.strip()), ""))


def _field_kind(line: str) -> str | None:
    field = FIELD.match(line)
    return _kind_named(field[1].lower().strip()) if field else None


@lru_cache(maxsize=1024)
def _kind_named(name: str) -> str | None:
    return next((kind for kind in FIELD_KINDS if wording.is_all(f"zones.{kind}", name)), None)


def _is_header_block(lines: Sequence[str]) -> bool:
    """An itinerary has From, To and Date too, but no subject and no address."""
    kinds: list[str] = []
    text = ""
    strays = 0
    for line in lines:
        if kind := _field_kind(line):
            kinds.append(kind)
            strays = 0
        elif not ADDRESS.search(line) and ";" not in line and line.count("/") < 2:
            strays += 1
            if strays > 3:
                break
        if kind or not strays:
            text += line
    found = set(kinds)
    if "subject" in found:
        # A memo has these fields too, but no address, no time and no line for copies.
        mailed = ADDRESS.search(text) or TIME.search(text) or len(kinds) >= 4 or "cc:" in text
        return bool(mailed and found & {"from", "to"})
    if {"from", "date"} <= found:
        return bool(ADDRESS.search(text) or (TIME.search(text) and "Sent" in text))
    if {"from", "to"} <= found and STAMP_AT_END.search(lines[0][-60:]):
        return True
    return _has_fields_in_one_line(lines[0]) and ADDRESS.search(lines[0]) is not None


def _has_fields_in_one_line(line: str) -> bool:
    """Some programs leave out the breaks between the fields when they write plain text."""
    return len(re.findall(r"[^\W\d]\s?: ", line[:1000])) >= 3


def _author_start(lines: Sequence[str], stamped: int) -> int:
    """Lotus Notes puts the author before the time, on its line or the lines above."""
    start = stamped
    line = lines[start].strip()
    if STAMP_AT_END.match(line) or line.startswith(("on ", "<")):
        start -= 1
        while start > 0 and stamped - start < 3 and not lines[start].strip():
            start -= 1
    if start > 0 and lines[start].lstrip().startswith(("Sent by:", "<")):
        start -= 1
    return max(start, 0)


def _is_announcement(line: str) -> bool:
    return wording.is_all("zones.introduction", wording.fold(line).rstrip(": "))


def _is_letterhead(lines: Sequence[str], number: int, start: int) -> bool:
    """Lotus Notes indents the name of the firm as it does the From line under it."""
    return lines[number].startswith("\t") and lines[start].startswith("\tFrom:")
