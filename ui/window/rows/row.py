"""What a list holds, and what is painted for it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any


class Shape(Enum):
    """Each value is a height, in ems. A heading cannot be selected, and a fold can."""

    HEADING = 2.7
    FOLD = 2.9
    OPTION = 2.6
    ROW = 4.15
    CARD = 8.7


@dataclass(frozen=True, slots=True)
class Tag:
    words: str
    icon: str
    tone: str = "accent"


@dataclass(frozen=True, slots=True)
class Line:
    """`person` gives an avatar, or else `icon` is drawn. `tone` colours `trailing`."""

    title: str
    detail: str = ""
    trailing: str = ""
    tone: str = "muted"
    person: str = ""
    icon: str = ""
    icon_tone: str = "muted"
    tag: Tag | None = None
    faded: bool = False

    @property
    def spoken(self) -> str:
        tag = self.tag.words if self.tag else ""
        return ", ".join(filter(None, (self.title, self.trailing, tag, self.detail)))


@dataclass(frozen=True, slots=True)
class Row:
    """`describe` is called only for the rows in sight. `key` outlives a refresh."""

    key: str
    value: Any
    describe: Callable[[Any], Line]
    shape: Shape = Shape.ROW

    @property
    def line(self) -> Line:
        return self.describe(self.value)


def fixed(key: str, line: Line, shape: Shape, value: object = None) -> Row:
    return Row(key, value, lambda _: line, shape)


def group(title: str, rows: list[Row], tone: str = "muted") -> list[Row]:
    """`rows` under a heading, or nothing if there are none."""
    heading = fixed(title, Line(title, trailing=f"{len(rows):,}", tone=tone), Shape.HEADING)
    return [heading, *rows] if rows else []
