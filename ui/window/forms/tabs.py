"""A view of several scrolling pages, each of which is laid out anew only when its facts change."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pkgutil import resolve_name
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QWidget
from shiboken6 import isValid

from app.preferences import choose
from app.workspace import Workspace
from ui.window.look.layouts import STRETCH, Flow, Page, Part, column, row
from ui.window.look.theme import GAP, MARGIN, TIGHT, WIDE, em
from ui.window.look.widgets import Button, Look, Rule
from ui.window.session import Session
from ui.window.view import Header, View

WIDTH = 57
STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Tab[Facts](Page):
    """`read` of a `slow` tab runs on another thread."""

    slow: ClassVar[bool] = False

    def __init__(self, session: Session) -> None:
        super().__init__(
            gap=MARGIN, margins=(MARGIN, WIDE + TIGHT, MARGIN, MARGIN), widest=em(WIDTH)
        )
        self.session = session
        self._shown: Facts | None = None
        self._controls: list[QWidget] = []
        self._asked = 0

    def read(self, ws: Workspace) -> Facts:
        raise NotImplementedError

    def build(self, facts: Facts) -> Iterable[Part]:
        raise NotImplementedError

    def refresh(self) -> None:
        self._asked += 1
        if self.slow:
            self.session.background(self.read, partial(self._show, self._asked))
        else:
            self._show(self._asked, self.read(self.session.ws))

    def keep(self, change: Callable[[], object]) -> None:
        """Save what an input shows already, and leave the page as it is."""

        def save() -> None:
            change()
            self._asked += 1
            self._shown = self.read(self.session.ws)

        if not self.session.act("", save):
            self._shown = None
            self.refresh()

    def setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: self.keep(lambda: choose(self.session.ws, **{name: value}))

    def _show(self, asked: int, facts: Facts) -> None:
        if not isValid(self) or asked != self._asked or facts == self._shown:
            return
        self._shown = facts
        focused, before = self.window().focusWidget(), self._controls
        scrolled, discarded = self.verticalScrollBar().value(), set(self.findChildren(QWidget))
        if focused in before:
            self.setFocus()
        self.fill(*self.build(facts))
        fresh = (widget for widget in self.findChildren(QWidget) if widget not in discarded)
        self._controls = now = [w for w in fresh if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
        if focused and focused in before and now:
            # The keyboard goes to the same control, or else to the one that took its place.
            namesakes = (w for w in now if w.accessibleName() == focused.accessibleName())
            next(namesakes, now[min(before.index(focused), len(now) - 1)]).setFocus()
        self.verticalScrollBar().setValue(scrolled)


class LongTab[Entry](Tab[list[Entry]]):
    """Shows the latest entries of a long list, and more on request."""

    _limit = 20

    def latest(self, ws: Workspace, limit: int) -> list[Entry]:
        raise NotImplementedError

    def read(self, ws: Workspace) -> list[Entry]:
        return self.latest(ws, self._limit)

    def more(self, shown: list[Entry]) -> Iterable[Part]:
        if len(shown) == self._limit:
            yield row(STRETCH, Button("Show earlier", self._show_more), STRETCH)

    def _show_more(self) -> None:
        self._limit *= 2
        self._shown = None
        self.refresh()


class TabbedView(View):
    """`tabs` gives each page's title and its class in `package`, which is imported on first use."""

    def __init__(
        self, session: Session, title: str, package: str, tabs: Mapping[str, tuple[str, str]]
    ) -> None:
        super().__init__(session)
        self._kinds = {name: f"{package}.{kind}" for name, (_, kind) in tabs.items()}
        self._made: dict[str, Tab[Any]] = {}
        self._current = next(iter(tabs))
        self._pages = QStackedWidget()
        self._buttons = {name: Button(text, look=Look.QUIET) for name, (text, _) in tabs.items()}
        group = QButtonGroup(self)
        for button in self._buttons.values():
            button.setCheckable(True)
            group.addButton(button)
        header = Header(title)
        header.subtitle.hide()
        strip = column(Flow(*self._buttons.values(), gap=2), margins=(MARGIN - GAP, 0, MARGIN, GAP))
        column(header, strip, Rule(), self._pages, gap=0, on=self).setStretchFactor(self._pages, 1)
        group.buttonToggled.connect(self._open)
        self._buttons[self._current].setChecked(True)

    @property
    def tab(self) -> Tab[Any]:
        if self._current not in self._made:
            self._made[self._current] = resolve_name(self._kinds[self._current])(self.session)
            self._pages.addWidget(self._made[self._current])
        return self._made[self._current]

    def refresh(self) -> None:
        self._pages.setCurrentWidget(self.tab)
        self.tab.refresh()

    def reveal(self, target: str) -> None:
        if target in self._buttons:
            self._buttons[target].setChecked(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and right change the page, and the keys that scroll go to it."""
        if self.hasFocus() and (step := STEPS.get(Qt.Key(event.key()))):
            names = list(self._buttons)
            self.reveal(names[(names.index(self._current) + step) % len(names)])
        else:
            self.tab.keyPressEvent(event)

    def _open(self, button: QWidget, checked: bool) -> None:
        if not checked:
            return
        self._current = next(name for name, each in self._buttons.items() if each is button)
        self._on_change()
