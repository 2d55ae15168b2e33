"""Writing the packet, a case or the due dates to a place that the person chooses."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from app.values.items import Item
from ui.window import outside, wording
from ui.window.look.sheets import tell
from ui.window.look.widgets import Button, Look
from ui.window.session import Session
from ui.window.verbs import Verb

if TYPE_CHECKING:
    from app.people.pages import Person


def export_packet(session: Session, over: QWidget, person: Person | None = None) -> None:
    write = partial(_write_packet, session, over, person=person.addresses[0] if person else None)
    outside.choose_destination(
        over, Verb.EXPORT.title, _name(session, person.name if person else ""), write
    )


def export_case(session: Session, over: QWidget, item: Item) -> None:
    write = partial(_write_packet, session, over, dispute=item.id)
    outside.choose_destination(
        over, Verb.EXPORT_CASE.title, _name(session, f"case {item.reference}"), write
    )


def export_due_dates(session: Session, over: QWidget) -> None:
    def write(path: Path) -> None:
        from app.packet.calendar import write_ics

        session.background(
            partial(write_ics, path=path),
            lambda count: session.toast(
                f"Wrote {wording.counted(count, 'due date')} to {path.name}"
            ),
        )

    outside.choose_destination(
        over, Verb.EXPORT_DATES.title, f"{_name(session, 'due dates')}.ics", write
    )


def _name(session: Session, about: str) -> str:
    words = re.findall(r"\w+", about)[:6]
    return " ".join(["Loose Ends", *words, session.ws.clock.today().isoformat()])


def _write_packet(
    session: Session,
    over: QWidget,
    folder: Path,
    person: str | None = None,
    dispute: str | None = None,
) -> None:
    from app.packet.export import export

    def done(sentence: str) -> None:
        show = Button("Show the folder", partial(outside.show_folder, folder), Look.PRIMARY)
        tell(over, "Exported", sentence, buttons=(show,))

    def failed(error: BaseException) -> None:
        # The check before an export may have opened a hold.
        session.refresh()
        session.failed.emit(error)

    session.toast("Checking the claims and exporting…")
    session.background(
        lambda ws: export(ws, folder, person=person, dispute=dispute).sentence, done, failed
    )
