"""What each part of the app can reach, beside what it is meant to do."""

import re
from collections.abc import Iterable
from importlib.resources import files

from app.workspace import Workspace
from ui.window.forms.groups import block, group
from ui.window.forms.tabs import Tab
from ui.window.look.layouts import STRETCH, Part, column, row
from ui.window.look.theme import WIDE, Type, em
from ui.window.look.widgets import Label


class Powers(Tab[str]):
    """The page of the manual, with each row of its table as a card, which needs less width."""

    def read(self, ws: Workspace) -> str:
        return (files("resources") / "capabilities.md").read_text("utf-8")

    def build(self, page: str) -> Iterable[Part]:
        bare = re.sub(r"\[([^\]]+)\]\([^)]+\)|\*\*|`", lambda mark: mark[1] or "", page)
        for paragraph in bare.strip().split("\n\n"):
            if paragraph.startswith("|"):
                heads, _, *rows = (_cells(line) for line in paragraph.splitlines())
                yield from (_card(heads, cells) for cells in rows)
            elif paragraph.startswith("##"):
                yield Label(paragraph.lstrip("# "), Type.HEADING)
            elif not paragraph.startswith("#"):
                yield Label(re.sub(r"\s*\n(?!- )\s*", " ", paragraph))


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip().strip("|").split("|")]


def _card(heads: list[str], cells: list[str]) -> Part:
    lines = []
    for head, cell in zip(heads[1:], cells[1:], strict=True):
        name, text = Label(head, tone="muted"), Label(cell)
        name.setFixedWidth(em(10))
        lines.append(row(column(name, STRETCH, gap=0), text, gap=WIDE))
    return group(cells[0], "", block(*lines))
