"""Imported mail, and whose it is."""

from dataclasses import dataclass
from datetime import datetime
from fnmatch import fnmatchcase

from locators.places import UNSENT_ROLES, Identity, Role
from parsers.mail import Attachment, Envelope, Gap

UNREADABLE = (Gap.TOO_LARGE, Gap.TOO_COMPLEX, Gap.DAMAGED)


@dataclass(frozen=True, slots=True)
class Placement:
    """A folder that a message is in. `account` is the account's key."""

    account: str
    folder: str
    role: Role


@dataclass(frozen=True, slots=True)
class Message:
    """One distinct message.

    `id` is its Message-ID, with a hash where that is missing or reused. `date` is the writer's
    date, or the best guess where the header gives none.
    """

    id: str
    thread_id: str
    date: datetime
    envelope: Envelope
    placements: tuple[Placement, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    gap: Gap | None = None

    @property
    def roles(self) -> frozenset[Role]:
        return frozenset(placement.role for placement in self.placements)

    @property
    def unsent(self) -> bool:
        """Gmail keeps drafts in All Mail too, so only a copy in Sent or an inbox outweighs one."""
        return bool(self.roles & UNSENT_ROLES) and not self.roles & {Role.SENT, Role.INBOX}


@dataclass(frozen=True, slots=True)
class Owner:
    """The person whose mail this is."""

    identities: tuple[Identity, ...] = ()

    def identity_of(self, address: str) -> Identity | None:
        exact = (own for own in self.identities if own.address == address)
        aliased = (
            own
            for own in self.identities
            if any(fnmatchcase(address, pattern) for pattern in own.patterns)
        )
        return next(exact, None) or next(aliased, None)

    def is_me(self, address: str) -> bool:
        return self.identity_of(address) is not None


@dataclass(frozen=True, slots=True)
class Hit:
    message: Message
    snippet: str
