"""Rows read as sentences about people."""

import re
from collections.abc import Sequence
from datetime import date

from app.values.items import Kind
from parsers.mail import Address

LONGEST_QUOTE = 90
# Spelt out here, as `strftime` would follow the language of the system.
MONTHS = "January February March April May June July August September October November December"
TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "prof"})

_WITH_THING = {
    Kind.COMMITMENT: "You owe {who} {what}",
    Kind.WAITING_ON: "{who} {owes} you {what}",
    Kind.ASKED_OF_ME: "{who} asked you for {what}",
    Kind.DISPUTE: "You dispute {what} with {who}",
    Kind.DECISION: "Decided with {who}: {what}",
}
# By the kind of row, and whether the owner wrote the sentence.
_WITH_QUOTE = {
    (Kind.COMMITMENT, True): "You told {who}: {what}",
    (Kind.COMMITMENT, False): "You said yes to {who}: {what}",
    (Kind.WAITING_ON, True): "You asked {who}: {what}",
    (Kind.WAITING_ON, False): "{who} told you: {what}",
    (Kind.ASKED_OF_ME, True): "You owe {who} an answer: {what}",
    (Kind.ASKED_OF_ME, False): "{who} asked you: {what}",
    (Kind.DISPUTE, True): "You dispute this with {who}: {what}",
    (Kind.DISPUTE, False): "You dispute this with {who}: {what}",
    (Kind.DECISION, True): "You told {who}: {what}",
    (Kind.DECISION, False): "{who} told you: {what}",
}


def describe(kind: Kind, people: Sequence[Address], thing: str, quote: str, mine: bool) -> str:
    """`mine` says whether the owner wrote `quote`, which stands in where there is no `thing`."""
    names = [short_name(person) for person in people]
    who = " and ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} others"
    if thing:
        owes = "owe" if len(names) > 1 else "owes"
        return _WITH_THING[kind].format(who=who, what=thing, owes=owes)
    return _WITH_QUOTE[kind, mine].format(who=who, what=f"“{_shortened(quote)}”")


def short_name(person: Address) -> str:
    """The given name where the address shows that the name is a person's, else all of it."""
    name = person.name.strip(" '\"")
    if not name or "@" in name:
        return person.address or "someone"
    family, _, given = name.partition(", ")
    words = f"{given} {family}".split()
    mailbox = person.address.partition("@")[0]
    named = any(word.lower() in mailbox for word in words if len(word) > 2)
    initials = re.sub(r"\W", "", mailbox) == "".join(word[0] for word in words).lower()
    plain = len(words) <= 3 and words[0].isalpha() and words[0].lower() not in TITLES
    personal = named or initials or not mailbox
    return words[0] if plain and personal and len(words[0]) > 1 else name


def spoken(day: date) -> str:
    return f"{MONTHS.split()[day.month - 1]} {day.day}"


def _shortened(quote: str) -> str:
    text = " ".join(quote.split())
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"
