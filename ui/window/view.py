"""What the sidebar switches between."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from ui.window.look.layouts import STRETCH, Part, column, row
from ui.window.look.theme import MARGIN, PAD, Type
from ui.window.look.widgets import Label
from ui.window.session import Session
from ui.window.verbs import Offers


class View(QWidget):
    """`refresh` is called when the view is on screen and the stores have changed."""

    offers_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._stale = True
        session.changed.connect(self._on_change)

    def refresh(self) -> None:
        raise NotImplementedError

    def offers(self) -> Offers:
        """What can be done here and now. Send `offers_changed` when that changes."""
        return {}

    def reveal(self, target: str) -> None:
        """Bring one thing into sight, as asked by `Session.go`."""

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def _on_change(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()


class Split(QSplitter):
    """Two panes, whose share of the width is remembered under `name`."""

    def __init__(
        self, session: Session, name: str, share: float, left: QWidget, right: QWidget
    ) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._session, self._name, self._share = session, name, share
        for pane, narrowest in ((left, 360), (right, 300)):
            pane.setMinimumWidth(narrowest)
            self.addWidget(pane)
        self.splitterMoved.connect(self._remember)

    def _remember(self) -> None:
        self._session.memory.put(self._name, self.sizes()[0] / sum(self.sizes()))

    def showEvent(self, event: QShowEvent) -> None:
        left = round(10_000 * float(self._session.memory.get(self._name, self._share)))
        self.setSizes([left, 10_000 - left])
        super().showEvent(event)


def holds_focus(widget: QWidget) -> bool:
    """Also while the window is in the background."""
    focused = widget.window().focusWidget()
    return focused is not None and widget.isAncestorOf(focused)


def page_turn(event: QKeyEvent) -> int:
    """1 for Space, -1 for Shift+Space, and otherwise 0."""
    back = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    return 0 if event.key() != Qt.Key.Key_Space else -1 if back else 1


class Header(QWidget):
    """A view's title, a quiet line beneath it, and controls at the far end."""

    def __init__(self, title: str, subtitle: str = "", *controls: Part) -> None:
        super().__init__()
        self.title = Label(title, Type.TITLE, wrap=False)
        self.subtitle = Label(subtitle, tone="muted")
        top = row(self.title, STRETCH, *controls, gap=2)
        column(top, self.subtitle, gap=2, margins=(MARGIN, MARGIN - 4, MARGIN - 8, PAD), on=self)
