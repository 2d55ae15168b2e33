"""A sheet for a draft's recipients and subject."""

from collections.abc import Callable
from dataclasses import replace
from email.utils import getaddresses
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from app.values.drafts import Letter
from parsers.mail import Address
from ui.window.drafts.letter import spelled
from ui.window.look.layouts import add, column, row
from ui.window.look.sheets import Sheet
from ui.window.look.theme import TIGHT, Type
from ui.window.look.widgets import Button, Label, Look
from ui.window.verbs import Verb


class HeadersSheet(Sheet):
    def __init__(self, over: QWidget, letter: Letter, then: Callable[[Letter], object]) -> None:
        super().__init__(over, Verb.HEADERS.title, width=42)
        self._letter, self._then = letter, then
        values = {"To": spelled(letter.to), "Cc": spelled(letter.cc), "Subject": letter.subject}
        self.fields = {name: QLineEdit(value) for name, value in values.items()}
        add(self.body, Label(Verb.HEADERS.title, Type.HEADING))
        for name, field in self.fields.items():
            field.setAccessibleName(name)
            field.returnPressed.connect(self._save)
            add(self.body, column(Label(name, Type.CAPTION, "muted"), field, gap=TIGHT))
        self._fault = Label(tone="danger")
        foot = row(
            self._fault, Button("Cancel", self.dismiss), Button("Save", self._save, Look.PRIMARY)
        )
        foot.setStretch(0, 1)
        add(self.body, TIGHT, foot)
        self.present(self.fields["To"])

    def _people(self, name: str) -> tuple[Address, ...]:
        text = self.fields[name].text().strip(" ,")
        return (
            tuple(Address(who, address.lower()) for who, address in getaddresses([text]))
            if text
            else ()
        )

    def _save(self) -> None:
        to, cc = self._people("To"), self._people("Cc")
        if not to or any("@" not in person.address for person in (*to, *cc)):
            self._fault.setText("Give whole addresses, with commas between them.")
            return
        subject = self.fields["Subject"].text().strip()
        self.finish(partial(self._then, replace(self._letter, to=to, cc=cc, subject=subject)))
