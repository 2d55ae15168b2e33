"""A draft as its recipient will see it: all that an approval covers."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from app.values.drafts import Draft, Enclosure
from parsers.mail import Address
from ui.window.detail.mail_text import PlainText
from ui.window.drafts.editor import Editor
from ui.window.look.layouts import Flow, add, clear, column, refill
from ui.window.look.plain import plain, tooltip
from ui.window.look.theme import PAD, TIGHT, WIDE, Type
from ui.window.look.widgets import Button, Card, Label, Look, Rule
from ui.window.verbs import Verb


def spelled(people: Iterable[Address]) -> str:
    return ", ".join(map(str, people))


class LetterCard(Card):
    def __init__(
        self, change_headers: Callable[[], object], detach: Callable[[Enclosure], object]
    ) -> None:
        super().__init__(gap=PAD)
        self._detach = detach
        self.editor = Editor()
        # Not labels, which would cut off a long address where they cannot break it.
        self.headers = {name: PlainText(name) for name in ("From", "To", "Cc")}
        self.headers["Subject"] = PlainText("Subject", Type.STRONG)
        self._names = {name: Label(name, tone="muted", wrap=False) for name in self.headers}
        grid = QGridLayout()
        grid.setHorizontalSpacing(PAD)
        grid.setVerticalSpacing(TIGHT)
        grid.setColumnStretch(1, 1)
        for number, name in enumerate(self.headers):
            grid.addWidget(self._names[name], number, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(self.headers[name], number, 1, 1, 1 if name == "Subject" else 2)
            self.headers[name].make_read_only()
        self._change = Button("Change", change_headers, Look.LINK)
        self._change.setAccessibleName(Verb.HEADERS.title)
        grid.addWidget(self._change, len(self.headers) - 1, 2, Qt.AlignmentFlag.AlignTop)
        self._signature = Label(tone="muted")
        self._files = column()
        self.body.setContentsMargins(WIDE + TIGHT, WIDE, WIDE + TIGHT, WIDE)
        add(self.body, grid, Rule(), self.editor, self._signature, self._files)

    def show_draft(self, draft: Draft, claim: int | None, *, locked: bool) -> None:
        letter = draft.letter
        values = (str(letter.sender), spelled(letter.to), spelled(letter.cc), letter.subject)
        for name, value in zip(self.headers, values, strict=True):
            self.headers[name].setPlainText(plain(value))
            self.headers[name].setVisible(bool(value) or name != "Cc")
            self._names[name].setVisible(bool(value) or name != "Cc")
        self._change.setVisible(not locked)
        self.editor.show_draft(draft, claim)
        if locked != self.editor.isReadOnly():
            self.editor.setReadOnly(locked)
        self._signature.setText(letter.signature)
        self._signature.setVisible(bool(letter.signature))
        clear(self._files)
        if letter.files:
            refill(self._files, Flow(*(self._file(file, locked) for file in letter.files)))

    def _file(self, file: Enclosure, locked: bool) -> Button:
        button = Button(
            file.name, partial(self._detach, file), icon="paperclip", key="" if locked else "×"
        )
        button.setToolTip(tooltip("" if locked else "Remove this file"))
        button.setEnabled(not locked)
        return button
