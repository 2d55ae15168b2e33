"""How much of the mail was read, and how fresh it is."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from locators.places import Account, Client, Role


@dataclass(frozen=True, slots=True)
class FolderCoverage:
    """`listed` is what the client shows. What is in none of the next three is still to be read."""

    name: str
    role: Role
    listed: int = 0
    read: int = 0
    headers_only: int = 0
    unreadable: int = 0
    newest: datetime | None = None
    problem: str = ""


@dataclass(frozen=True, slots=True)
class AccountCoverage:
    """`blind_spot` is a sentence on mail that may be missing, with the steps to fix it."""

    account: Account
    folders: tuple[FolderCoverage, ...] = ()
    included: bool = True
    blind_spot: str = ""

    @property
    def newest(self) -> datetime | None:
        return max((folder.newest for folder in self.folders if folder.newest), default=None)

    @property
    def total(self) -> FolderCoverage:
        return FolderCoverage(
            "",
            Role.OTHER,
            sum(folder.listed for folder in self.folders),
            sum(folder.read for folder in self.folders),
            sum(folder.headers_only for folder in self.folders),
            sum(folder.unreadable for folder in self.folders),
        )

    @property
    def newest_sent(self) -> datetime | None:
        sent = (folder.newest for folder in self.folders if folder.role is Role.SENT)
        return max(filter(None, sent), default=None)


@dataclass(frozen=True, slots=True)
class SourceCoverage:
    """`problem` says why the source is out of reach, and `denied` that it is for permission."""

    path: str
    client: Client
    accounts: tuple[AccountCoverage, ...] = ()
    problem: str = ""
    denied: bool = False
    finished: bool = False
    changed_at: datetime | None = None

    @property
    def reachable(self) -> bool:
        return not self.problem


@dataclass(frozen=True, slots=True)
class Survey:
    """What is at a path, as far as can be told at once and without importing it.

    Attributes:
        client: None where `problem` says why the path cannot be used.
        without_sent: The keys of the accounts that have no Sent folder.
        inferred_addresses: Who writes in the Sent folders of accounts that name no owner.
    """

    path: Path
    client: Client | None = None
    accounts: tuple[Account, ...] = ()
    problem: str = ""
    denied: bool = False
    folders: int = 0
    without_sent: tuple[str, ...] = ()
    inferred_addresses: tuple[str, ...] = ()
