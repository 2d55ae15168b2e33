"""The senders and folders that give no loose ends."""

from collections.abc import Iterable

from app.importing.sources import accounts
from app.values.settings import Settings
from app.workspace import Workspace
from ui.window.forms.groups import group, remark
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import Part
from ui.window.settings.senders import entry_lines, sender_lines
from ui.window.verbs import Verb


class Muted(Tab[Settings]):
    def read(self, ws: Workspace) -> Settings:
        return ws.settings

    def build(self, settings: Settings) -> Iterable[Part]:
        yield group(
            "Muted senders",
            "Their mail puts nothing on your lists. It can still be searched.",
            *sender_lines(self.session, "muted_senders", "A sender to mute"),
        )
        folders = entry_lines(self.session, "muted_folders", self._folder_title)
        none = f"None. Select a loose end and choose “{Verb.MUTE_FOLDER.title}” in its menu."
        yield group("Muted folders", "", *(folders or [remark(none)]))

    def _folder_title(self, entry: str) -> str:
        for account in accounts(self.session.ws):
            if entry.startswith(prefix := f"{account.key}/"):
                return f"{entry.removeprefix(prefix)} in {account.label}"
        return entry
