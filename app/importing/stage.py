"""The import: list the folders that changed, decode what is new, and settle what moved or went.

Each step leaves its result in the index, and the next step's work with it, so a kill loses nothing.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from app.importing.owner import infer_owners
from app.importing.sources import reach_sources
from app.importing.stamps import directories_of, stamp_of
from app.store import filing, folders, messages
from app.values.copies import TYPICAL_MESSAGE_BYTES, FolderState
from app.values.progress import Listener
from app.values.receipts import Tally
from app.workspace import Workspace
from locators.places import Folder, Layout, Store
from parsers.files import describe_error, entries_of, status_of

if TYPE_CHECKING:
    from app.importing.refresh import Changed

ATTEMPTS = 3
MANY_MESSAGES = 30_000
FIRST_PASS = timedelta(days=14)
ALWAYS = messages.start_of(None)


def run(ws: Workspace, listen: Listener, only_since: date | None = None) -> Tally:
    """With `only_since` it reads the mail from that day on, and leaves the rest unseen."""
    index = ws.index
    since = messages.start_of(only_since) if only_since else None
    read = changed = 0
    for _ in range(ATTEMPTS):
        stores = reach_sources(ws)
        stale = _changed_folders(ws, stores)
        if not stale and not folders.count_unread(index, ALWAYS):
            break
        tally = _refresh(ws, stale, since, listen)
        read, changed = read + tally.read, changed + tally.changed
        if only_since or _is_complete(ws):
            break
    if not only_since:
        changed += filing.settle(index)
        states = folders.SOURCES.all(index)
        finished = {path: replace(states[path], finished=True) for path in stores}
        folders.SOURCES.put_many(index, finished)
    infer_owners(ws, changed=bool(changed))
    return Tally(read=read, changed=changed, notes=_notes(ws))


def early_passes(ws: Workspace) -> list[date]:
    """With much unread, the days from which to read and judge the mail before all the rest."""
    states, settings = folders.SOURCES.all(ws.index), ws.settings
    if all(path in states and states[path].finished for path in settings.sources):
        return []
    known = folders.every(ws.index)
    unlisted = (
        folder
        for store in reach_sources(ws).values()
        for folder in store.folders
        if settings.account(folder.account).included
        and not (folder.key in known and known[folder.key].state.stamp)
    )
    unread = folders.count_unread(ws.index, ALWAYS) + sum(map(_rough_count, unlisted))
    if unread < MANY_MESSAGES or not settings.since:
        return []
    latest = max(ws.clock.today() - FIRST_PASS, settings.since)
    return list(dict.fromkeys([latest, settings.since]))


def _changed_folders(ws: Workspace, stores: dict[str, Store]) -> list[Changed]:
    """It also forgets the folders that are gone, but not those that are only out of reach."""
    settings, known = ws.settings, folders.every(ws.index)
    present = {
        folder.key: (store, folder)
        for store in stores.values()
        for folder in store.folders
        if settings.account(folder.account).included
    }
    for key, (row, state) in known.items():
        store, account = stores.get(state.source), state.folder.account
        wanted = state.source in settings.sources and settings.account(account).included
        out_of_reach = store is None or any(
            lost == account or Path(state.folder.path).is_relative_to(lost)
            for lost in store.unreachable
        )
        if key not in present and not (wanted and out_of_reach):
            folders.remove(ws.index, row)
    changed = []
    for key, (store, folder) in present.items():
        row, before = known.get(key, (0, None))
        if before and before.folder != folder:
            folders.remove(ws.index, row)
            row, before = 0, None
        state = before or FolderState(store.path, folder, (folder.name, folder.role))
        state = replace(state, source=store.path)
        try:
            stamp = stamp_of(folder)
        except OSError as error:
            folders.save(ws.index, state.failed(describe_error(error)))
            continue
        if state != before or not state.stamp or state.stamp != stamp.text:
            changed.append((store, row, state, stamp))
    return changed


def _refresh(ws: Workspace, stale: Sequence[Changed], since: int | None, listen: Listener) -> Tally:
    # Imported here, as a run that finds nothing changed needs neither.
    from app.importing.refresh import decode_unread, list_folders
    from app.importing.workers import Workers

    with Workers() as workers:
        list_folders(ws.index, stale, since, workers, listen)
        return Tally(*decode_unread(ws.index, since or ALWAYS, workers, listen))


def _is_complete(ws: Workspace) -> bool:
    """It is not if the client compacted a folder meanwhile, and then another try will do."""
    failed = any(known.state.problem for known in folders.every(ws.index).values())
    return not failed and not folders.count_unread(ws.index, ALWAYS)


def _rough_count(folder: Folder) -> int:
    try:
        if folder.layout is Layout.MBOX:
            status = status_of(folder.path)
            return status.st_size // TYPICAL_MESSAGE_BYTES if status else 0
        return sum(len(entries_of(directory)) for directory in directories_of(folder))
    except OSError:
        return 0


def _notes(ws: Workspace) -> tuple[str, ...]:
    notes = []
    for source in folders.SOURCES.all(ws.index).values():
        notes += [source.problem, *source.unreachable.values()]
    for _, state in folders.every(ws.index).values():
        notes += [state.problem, state.caveat]
    notes += [
        f"“{message.envelope.subject[:80] or message.id}” was set aside: {message.gap}."
        for message in messages.unreadable(ws.index, limit=20)
    ]
    return tuple(dict.fromkeys(filter(None, notes)))
