"""Activity. It only reports, except for a check or a restore that the person asks for."""

from ui.window.forms.tabs import TabbedView
from ui.window.session import Session

PAGES = {
    "sources": ("Coverage", "coverage:Coverage"),
    "runs": ("Runs", "runs:Runs"),
    "queue": ("Drafts", "queue:Queue"),
    "events": ("Record", "events:Events"),
    "backups": ("Backups", "backups:Backups"),
    "powers": ("What it can do", "powers:Powers"),
}


class ActivityView(TabbedView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Activity", "ui.window.activity", PAGES)
