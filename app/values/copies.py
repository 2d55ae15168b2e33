"""What passes between the parts of an import. There are millions, so most are tuples."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from locators.places import Account, Client, Folder, Layout, Role
from parsers.mail import Address, Gap

NO_ID = "@no-id.invalid"
TYPICAL_MESSAGE_BYTES = 50_000

type Place = tuple[str, Role]


class Copy(NamedTuple):
    """One stored message in one folder, known by its headers and not yet decoded.

    Attributes:
        token: Its offset in an mbox, or its file's path within the folder.
        key: A hash of the raw headers that tell messages apart.
        id_hash: A hash of its Message-ID, to check a client's index against.
        places: The folders or labels that show it. Deleted mail has none.
        headers: All there is of a message whose body is not here.
    """

    token: str
    length: int
    body_length: int
    key: int
    id_hash: int
    date: int
    places: tuple[Place, ...]
    headers: bytes | None = None


class Location(NamedTuple):
    layout: Layout
    path: str
    token: str
    length: int


class Unread(NamedTuple):
    """A message to decode, with its copies: the one in Sent, then from the most complete down."""

    key: int
    date: int
    headers: bytes | None
    locations: tuple[Location, ...]


class Decoded(NamedTuple):
    """A message in the form in which it is stored.

    Attributes:
        name: Its Message-ID, or one made from `fingerprint` if it has none.
        fingerprint: A hash of From, Date and Subject.
        words: What each column of the search index gets.
    """

    key: int
    name: str
    fingerprint: str
    date: int
    sender: Address
    recipients: tuple[Address, ...]
    references: tuple[str, ...]
    gap: Gap | None
    through_list: bool
    envelope: str
    attachments: str
    body: bytes
    words: tuple[str, str, str, str, str]


@dataclass(frozen=True, slots=True)
class FolderState:
    """How a folder looked when it was last listed.

    Attributes:
        place: Its name and role, as corrected by the client's index.
        stamp: Changes whenever its files do. It is empty if the folder must be listed again.
        checksum: Of what the Envelope Index says of it.
        inode, size, last: The mbox as far as it was read, and the token of its last record.
        append_only: No index has a say, so what was read before stands while the mbox grows.
        modified: When its files last changed, in seconds.
        problem: A sentence on why it could not be read whole.
        caveat: A sentence on what may be wrong with what was read.
    """

    source: str
    folder: Folder
    place: Place
    stamp: str = ""
    checksum: str = ""
    inode: int = 0
    size: int = 0
    last: str = ""
    append_only: bool = False
    modified: int = 0
    problem: str = ""
    caveat: str = ""

    def failed(self, cause: str) -> FolderState:
        problem = f"The folder {self.folder.name} could not be read whole ({cause})."
        return replace(self, stamp="", checksum="", last="", problem=problem)


@dataclass(frozen=True, slots=True)
class SourceState:
    """What a source held when it was last reached; see `Store` for the sentences by account."""

    client: Client
    accounts: tuple[Account, ...]
    unreachable: dict[str, str]
    gaps: dict[str, str]
    problem: str = ""
    denied: bool = False
    finished: bool = False


class LikelyOwner(NamedTuple):
    """Who seems to own an account that names nobody, and whether its Sent mail says so."""

    account: str
    person: Address
    in_sent: bool
