"""Colours, type sizes and spacings, in light and dark."""

from dataclasses import asdict, dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

import resources

TIGHT, GAP, PAD, WIDE, MARGIN = 4, 8, 12, 16, 24
RADIUS = 8
ICONS = Path(resources.__file__).with_name("icons")


@dataclass(frozen=True, slots=True)
class Colours:
    """`canvas` lies behind lists, `panel` behind the detail pane, and `card` on either."""

    canvas: str
    panel: str
    sidebar: str
    card: str
    hover: str
    current: str
    selected: str
    line: str
    edge: str
    text: str
    muted: str
    accent: str
    accent_wash: str
    fill: str
    fill_hover: str
    on_fill: str
    danger: str
    danger_wash: str
    warning: str
    warning_wash: str
    good: str
    good_wash: str
    marker: str


LIGHT = Colours(
    canvas="#ffffff",
    panel="#f9f9fb",
    sidebar="#f2f2f5",
    card="#ffffff",
    hover="#ebebf0",
    current="#e2e2e9",
    selected="#e8ebfc",
    line="#e4e4ea",
    edge="#868896",
    text="#1b1c22",
    muted="#5f6270",
    accent="#4349c6",
    accent_wash="#eef0fd",
    fill="#4f56d6",
    fill_hover="#4349c6",
    on_fill="#ffffff",
    danger="#b8292b",
    danger_wash="#fdeeed",
    warning="#8a5300",
    warning_wash="#fdf4e1",
    good="#19703f",
    good_wash="#e8f6ed",
    marker="#fff0ad",
)
DARK = Colours(
    canvas="#1a1b20",
    panel="#16171b",
    sidebar="#121316",
    card="#212329",
    hover="#282a32",
    current="#2a2c35",
    selected="#2a2e4c",
    line="#2e3039",
    edge="#737786",
    text="#ececf1",
    muted="#a0a3b1",
    accent="#a3aaff",
    accent_wash="#24273f",
    fill="#565ddb",
    fill_hover="#5e65df",
    on_fill="#ffffff",
    danger="#ff948d",
    danger_wash="#382223",
    warning="#eebb63",
    warning_wash="#332a19",
    good="#72d39b",
    good_wash="#1a2e23",
    marker="#54481a",
)


class Type(Enum):
    """A size, as a multiple of the system's, and a weight."""

    TITLE = (1.7, QFont.Weight.Bold)
    HEADING = (1.25, QFont.Weight.DemiBold)
    STRONG = (1.0, QFont.Weight.DemiBold)
    ROW = (1.0, QFont.Weight.Medium)
    READING = (1.06, QFont.Weight.Normal)
    BODY = (1.0, QFont.Weight.Normal)
    SMALL = (0.9, QFont.Weight.Normal)
    CAPTION = (0.88, QFont.Weight.DemiBold)


@cache
def font(style: Type = Type.BODY) -> QFont:
    """It is shared, so copy it before changing it."""
    scale, weight = style.value
    sized = QApplication.font()
    sized.setPointSizeF(sized.pointSizeF() * scale)
    sized.setWeight(weight)
    return sized


@cache
def em(count: float) -> int:
    """A length that grows with the system's font: `count` times its size in pixels."""
    dpi = QGuiApplication.primaryScreen().logicalDotsPerInch()
    return round(count * QApplication.font().pointSizeF() * dpi / 72)


def colours() -> Colours:
    """The set in use. Ask when painting, as the system can change it at any time."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def colour(name: str) -> QColor:
    return QColor(getattr(colours(), name))


def follow_system(app: QApplication) -> None:
    hints = app.styleHints()

    def follow() -> None:
        apply(app, DARK if hints.colorScheme() is Qt.ColorScheme.Dark else LIGHT)

    app.setStyle("Fusion")
    app.setFont(_body_font(app.font()))
    hints.colorSchemeChanged.connect(follow)
    follow()


def apply(app: QApplication, chosen: Colours) -> None:
    font.cache_clear()
    em.cache_clear()
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.card), QColor(chosen.canvas))
    for value, roles in (
        (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (chosen.card, (role.Base, role.ToolTipBase)),
        (chosen.panel, (role.AlternateBase,)),
        (chosen.fill, (role.Highlight, role.Accent)),
        (chosen.on_fill, (role.HighlightedText,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Link,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(value))
    app.setPalette(palette)
    sheet = Template(Path(__file__).with_name("style.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(asdict(chosen), icons=ICONS.as_posix()))


def _body_font(system: QFont) -> QFont:
    """The system's font, except for the wide, small one that a bare Linux falls back on."""
    if system.family() in ("Sans Serif", "DejaVu Sans") and QFontDatabase.hasFamily("Inter"):
        system.setFamily("Inter")
    system.setPointSizeF(max(system.pointSizeF(), 10))
    return system
