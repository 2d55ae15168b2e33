"""The views with their counts, and how fresh the mail is."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from app.workspace import default_home
from ui.window.look import theme
from ui.window.look.icons import paint_icon
from ui.window.look.layouts import STRETCH, Part, column
from ui.window.look.plain import tooltip
from ui.window.look.theme import GAP, PAD, RADIUS, TIGHT, WIDE, Type, em
from ui.window.look.widgets import Button, Label, Surface, key_name
from ui.window.session import Session
from ui.window.shell.freshness import Freshness
from ui.window.verbs import Verb

MIDDLE = Qt.AlignmentFlag.AlignVCenter
ROOMY_EMS = 66


class Place(QAbstractButton):
    def __init__(self, verb: Verb, title: str = "", hint: str = "") -> None:
        super().__init__()
        self._icon, self._trailing = verb.icon, hint
        self.setText(title or verb.title)
        self.setAccessibleName(self.text())
        self.setToolTip(tooltip(f"{verb.title}   {key_name(verb.key)}"))
        self.setFixedHeight(em(2.35))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_count(self, count: int) -> None:
        self._trailing = self.locale().toString(count) if count else ""
        self.setAccessibleName(f"{self.text()}, {count}" if count else self.text())
        self.update()

    def nextCheckState(self) -> None:
        """The window says which view is showing."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            here = self.isChecked()
            backdrop = "current" if here else "hover" if self.underMouse() else "sidebar"
            painter.setPen(theme.colour("accent" if self.hasFocus() else backdrop))
            painter.setBrush(theme.colour(backdrop))
            painter.drawRoundedRect(
                self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), RADIUS, RADIUS
            )
            inner, side = self.rect().adjusted(GAP + 2, 0, -GAP - 2, 0), em(1.25)
            square = QRect(inner.x(), (self.height() - side) // 2, side, side)
            paint_icon(painter, square, self._icon, "accent" if here else "muted")
            if inner.width() < 2 * side:
                return
            painter.setFont(theme.font(Type.STRONG if here else Type.ROW))
            painter.setPen(theme.colour("text"))
            painter.drawText(inner.adjusted(side + GAP + 2, 0, 0, 0), MIDDLE, self.text())
            painter.setFont(theme.font(Type.SMALL))
            painter.setPen(theme.colour("muted"))
            painter.drawText(inner, MIDDLE | Qt.AlignmentFlag.AlignRight, self._trailing)


class Sidebar(Surface):
    def __init__(self, session: Session) -> None:
        super().__init__("sidebar")
        self.setAccessibleName("Views")
        lists = (Verb.TODAY, Verb.OWE, Verb.WAITING, Verb.DRAFTS, Verb.REVIEW)
        finding, upkeep = (Verb.PEOPLE, Verb.SEARCH), (Verb.ACTIVITY, Verb.SETTINGS)
        self.places = {verb: Place(verb) for verb in (*lists, *finding, *upkeep)}
        for place in self.places.values():
            place.setCheckable(True)
        self.places[Verb.ADD] = Place(Verb.ADD, "Add", key_name(Verb.ADD.key))
        self.places[Verb.PALETTE] = Place(Verb.PALETTE, "Commands", key_name(Verb.PALETTE.key))
        self.freshness = Freshness(session)
        own_mail = Button("Use my own mail", lambda: session.reopen(default_home()))
        self._is_demo = session.ws.settings.demo
        self._demo = QWidget()
        invented = Label("This mailbox is invented.", Type.SMALL, "muted")
        column(invented, own_mail, gap=GAP - 2, margins=(GAP + 2, 0, 0, PAD), on=self._demo)

        def of(*verbs: Verb) -> list[Part]:
            return [self.places[verb] for verb in verbs]

        column(
            *of(*lists),
            WIDE,
            *of(*finding),
            STRETCH,
            self._demo,
            *of(Verb.ADD, Verb.PALETTE, *upkeep),
            GAP,
            self.freshness,
            gap=2,
            margins=(GAP + 2, WIDE + TIGHT, GAP + 2, GAP),
            on=self,
        )

    def fit(self, window_width: int) -> None:
        """With a large font in a small window, only the icons stay."""
        roomy = window_width >= em(ROOMY_EMS)
        self.setFixedWidth(em(14.5) if roomy else em(1.25) + 4 * (GAP + 2))
        self.freshness.setVisible(roomy)
        self._demo.setVisible(roomy and self._is_demo)

    def mark(self, current: Verb) -> None:
        for verb, place in self.places.items():
            place.setChecked(verb is current)
