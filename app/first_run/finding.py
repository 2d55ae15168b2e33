"""The stores and addresses that the first run offers, and taking up those that are chosen."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from app.first_run.bookmark import bookmark, remember
from app.importing.sources import add_sources, survey
from app.lock import run_lock
from app.preferences import choose_address
from app.store.index import reset_index
from app.values.coverage import Survey
from app.workspace import Workspace
from locators.discover import find_stores


def look_around(ws: Workspace) -> list[Survey]:
    """The stores on this computer, and then those that the person has added."""
    paths = [*find_stores(), *map(Path, bookmark(ws).added_paths)]
    return survey(dict.fromkeys(path.resolve() for path in paths))


def add_paths(ws: Workspace, paths: Iterable[Path]) -> list[str]:
    """Keep each that holds mail, and return why the others cannot be used."""
    found = survey(path.resolve() for path in paths)
    usable = [str(one.path) for one in found if not one.problem]
    remember(ws, added_paths=tuple(dict.fromkeys([*bookmark(ws).added_paths, *usable])))
    return [one.problem for one in found if one.problem]


def drop_path(ws: Workspace, path: Path) -> None:
    remember(ws, added_paths=tuple(kept for kept in bookmark(ws).added_paths if kept != str(path)))


def wanted(ws: Workspace, found: Sequence[Survey]) -> list[Survey]:
    """Those with an account that the person has not left out."""
    settings = ws.settings
    return [one for one in found if any(settings.account(a.key).included for a in one.accounts)]


def likely_addresses(ws: Workspace, found: Sequence[Survey]) -> dict[str, str]:
    """Each address that seems to be the person's, and where it was seen."""
    settings = ws.settings
    likely: dict[str, str] = {}
    for one in found:
        chosen = [(account, settings.account(account.key)) for account in one.accounts]
        own = [account for account, use in chosen if use.included and not use.shared]
        for identity in (identity for account in own for identity in account.identities):
            likely.setdefault(identity.address, f"Set up in {one.client}")
        for address in one.inferred_addresses if own else ():
            likely.setdefault(address, "Writes in your Sent mail")
    return likely


def finish(ws: Workspace, found: Sequence[Survey]) -> None:
    """Raises SourceError for a store that has gone since it was found, and then changes nothing."""
    chosen = wanted(ws, found)
    with ws.record.atomic():
        ws.change_settings(sources=())
        add_sources(ws, [one.path for one in chosen])
        # They were on screen and left ticked, so Review need not ask about them again.
        inferred = {address for one in chosen for address in one.inferred_addresses}
        ticked = likely_addresses(ws, chosen).keys() - set(ws.settings.not_own_addresses)
        for address in sorted(inferred & ticked):
            choose_address(ws, address, mine=True)


def begin_again(ws: Workspace) -> None:
    """Give up every source. No run follows to clear their mail from the index, so it goes now."""
    with run_lock(ws.home, wait=0):
        ws.change_settings(sources=())
        remember(ws, added_paths=())
        reset_index(ws.index)
