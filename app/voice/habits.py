"""What one message shows of how its author writes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from app.values.anchors import normalise
from app.values.voice import NAME, THING
from parsers.cues import cue, cue_words
from parsers.date_words import DAY_THEN_MONTH, MONTH_THEN_DAY
from parsers.mail import Address
from parsers.sentences import split_sentences

wording = partial(cue, "voice")

LONGEST_SAMPLE = 3000
LONGEST_PHRASE_WORDS = 14
LONGEST_SIGNATURE_LINES = 8
AFTER_OPENER = r"""
    (?P<gap> ,?\ ? )
    (?P<name> (?:(?:Mrs?|Ms|Mx|Dr|Prof|Sra?)\.\ )? [\w'’-]{1,30}? (?:\ [\w'’&-]{1,30}?){0,2}? )??
    (?P<mark> [,:!.] | \ ?[-–—]+(?=\s) | (?=\ *\n) )
    (?P<after> \ *\n | \ + )
"""
CLAUSE_BREAK = r"(?<=[.?!]) |[,;:] | [-–—]+ |—"


@dataclass(frozen=True, slots=True)
class Habits:
    """An empty value means that the message shows no such habit.

    `contractions` and `day_first` count the uses for, less those against. `nudge` is a known
    way to chase, and `likely_nudge` is how it starts when it follows an unanswered message.
    """

    greeting: str = ""
    name: str = ""
    sign_off: str = ""
    signature: str = ""
    words: int = 0
    contractions: int = 0
    day_first: int = 0
    nudge: str = ""
    likely_nudge: str = ""
    apology: str = ""


def habits_of(
    text: str, author: str, to: Sequence[Address], signature: str = "", *, unanswered: bool = False
) -> Habits:
    """`unanswered` says that the author was replying to a question of their own."""
    greeting, name, rest = _greeting(text.strip(), to)
    body, sign_off, block = _sign_off(rest, author)
    body = " ".join(body[:LONGEST_SAMPLE].replace("’", "'").split())
    signature = "\n\n".join(filter(None, (block, signature.strip())))
    is_signature = signature.count("\n") < LONGEST_SIGNATURE_LINES
    sentences = split_sentences(body)[:3]
    return Habits(
        greeting=greeting,
        name=name if len(to) == 1 else "",
        sign_off=sign_off,
        signature=signature if is_signature and not wording("device_note").match(signature) else "",
        words=len(body.split()),
        contractions=_count(wording("contracted"), body) - _count(wording("uncontracted"), body),
        day_first=_count(_date(DAY_THEN_MONTH), body) - _count(_date(MONTH_THEN_DAY), body),
        nudge=next(filter(None, map(_nudge, sentences)), ""),
        likely_nudge=_template(sentences[0]) if unanswered and sentences else "",
        apology=next(filter(None, map(_apology, sentences)), ""),
    )


def without_greeting(text: str, to: Sequence[Address]) -> str:
    return _greeting(f"{text}\n", to)[2].strip()


def is_chaser(text: str) -> bool:
    return bool(wording("chasing").search(text))


def _greeting(text: str, to: Sequence[Address]) -> tuple[str, str, str]:
    """The greeting with a place for the name, that name, and the text after both."""
    opener = wording("opener").match(text)
    start = opener.end() if opener else 0
    found = re.compile(AFTER_OPENER, re.VERBOSE).match(text, start)
    if not found:
        return "", "", text
    name, alone = found["name"] or "", "\n" in found["after"]
    if not _is_a_name(name, to, after_opener=bool(opener), alone=alone):
        return "", "", text
    rest = text[found.end() :].strip()
    if wording("everyone").fullmatch(name) or (opener and wording("time_of_day").match(text)):
        return "", "" if wording("everyone").fullmatch(name) else name, rest
    place = f"{found['gap']}{NAME}" if name else ""
    return f"{text[:start]}{place}{found['mark']}{'' if alone else ' '}", name, rest


def _is_a_name(name: str, to: Sequence[Address], *, after_opener: bool, alone: bool) -> bool:
    if not name or wording("everyone").fullmatch(name):
        return after_opener
    known = normalise(" ".join(f"{p.name} {p.address.partition('@')[0]}" for p in to)).split()
    words = normalise(wording("title").sub("", name)).split()
    if words and all(any(k.startswith(word[:3]) for k in known) for word in words):
        return after_opener or all(word in known for word in words) or (alone and name.istitle())
    return after_opener and name.istitle() and (alone or len(words) == 1)


def _sign_off(text: str, author: str) -> tuple[str, str, str]:
    """The text before the sign-off, the sign-off, and any lines of a signature after it."""
    lines = [line.strip() for line in text.split("\n")]
    filled = [number for number, line in enumerate(lines) if line][1:][-6:]
    named = [number for number in filled if _is_signed(lines[number], author)]
    closed = [number for number in filled if _is_closing(lines[number])]
    if named:
        first = last = named[0]
        before = filled[filled.index(first) - 1] if first != filled[0] else None
        if before is not None and (before in closed or _could_close(lines[before])):
            first = before
    elif closed and closed[-1] == filled[-1] and not lines[filled[-1]].endswith((".", "!")):
        first = last = closed[-1]
    else:
        return text, "", ""
    sign_off = "\n".join(filter(None, lines[first : last + 1]))
    block = "\n".join(takewhile(lambda line: not wording("aside").match(line), lines[last + 1 :]))
    if block.strip() and not block.startswith("\n") and len(block) < 120:
        # The name heads a block of its own, such as the firm's name beneath it.
        sign_off, block = f"{sign_off}\n{block.strip()}", ""
    return "\n".join(lines[:first]), sign_off, block.strip()


def _is_signed(line: str, author: str) -> bool:
    """Whether the line is the author's name or initials, perhaps after a closing."""
    names = normalise(author).split()
    words = normalise(wording("closing").sub("", wording("title").sub("", line))).split()
    initials = "".join(name[0] for name in names)
    return 0 < len(words) <= 3 and all(
        word == initials or any(name.startswith(word) for name in names) for word in words
    )


def _is_closing(line: str) -> bool:
    return bool(wording("closing").fullmatch(line.rstrip(",.! ")))


def _could_close(line: str) -> bool:
    return line.endswith(",") and len(line.split()) <= 4


def _nudge(sentence: str) -> str:
    """A way to chase that holds nothing of the subject that it was about."""
    for clause in (sentence, *re.split(CLAUSE_BREAK, sentence)):
        phrase = _template(clause)
        if is_chaser(phrase) and _is_harmless(phrase.replace(THING, "")):
            return phrase
    return ""


def _template(clause: str) -> str:
    """ "Any word on the lease?" gives "Any word on {thing}?"."""
    clause = clause.strip(" ,")
    if not clause or re.search(r"[{}]", clause) or wording("not_chasing").search(clause):
        return ""
    mark = clause[-1] if clause[-1] in ".?!" else "?" if clause.lower().startswith("any ") else "."
    clause = clause.rstrip(".?! ")
    about = wording("about").search(clause)
    if about and about.start() and re.fullmatch(r" [^,;:]+", clause[about.end() :]):
        clause = f"{clause[: about.end()]} {THING}"
    if len(clause.split()) not in range(2, LONGEST_PHRASE_WORDS) or re.search(
        r"\d| [A-Z]\w", clause
    ):
        return ""
    return f"{clause[0].upper()}{clause[1:]}{mark}"


def _apology(sentence: str) -> str:
    """The apology without its excuse, which was true only of that day."""
    for clause in re.split(rf"{CLAUSE_BREAK}| (?=(?:but|and|as|with|on)\b)", sentence):
        is_for_lateness = wording("sorry").search(clause) and wording("late").search(clause)
        if is_for_lateness and _is_harmless(clause):
            return f"{clause[0].upper()}{clause[1:].rstrip('.!')}{'!' if '!' in clause else '.'}"
    return ""


def _is_harmless(phrase: str) -> bool:
    return set(re.findall(r"[\w']+", phrase.lower())) <= cue_words("voice", "harmless")


def _date(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})", re.IGNORECASE | re.VERBOSE)


def _count(pattern: re.Pattern[str], text: str) -> int:
    return sum(1 for _ in pattern.finditer(text))
