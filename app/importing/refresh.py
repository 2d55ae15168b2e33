"""Bringing the index up to date with the folders that have changed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice

from app.errors import CancelledError
from app.importing.listing import FileListing, Listing, MovedError
from app.importing.listing_thunderbird import MaildirListing, MboxListing
from app.importing.stamps import Stamp
from app.importing.workers import Workers
from app.store import filing, folders
from app.store.database import Database
from app.values.copies import TYPICAL_MESSAGE_BYTES, Copy, Decoded, FolderState, Unread
from app.values.progress import Listener, Progress
from locators.places import Client, Layout, Store
from parsers.files import describe_error

MESSAGES_PER_JOB = 100
BYTES_PER_JOB = 16 << 20
MESSAGES_PER_WRITE = 2000
CHARACTERS_PER_WRITE = 12_000_000
LISTINGS = {Layout.MBOX: MboxListing, Layout.MAILDIR: MaildirListing}

# A folder's store, its row in the index (0 if it is new), and how it was and is.
type Changed = tuple[Store, int, FolderState, Stamp]


def list_folders(
    index: Database,
    changed: Sequence[Changed],
    since: int | None,
    workers: Workers,
    listen: Listener,
) -> None:
    """A folder that cannot be read keeps what it had, and is tried again the next time."""
    with ExitStack() as cleanup:
        plans = []
        for listing in listings_of(changed, partial(folders.copies, index), since, cleanup):
            try:
                plans.append((listing, listing.jobs()))
            except OSError as error:
                folders.save(index, listing.state.failed(describe_error(error)))
        total = sum(len(jobs) for _, jobs in plans)
        size = sum(listing.size for listing, _ in plans)
        scans = enumerate(workers.run(list(chain.from_iterable(jobs for _, jobs in plans)), size))
        plans.reverse()
        while plans:
            listing, jobs = plans.pop()
            found: list[Copy] = []
            failure = ""
            for done, scan in islice(scans, len(jobs)):
                listen(Progress("Looking through your folders", done, total))
                found += scan.copies
                failure = failure or scan.failure
            _save(index, listing, found, failure)


def listings_of(
    changed: Sequence[Changed],
    recall: Callable[[int, str | None], dict[str, Copy]],
    since: int | None,
    cleanup: ExitStack,
) -> Iterator[Listing]:
    roots = {}
    for store, row, state, stamp in changed:
        facts = (state, stamp, partial(recall, row), since)
        if store.client is Client.APPLE_MAIL:
            from app.importing.listing_apple import AppleListing, AppleRoot

            if store.path not in roots:
                roots[store.path] = AppleRoot(store, cleanup)
            yield AppleListing(*facts, root=roots[store.path])
        else:
            yield LISTINGS.get(state.folder.layout, FileListing)(*facts)


def decode_unread(
    index: Database, since: int, workers: Workers, listen: Listener
) -> tuple[int, int]:
    """Newest first. Return how many were read, and how many of them changed the index."""
    folders.forget_vanished(index)
    if not (total := folders.count_unread(index, since)):
        return 0, 0
    from app.importing.decoding import decode_all

    jobs = (partial(decode_all, batch) for batch in _batches(folders.unread(index, since)))
    read = changed = characters = 0
    waiting: list[Decoded] = []
    try:
        for decoded in workers.run(jobs, total * TYPICAL_MESSAGE_BYTES):
            waiting += decoded
            read += len(decoded)
            characters += sum(len(message.words[-1]) + len(message.body) for message in decoded)
            if len(waiting) >= MESSAGES_PER_WRITE or characters >= CHARACTERS_PER_WRITE:
                changed += filing.file(index, waiting)
                waiting, characters = [], 0
            listen(Progress("Reading your mail", read, total))
    except CancelledError:
        filing.file(index, waiting)
        raise
    return read, changed + filing.file(index, waiting)


def _save(index: Database, listing: Listing, found: list[Copy], failure: str) -> None:
    before = listing.state
    try:
        state, put, drop = listing.finish(found)
    except MovedError:
        folders.save(index, before.failed("it changed while it was being read"))
    except OSError as error:
        folders.save(index, before.failed(describe_error(error)))
    else:
        if not failure:
            folders.save(index, state, put, drop)
        elif isinstance(listing, FileListing):
            folders.save(index, state.failed(failure), put, drop)
        else:
            folders.save(index, before.failed(failure))


def _batches(queue: Iterator[Unread]) -> Iterator[list[Unread]]:
    batch: list[Unread] = []
    size = 0
    for unread in queue:
        batch.append(unread)
        size += unread.locations[0].length if unread.locations else 0
        if len(batch) >= MESSAGES_PER_JOB or size >= BYTES_PER_JOB:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
