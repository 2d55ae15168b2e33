"""How much of each account and folder was read, and how fresh it is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from app.importing.coverage import coverage
from app.status import status
from app.values.coverage import AccountCoverage, FolderCoverage, SourceCoverage
from app.watch.staleness import stale_stores
from app.wording import count
from app.workspace import Workspace
from locators.places import Role
from ui.window import wording
from ui.window.first_run.access import problem_banner
from ui.window.forms.accounts import short_path, source_title
from ui.window.forms.groups import block, figures, group, line, line_button
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import STRETCH, Part, row
from ui.window.look.theme import Type
from ui.window.look.widgets import Banner, Label

COLUMNS = ("Folder", "Listed", "Read", "Headers only", "Unreadable", "Newest")
FOLDERS_AT_FIRST = 5


@dataclass(frozen=True, slots=True)
class Covered:
    sources: list[SourceCoverage]
    stale: list[str]
    not_judged: str
    unfolded: frozenset[str]


class Coverage(Tab[Covered]):
    slow = True
    _unfolded: frozenset[str] = frozenset()

    def read(self, ws: Workspace) -> Covered:
        not_judged = status(ws).not_judged_sentence
        return Covered(coverage(ws), stale_stores(ws), not_judged, self._unfolded)

    def build(self, covered: Covered) -> Iterable[Part]:
        yield from map(Banner, covered.stale)
        if covered.not_judged:
            yield Banner(covered.not_judged, "accent")
        for source in covered.sources:
            path = Path(source.path)
            lines = [part for one in source.accounts for part in self._account(source, one)]
            if source.problem:
                kept = f"{source.problem} What was read before is kept."
                lines.insert(0, block(problem_banner(self.session, self, path, kept)))
            changed = source.changed_at and f"Last changed {self._day(source.changed_at)}"
            where = wording.dotted(short_path(path), changed or "")
            yield group(source_title(path, source.client), where, *lines)

    def _account(self, source: SourceCoverage, covered: AccountCoverage) -> Iterator[Part]:
        label, total = covered.account.label, covered.total
        if not covered.included:
            yield line(label, "Left out in Settings", icon="minus-circle")
            return
        whole = not covered.blind_spot and not any(map(_lacks_mail, covered.folders))
        read = f"{self.locale().toString(total.read)} of {count(total.listed, 'message')}"
        facts = wording.dotted(
            f"{read} read" if total.listed else "No mail here",
            f"Newest {self._day(covered.newest)}" if covered.newest else "",
            f"Newest sent {self._day(covered.newest_sent)}" if covered.newest_sent else "",
        )
        icon, tone = ("check-circle", "good") if whole else ("warning", "warning")
        yield line(label, facts, icon=icon, tone=tone)
        if covered.blind_spot and not source.problem:
            yield block(Banner(covered.blind_spot))
        if covered.folders:
            yield self._folders(covered)

    def _folders(self, covered: AccountCoverage) -> Part:
        key, folders = covered.account.key, sorted(covered.folders, key=_importance)
        shown = folders if key in self._unfolded else folders[:FOLDERS_AT_FIRST]
        rows = [
            (f.name, f.listed, f.read, f.headers_only, f.unreadable, self._day(f.newest))
            for f in shown
        ]
        problems = {folder.problem for folder in shown} - {"", covered.blind_spot}
        parts: list[Part] = [Label(problem, Type.SMALL, "warning") for problem in sorted(problems)]
        if len(shown) < len(folders):
            verb = f"Show all {len(folders)} folders"
            more = line_button(verb, covered.account.label, partial(self._unfold, key))
            parts.append(row(more, STRETCH))
        return block(figures(COLUMNS, rows), *parts)

    def _unfold(self, key: str) -> None:
        self._unfolded |= {key}
        self.refresh()

    def _day(self, moment: datetime | None) -> str:
        return wording.day_of(moment, self.session.ws.clock) if moment else ""


def _importance(folder: FolderCoverage) -> tuple[bool, bool, bool, int]:
    """Inbox and Sent, then the folders with mail that was not read, then the largest."""
    role = folder.role
    return role is not Role.INBOX, role is not Role.SENT, not _lacks_mail(folder), -folder.listed


def _lacks_mail(folder: FolderCoverage) -> bool:
    """Clients keep only the headers of Junk and Trash, which is no cause for a warning."""
    unread = folder.read < folder.listed or bool(folder.problem)
    return unread and folder.role not in (Role.JUNK, Role.TRASH)
