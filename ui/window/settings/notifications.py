"""Notifications, the tray and start at login."""

from collections.abc import Iterable

from PySide6.QtWidgets import QSystemTrayIcon

from app.values.settings import Settings
from app.watch.login import set_start_at_login, starts_at_login
from app.workspace import Workspace
from ui.window.forms.groups import group, line
from ui.window.forms.inputs import Switch, number, time_of_day
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import Part
from ui.window.look.widgets import Label

NO_TRAY = "This desktop has no tray, so closing the window quits."


class Notifications(Tab[tuple[Settings, bool]]):
    def read(self, ws: Workspace) -> tuple[Settings, bool]:
        return ws.settings, starts_at_login()

    def build(self, facts: tuple[Settings, bool]) -> Iterable[Part]:
        settings, at_login = facts
        yield group(
            "Notifications",
            "",
            line(
                "Notify me",
                "One morning brief. After that, only when something you wait for arrives, a"
                " promise falls due, or a dispute’s deadline is 14, 7 or 2 days off.",
                Switch(settings.notifications, self.setter("notifications")),
            ),
            line(
                "At most, each day",
                "The rest waits for the next brief.",
                number(settings.notifications_per_day, 1, 50, self.setter("notifications_per_day")),
            ),
            line(
                "Quiet hours",
                "Nothing is shown between these times.",
                time_of_day("Quiet from", settings.quiet_from, self.setter("quiet_from")),
                Label("to", tone="muted", wrap=False),
                time_of_day("Quiet until", settings.quiet_until, self.setter("quiet_until")),
            ),
        )
        has_tray = QSystemTrayIcon.isSystemTrayAvailable()
        stay = Switch(settings.stay_in_tray and has_tray, self.setter("stay_in_tray"))
        stay.setEnabled(has_tray)
        login = Switch(at_login and not settings.demo, self._set_login)
        login.setEnabled(not settings.demo)
        yield group(
            "Keeping watch",
            "While Loose Ends runs, new mail reaches your list within seconds.",
            line(
                "Keep running when the window is closed",
                "Open it again, or quit, from its icon beside the clock." if has_tray else NO_TRAY,
                stay,
            ),
            line(
                "Start at login",
                "Not for the demo." if settings.demo else "So that the morning brief is on time.",
                login,
            ),
        )

    def _set_login(self, wanted: bool) -> None:
        self.keep(lambda: set_start_at_login(self.session.ws.home, wanted))
