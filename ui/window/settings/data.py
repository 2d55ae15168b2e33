"""Where the app's own data lies, and how to be rid of it."""

from collections.abc import Iterable
from pathlib import Path

from app.demo.install import install_demo
from app.erase import erase_home
from app.workspace import Workspace
from ui.window import outside
from ui.window.about import copy_diagnostics, show_about
from ui.window.forms.groups import group, line
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import Part
from ui.window.look.sheets import confirm
from ui.window.look.widgets import Button, Look
from ui.window.watch.between_runs import start_over


class Data(Tab[Path]):
    def read(self, ws: Workspace) -> Path:
        return ws.home.absolute()

    def build(self, home: Path) -> Iterable[Part]:
        session = self.session
        yield group(
            "On this computer only",
            "Loose Ends keeps a searchable copy of your mail’s text, and your decisions.",
            line("Data folder", str(home), Button("Show", lambda: outside.show_folder(home))),
            line(
                "Backups",
                "Your decisions, notes and drafts are copied once a day.",
                Button("See backups", lambda: session.go("activity", "backups")),
            ),
            line(
                "Diagnostics",
                "Versions, counts and the log, for a bug report. No mail text, names or addresses.",
                Button("Copy", lambda: copy_diagnostics(session)),
            ),
            line("Version and licences", "", Button("About", lambda: show_about(session, self))),
        )
        yield group(
            "Start again",
            "",
            line(
                "Delete all of the app’s data",
                "Your mail and your mail client are left exactly as they are.",
                Button("Delete…", self._confirm, Look.DANGER),
            ),
        )

    def _confirm(self) -> None:
        confirm(
            self,
            "Delete all of the app’s data?",
            "Your corrections, notes, drafts, settings, backups and the search index will be gone"
            " for good. Your mail is not touched.",
            "Delete everything",
            lambda: start_over(self.session, _erase, "All of the app’s data was deleted"),
            look=Look.DANGER,
        )


def _erase(ws: Workspace) -> None:
    """The demo's home gets a new demo, since it must never come to hold real mail."""
    was_demo = ws.settings.demo
    erase_home(ws)
    if was_demo:
        install_demo(ws)
