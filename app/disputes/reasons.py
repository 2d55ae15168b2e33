"""The separate reasons of a refusal, whether it lists them or runs them into prose."""

import re
from collections.abc import Iterator, Sequence

from app.disputes.wording import decides, says, wording
from app.values.anchors import normalise
from app.values.disputes import Reason
from app.values.evidence import Chunk
from parsers.amounts import find_amounts
from parsers.terms import terms

MOST_REASONS = 12
MARK = r"(?:[-*•–]|\(?(?:\d{1,2}|[a-h]|i{1,3}|iv)[.)])"
LIST_ITEM = re.compile(
    rf"^[ \t]*{MARK}[ \t]+(.+(?:\n(?![ \t]*{MARK}[ \t])[ \ta-z].+)*)", re.MULTILINE
)
UNMARKED_LIST = re.compile(r":[ \t]*\n+((?:[ \t]*[A-Z].{0,90}\n){2,}+)(?=[ \t]*\n)")
LEADING_MARK = re.compile(rf"^{MARK}\s+")
INLINE_MARK = re.compile(r"(?:^|(?<=\s))(?:\((?:\d|[a-h]|i{1,3}|iv)\)|\d\))\s|;\s")
JOINT = re.compile(r",? and (?:also )?|, (?:plus |also )?")


def reasons_of(chunks: Sequence[Chunk], decision: Chunk, authored: str) -> tuple[Reason, ...]:
    """`authored` is the text with its line breaks, which show what is a list."""
    at = chunks.index(decision)
    before, after = chunks[:at], chunks[at + 1 :]
    inline = [reason for reason in _within_decision(decision) if terms(reason.text)]
    if before and inline and says(inline[0].text.partition(" ")[0], "refers_back"):
        inline = [*_in_prose(before[-1:], expected=True), *inline]
    found = [*inline, *(_listed(after, authored) or _in_prose(after, expected=not inline))]
    if not found and not says(decision.text, "refusal", "withholding", "exclusion", "will_not"):
        # A no that is only implied is implied by its reason.
        found = list(_separate(decision.text, decision))
    if not found:
        found = _listed(before, authored) or _in_prose(before[-3:], expected=False)
    distinct = {normalise(reason.text): reason for reason in found if terms(reason.text)}
    return tuple(distinct.values())[:MOST_REASONS]


def _within_decision(decision: Chunk) -> Iterator[Reason]:
    text = decision.text
    head, colon, rest = text.partition(": ")
    if colon and says(head, "announces", "refusal", "withholding") and len(rest.split()) > 2:
        yield from _separate(rest, decision)
    elif cause := wording("because").search(text):
        rest = text[cause.end() :]
        if not decides(text[: cause.start()]):
            rest = rest.rpartition(",")[0] or rest
        yield from _separate(rest, decision, nouns=cause[0].lower().endswith((" of", " to")))
    elif kept := wording("withholding").search(text):
        if purpose := wording("deducted_for").search(text, kept.end()):
            yield from _separate(text[purpose.end() :], decision, nouns=True)
    elif so := re.search(r",? (?:and )?(?:so|therefore|which means) ", text):
        yield from _separate(text[: so.start()], decision)


def _listed(chunks: Sequence[Chunk], authored: str) -> list[Reason]:
    """The first sentence of each item of the first list, as the rest only enlarges on it."""
    unmarked = UNMARKED_LIST.search(authored)
    lines = LIST_ITEM.findall(authored) or (unmarked[1].splitlines() if unmarked else [])
    items = [normalise(line) for line in lines]
    reasons: list[Reason] = []
    lead = ""
    for chunk in chunks:
        text = LEADING_MARK.sub("", chunk.text)
        words = normalise(text)
        if not terms(text):
            continue
        if text != chunk.text or any(item.startswith(words) for item in items):
            if not says(lead, "recourse", "courtesy") or says(lead, "announces", "refusal"):
                reasons.append(Reason(_trimmed(text), chunk.anchor))
        elif not any(words in item for item in items):
            if reasons:
                break
            lead = text
    return reasons


def _in_prose(chunks: Sequence[Chunk], *, expected: bool) -> list[Reason]:
    """Where reasons are `expected`, the first plain statement is one whatever its words."""
    reasons: list[Reason] = []
    on_recourse = False
    for chunk in chunks:
        text = chunk.text
        on_recourse = says(text, "recourse") or (on_recourse and says(text, "time_limit"))
        opener = wording("connective").match(text)
        text = text[opener.end() :].lstrip(" ,:") if opener else text
        if text.endswith(":") and says(text, "recourse", "courtesy"):
            break
        if on_recourse or says(text, "courtesy") or text.endswith(("?", ":", ",")):
            continue
        if says(text, "refusal") or (says(text, "announces") and len(text.split()) < 7):
            reasons += _within_decision(chunk)
            continue
        statement = len(text.split()) > 3 and text.endswith(".")
        priced = bool(find_amounts(text)) and not says(text, "total")
        grounded = statement and says(text, "ground")
        if opener or grounded or priced or (statement and expected and not reasons):
            reasons += _separate(text, chunk)
    return reasons


def _separate(text: str, chunk: Chunk, *, nouns: bool = False) -> Iterator[Reason]:
    """Split at "(a)", at a semicolon, and at an "and" that starts a statement of its own."""
    for part in INLINE_MARK.split(text):
        start = 0
        for joint in JOINT.finditer(part):
            clause = wording("clause_start").match(part, joint.end())
            lists = "and" in joint[0] or " and " in part[joint.end() :]
            pair = says(part[max(joint.start() - 12, 0) : joint.end() + 12], "fixed_pair")
            whole = nouns or len(part[start : joint.start()].split()) > 2
            if (clause or nouns) and (lists or nouns) and whole and not pair:
                yield Reason(_trimmed(part[start : joint.start()]), chunk.anchor)
                start = joint.end()
        yield Reason(_trimmed(part[start:]), chunk.anchor)


def _trimmed(text: str) -> str:
    text = re.sub(r"^(?:(?:and|because|since|as|that)\s+)+", "", text.strip(" ,;:"))
    return re.sub(r"[,;]?\s+(?:and|or)$", "", text).strip(" ,;:")
