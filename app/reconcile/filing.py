"""The keys that say which mail can bear on which rows."""

import re
from collections.abc import Iterable
from functools import lru_cache

from app.values.messages import Owner
from app.values.strands import Strand, Trace
from parsers.cues import cue_words
from parsers.mail import Address

# The key of a strand that old mail can bear on too, as it does on a date such as 03/04.
ANY_MAIL = "*"
BOUNCES = "!"
# Before the address of a message's sender, and of each person to whom the owner wrote it.
FROM, WRITTEN_TO = "<", ">"
# A message to more people than this is an announcement, and is filed under the first of them.
MOST_PARTIES = 12
# Labels such as `co` in `firm.co.uk`, which are no firm's name.
REGISTRY_LABELS = frozenset({"co", "com", "org", "net", "ac", "gov", "edu", "or", "ne"})


@lru_cache(maxsize=4096)
def firm_of(address: str) -> str:
    """The domain without its subdomains, or nothing where anyone can have an address there."""
    labels = address.rpartition("@")[2].split(".")
    length = 3 if len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in REGISTRY_LABELS else 2
    is_public = labels[-length:][0] in cue_words("ledger", "public_domains")
    return "" if is_public else ".".join(labels[-length:])


class Filing:
    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._own_firms = {firm_of(identity.address) for identity in owner.identities}

    def others(self, people: Iterable[Address]) -> tuple[Address, ...]:
        """Each once, without the owner."""
        unique = {person.address or person.name: person for person in people if person.label}
        return tuple(person for person in unique.values() if not self._owner.is_me(person.address))

    def circle(self, person: Address) -> str:
        """Someone's firm. In the owner's own firm, and with no firm, it is the person alone."""
        firm = firm_of(person.address)
        return f"@{firm}" if firm and firm not in self._own_firms else person.address or person.name

    def keys(self, people: Iterable[Address], references: Iterable[str] = ()) -> tuple[str, ...]:
        found = {f"#{reference}" for reference in references}
        for person in self.others(people)[:MOST_PARTIES]:
            found.update((self.circle(person), name_key(person)))
        return tuple(sorted(found - {""}))


def is_party(strand: Strand, trace: Trace) -> bool:
    """Whether a message passed between the owner and one of the strand's own people."""
    if trace.mine:
        return any(party.address in trace.recipients for party in strand.parties)
    name = name_key(trace.sender)
    return any(
        party.address == trace.sender.address or (name and name == name_key(party))
        for party in strand.parties[:MOST_PARTIES]
    )


@lru_cache(maxsize=4096)
def name_key(person: Address) -> str:
    """A full name finds someone who answers from another address."""
    words = sorted(re.findall(r"[^\W\d_]{2,}", person.name.partition(" via ")[0].casefold()))
    return " ".join(words) if len(words) > 1 and "@" not in person.name else ""
