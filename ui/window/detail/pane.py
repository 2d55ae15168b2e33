"""A summary with its buttons, which stays put above the conversation."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from ui.window.detail.conversation import Conversation
from ui.window.look.layouts import STRETCH, Page, Part, column, row
from ui.window.look.theme import GAP, MARGIN, WIDE
from ui.window.look.widgets import Button, Rule, Surface, icon_button, key_name
from ui.window.session import Session
from ui.window.verbs import Menu, Offers, Verb

# Of the pane's height, when there is a conversation beneath.
SUMMARY_SHARE = 0.55


class Pane(Surface):
    def __init__(self, session: Session) -> None:
        super().__init__("panel")
        self.setAccessibleName("Details")
        self.summary = Page(gap=GAP, margins=(MARGIN, WIDE + 2, MARGIN, WIDE))
        self.conversation = Conversation(session)
        self._rule = Rule()
        self._lower: QWidget | None = None
        self.body = column(self.summary, self._rule, gap=0, on=self)

    def present(self, *parts: Part, lower: QWidget | None = None) -> None:
        """`lower` takes the room beneath the summary. It is most often the conversation."""
        self.summary.fill(*parts)
        if self._lower and self._lower is not lower:
            self._lower.hide()
        if lower and lower is not self._lower:
            self.body.addWidget(lower, 1)
            lower.show()
        self._lower = lower
        self._rule.setVisible(lower is not None)
        self._share_height()

    def turn_page(self, by: int) -> None:
        (self.conversation if self._lower is self.conversation else self.summary).turn(by)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _share_height(self) -> None:
        wanted = self.summary.body.totalHeightForWidth(self.width())
        room = round(self.height() * SUMMARY_SHARE) if self._lower else self.height()
        # A bar that showed for a moment would narrow the text, and then be needed.
        bar = (
            Qt.ScrollBarPolicy.ScrollBarAsNeeded
            if wanted > room
            else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.summary.setVerticalScrollBarPolicy(bar)
        height = min(wanted, room)
        self.summary.setMinimumHeight(height if self._lower else 0)
        self.summary.setMaximumHeight(height if self._lower else room)


def show_menu(over: QWidget, offers: Offers, at: QPoint) -> None:
    menu = QMenu(over.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for verb in Verb:
        if verb in offers and verb.menu in (Menu.ROW, Menu.DRAFT):
            menu.addAction(f"{verb.title}\t{key_name(verb.key)}", offers[verb])
    menu.popup(at)


def more_button(offers: Offers) -> Button:
    button = icon_button("dots-three-bold", "More")
    button.clicked.connect(
        lambda: show_menu(button, offers, button.mapToGlobal(button.rect().bottomLeft()))
    )
    return button


def with_more(offers: Offers, *parts: Part) -> Part:
    """`parts` in a row, with the menu of everything on offer at its end."""
    return row(*parts, column(more_button(offers), STRETCH, gap=0))
