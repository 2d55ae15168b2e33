"""The paths that mail is read from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from app.errors import SourceError
from app.store import folders
from app.values.copies import SourceState
from app.values.coverage import Survey
from app.workspace import Workspace
from locators.discover import describe
from locators.places import Account, Client, DeniedError, LocatorError, Role, Store
from parsers.mail import Address

UNSEEN = SourceState(Client.EXPORT, (), {}, {})


def add_sources(ws: Workspace, paths: Iterable[Path]) -> None:
    """Remember them all, or none. One that is known already may be out of reach for now."""
    sources = ws.settings.sources
    new = [
        path for path in (path.expanduser().resolve() for path in paths) if str(path) not in sources
    ]
    for path in new:
        try:
            describe(path)
        except LocatorError as error:
            raise SourceError(str(error)) from error
    if new:
        ws.change_settings(sources=tuple(dict.fromkeys([*sources, *map(str, new)])))


def remove_source(ws: Workspace, path: Path | str) -> None:
    """Its mail leaves the index in the next run."""
    spellings = (str(path), str(Path(path).resolve()))
    ws.change_settings(sources=tuple(s for s in ws.settings.sources if s not in spellings))


def reach_sources(ws: Workspace) -> dict[str, Store]:
    """Those that can be read now. What is known of the others is kept, with the reason."""
    before = folders.SOURCES.all(ws.index)
    stores, states = {}, {}
    for path in ws.settings.sources:
        known = before.get(path, UNSEEN)
        try:
            store = stores[path] = describe(Path(path))
        except LocatorError as error:
            states[path] = replace(known, problem=str(error), denied=isinstance(error, DeniedError))
            continue
        keys = {account.key for account in store.accounts}
        # With a profile out of reach, an account that is missing may be in it.
        lost = [a for a in known.accounts if a.key not in keys and store.unreachable.keys() - keys]
        unreachable = dict.fromkeys(
            (a.key for a in lost), next(iter(store.unreachable.values()), "")
        )
        states[path] = SourceState(
            store.client,
            (*store.accounts, *lost),
            unreachable | store.unreachable,
            store.gaps,
            finished=known.finished,
        )
    if states != before:
        folders.SOURCES.replace_all(ws.index, states)
    return stores


def source_states(ws: Workspace) -> dict[str, SourceState]:
    """As of the last run, with a look now at any source that has had none. It writes nothing."""
    stored = folders.SOURCES.all(ws.index)
    return {path: stored.get(path) or _first_look(Path(path)) for path in ws.settings.sources}


def accounts(ws: Workspace) -> list[Account]:
    """Each once, whether it is included or not."""
    found = (account for state in source_states(ws).values() for account in state.accounts)
    return list({account.key: account for account in found}.values())


def suggested_addresses(ws: Workspace) -> list[str]:
    """Addresses that seem to be the person's, and that no setting names or rules out."""
    settings = ws.settings
    decided = {*settings.own_addresses, *settings.not_own_addresses}
    likely = (person.address for _, person, _ in folders.LIKELY_OWNERS.get(ws.index))
    return [address for address in dict.fromkeys(likely) if address not in decided]


def survey(paths: Iterable[Path]) -> list[Survey]:
    return [_survey(path) for path in paths]


def _first_look(path: Path) -> SourceState:
    try:
        store = describe(path)
    except LocatorError as error:
        return replace(UNSEEN, problem=str(error), denied=isinstance(error, DeniedError))
    return SourceState(store.client, store.accounts, store.unreachable, store.gaps)


def _survey(path: Path) -> Survey:
    from app.importing.inspect import sample_sent

    try:
        store = describe(path)
    except LocatorError as error:
        return Survey(path, problem=str(error), denied=isinstance(error, DeniedError))
    named = {account.key for account in store.accounts if account.identities}
    with_sent = {folder.account for folder in store.folders if folder.role is Role.SENT}
    inferred = []
    for key in sorted({account.key for account in store.accounts} - named):
        if store.client is not Client.THUNDERBIRD and (senders := sample_sent(store, key)):
            with_sent.add(key)
            inferred += [person.address for person in frequent(senders)]
    return Survey(
        path,
        store.client,
        store.accounts,
        folders=sum(bool(folder.name) for folder in store.folders),
        without_sent=tuple(
            account.key
            for account in store.accounts
            if account.key not in with_sent
            and (account.identities or store.client is Client.EXPORT)
        ),
        inferred_addresses=tuple(dict.fromkeys(inferred)),
    )


def frequent(people: list[Address], share: float = 0.05) -> list[Address]:
    """Those with at least this share of the list, most often first, each under its usual name."""
    counts = Counter(person.address for person in people)
    usual = {person.address: person for person, _ in reversed(Counter(people).most_common())}
    return [
        usual[a] for a, count in counts.most_common() if "@" in a and count >= share * len(people)
    ]
