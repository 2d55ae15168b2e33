"""Name what an English sentence asks for or promises, or stay silent where that is not certain.

"Priya, could you send me the signed purchase order by Friday?" has the action "send me the signed
purchase order" and the thing "the signed purchase order".
"""

import re
from collections.abc import Iterator
from enum import StrEnum

from parsers import noun_phrases
from parsers.noun_phrases import PURPOSE, wording, words_of

LONGEST_SENTENCE = 320
LONGEST_ACTION = 16
TURNED = {"me": "you", "us": "you", "my": "your", "you": "me", "your": "my"}


class Speech(StrEnum):
    """One sentence can do both: "Send me the draft and I'll forward the invoice"."""

    REQUEST = "request"
    PROMISE = "promise"


def thing_of(sentence: str, speech: Speech | None = None) -> str:
    """What is to be handed over. It holds no pronoun, so it reads right from either side."""
    return noun_phrases.impersonal(thing_as_said(sentence, speech))


def thing_as_said(sentence: str, speech: Speech | None = None) -> str:
    """The same in the writer's own words, such as "your insurance certificate"."""
    text = _tidy(sentence)
    found = (
        thing
        for kind in _kinds(text, speech)
        for thing in _things(text, kind)
        if thing and not noun_phrases.is_vague(thing)
    )
    return next(found, "")


def action_of(sentence: str, speech: Speech | None = None) -> str:
    """What is to be done, without its deadline, fit to follow "could you" or "I said I would"."""
    text = _tidy(sentence)
    start = next((at for kind in _kinds(text, speech) for at in _verbs(text, kind)), None)
    if start is None or wording("condition").search(text, 0, start):
        return ""
    action = _clause(text[start:])
    after = text[start + len(action) :].lstrip(" ,–—-(")
    if wording("condition").match(re.sub(r"^(?:but|and|or)(?: only)? ", "", after)):
        return ""
    # A clause within it may have been cut short, unless the sentence ends there.
    if wording("inner_clause").search(action) and re.search(
        r"\w", wording("afterthought").sub("", after)
    ):
        return ""
    action = re.sub(r"\bthe (?:attached|enclosed) (?!(?:and|for|to|by)\b)(?=\w)", "the ", action)
    action = _without_deadlines(action[:1].lower() + action[1:])
    return action if _stands_alone(action) else ""


def question_of(sentence: str) -> str:
    """The sentence, if it is a whole question that would mean the same if asked again today."""
    text = " ".join(sentence.replace("’", "'").split())
    if also := wording("also").match(text):
        text = text[also.end() :].lstrip(", ")
    is_whole = re.fullmatch(r"[\w '$£€%&/#,-]{15,160}\?", text) and wording("question").match(text)
    leans = (wording(name).search(text) for name in ("points_elsewhere", "near_day", "chat"))
    is_fit = is_whole and not any(leans) and not says_nothing_alone(text)
    return text[0].upper() + text[1:] if is_fit else ""


def turned(phrase: str) -> str:
    """A phrase as its reader would say it back, or "" where the pronouns are not certain."""
    if re.search(r"\b(?:I|we|our|ours|mine|yours|\w+sel(?:f|ves))\b|\byou'", phrase):
        return ""
    if not all(wording("takes_you").fullmatch(word) for word in re.findall(r"(\S+) you\b", phrase)):
        return ""
    return re.sub(r"\b(?:me|us|my|you|your)\b", lambda found: TURNED[found[0]], phrase)


def says_nothing_alone(sentence: str) -> bool:
    """Such as "Thoughts?" or "Please advise."."""
    rest = wording("when").sub("", _tidy(sentence) or sentence[:LONGEST_SENTENCE])
    return not re.search(r"\w", wording("points_elsewhere").sub("", wording("bare").sub("", rest)))


def leans_on_context(sentence: str) -> bool:
    """Whether a reader needs the sentence before it to tell what it is about."""
    points_back = len(sentence.split()) <= 10 and wording("points_back").search(sentence)
    return bool(
        says_nothing_alone(sentence) or points_back or wording("follows_on").match(sentence)
    )


def is_qualified(sentence: str) -> bool:
    """Whether a promise has a hedge or a condition, which a retelling would drop."""
    text = _tidy(sentence)
    if clause := wording("takes_a_clause").search(text):
        text = text[: clause.start()] + text[clause.end() :]
    text = wording("promptly").sub("", text)
    return any(wording(name).search(text) for name in ("hedge", "condition", "bargain"))


def is_worded_as(sentence: str, speech: Speech) -> bool:
    """Whether it asks or promises in so many words, and not by a hint."""
    text = _tidy(sentence)
    is_request = speech is Speech.REQUEST
    frames = ("wanted", "is_needed") if is_request else ("offered", "will_arrive")
    is_framed = any(wording(name).search(text) for name in frames)
    return is_framed or (is_request and "?" in sentence) or bool(list(_verbs(text, speech)))


def _tidy(sentence: str) -> str:
    if len(sentence) > LONGEST_SENTENCE or sentence.isupper():
        return ""
    text = wording("convenience").sub(",", " ".join(sentence.replace("’", "'").split()))
    return re.sub(r",(?=[.?!]|$)", "", re.sub(r"(?: ?,){2,}| ,", ",", text)).strip(", ")


def _kinds(text: str, speech: Speech | None) -> list[Speech]:
    """Where it is not known which is meant, the one that comes first."""
    if speech:
        return [speech]
    starts = {kind: next(_verbs(text, kind), len(text)) for kind in Speech}
    if wanted := wording("wanted").search(text):
        starts[Speech.REQUEST] = min(starts[Speech.REQUEST], wanted.end())
    first = min(starts.values())
    return [kind for kind in Speech if starts[kind] == first]


def _verbs(text: str, speech: Speech) -> Iterator[int]:
    """Where each verb starts that is asked for, or promised."""
    preamble = wording("preamble").match(text) or re.match(r"\W*", text)
    start = preamble.end() if preamble else 0
    if speech is Speech.REQUEST and (verb := wording("desk").match(text, start)):
        following = text[verb.end() :].split()[:1]
        if set(following) & (words_of("determiners") | {"me", "us", "over", "back"}):
            yield start
    for frame in wording(speech).finditer(text):
        yield len(text) - len(text[frame.end() :].lstrip(", "))


def _things(text: str, speech: Speech) -> Iterator[str]:
    for start in _verbs(text, speech):
        if not wording("proviso").search(text, 0, start):
            yield _object_of(_clause(text[start:]))
    if wording("proviso").search(text):
        return
    is_request = speech is Speech.REQUEST
    if lead := wording("wanted" if is_request else "offered").search(text):
        thing, rest = noun_phrases.leading(_clause(text[lead.end() :].lstrip()))
        # "I need the van on Friday" is about that day, and nobody owes the van.
        is_for_a_day = (
            is_request and wording("when").match(rest) and not wording("deadline").match(rest)
        )
        yield thing if _ends_cleanly(rest) and not is_for_a_day else ""
    if verb := wording("is_needed" if is_request else "will_arrive").search(text):
        subject = re.split(
            r"[,;:] (?:and |so |but )?| (?:and|so|but) (?=an? |the )", text[: verb.start()]
        )
        thing, rest = noun_phrases.leading(subject[-1])
        is_whole = len(subject) == 1 or "," in text[: verb.start()]
        has_determiner = subject[-1].partition(" ")[0].lower() in words_of("determiners")
        yield thing if is_whole and has_determiner and not rest else ""


def _object_of(clause: str) -> str:
    """The noun phrase after a verb of giving, if it goes to the other party."""
    verb = wording("hands_over").match(clause) or wording("hands_over_to").match(clause)
    if not verb:
        return ""
    after = clause[verb.end() :].lstrip()
    if particle := wording("particle").match(after):
        after = after[particle.end() :]
    thing, rest = noun_phrases.leading(after)
    if verb.re is wording("hands_over_to"):
        return thing if wording("to_us").match(rest) else ""
    return thing if _ends_cleanly(rest) else ""


def _ends_cleanly(rest: str) -> bool:
    """Whether what follows a noun phrase shows that the phrase is whole and meant for us."""
    if particle := wording("particle").match(rest):
        rest = rest[particle.end() :].lstrip()
    follows = (
        rf"(?:(?:to|with|for|from) (?:me|us|you)|by|before|as an?|{PURPOSE}|and (?:let|get|send))\b"
    )
    return bool(
        not rest
        or re.match(follows, rest)
        or wording("when").match(rest)
        or wording("condition").match(rest)
    )


def _clause(text: str) -> str:
    """Up to where another clause, or an afterthought, starts. A list of nouns is kept whole."""
    if other := wording("new_clause").search(text):
        text = text[: other.start()]
    for end in re.finditer(r"[?!;(]|[.:,]+(?= |$)| [-–—]+ |—|\.\.", text):
        before, after = text[: end.start()], text[end.end() :]
        is_abbreviation = end[0] == "." and re.search(r"\b(?:Mrs?|Ms|Dr|St|No|vs|[A-Z])$", before)
        if not is_abbreviation and not (end[0] == "," and _goes_on_listing(after)):
            # What follows a colon or "Corp." belongs to it, so the clause cannot be cut there.
            is_cut_short = end[0] == ":" or (end[0] == "." and after[1:2].islower())
            is_cut_short |= end[0] == "," and bool(wording("asks_for_more").match(after.strip()))
            text = "" if is_cut_short else before
            break
    text = text.rstrip(" ,")
    while (last := list(wording("afterthought").finditer(text))) and last[-1].end() == len(text):
        text = text[: last[-1].start()].rstrip(" ,")
    return text


def _goes_on_listing(after: str) -> bool:
    items = re.match(r"[\w' ,-]+ (?:and|or)(?: [\w'-]+){1,2}", after[:120])
    closed = words_of("pronouns", "prepositions", "clause_words", "adverbs") - {"and", "or", "of"}
    if not items or items[0].startswith((" and ", " or ")):
        return bool(items) or (after.startswith(" and ") and not wording("verb").match(after[5:]))
    return not set(re.findall(r"\w+", items[0].lower())[:-1]) & closed and " is " not in after


def _without_deadlines(action: str) -> str:
    """Each part of "check the figures today and send the report by Friday" loses its own."""
    parts = re.split(r"(?= and \w)", action)
    is_desk_work = wording("desk").match(action)
    for number, part in enumerate(parts):
        while (found := list(wording("when").finditer(part))) and found[-1].end() == len(part):
            phrase = found[-1][0]
            is_the_subject = re.match(r"(?:for|until|at) ", phrase) or not is_desk_work
            if is_the_subject and not wording("deadline").match(phrase):
                break
            part = part[: found[-1].start()].rstrip(" ,")
        parts[number] = part
    return "".join(parts)


def _stands_alone(action: str) -> bool:
    words = action.split()
    if not 2 <= len(words) <= LONGEST_ACTION or not wording("complete").match(action):
        return False
    if re.search(r"[^\w $£€%&'/#.,-]|\.[^\d ]", action) or wording("chat").search(action):
        return False
    if "," in re.sub(r".* (?:and|or) |\d,\d", "", action):
        return False
    # In "draft the letter and send it round", the pronoun points no further than the letter.
    named = re.sub(r"(\b(?:the|an?|your|my) .* and \w+) (?:it|them)\b", r"\1", action)
    if wording("points_elsewhere").search(named) or wording("near_day").search(action):
        return False
    if wording("condition").search(action) and not wording("takes_a_clause").match(action):
        return False
    hanging = words_of("determiners", "prepositions", "clause_words", "quantities")
    is_bare = wording("unfinished").fullmatch(action)
    return words[-1] not in hanging - words_of("particles") - {"is", "are"} and not is_bare
