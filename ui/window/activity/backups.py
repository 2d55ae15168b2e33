"""The daily copies of the record, and going back to one."""

from collections.abc import Iterable
from functools import partial

from app.backups import DAYS_KEPT, Backup, backups, restore
from app.wording import capital
from app.workspace import Workspace
from ui.window import outside, wording
from ui.window.forms.groups import group, line, line_button, remark
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import Part
from ui.window.look.sheets import confirm
from ui.window.look.widgets import Button
from ui.window.watch.between_runs import start_over


class Backups(Tab[list[Backup]]):
    def read(self, ws: Workspace) -> list[Backup]:
        return backups(ws.home)

    def build(self, found: list[Backup]) -> Iterable[Part]:
        show = [Button("Show folder", lambda: outside.show_folder(found[0].path.parent))]
        yield group(
            "Backups",
            f"Your decisions, notes, drafts and settings, for each of the last {DAYS_KEPT} days.",
            *(map(self._line, found) if found else [remark("The first run makes the first one.")]),
            controls=show if found else [],
        )

    def _line(self, backup: Backup) -> Part:
        when = wording.day_and_time(backup.at, self.session.ws.clock)
        size = self.locale().formattedDataSize(
            backup.size, 0, self.locale().DataSizeFormat.DataSizeSIFormat
        )
        button = line_button("Restore…", when, partial(self._confirm, backup, when))
        return line(capital(when), size, button, icon="clock-counter-clockwise")

    def _confirm(self, backup: Backup, when: str) -> None:
        confirm(
            self,
            f"Go back to {when}?",
            "What you decided, noted or edited since then is undone. A copy of the present record"
            " is kept in the backup folder. Your mail is not touched.",
            "Restore",
            lambda: start_over(
                self.session, lambda ws: restore(ws, backup.path), f"Restored to {when}"
            ),
        )
