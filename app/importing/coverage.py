"""What was read and what was not, so that silence is never taken for an all-clear."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

from app.importing.owner import owner_of
from app.importing.sources import source_states
from app.importing.stamps import directories_of, index_files
from app.store import folders, messages
from app.values.copies import SourceState
from app.values.coverage import AccountCoverage, FolderCoverage, SourceCoverage
from app.values.messages import UNREADABLE, Placement
from app.workspace import Workspace
from locators.places import UNSENT_ROLES, Account, Client, Layout, Role
from parsers.mail import Gap

SENT_MAY_LAG = timedelta(days=30)
OWN_MAIL_SAMPLE = 200
HOLD_NO_ANSWERS = UNSENT_ROLES | {Role.JUNK}
TO_KEEP_SENT = {
    Client.THUNDERBIRD: (
        "in Thunderbird, right-click the Sent folder, choose Properties > Synchronization, tick"
        " “Select this folder for offline use” and click Download Now (if there is no such"
        " folder, right-click the account and choose Subscribe)"
    ),
    Client.APPLE_MAIL: (
        "in Mail, check the Sent mailbox under Settings > Accounts > Mailbox Behaviors, then"
        " choose Mailbox > Synchronize"
    ),
    Client.EXPORT: "export the Sent mailbox too, and add it as a source",
}


def coverage(ws: Workspace) -> list[SourceCoverage]:
    """As of the last run. A message counts as read if any folder or client has its body."""
    index, settings, spots = ws.index, ws.settings, blind_spots(ws)
    states = [known.state for known in folders.every(index).values()]
    listed, gaps, newest = (
        folders.counts(index),
        folders.gap_counts(index, messages.start_of(None)),
        _newest(ws),
    )
    rows = {place: row for row, place in folders.places(index).items() if row in listed}
    problems = {
        Placement(state.folder.account, *state.place): state.problem or state.caveat
        for state in states
        if state.place[0]
    }
    by_account = defaultdict(list)
    for place in sorted(rows.keys() | problems.keys(), key=lambda place: place.folder):
        row = rows.get(place, -1)
        headers_only = gaps.get((row, Gap.HEADERS_ONLY), 0)
        unreadable = sum(gaps.get((row, gap), 0) for gap in UNREADABLE)
        read = listed.get(row, 0) - headers_only - unreadable - gaps.get((row, None), 0)
        counts = (listed.get(row, 0), read, headers_only, unreadable)
        by_account[place.account].append(
            FolderCoverage(
                place.folder, place.role, *counts, newest.get(row), problems.get(place, "")
            )
        )
    found = []
    for path, source in source_states(ws).items():
        accounts = tuple(
            AccountCoverage(
                a, tuple(by_account[a.key]), settings.account(a.key).included, spots.get(a.key, "")
            )
            for a in source.accounts
        )
        changed = max((state.modified for state in states if state.source == path), default=0)
        changed_at = datetime.fromtimestamp(changed, UTC) if changed else None
        facts = (source.problem, source.denied, source.finished, changed_at)
        found.append(SourceCoverage(path, source.client, accounts, *facts))
    return found


def blind_spots(ws: Workspace) -> dict[str, str]:
    """By account key, why mail that could settle a row may be missing, and how to fix that."""
    sight = _Sight(ws)
    return {
        account.key: spot
        for source in sight.sources
        for account in source.accounts
        if sight.settings.account(account.key).included and (spot := sight.spot(source, account))
    }


def watched_paths(ws: Workspace) -> list[Path]:
    """The files and directories that change when the mail does. Some may not exist yet."""
    paths = dict.fromkeys(ws.settings.sources)
    for _, state in folders.every(ws.index).values():
        folder = state.folder
        paths |= dict.fromkeys(index_files(folder))
        # Apple Mail's index changes with every message, so its many directories are left out.
        if not (folder.layout is Layout.EMLX and folder.index):
            paths |= dict.fromkeys(directories_of(folder))
            if folder.path != state.source:
                paths[str(Path(folder.path).parent)] = None
    return [Path(path) for path in paths]


class _Sight:
    """What can be seen of each account. It is cheap, as every run that judges asks."""

    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.settings = ws.settings
        self.sources = list(source_states(ws).values())
        self.states = [known.state for known in folders.every(ws.index).values()]
        self.places = folders.places(ws.index)
        self.newest = _newest(ws)
        self.gaps = folders.gap_counts(ws.index, messages.start_of(self.settings.since))

    def spot(self, source: SourceState, account: Account) -> str:
        if problem := source.problem or source.unreachable.get(account.key):
            return f"{problem} What was read before is kept, but newer mail is unseen."
        for state in self.states:
            matters = state.folder.account == account.key and state.place[1] not in HOLD_NO_ANSWERS
            if matters and state.problem:
                return state.problem
        if not source.finished or any((row, None) in self.gaps for row in self.rows([account])):
            return f"The mail of {account.label} has not all been read yet; let a sync finish."
        if problem := source.gaps.get(account.key):
            return problem
        problem = self.sent_problem(account)
        return (
            problem
            and f"{problem}, so your own replies may be unseen; {TO_KEEP_SENT[account.client]}."
        )

    def sent_problem(self, account: Account) -> str:
        peers = self.peers(account)
        sent = self.rows(peers, Role.SENT)
        if any((row, Gap.HEADERS_ONLY) in self.gaps for row in sent):
            return f"The Sent mail of {account.label} is not all kept on this computer"
        last_sent = self.latest(sent)
        last_received = self.latest(self.rows([account], Role.INBOX))
        if last_sent and not (last_received and last_received - last_sent > SENT_MAY_LAG):
            return ""
        # Replies can be filed with the mail that they answer, or lie in All Mail alone.
        own = [identity.address for identity in owner_of(self.ws).identities]
        keys = {peer.key for peer in peers}
        for message in messages.from_addresses(self.ws.index, own, OWN_MAIL_SAMPLE):
            if not message.unsent and keys & {place.account for place in message.placements}:
                last_sent = max(last_sent or message.date, message.date)
        if last_sent is None:
            keeps_sent = any(
                s.folder.account in keys and s.place[1] is Role.SENT for s in self.states
            )
            has_mail = self.latest(self.rows([account]))
            return f"{account.label} has no Sent folder here" if has_mail and not keeps_sent else ""
        if last_received and last_received - last_sent > SENT_MAY_LAG:
            day = self.ws.clock.local(last_sent).date()
            return f"The Sent mail of {account.label} ends on {day}, long before its Inbox"
        return ""

    def peers(self, account: Account) -> list[Account]:
        """The accounts that may hold its Sent mail: those of the same address, or of none."""
        own = {identity.address for identity in account.identities}
        return [
            other
            for source in self.sources
            for other in source.accounts
            if not own or not other.identities or any(i.address in own for i in other.identities)
        ]

    def rows(self, accounts: list[Account], role: Role | None = None) -> list[int]:
        keys = {account.key for account in accounts}
        places = self.places.items()
        return [
            row for row, place in places if place.account in keys and role in (None, place.role)
        ]

    def latest(self, rows: list[int]) -> datetime | None:
        return max((self.newest[row] for row in rows if row in self.newest), default=None)


def _newest(ws: Workspace) -> dict[int, datetime]:
    """By place. A date in the future is a sender's mistake, and says nothing of freshness."""
    until = int((ws.clock.now() + timedelta(days=1)).timestamp())
    found = {row: folders.newest(ws.index, row, until) for row in folders.places(ws.index)}
    return {row: datetime.fromtimestamp(date, UTC) for row, date in found.items() if date}
