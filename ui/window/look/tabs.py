"""A few exclusive choices in a row."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ui.window.look.layouts import Flow
from ui.window.look.widgets import Button, Key, Look


class Tabs(QWidget):
    chosen = Signal(str)

    def __init__(self, *names: str, key: str = "") -> None:
        super().__init__()
        self._buttons = {
            name: Button(name, partial(self.choose, name), Look.QUIET) for name in names
        }
        for button in self._buttons.values():
            button.setCheckable(True)
        self.setLayout(Flow(*self._buttons.values(), *([Key(key)] if key else []), gap=3))
        self.mark(names[0])

    def mark(self, name: str) -> None:
        self.current = name
        for each, button in self._buttons.items():
            button.setChecked(each == name)

    def choose(self, name: str) -> None:
        self.mark(name)
        self.chosen.emit(name)

    def advance(self, by: int = 1) -> None:
        names = list(self._buttons)
        self.choose(names[(names.index(self.current) + by) % len(names)])
