"""What the sidebar switches between."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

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


class Header(QWidget):
    """A view's title, a quiet line beneath it, and controls at the far end."""

    def __init__(self, title: str, subtitle: str = "", *controls: Part) -> None:
        super().__init__()
        self.title = Label(title, Type.TITLE, wrap=False)
        self.subtitle = Label(subtitle, tone="muted")
        top = row(self.title, STRETCH, *controls, gap=2)
        column(top, self.subtitle, gap=2, margins=(MARGIN, MARGIN - 4, MARGIN - 8, PAD), on=self)
