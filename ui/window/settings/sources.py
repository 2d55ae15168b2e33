"""Where mail is read from, and how each account counts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from app.first_run.finding import begin_again
from app.first_run.mail_access import is_locked
from app.importing.sources import remove_source, source_states
from app.values.copies import SourceState
from app.values.settings import Settings
from app.workspace import Workspace
from locators.discover import find_stores
from ui.window.first_run.access import problem_banner, show_access_guide
from ui.window.forms import accounts
from ui.window.forms.groups import block, group, line, line_button
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import Part
from ui.window.look.sheets import confirm
from ui.window.look.widgets import Button, Look
from ui.window.settings.adding import add_dropped
from ui.window.watch.between_runs import start_over


@dataclass(frozen=True, slots=True)
class Known:
    settings: Settings
    sources: dict[str, SourceState]


class Sources(Tab[Known]):
    def read(self, ws: Workspace) -> Known:
        return Known(ws.settings, source_states(ws))

    def build(self, known: Known) -> Iterable[Part]:
        session = self.session
        for path, source in known.sources.items():
            yield self._source(Path(path), source, removable=not known.settings.demo)
        if not known.settings.demo:
            look = Button(
                "Look again", lambda: session.background(lambda _: find_stores(), self._offer)
            )
            adders = accounts.add_mail_buttons(self, partial(add_dropped, session))
            yield group(
                "Add mail",
                "",
                line(
                    "On this computer", "Thunderbird and Apple Mail, in their usual places.", look
                ),
                line("An export", f"{accounts.EXPORT_KINDS} You can also drop it here.", *adders),
            )
        yield group("Mine or shared?", accounts.SHARED_MEANS)

    def _source(self, path: Path, source: SourceState, removable: bool) -> Part:
        title = accounts.source_title(path, source.client)
        lines = [accounts.account_line(self.session.ws, a, self.keep) for a in source.accounts]
        if source.problem:
            lines.insert(0, block(problem_banner(self.session, self, path, source.problem)))
        remove = line_button("Remove…", title, partial(self._confirm_removal, path, title))
        return group(title, accounts.short_path(path), *lines, controls=[remove] * removable)

    def _offer(self, stores: list[Path]) -> None:
        session = self.session
        new = [
            path
            for path in map(Path.resolve, stores)
            if str(path) not in session.ws.settings.sources
        ]
        locked = [path for path in new if is_locked(path)]
        if locked:
            show_access_guide(session, self, lambda: add_dropped(session, locked))
        if readable := [path for path in new if path not in locked]:
            add_dropped(session, readable)
        if not new:
            session.toast("No other mail was found on this computer")

    def _confirm_removal(self, path: Path, title: str) -> None:
        def remove() -> None:
            if len(self.session.ws.settings.sources) == 1:
                start_over(self.session, begin_again, f"Removed {title}")
            elif self.session.act(
                f"Removed {title}", partial(remove_source, self.session.ws, path)
            ):
                self.session.sync()

        confirm(
            self,
            f"Stop reading {title}?",
            "Its loose ends leave your lists. The mail is not touched, and your decisions are kept"
            " in case you add it again.",
            "Stop reading it",
            remove,
            look=Look.DANGER,
        )
