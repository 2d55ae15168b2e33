"""Settings. Each change is saved as it is made."""

from ui.window.forms.tabs import TabbedView
from ui.window.session import Session

PAGES = {
    "sources": ("Mail", "sources:Sources"),
    "addresses": ("Addresses", "addresses:Addresses"),
    "timing": ("Timing", "timing:Timing"),
    "notifications": ("Notifications", "notifications:Notifications"),
    "voice": ("Voice", "voice:VoiceTab"),
    "muted": ("Muted", "muted:Muted"),
    "assistants": ("Assistants", "assistants:Assistants"),
    "data": ("Data", "data:Data"),
}


class SettingsView(TabbedView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Settings", "ui.window.settings", PAGES)
