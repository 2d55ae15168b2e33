"""The frame that each page of the first run stands in."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QBoxLayout, QWidget

from ui.window.forms.emblem import Emblem
from ui.window.look.layouts import STRETCH, Page, Part, add, column, row
from ui.window.look.theme import MARGIN, PAD, TIGHT, WIDE, Type, em
from ui.window.look.widgets import Button, Label, Look, Rule

WIDTH = 54


class Step(QWidget):
    """A title, a scrolling body and a row of buttons, of which the last has the keyboard."""

    def __init__(
        self,
        glyph: str,
        title: str,
        text: str,
        *parts: Part,
        back: Callable[[], object] | None = None,
        buttons: Iterable[Button] = (),
    ) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.title, self.text = Label(title, Type.TITLE), Label(text, tone="muted")
        words = column(self.title, self.text, gap=TIGHT)
        head = row(column(Emblem(glyph), STRETCH), words, gap=WIDE)
        head.setStretchFactor(words, 1)
        page = Page(margins=(MARGIN, MARGIN, MARGIN, WIDE))
        # Twice the room below as above, which is where the eye takes the middle to be.
        add(page.body, STRETCH, _centred(column(head, TIGHT, *parts, gap=WIDE)), STRETCH, STRETCH)
        self.buttons = list(buttons)
        ways_back = [Button("Back", back, Look.QUIET, icon="caret-left")] if back else []
        foot = column(
            _centred(row(*ways_back, STRETCH, *self.buttons)), margins=(MARGIN, PAD, MARGIN, PAD)
        )
        column(page, Rule(), foot, gap=0, on=self)
        self.setFocusProxy(self.buttons[-1])


def _centred(content: QBoxLayout) -> QBoxLayout:
    holder = QWidget()
    holder.setMaximumWidth(em(WIDTH))
    holder.setLayout(content)
    line = row(STRETCH, holder, STRETCH, gap=0)
    line.setStretchFactor(holder, 1000)
    return line
