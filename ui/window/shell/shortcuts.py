"""The sheet of keys."""

from PySide6.QtWidgets import QWidget

from ui.window.look.layouts import STRETCH, Page, Part, add, column, row
from ui.window.look.sheets import Sheet
from ui.window.look.theme import MARGIN, PAD, TIGHT, Type
from ui.window.look.widgets import Button, Elided, Key, Label, Look
from ui.window.verbs import STANDARD, Menu, Verb

COLUMNS = (
    (("Loose ends", (Menu.ROW,)),),
    (("Drafts", (Menu.DRAFT,)), ("Lists", (Menu.VIEW,))),
    (("Anywhere", (Menu.EDIT, Menu.FILE, Menu.GO)),),
)
WITHOUT_A_VERB = {
    "Loose ends": (("Do what the row suggests", "Return"), ("Select several", "Shift+Down")),
    "Drafts": (("Next blank", "Tab"), ("Leave the editor", "Esc")),
    "Lists": (("Answer a question", "1"), ("Scroll the conversation", "Space")),
}


def show_shortcuts(over: QWidget) -> Sheet:
    sheet = Sheet(over, Verb.SHORTCUTS.title, width=72)
    columns = row(gap=MARGIN + PAD)
    for sections in COLUMNS:
        parts = [part for title, menus in sections for part in _section(title, menus)]
        columns.addLayout(column(*parts, STRETCH, gap=TIGHT), 1)
    page = Page(margins=0)
    page.fill(columns)
    page.setFixedHeight(min(columns.sizeHint().height() + PAD, over.window().height() - 5 * MARGIN))
    close = Button("Close", sheet.dismiss, Look.QUIET, key="Esc")
    add(
        sheet.body, row(Label(Verb.SHORTCUTS.title, Type.HEADING, wrap=False), STRETCH, close), page
    )
    sheet.present()
    return sheet


def _section(title: str, menus: tuple[Menu, ...]) -> list[Part]:
    verbs = [verb for menu in menus for verb in Verb if verb.menu is menu and verb.key]
    keys = [(verb.title, verb.key) for verb in verbs if verb not in STANDARD]
    keys += WITHOUT_A_VERB.get(title, ())
    lines = [row(Elided(name), Key(key)) for name, key in keys]
    return [Label(title, Type.CAPTION, "accent"), *lines, PAD]
