"""When to follow up, whom never to chase, and how far back to look."""

from collections.abc import Iterable
from datetime import date, timedelta

from app.values.settings import Settings
from app.wording import capital
from app.workspace import Workspace
from ui.window import wording
from ui.window.forms.groups import group, line
from ui.window.forms.inputs import choice, number, time_of_day
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import Part
from ui.window.look.widgets import Label
from ui.window.settings.senders import sender_lines

LOOK_BACKS = {"1 month": 30, "3 months": 90, "6 months": 182, "1 year": 365, "2 years": 730}


class Timing(Tab[Settings]):
    def read(self, ws: Workspace) -> Settings:
        return ws.settings

    def build(self, settings: Settings) -> Iterable[Part]:
        yield group(
            "Following up",
            "",
            line(
                "Working days to wait",
                "Before a follow-up is drafted. A date that someone named comes first.",
                number(settings.wait_working_days, 1, 60, self.setter("wait_working_days")),
            ),
            line(
                "Working hours",
                "Monday to Friday. The morning brief comes when they start.",
                time_of_day("Work starts", settings.work_starts, self.setter("work_starts")),
                Label("to", tone="muted", wrap=False),
                time_of_day("Work ends", settings.work_ends, self.setter("work_ends")),
            ),
            line(
                "Find loose ends since",
                "Older mail can still be searched. Going further back takes a while.",
                choice(self._starts(settings.since), settings.since, self.setter("since")),
            ),
        )
        yield group(
            "Never chase",
            "What these people owe you stays on your list, and no follow-up is drafted.",
            *sender_lines(self.session, "never_chase", "Someone never to chase"),
        )

    def _starts(self, since: date | None) -> dict[date | None, str]:
        today = self.session.ws.clock.today()
        now = capital(wording.short_day(since, today)) if since else "The first run"
        offered = {today - timedelta(days): f"{name} ago" for name, days in LOOK_BACKS.items()}
        return {since: now} | offered
