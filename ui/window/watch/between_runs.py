"""Work that needs the run's lock, and after which the window starts afresh."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from app.workspace import Workspace
from ui.window.session import Session


def start_over(session: Session, change: Callable[[Workspace], object], said: str) -> None:
    """A run that is under way is stopped first."""

    def go(*_: object) -> None:
        if session.act("", lambda: change(session.ws)):
            session.reopen()
            session.toast(said)

    if session.syncing:
        session.synced.connect(go, Qt.ConnectionType.SingleShotConnection)
        session.cancel_sync()
    else:
        go()
