"""What the person has chosen."""

from dataclasses import dataclass, field
from datetime import date, time
from enum import StrEnum


class Ceiling(StrEnum):
    """The most that an assistant may see of an account."""

    HIDDEN = "hidden"
    FORMS = "forms"
    EXCERPTS = "excerpts"


@dataclass(frozen=True, slots=True)
class AccountSettings:
    included: bool = True
    shared: bool = False
    ceiling: Ceiling = Ceiling.FORMS
    assistant_drafts: bool = True


@dataclass(frozen=True, slots=True)
class ManagedMailbox:
    """An address whose mail is an intake queue, apart from the person's own ledger.

    `allowed_senders` holds addresses and `@domain`s. Drafts from an assistant's address must end
    with the text of `sign_off_file`.
    """

    address: str
    purpose: str
    allowed_senders: tuple[str, ...]
    allowed_from: tuple[str, ...]
    assistant: bool = False
    sign_off_file: str = ""


@dataclass(frozen=True, slots=True)
class Settings:
    """Lists of senders hold addresses and `@domain`s, and `*` stands for everyone.

    Attributes:
        sources: Paths of the stores to read.
        own_addresses, not_own_addresses: Corrections to what the mail clients say.
        accounts: By account key; an account that is absent has the defaults.
        since: Where the ledger starts. The first run sets it, and it does not slide.
        judged_threads: A message of each older thread that the person asked to have judged.
        muted_folders: As `account key/folder`.
    """

    sources: tuple[str, ...] = ()
    own_addresses: tuple[str, ...] = ()
    not_own_addresses: tuple[str, ...] = ()
    accounts: dict[str, AccountSettings] = field(default_factory=dict)
    since: date | None = None
    judged_threads: tuple[str, ...] = ()
    demo: bool = False

    muted_senders: tuple[str, ...] = ()
    muted_folders: tuple[str, ...] = ()
    never_chase: tuple[str, ...] = ()
    wait_working_days: int = 5

    work_starts: time = time(8)
    work_ends: time = time(18)
    notifications: bool = True
    quiet_from: time = time(20)
    quiet_until: time = time(8)
    notifications_per_day: int = 5
    stay_in_tray: bool = True

    assistant_drafts_per_day: int = 20
    assistant_trial: bool = False
    managed: tuple[ManagedMailbox, ...] = ()

    def account(self, key: str) -> AccountSettings:
        return self.accounts.get(key, AccountSettings())


def listed(address: str, senders: tuple[str, ...]) -> bool:
    return any(entry in senders for entry in (address, f"@{address.rpartition('@')[2]}", "*"))
