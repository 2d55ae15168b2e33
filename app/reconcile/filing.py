"""The keys that say which mail can bear on which rows."""

import re
from collections.abc import Iterable
from functools import cache

from app.values.messages import Owner
from parsers.cues import cue_file
from parsers.mail import Address
from parsers.terms import terms

# A message to more people than this is an announcement, and is filed under the first of them.
MOST_PARTIES = 12
# Labels such as `co` in `firm.co.uk`, which are no firm's name.
REGISTRY_LABELS = frozenset({"co", "com", "org", "net", "ac", "gov", "edu", "or", "ne"})


def firm_of(address: str) -> str:
    """The domain without its subdomains, or nothing where anyone can have an address there."""
    labels = address.rpartition("@")[2].split(".")
    length = 3 if len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in REGISTRY_LABELS else 2
    return "" if labels[-length:][0] in _public_domains() else ".".join(labels[-length:])


class Filing:
    def __init__(self, owner: Owner) -> None:
        self._own_firms = {firm_of(identity.address) for identity in owner.identities}

    def circle(self, person: Address) -> str:
        """Someone's firm. In the owner's own firm, and with no firm, it is the person alone."""
        firm = firm_of(person.address)
        return f"@{firm}" if firm and firm not in self._own_firms else person.address or person.name

    def keys(self, people: Iterable[Address], references: Iterable[str] = ()) -> tuple[str, ...]:
        found = {f"#{reference}" for reference in references}
        for person in list(people)[:MOST_PARTIES]:
            found.update((self.circle(person), name_key(person)))
        return tuple(sorted(found - {""}))


def name_key(person: Address) -> str:
    """A full name finds someone who answers from another address."""
    words = sorted(re.findall(r"[^\W\d_]{2,}", person.name.partition(" via ")[0].casefold()))
    return " ".join(words) if len(words) > 1 and "@" not in person.name else ""


def topic_of(subject: str) -> str:
    bare = re.sub(
        r"(?i)^(?:\s*(?:(?:re|fwd?|aw|wg|sv|vs|tr|rv|r)\s?:|\[[^\]]{0,40}\]))+", "", subject
    )
    return " ".join(bare.casefold().split())


def telling_terms(text: str, people: Iterable[Address] = ()) -> frozenset[str]:
    """The words and longer numbers that could tie `text` to another thread."""
    numbers = re.findall(r"(?<![\d.,:])(?!20[2-3]\d\b)\d{3,}\b", text)
    names = terms(" ".join(person.name for person in people))
    return (terms(text) - _commonplace() - names).union(numbers)


@cache
def _commonplace() -> frozenset[str]:
    return terms(" ".join(cue_file("ledger")["commonplace"]))


@cache
def _public_domains() -> frozenset[str]:
    return frozenset(" ".join(cue_file("ledger")["public_domains"]).split())
