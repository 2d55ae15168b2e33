"""A field above a list of options that follows what is typed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ui.window.look import theme
from ui.window.look.layouts import add, column
from ui.window.look.sheets import Sheet
from ui.window.look.theme import GAP, PAD, WIDE, Type
from ui.window.look.widgets import Label, Rule
from ui.window.rows.row import Line, Shape, fixed
from ui.window.rows.row_list import RowList

VISIBLE = 9


@dataclass(frozen=True, slots=True)
class Option:
    line: Line
    choose: Callable[[], object]


def matching(options: Iterable[Option], typed: str) -> list[Option]:
    """Those that hold every typed word, with the ones that start that way first."""
    wanted = typed.casefold().strip()
    words = wanted.split()
    found = [
        option
        for option in options
        if all(word in f"{option.line.title} {option.line.detail}".casefold() for word in words)
    ]
    return sorted(found, key=lambda option: not option.line.title.casefold().startswith(wanted))


class Picker(Sheet):
    def __init__(
        self,
        over: QWidget,
        title: str,
        hint: str,
        options: Callable[[str], list[Option]],
        nothing: str = "Nothing matches.",
    ) -> None:
        super().__init__(over, title, width=46)
        self._options = options
        self.field = QLineEdit(placeholderText=hint)
        self.field.setAccessibleName(title)
        self.field.setProperty("look", "bare")
        font = QFont(theme.font(Type.HEADING))
        font.setWeight(font.Weight.Normal)
        self.field.setFont(font)
        self.list = RowList("Options", Shape.OPTION, many=False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._nothing = Label(nothing, tone="muted")
        self._nothing.setContentsMargins(PAD, GAP, PAD, GAP)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.setSpacing(0)
        side = WIDE + 4
        top = column(
            Label(title, Type.CAPTION, "muted"), self.field, margins=(side, WIDE, side, PAD)
        )
        add(self.body, top, Rule(), column(self.list, self._nothing, margins=GAP))
        self.field.textChanged.connect(self.look_again)
        self.list.entered_row.connect(lambda row: self.finish(row.value.choose))
        self.list.clicked.connect(self.list.enter)
        self.look_again()
        self.present(self.field)

    def look_again(self) -> None:
        options = self._options(self.field.text())
        rows = [
            fixed(str(n), option.line, Shape.OPTION, option) for n, option in enumerate(options)
        ]
        self.list.set_rows(rows, keep_place=False)
        self.list.setFixedHeight(min(len(rows), VISIBLE) * theme.em(Shape.OPTION.value))
        self.list.setVisible(bool(rows))
        self._nothing.setVisible(not rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)


def pick(over: QWidget, title: str, options: list[Option], hint: str = "Type to narrow") -> Picker:
    return Picker(over, title, hint, lambda typed: matching(options, typed))
