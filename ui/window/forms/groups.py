"""Titled cards of lines, with a name at the start of each line and its controls at the end."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from ui.window.look.icons import Icon
from ui.window.look.layouts import Part, add, column, row
from ui.window.look.theme import GAP, PAD, WIDE, Type
from ui.window.look.widgets import Button, Label, Look, Rule, Surface

LINE_MARGINS = (WIDE, GAP + 2, WIDE, GAP + 2)


def line(
    name: str, hint: str = "", *controls: QWidget, icon: str = "", tone: str = "muted"
) -> QBoxLayout:
    """A control with no accessible name of its own is given the line's."""
    words = column(Label(name, Type.ROW), gap=2)
    if hint:
        words.addWidget(Label(hint, Type.SMALL, "muted"))
    for control in controls:
        if not control.accessibleName() and not isinstance(control, Label):
            control.setAccessibleName(name)
            control.setAccessibleDescription(hint)
    marks = [Icon(icon, tone, 1.4)] if icon else []
    whole = row(*marks, words, *controls, gap=PAD, margins=LINE_MARGINS)
    whole.setStretchFactor(words, 1)
    return whole


def line_button(verb: str, what: str, on_click: Callable[[], object]) -> Button:
    """One of many with the same verb, so a screen reader is told what it acts on."""
    button = Button(verb, on_click, Look.QUIET)
    button.setAccessibleName(f"{verb}: {what}")
    return button


def block(*parts: Part, gap: int = GAP) -> QBoxLayout:
    """Anything else, with the margins of a line."""
    return column(*parts, gap=gap, margins=LINE_MARGINS)


def remark(text: str) -> QBoxLayout:
    return block(Label(text, tone="muted"))


def card(lines: Iterable[Part]) -> Surface:
    surface = Surface("card")
    body = column(gap=0, margins=(0, 2, 0, 2), on=surface)
    for part in lines:
        add(body, *([Rule()] if body.count() else []), part)
    return surface


def group(title: str, hint: str, *lines: Part, controls: Iterable[QWidget] = ()) -> QBoxLayout:
    words = column(Label(title, Type.STRONG), gap=2)
    if hint:
        words.addWidget(Label(hint, Type.SMALL, "muted"))
    top = row(words, *controls)
    top.setStretchFactor(words, 1)
    return column(top, *([card(lines)] if lines else []))


def figures(columns: Sequence[str], rows: Iterable[Sequence[str | int]]) -> QGridLayout:
    """A small table, with a name at the start of each row and figures after it."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(WIDE + GAP)
    grid.setVerticalSpacing(GAP - 2)
    grid.setColumnStretch(0, 1)
    for down, cells in enumerate([columns, *rows]):
        for across, cell in enumerate(cells):
            text = cell if isinstance(cell, str) else QLocale().toString(cell)
            style = Type.BODY if down else Type.CAPTION
            label = Label(text, style, "text" if down and cell else "muted", wrap=not across)
            if down and across:
                label.setAccessibleName(f"{cells[0]}, {columns[across]}: {text}")
            if across:
                label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            grid.addWidget(label, down, across)
    return grid
