"""Find a whole English noun phrase by the small words around it."""

import re
from collections.abc import Sequence
from functools import partial

from parsers.cues import cue, cue_words

wording = partial(cue, "topics")
words_of = partial(cue_words, "topics")

LONGEST = 11
JOINING = ("of", "for", "on", "from", "about", "and", "with", "at", "in")
OWNERS = ("your", "my", "our")
# "For" and one of these says why a thing is sent, and is no part of its name.
PURPOSE = (
    r"for (?:(?:my|your|our) )?"
    r"(?:review|approval|signature|signing|execution|records|files|reference)"
)


def leading(text: str) -> tuple[str, str]:
    """The longest noun phrase at the start, and the text after it. The phrase may be empty."""
    words = [word for word in text.split() if word not in ("attached", "enclosed")]
    head = end = _simple(words, 0)
    if not head:
        return "", text
    while 0 < end < len(words) - 1 and not _is_left_out(" ".join(words[end:])):
        is_list = words[end - 1].endswith(",") and words[end] != "and"
        if not is_list and words[end] not in JOINING:
            break
        start = end if is_list else end + 1
        if words[end] in ("at", "in") and not words[start][0].isupper():
            break
        joins_verbs = words[start - 1] == "and" and wording("verb").fullmatch(words[start])
        if joins_verbs or not (longer := _simple(words, start)):
            break
        end = longer
    phrase = " ".join(words[:end])
    is_empty = words[head - 1].lower() in words_of("no_head") and words[head : head + 1] != ["of"]
    is_empty |= words[end - 1] in ("more", "formal", "basis")
    if is_empty or end > LONGEST or phrase.endswith(",") or wording("near_day").search(phrase):
        return "", text
    return _with_article(words[:head], phrase), " ".join(words[end:])


def is_plural(phrase: str) -> bool:
    head = _head(phrase)
    is_several = " and " in head or re.match(r"a (?:couple|few) ", phrase)
    # In "invoice 88" the noun comes before its number.
    noun = re.sub(r" #?\d\S*$", "", head)
    return bool(is_several or re.search(r"[^sui'A-Z]s$|[A-Z]{2}s$|\b(?:people|criteria)$", noun))


def is_vague(phrase: str) -> bool:
    """Such as "an answer", which says nothing of what it is about."""
    words = [word for word in phrase.lower().split() if word not in words_of("determiners")]
    if len(words) == 2 and words[0] in words_of("quantities", "empty_adjectives"):
        del words[0]
    return len(words) == 1 and words[0] in words_of("vague")


def definite(phrase: str) -> str:
    """As it is named the second time: "a quote" becomes "the quote"."""
    return re.sub(r"^(?:an?|some) (?!couple|few|bit|lot|little|kind|sort|more)", "the ", phrase)


def impersonal(phrase: str) -> str:
    """With no "my" or "your", so that it reads right from either side, or else empty."""
    words = phrase.split()
    if words and words[0] in OWNERS:
        is_opinion = _head(phrase).split()[-1] in words_of("vague", "uncountable")
        is_singular = not is_plural(phrase) and words[1] not in words_of("uncountable")
        words[:1] = [] if is_opinion and not is_singular else ["the"]
    return "" if set(OWNERS) & set(words) else " ".join(words)


def _head(phrase: str) -> str:
    return re.split(r" (?:of|for|on|from|about|with|at|in) ", phrase)[0]


def _is_left_out(rest: str) -> bool:
    return bool(
        re.match(rf"(?:{PURPOSE}|(?:for|from|with) (?:me|us|you))\b", rest) or _is_when(rest)
    )


def _is_when(text: str) -> bool:
    found = wording("when").match(text)
    return bool(found and not text.startswith("'", found.end()))


def _simple(words: Sequence[str], start: int) -> int:
    """Where a determiner with its adjectives and nouns ends, or 0 if there is none."""
    closed = words_of("determiners", "pronouns", "prepositions", "clause_words", "adverbs")
    first = start
    while first < len(words) and words[first].lower() in words_of("determiners"):
        first += 1
    end = first
    while end < len(words):
        word = words[end].removesuffix(",")
        is_open = word.lower() not in closed or word in ("May", "IT", "US")
        if not is_open or not re.fullmatch(r"[\w$£€#](?:[\w&/.'%-]|,(?=\d))*", word):
            break
        is_clause = re.search(r"'(?:ll|re|ve|d|m|t)$|^(?:it|that|s?he|what|who|there)'s$", word)
        if is_clause or (end > first and _is_when(" ".join(words[end:]))):
            break
        end += 1
        if words[end - 1].endswith(","):
            break
    return end if end > first and _ends_in_a_noun(words[first:end], first > start) else 0


def _ends_in_a_noun(words: Sequence[str], has_determiner: bool) -> bool:
    """In "the forms signed" and "a note saying", the last word is a verb."""
    last = words[-1].removesuffix(",")
    if "following" in words or (words[0].endswith("ing") and last[0].isupper()):
        return False
    if re.search(r"[^e]ed$|[a-z]{3}ly$|'s$", last) and not re.search(
        r"(?:supp|rep|fami|assemb)ly$", last
    ):
        return False
    is_gerund = re.search(
        r"(?:say|show|stat|confirm|outlin|explain|cover|detail|beginn|start)ing$", " ".join(words)
    )
    if last.endswith("ing") and (not has_determiner or is_gerund):
        return last in words_of("uncountable")
    return True


def _with_article(head: Sequence[str], phrase: str) -> str:
    """People drop articles when they ask, and a sentence about the thing needs one."""
    first, last = head[0], head[-1].removesuffix(",")
    if first.lower() in ("their", "his", "her", "its", "any", "each", "another"):
        return ""
    if first.lower() in words_of("determiners"):
        return phrase[0].lower() + phrase[1:]
    is_numbered = len(head) > 1 and re.match(r"#?\d", head[1])
    is_counted = first in words_of("quantities") or re.fullmatch(r"\d{1,3}|[$£€].*", first)
    if is_numbered or is_counted or any(word.endswith("'s") for word in head[:2]):
        return phrase if len(head) > 1 or not first.isdigit() else ""
    if last in words_of("uncountable", "vague"):
        return phrase if last in words_of("uncountable") or is_plural(last) else f"the {phrase}"
    # A bare name is more likely the receiver than the thing.
    is_name = all(word[:1].isupper() and not word.isupper() for word in head)
    return (
        ""
        if is_name or (len(head) == 1 and not is_plural(last) and last == phrase)
        else f"the {phrase}"
    )
