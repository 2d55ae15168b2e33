"""Reading mail without storing it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path

from app.errors import SourceError
from app.importing.decoding import read_message
from app.importing.refresh import listings_of
from app.importing.scanning import file_of
from app.importing.stamps import stamp_of
from app.values.copies import Copy, FolderState, Location, Unread
from locators.discover import describe
from locators.places import Folder, Layout, LocatorError, Role, Store
from parsers.files import describe_error
from parsers.mail import Address, Body, Envelope

SAMPLE_MESSAGES = 40


def read_path(path: Path) -> Iterator[tuple[str, Envelope, Body]]:
    """Every live message at the path, after its file's name from there."""
    try:
        store = describe(path := path.absolute())
        for folder, copy in _copies(store, store.folders):
            if message := _read(folder, copy):
                in_own_file = folder.layout is not Layout.MBOX and copy.length
                file = Path(file_of(folder.path, copy.token) if in_own_file else folder.path)
                name = (
                    file.name if file == path else file.relative_to(path, walk_up=True).as_posix()
                )
                yield name, *message
    except LocatorError as error:
        raise SourceError(str(error)) from error
    except OSError as error:
        raise SourceError(f"{path} cannot be read ({describe_error(error)}).") from error


def sample_sent(store: Store, account: str) -> list[Address]:
    """The senders of a few of the account's sent messages, found quickly."""
    own = [folder for folder in store.folders if folder.account == account]
    senders = []
    with suppress(OSError):
        if sent := [folder for folder in own if folder.role is Role.SENT]:
            found = _copies(store, sent, jobs=1)
        else:
            # Google Takeout has no Sent folder, but a label.
            first = [f for f in own if f.layout is Layout.MBOX][:1]
            found = _copies(store, first, jobs=2)
        labelled = (pair for pair in found if any(role is Role.SENT for _, role in pair[1].places))
        for folder, copy in islice(labelled, SAMPLE_MESSAGES):
            if message := _read(folder, copy):
                senders.append(message[0].sender)
    return senders


def _copies(
    store: Store, folders: Sequence[Folder], jobs: int | None = None
) -> Iterator[tuple[Folder, Copy]]:
    """`jobs` limits how much of each folder is scanned."""
    unseen = [
        (store, 0, FolderState(store.path, folder, (folder.name, folder.role)), stamp_of(folder))
        for folder in folders
    ]
    with ExitStack() as cleanup:
        for listing in listings_of(unseen, lambda row, token: {}, None, cleanup):
            found = [copy for job in listing.jobs()[:jobs] for copy in job().copies]
            yield from ((listing.folder, copy) for copy in listing.finish(found).put if copy.places)


def _read(folder: Folder, copy: Copy) -> tuple[Envelope, Body] | None:
    location = Location(folder.layout, folder.path, copy.token, copy.length)
    return read_message(Unread(copy.key, copy.date, copy.headers, (location,)))
