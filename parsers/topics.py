"""Name what an English sentence asks for or promises, or stay silent where that is not certain.

"Priya, could you send me the signed purchase order by Friday?" has the action "send me the signed
purchase order" and the thing "the signed purchase order".
"""

import re
from enum import Enum, auto

from parsers.wordlists import words_of

LONGEST_SENTENCE = 300
LONGEST_ACTION = 18
LONGEST_THING = 10

# The patterns are compiled on first use, as a run that finds nothing new never needs them.
SOFTENERS = (
    r"(?:(?:please|pls\.?|kindly|also|just|possibly|maybe|perhaps|quickly|now|then|definitely"
    r"|certainly|happily|gladly|go ahead and|be able to|be sure to|make sure to),? )*"
)
FRAME = (
    r"(?:^|[,;:] |[-–—] |\b(?:and|so|but|also|then|ok|okay|yes) )"
    r"(?:(?:can|could|would|will) (?:you|u)(?: guys| both| all)?,?|please,?|pls\.?|kindly"
    r"|(?:i|we)(?:'ll| will| shall|'m going to|'re going to| am going to| are going to)"
    r"|(?:i|we)(?: need| would like|'d like) you to|let me|^will"
    r"|(?:i was wondering|i wonder(?:ed)?|(?:i|we)(?:'d| would| should) (?:be grateful|appreciate it)"
    r"|it would be (?:great|helpful)) if you (?:could|would)"
    r"|any chance you (?:can|could)|are you able to) " + SOFTENERS
)
WHEN_CONVENIENT = (
    r",? ?\b(?:(?:when|whenever|if|as soon as) (?:you (?:get|have) (?:a|the) "
    r"(?:chance|moment|minute|sec|second|time)|you have time|you can|possible|convenient)"
    r"(?=[,.?!]|$| (?:can|could|would|please)\b)|at your (?:earliest )?convenience)\b,?"
)
CONDITION = (
    r"\b(?:if|once|when|whenever|unless|after|until|as soon as|assuming|provided|otherwise)\b"
)
NEW_CLAUSE = (
    r"(?:so|but|as|because|since|then|which|though|thanks|thank you|please|pls|sorry|ideally"
    r"|preferably|hopefully|by|no rush|i|we|it|it's|they|there|that|you|(?:and|or) (?:then )?(?:i|we|you))"
)
CLAUSE_END = (
    rf"[?!;]|\.+(?= |$)|(?:,| [-–—]+|—) ?(?={NEW_CLAUSE}\b)"
    r"| (?=(?:so|but|because|since|and (?:then )?(?:i|we)|and you(?:'ll| will| can))\b)"
)
WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:mon|tues?|weds?|thu|thurs?|fri)\b\.?)"
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
NEAR_DAY = (
    rf"(?:today|tomorrow|tonight|yesterday|tmrw?|{WEEKDAY}|eod|eow|cob|asap|noon|midday|lunchtime"
    r"|(?:this|next|last) (?:morning|afternoon|evening|night|week|weekend|month|wk)"
    r"|the (?:morning|afternoon|weekend)|now|shortly|soon|momentarily|right away|straight away"
    r"|immediately|later|overnight|first thing|\d\d?(?:[:.]\d\d)? ?[ap]\.?m|\d\d?:\d\d"
    r"|the \d\d?(?:st|nd|rd|th)(?! \w+(?<!the)$))"
)
ANY_DAY = (
    rf"(?:{NEAR_DAY}|{MONTH} \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? (?:of )?{MONTH}"
    r"|\d\d?/\d\d?(?:/\d+)?|the \d\d?(?:st|nd|rd|th)|then"
    rf"|(?:the )?(?:end|close) of (?:the |this |next )?(?:day|week|month|year|business|play|{MONTH})"
    r"|(?:month|year)[ -]end"
    r"|(?:in|within) (?:the next )?(?:an?|a few|a couple of|few|\d+|two|three|the) "
    r"(?:working |business )?(?:minute|hour|day|week)s?)"
)
WHEN = (
    r"(?: (?:by|before|on|for|no later than|at|early|late|sometime|this|next|until))*"
    rf" {ANY_DAY}(?: (?:morning|afternoon|evening|night|\d{{4}}|at \d\d?))?"
)
WANTING = (
    r"(?:^|[,;:] |[-–—] |\b(?:and|so|but) )(?:"
    r"(?:(?:i|we)(?:'ll| will| shall)? )?(?:(?:also|still|just|do|really) )*(?:need|require)"
    r"|(?:i|we)(?:'d| would) (?:also )?(?:like|appreciate|love)"
    r"|(?:i'm|we're|i am|we are) (?:still )?waiting (?:for|on)"
    r"|(?:can|could|may) (?:i|we) (?:please |also )?(?:get|have)"
    r"|(?:is there )?any (?:updates?|news|word|progress) (?:on|about)"
    r"|you(?:'ll| will) (?:have|get)|(?:i|we)(?:'ll| will) have"
    r"|when can (?:i|we) expect|when (?:can|will|could) you send(?: me| us)?) "
)
POINTS_ELSEWHERE = (
    r"\b(?:it|them|him|these|those|here|there|below|above|following|attached|enclosed|same|one)\b"
    r"|\b(?:this|that|her)\b(?! (?:the|a|an|you|we|i|your|my|our)\b)|\b(?:he|she|they|his|their)\b"
)
TAKES_A_CLAUSE = (
    r"(?:let \w+ know|tell \w+|confirm|check|advise|find out|ask(?: \w+)?|verify|clarify)"
    r" (?:if|when|whether)\b"
)
TURNED = {"me": "you", "us": "you", "my": "your", "you": "me", "your": "my"}


class Speech(Enum):
    REQUEST = auto()
    PROMISE = auto()


def leans_on_context(sentence: str) -> bool:
    return len(sentence.split()) < 5


def thing_of(sentence: str) -> str:
    """What is to be handed over. It holds no pronoun, so it reads right from either side."""
    words = thing_as_said(sentence).split()
    if words and words[0] in ("your", "my", "our"):
        if words[1] in words_of("opinions"):
            return " ".join(words[1:]) if len(words) > 2 and "your" not in words[1:] else ""
        words[0] = "the"
    return "" if {"your", "my", "our"} & set(words) else " ".join(words)


def thing_as_said(sentence: str, speech: Speech | None = None) -> str:
    """The same in the writer's own words, such as "your insurance certificate"."""
    text = _tidy(sentence)
    for frame in re.finditer(FRAME, text, re.I):
        if thing := _object_of(_clause(text[frame.end() :]).split()):
            return thing
    if thing := _object_of(_clause(_imperative(text)).split()):
        return thing
    wanting = re.search(WANTING, text, re.I)
    if not wanting:
        return ""
    words = _clause(text[wanting.end() :]).split()
    thing, rest = _noun_phrase(words)
    if wanting[0].lower().endswith(("ll have ", "will have ")) and "you" not in wanting[0].lower():
        # "I'll have the floor count it" hands nothing over.
        return thing if re.match(r"(?:\w+ )?(?:to|for|with) you\b|ready\b", " ".join(rest)) else ""
    return thing if _ends_cleanly(rest) else ""


def action_of(sentence: str, speech: Speech | None = None) -> str:
    """What is to be done, without its deadline, fit to follow "could you" or "I said I would"."""
    text = _tidy(sentence)
    frame = re.search(FRAME, text, re.I)
    if frame and re.search(CONDITION, text[: frame.start()], re.I):
        return ""
    rest = text[frame.end() :] if frame else _imperative(text)
    action = _clause(rest)
    if re.match(rf"[ ,–—-]*(?:but|and|or)?\s*{CONDITION}", rest[len(action) :], re.I):
        return ""
    verb = action.partition(" ")[0]
    action = _without_deadline(action, any_day=verb in words_of("giving", "desk"))
    action = re.sub(r"\bthe (?:attached|enclosed) (?=\w{3})(?!(?:and|for)\b)", "the ", action)
    return action if _stands_alone(action) else ""


def turned(phrase: str) -> str:
    """A phrase as its reader would say it back, or "" where the pronouns are not certain."""
    words = phrase.split()
    for number, word in enumerate(words):
        if re.match(r"(?:i|we|our|ours|mine|yours|\w+sel(?:f|ves))\b|you'", word, re.I):
            return ""
        is_object = number == 1 or words[number - 1] in words_of("prepositions")
        if word == "you" and not is_object:
            return ""
    return re.sub(r"\b(?:me|us|my|you|your)\b", lambda found: TURNED[found[0]], phrase)


def is_plural(thing: str) -> bool:
    head = re.split(r" (?:of|for|on|from|about|with|in) ", thing)[0]
    return " and " in head or bool(re.search(r"[^sui']s$|\b(?:people|criteria)$", head))


def names_a_near_day(text: str) -> bool:
    """Whether it has words such as "tomorrow" that meant something else when they were written."""
    return bool(re.search(rf"\b{NEAR_DAY}(?!\w)", text, re.I))


def _tidy(sentence: str) -> str:
    if len(sentence) > LONGEST_SENTENCE:
        return ""
    text = " ".join(sentence.replace("’", "'").split())
    text = re.sub(WHEN_CONVENIENT, ",", text, flags=re.I)
    return re.sub(r",+(?=[.?!]|$)", "", text).strip(", ")


def _imperative(text: str) -> str:
    """The sentence from its verb on, if it is a bare order such as "Send me the totals"."""
    found = re.match(r"(?:[A-Z]\w+(?:,| -) )?(?:(?:Also|Just|And),? )?(\w+)( (\w+).*)", text)
    if not found or found[1].lower() not in words_of("giving", "desk") - {"let"}:
        return ""
    follows_a_verb = found[3] in words_of("determiners") | {"me", "us"}
    return found[1].lower() + found[2] if follows_a_verb else ""


def _clause(text: str) -> str:
    for end in re.finditer(CLAUSE_END, text, re.I):
        if not re.search(r"\b(?:Mrs?|Ms|Dr|St|No|Inc|Co|vs|[A-Z])$", text[: end.start()]):
            text = text[: end.start()]
            break
    return re.sub(r"(?:,? (?:please|pls|thanks|too|as well|either way|at the latest))+$", "", text)


def _without_deadline(action: str, *, any_day: bool) -> str:
    found = re.search(rf"(?:{WHEN})+$", action, re.I)
    if not found:
        return action
    is_deadline = re.match(r" (?:by|before|no later|asap|right away|within)\b", found[0], re.I)
    is_the_subject = re.match(r" (?:for|until|at)\b", found[0])
    return action[: found.start()] if is_deadline or (any_day and not is_the_subject) else action


def _stands_alone(action: str) -> bool:
    words = action.split()
    if not 2 <= len(words) <= LONGEST_ACTION or not re.fullmatch(r"[a-z-]+", words[0]):
        return False
    if words[0] in words_of("no_task") or re.search(r"(?:ly|ing|[^e]ed|[^s]s)$", words[0]):
        if words[0] not in words_of("giving", "desk", "other_verbs") - words_of("no_task"):
            return False
    if re.search(r"""[^\w $£€%&'/#.-]|\.\D| - |\b(?:please|pls|u|ur|plz|i)\b""", action):
        return False
    if re.search(POINTS_ELSEWHERE, action, re.I) or names_a_near_day(action):
        return False
    if re.search(CONDITION, action) and not re.match(TAKES_A_CLAUSE, action):
        return False
    if re.search(r"\b(?:and|or) (?:will|can|could|would|should|am|have|hope)\b", action):
        return False
    hanging = words_of("determiners", "prepositions", "clause_words") - words_of("particles")
    return words[-1] not in hanging and not re.fullmatch(r"let \w+ know|\w+ (?:and|or) \w+", action)


def _object_of(words: list[str]) -> str:
    """The noun phrase after a verb of giving, if it goes to the other party."""
    text = " ".join(words)
    verb = re.match(
        r"(?:(?:get|give) (?:me|us|you)|let (?:me|us|you) (?:have|know)|put together|write up"
        r"|dig out|drop off|pass (?:on|along)|(?:sign|complete) and return|(?P<get>get)"
        r"|(?P<verb>[a-z-]+)(?: (?:to )?(?:me|us|you)(?: with)?)?)"
        r"(?: (?:over|back|along|across|through|out|round))? ",
        text,
    )
    if not verb or (verb["verb"] and verb["verb"] not in words_of("giving", "telling")):
        return ""
    thing, rest = _noun_phrase(text[verb.end() :].split())
    if verb["get"] and not re.match(r"(?:\w+ )?to (?:me|us|you)\b", " ".join(rest)):
        return ""
    return thing if _ends_cleanly(rest) else ""


def _ends_cleanly(rest: list[str]) -> bool:
    """Whether what follows a noun phrase shows that the phrase is whole and meant for us."""
    return bool(
        re.match(
            r"(?: (?:over|back|along|across|through|out|again))?"
            rf"(?:$| (?:to|with|for|from) (?:me|us|you)\b|(?:{WHEN})+(?!['\w])"
            r"| (?:by|before|as soon|once|when|after|if|unless|as an?|for (?:your )?(?:review|approval"
            r"|signature|signing))\b| and (?:will |then )?(?:let|get|send|we|i)\b)",
            " ".join(["", *rest]),
            re.I,
        )
    )


def _noun_phrase(words: list[str]) -> tuple[str, list[str]]:
    """The longest noun phrase at the start, and the words after it."""
    words = [word for word in words if word not in ("attached", "enclosed")]
    end = _simple_phrase(words, 0)
    if not end:
        return "", words
    head = words[end - 1].lower()
    while end < len(words) and words[end] in ("of", "for", "on", "from", "about", "and", "with"):
        following = words[end + 1 : end + 2]
        joins_verbs = words[end] == "and" and set(following) & words_of(*VERBS)
        if joins_verbs or _ends_cleanly(words[end:]):
            break
        if not (longer := _simple_phrase(words, end + 1)):
            break
        end = longer
    phrase, rest = words[:end], words[end:]
    says_nothing = head in words_of("empty_nouns") and "of" not in phrase
    if says_nothing or end > LONGEST_THING or names_a_near_day(" ".join(phrase)):
        return "", words
    return _with_article(phrase), rest


VERBS = ("giving", "desk", "other_verbs")


def _simple_phrase(words: list[str], start: int) -> int:
    """Where a determiner with its adjectives and nouns ends, or 0 if there is none."""
    closed = words_of("determiners", "pronouns", "prepositions", "clause_words", "adverbs")
    first = start
    while first < len(words) and words[first] in words_of("determiners"):
        first += 1
    end = first
    while end < len(words):
        word = words[end]
        is_closed = word.lower() in closed and word != "May" and (word, end) != ("first", first)
        if is_closed or not re.fullmatch(r"[\w$£€#][\w&/.'%-]*", word) or _is_clause(word):
            break
        if end > first and re.match(rf"{WHEN}(?!['\w])", " " + " ".join(words[end:]), re.I):
            break
        end += 1
    # In "the forms signed" and "a note saying so", the last word is a verb.
    if end - first > 1 and re.search(r"[^e]ed$|^(?:done|sent|made|ready|saying)$", words[end - 1]):
        return 0
    return end if end > first else 0


def _is_clause(word: str) -> bool:
    return bool(
        re.search(r"'(?:ll|re|ve|d|m|t)$|^(?:it|that|he|she|what|who|there)'s$", word, re.I)
    )


def _with_article(phrase: list[str]) -> str:
    first, text = phrase[0], " ".join(phrase)
    if first in ("their", "his", "her", "its", "any", "each", "another"):
        return ""
    numbered = len(phrase) > 1 and re.match(r"#?\d", phrase[1])
    if first in words_of("determiners") or any(word.endswith("'s") for word in phrase[:2]):
        return text
    if numbered or first in words_of("quantities") or first[0].isdigit():
        return text
    # A bare name is more likely the receiver than the thing.
    return "" if first[0].isupper() and len(phrase) == 1 else f"the {text}"
