"""Rows read as sentences about people."""

import re
from collections.abc import Sequence

from app.values.items import Kind
from app.wording import capital
from parsers.mail import Address

LONGEST_QUOTE = 110
TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "prof"})

_WITH_THING = {
    Kind.COMMITMENT: "You owe {who} {what}",
    Kind.WAITING_ON: "{who} {owes} you {what}",
    Kind.ASKED_OF_ME: "{who} asked you for {what}",
    Kind.DISPUTE: "You dispute {what} with {who}",
    Kind.DECISION: "Decided with {who}: {what}",
}
# These two go by the kind of row, and by whether the owner wrote the sentence.
_WITH_ACTION = {
    (Kind.COMMITMENT, True): "You told {who} you would {what}",
    (Kind.COMMITMENT, False): "You told {who} you would {what}",
    (Kind.WAITING_ON, True): "You asked {who} to {what}",
    (Kind.WAITING_ON, False): "{who} promised to {what}",
    (Kind.ASKED_OF_ME, False): "{who} asked you to {what}",
}
_WITH_QUOTE = {
    (Kind.WAITING_ON, True): "You asked {who}: {what}",
    (Kind.COMMITMENT, False): "You said yes to {who}: {what}",
    (Kind.ASKED_OF_ME, False): "{who} asked you: {what}",
}


def describe(
    kind: Kind, people: Sequence[Address], thing: str, quote: str = "", mine: bool = True
) -> str:
    """Without a `thing` it rests on `quote`, and `mine` says whether the owner wrote that."""
    names = [short_name(person) for person in people]
    who = " and ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} others"
    if thing:
        owes = "owe" if len(names) > 1 else "owes"
        return _WITH_THING[kind].format(who=who, what=thing, owes=owes)
    if (kind, mine) in _WITH_ACTION and (action := _action(quote, kind, mine)):
        return _WITH_ACTION[kind, mine].format(who=who, what=action)
    told = "You told {who}: {what}" if mine else "{who} told you: {what}"
    return _WITH_QUOTE.get((kind, mine), told).format(who=who, what=f"“{_shortened(quote, names)}”")


def gist(sentence: str, before: str, subject: str) -> str:
    """A sentence with enough of its setting to be understood in a list."""
    from parsers.topics import leans_on_context, says_nothing_alone

    if before and leans_on_context(sentence) and len(before) + len(sentence) < LONGEST_QUOTE:
        return f"{before} {sentence}"
    return f"{subject}: {sentence}" if subject and says_nothing_alone(sentence) else sentence


def in_the_past(description: str) -> str:
    """For a row that is settled."""
    return re.sub(r"^(You |[^:“]*? (?=owes? you ))owes? ", r"\1owed ", description)


def _action(quote: str, kind: Kind, mine: bool) -> str:
    """What is to be done, if its pronouns can be made right for the owner to read."""
    from parsers.topics import Speech, action_of, turned

    by_debtor = mine != (kind is Kind.WAITING_ON)
    action = action_of(quote, Speech.PROMISE if by_debtor else Speech.REQUEST)
    other = r"\byour?s?\b" if mine else r"\b(?:I|me|my|mine|we|us|our|ours)\b"
    if len(action) > LONGEST_QUOTE or re.search(other, action):
        return ""
    return turned(action) if mine else action


def short_name(person: Address) -> str:
    """The given name where the address shows that the name is a person's, else all of it."""
    name = person.name.strip(" '\"")
    if not name or "@" in name:
        return person.address or "someone"
    family, _, given = name.partition(", ")
    words = f"{given} {family}".split()
    mailbox = person.address.partition("@")[0]
    named = any(len(word) > 2 and word.lower() in mailbox for word in words)
    named = named or words[0].lower() in re.split(r"[\W\d_]", mailbox)
    initials = re.sub(r"\W", "", mailbox) == "".join(word[0] for word in words).lower()
    plain = len(words) <= 3 and words[0].isalpha() and words[0].lower() not in TITLES
    personal = named or initials or not mailbox
    return words[0] if plain and personal and len(words[0]) > 1 else name


def _shortened(quote: str, names: Sequence[str]) -> str:
    """Without the greeting, as the row names the person already."""
    text = " ".join(quote.split())
    text = re.sub(r"^(?:[-*•]|\d\d?[.)]) ", "", text)
    greeting = re.match(r"(?:(?:Hi|Hello|Hey|Dear) )?(\w+)(?:[,:]| [-–—]) (?=\w)", text)
    if greeting and (greeting[1] in names or greeting[0].startswith(("Hi ", "Hello ", "Dear "))):
        text = capital(text[greeting.end() :])
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"
