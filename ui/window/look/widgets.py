"""The small widgets that every view is made of. A `tone` names a colour of the theme."""

from collections.abc import Callable
from enum import StrEnum

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSizePolicy, QWidget

from ui.window.look import icons, theme
from ui.window.look.layouts import STRETCH, Part, column, row
from ui.window.look.plain import caption, left_to_right, one_line, plain, tooltip
from ui.window.look.theme import GAP, MARGIN, PAD, TIGHT, WIDE, Type

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def key_name(key: str) -> str:
    """A key as this system writes it: `Ctrl+K` is `⌘K` on a Mac."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "↵")


class Label(QLabel):
    """Plain text, whatever it is given."""

    def __init__(
        self, text: str = "", style: Type = Type.BODY, tone: str = "text", *, wrap: bool = True
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(theme.font(style))
        self.setProperty("tone", tone)
        self.setWordWrap(wrap)
        if wrap:
            # One long word, such as a link, would otherwise widen the whole pane.
            self.setMinimumWidth(1)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(left_to_right(plain(text)))

    def set_tone(self, tone: str) -> None:
        restyle(self, "tone", tone)


class Elided(Label):
    """One line, cut short where the room ends."""

    def __init__(self, text: str = "", style: Type = Type.BODY, tone: str = "text") -> None:
        super().__init__(one_line(text), style, tone, wrap=False)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        policy.setHorizontalStretch(1)
        self.setSizePolicy(policy)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.setPen(theme.colour(self.property("tone")))
            painter.drawText(self.rect(), LEFT, text)


class Key(Label):
    """A key cap."""

    def __init__(self, key: str) -> None:
        super().__init__(key_name(key), Type.SMALL, wrap=False)
        self.setProperty("surface", "key")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


class Look(StrEnum):
    PLAIN = "plain"
    PRIMARY = "primary"
    QUIET = "quiet"
    LINK = "link"
    DANGER = "danger"


class Button(QPushButton):
    """`key` is only shown: the view binds it. Return presses the button that has the focus."""

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        look: Look = Look.PLAIN,
        *,
        icon: str = "",
        key: str = "",
    ) -> None:
        super().__init__()
        self._look, self._icon, self._key = look, icon, key_name(key)
        self.setProperty("look", look.value)
        self.setFont(theme.font(Type.SMALL if look is Look.LINK else Type.ROW))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setText(text)
        self.setIconSize(QSize(theme.em(1.6 if text else 1.2), theme.em(1.2)))
        self._tint_icon()
        if key:
            self.setStyleSheet("text-align: left")
        if on_click:
            self.clicked.connect(lambda: on_click())

    def setText(self, text: str) -> None:
        super().setText(caption(text))
        self.setAccessibleName(plain(text))

    def sizeHint(self) -> QSize:
        key = QFontMetrics(theme.font(Type.SMALL)).horizontalAdvance(self._key)
        return super().sizeHint() + QSize(key + GAP if key else 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._key:
            filled = self._look is Look.PRIMARY and self.isEnabled()
            inset = GAP if self._look is Look.QUIET else PAD
            with QPainter(self) as painter:
                painter.setFont(theme.font(Type.SMALL))
                painter.setPen(theme.colour("on_fill" if filled else "muted"))
                right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(self.rect().adjusted(0, 0, -inset, 0), right, self._key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange:
            self._tint_icon()

    def _tint_icon(self) -> None:
        if self._icon:
            tone = {Look.PRIMARY: "on_fill", Look.DANGER: "danger"}.get(self._look, "muted")
            self.setIcon(icons.icon(self._icon, tone))


def icon_button(icon: str, name: str, on_click: Callable[[], object] | None = None) -> Button:
    button = Button("", on_click, Look.QUIET, icon=icon)
    button.setAccessibleName(name)
    button.setToolTip(tooltip(name))
    return button


class Surface(QFrame):
    """A background from the style sheet: card, panel, sidebar, or the wash of a tone."""

    def __init__(self, surface: str) -> None:
        super().__init__()
        self.setProperty("surface", surface)


class Rule(Surface):
    def __init__(self, *, upright: bool = False) -> None:
        super().__init__("rule")
        (self.setFixedWidth if upright else self.setFixedHeight)(1)


class Card(Surface):
    def __init__(self, *parts: Part, gap: int = GAP) -> None:
        super().__init__("card")
        self.body = column(*parts, gap=gap, margins=WIDE, on=self)


class Banner(Surface):
    """A sentence that needs attention. Each tone has an icon, so colour never stands alone."""

    ICONS = (
        ("accent", "info"),
        ("good", "check-circle"),
        ("warning", "warning"),
        ("danger", "warning-octagon"),
    )

    def __init__(self, text: str, tone: str = "warning", *buttons: QWidget) -> None:
        super().__init__(tone)
        self.label = Label(text)
        mark = icons.Icon(dict(self.ICONS)[tone], tone)
        line = row(mark, self.label, *buttons, margins=(PAD, GAP, GAP, GAP), on=self)
        line.setStretchFactor(self.label, 1)


class EmptyState(QWidget):
    """What an empty view says, and what to do next."""

    def __init__(self, icon: str, title: str, text: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.text = Label(title, Type.HEADING), Label(text, tone="muted")
        for label in (self.title, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        block = QWidget()
        block.setMaximumWidth(theme.em(28))
        column(
            STRETCH,
            row(STRETCH, icons.Icon(icon, "edge", 3), STRETCH),
            TIGHT,
            self.title,
            self.text,
            GAP,
            row(STRETCH, *buttons, STRETCH),
            STRETCH,
            MARGIN,
            on=block,
        )
        row(STRETCH, block, STRETCH, margins=MARGIN, on=self).setStretchFactor(block, 100)
