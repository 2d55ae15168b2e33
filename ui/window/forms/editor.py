"""A sheet of fields that stays open, with the reason, when its values are refused."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from app.errors import LooseEndsError
from ui.window.look.layouts import STRETCH, Page, Part, add, column, row
from ui.window.look.sheets import Sheet
from ui.window.look.theme import PAD, TIGHT, Type, em
from ui.window.look.widgets import Button, Label, Look

WIDTH = 38
# The sheet's own margins, title and buttons.
FRAME = 14


class Editor(Sheet):
    """A refusal that names one of the fields, as its `field`, sends the keyboard there."""

    def __init__(self, over: QWidget, title: str, verb: str, save: Callable[[], object]) -> None:
        super().__init__(over, title, WIDTH)
        self._save = save
        self._verb = verb
        self._fields: dict[str, QWidget] = {}
        self._ways_out: list[Button] = []
        self._page = Page(gap=PAD, margins=0)
        self.refusal = Label("", tone="danger")
        add(self.body, Label(title, Type.HEADING), self._page, self.refusal)
        self.refusal.hide()

    def add_field(
        self, key: str, name: str, hint: str, field: QWidget, *beside: QWidget, titled: bool = True
    ) -> None:
        self._fields[key] = field
        field.setAccessibleName(name)
        field.setAccessibleDescription(hint)
        if isinstance(field, QLineEdit):
            field.returnPressed.connect(self.submit)
        words: list[Part] = [Label(name, Type.ROW)] if titled else []
        words += [Label(hint, Type.SMALL, "muted")] if hint else []
        add(self._page.body, column(*words, row(field, *beside), gap=TIGHT))

    def add_way_out(self, text: str, then: Callable[[], object]) -> None:
        self._ways_out.append(Button(text, lambda: self.finish(then), Look.QUIET))

    def open(self) -> None:
        save = Button(self._verb, self.submit, Look.PRIMARY)
        add(self.body, row(*self._ways_out, STRETCH, Button("Cancel", self.dismiss), save))
        self._page.ensurePolished()
        fields = self._page.body
        needed = max(fields.totalSizeHint().height(), fields.totalHeightForWidth(em(WIDTH - 4)))
        self._page.setFixedHeight(min(needed, self.window().height() - em(FRAME)))
        self.present(next(iter(self._fields.values())))

    def submit(self) -> None:
        try:
            self._save()
        except LooseEndsError as error:
            self.refusal.setText(str(error))
            self.refusal.show()
            if field := self._fields.get(getattr(error, "field", "")):
                field.setFocus()
                self._page.ensureWidgetVisible(field)
        else:
            self.dismiss()
