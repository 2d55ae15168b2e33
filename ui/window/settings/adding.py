"""Add mail to a home that has some already."""

from collections.abc import Sequence
from pathlib import Path

from app.errors import RefusedError
from app.importing.sources import add_sources
from app.wording import count
from ui.window.session import Session

IN_THE_DEMO = "This is the demo. To read your own mail, choose “Use my own mail” first."


def add_dropped(session: Session, paths: Sequence[Path]) -> None:
    before = len(session.ws.settings.sources)

    def added(_: None) -> None:
        new = len(session.ws.settings.sources) - before
        session.refresh()
        session.go("settings", "sources")
        session.toast(f"Added {count(new, 'source')}" if new else "That mail is read already")
        if new:
            session.sync()

    if session.ws.settings.demo:
        session.failed.emit(RefusedError(IN_THE_DEMO))
    else:
        session.background(lambda ws: add_sources(ws, paths), added)
