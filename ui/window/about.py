"""The About box, with the licences of others' work and the diagnostics for a bug report."""

from PySide6.QtCore import qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget
from shiboken6 import isValid

from app.support.diagnostics import diagnostics
from app.support.licences import Library, libraries, licence_text
from app.version import VERSION
from ui.window import outside
from ui.window.forms.emblem import Emblem
from ui.window.forms.inputs import choice
from ui.window.look import theme
from ui.window.look.layouts import STRETCH, add, column, row
from ui.window.look.sheets import Sheet
from ui.window.look.theme import GAP, WIDE, Type, em
from ui.window.look.widgets import Button, Label, Look
from ui.window.session import Session
from ui.window.wording import dotted

PURPOSE = (
    "Shows what you promised and what you are waiting for, from the mail on this computer."
    " It cannot send mail, and it opens no network connection."
)
CREDIT = "Free software under the MIT licence. Made with Qt, under the LGPL, and other open work."


def show_about(session: Session, over: QWidget) -> Sheet:
    sheet = Sheet(over, "About Loose Ends")
    close = Button("Close", sheet.dismiss)
    name = column(Label("Loose Ends", Type.TITLE), Label(f"Version {VERSION}", tone="muted"), gap=0)
    top = row(Emblem(), name, gap=WIDE)
    top.setStretchFactor(name, 1)
    buttons = row(
        Button("Licences", lambda: sheet.finish(lambda: show_licences(session, over))),
        Button("Copy diagnostics", lambda: copy_diagnostics(session)),
        STRETCH,
        close,
    )
    add(sheet.body, top, Label(PURPOSE), Label(CREDIT, Type.SMALL, "muted"), GAP, buttons)
    sheet.present(close)
    return sheet


def show_licences(session: Session, over: QWidget) -> Sheet:
    sheet = Sheet(over, "Third-party licences", width=50)
    text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    text.setAccessibleName("The licence")
    text.setFont(theme.font(Type.SMALL))
    text.setFixedHeight(min(em(26), over.window().height() - em(16)))

    def show(library: Library) -> None:
        text.setPlainText(licence_text(library))

    def offer(found: list[Library]) -> None:
        if isValid(sheet):
            names = {one: dotted(f"{one.name} {one.version}".strip(), one.licence) for one in found}
            first = next(one for one in found if one.name == "Qt")
            picker = choice(names, first, show)
            picker.setAccessibleName("Library")
            sheet.body.insertWidget(1, picker)
            picker.setFocus()
            show(first)

    close = Button("Close", sheet.dismiss, Look.QUIET, key="Esc")
    title = Label("Third-party licences", Type.HEADING, wrap=False)
    add(sheet.body, row(title, STRETCH, close), text)
    sheet.present(close)
    session.background(lambda _: libraries(), offer)
    return sheet


def copy_diagnostics(session: Session) -> None:
    toolkit = f"Qt {qVersion()} on {QGuiApplication.platformName()}"

    def copied(report: str) -> None:
        outside.copy(report)
        session.toast("Diagnostics copied. They hold no mail text, names or addresses.")

    session.background(lambda ws: diagnostics(ws, toolkit), copied)
