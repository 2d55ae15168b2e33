"""How alike two pieces of mail are in what they name. This picks what the model is asked about."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from parsers.cues import cue_file
from parsers.mail import Address
from parsers.terms import stem, terms

MONTH = r"(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber"
# A month that stands alone names a period, as in "the May report". With a day, it is a date.
PERIOD = rf"(?<!\d )(?<!\d[snrt][tdh] )\b({MONTH})\b(?!\.? ?\d\d?\b|\.? ?\d\d?[snrt]| I\b| we\b)"
NUMBERED = r"(?i)(?<![a-z])([a-z]{3,12}[ #_-]{0,2}|[qvw]-?)(\d{1,8})(?![\d:/]|[.,]\d|[a-z])"
PREFIXES = r"(?i)^(?:\s*(?:(?:re|fwd?|aw|wg|sv|vs|tr|rv|r)\s?:|\[[^\]]{0,40}\]))+"


def topic_of(subject: str) -> str:
    return " ".join(re.sub(PREFIXES, "", subject).split())


def telling_terms(text: str, people: Iterable[Address] = ()) -> frozenset[str]:
    """The words and longer numbers that could tie `text` to another thread."""
    codes = re.findall(r"(?<![\d.,:])(?!20[2-3]\d\b)\d{3,}\b|\b[A-Z]-?\d\d?\b", text)
    names = terms(" ".join(person.name for person in people))
    return (terms(text) - _commonplace() - names).union(code.replace("-", "") for code in codes)


def marks_in(text: str) -> tuple[str, ...]:
    """What tells one of a series from the next: `chapter:3`, `month:May`."""
    marks = {f"month:{month}" for month in re.findall(PERIOD, text)}
    for label, number in re.findall(NUMBERED, text):
        word = label.strip(" #_-").casefold()
        if len(word) == 1 or telling_terms(word):
            marks.add(f"{stem(word)}:{number.lstrip('0')}")
    return tuple(sorted(marks))


def are_of_two_things(marks: Iterable[str], others: Iterable[str]) -> bool:
    """Whether both name one of a series, and not the same one."""
    ours, theirs = _by_series(marks), _by_series(others)
    return any(ours[series].isdisjoint(theirs[series]) for series in ours.keys() & theirs.keys())


def share(words: Collection[str], others: Collection[str]) -> float:
    """How many of `words` are among `others`, from 0 to 1."""
    return sum(word in others for word in words) / len(words) if words else 0.0


def _by_series(marks: Iterable[str]) -> dict[str, set[str]]:
    series = defaultdict(set)
    for mark in marks:
        series[mark.partition(":")[0]].add(mark)
    return series


@cache
def _commonplace() -> frozenset[str]:
    return terms(" ".join(cue_file("ledger")["commonplace"]))
