"""Writing the packet, a case or the due dates to a place that the person chooses."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from app.values.items import Item
from app.wording import count
from app.workspace import Workspace
from ui.window import outside
from ui.window.look.sheets import tell
from ui.window.look.widgets import Button, Look
from ui.window.session import Session
from ui.window.verbs import Verb

if TYPE_CHECKING:
    from app.people.pages import Person


def export_packet(session: Session, over: QWidget, person: Person | None = None) -> None:
    def write(ws: Workspace, folder: Path) -> str:
        from app.packet.export import export

        return export(ws, folder, person.addresses[0] if person else None).sentence

    _export(session, over, Verb.EXPORT, _name(session, person.name if person else ""), write)


def export_case(session: Session, over: QWidget, item: Item) -> None:
    def write(ws: Workspace, folder: Path) -> str:
        from app.packet.chronology import export_chronology

        return export_chronology(ws, folder, item.id).sentence

    _export(session, over, Verb.EXPORT_CASE, _name(session, f"case {item.reference}"), write)


def export_due_dates(session: Session, over: QWidget) -> None:
    def write(ws: Workspace, file: Path) -> str:
        from app.packet.calendar import write_ics

        return f"Wrote {count(write_ics(ws, file), 'due date')} to {file}."

    _export(session, over, Verb.EXPORT_DATES, f"{_name(session, 'due dates')}.ics", write)


def _name(session: Session, about: str) -> str:
    words = re.findall(r"\w+", about)[:6]
    return " ".join(["Loose Ends", *words, session.ws.clock.today().isoformat()])


def _export(
    session: Session, over: QWidget, verb: Verb, name: str, write: Callable[[Workspace, Path], str]
) -> None:
    def begin(path: Path) -> None:
        session.toast("Exporting…")
        session.background(lambda ws: write(ws, path), partial(done, path))

    def done(path: Path, sentence: str) -> None:
        session.toast("")
        show = partial(outside.show_folder, path if path.is_dir() else path.parent)
        tell(over, "Exported", sentence, buttons=(Button("Show the folder", show, Look.PRIMARY),))

    outside.choose_destination(over, verb.title, name, begin)
