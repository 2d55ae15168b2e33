"""How long the open waits have lasted. Importing it loads pyqtgraph, which takes a moment."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QToolTip

from app.values.items import Item
from app.wording import count
from ui.window.look import theme
from ui.window.look.plain import tooltip
from ui.window.look.theme import Type
from ui.window.views.ages import AGES, IN_WORDS

BAR_WIDTH = 0.74
NAMES_IN_TOOLTIP = 5


class AgingChart(pg.PlotWidget):  # type: ignore[misc]
    """Signals: `picked(age)`, for a click on a bar."""

    picked = Signal(int)

    def __init__(self) -> None:
        self._ages: list[list[Item]] = []
        self._chosen: int | None = None
        self._hovered: int | None = None
        super().__init__(enableMenu=False)
        self.setAccessibleName("Waits by age")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.hideAxis("left")
        self.setXRange(-0.5, len(AGES) - 0.5, padding=0)
        self._axis = self.getAxis("bottom")
        self._axis.setTicks([list(enumerate(AGES))])
        self._axis.setStyle(tickLength=0, tickTextOffset=6, tickFont=theme.font(Type.SMALL))
        self._axis.setHeight(theme.em(1.9))
        self._bars = pg.BarGraphItem(
            x=range(len(AGES)), height=[0] * len(AGES), width=BAR_WIDTH, pen=pg.mkPen(None)
        )
        self.addItem(self._bars)
        self._counts = [pg.TextItem(anchor=(0.5, 0.9)) for _ in AGES]
        for label in self._counts:
            label.setFont(theme.font(Type.CAPTION))
            self.addItem(label)

    def show_ages(self, ages: list[list[Item]], chosen: int | None) -> None:
        self._ages, self._chosen = ages, chosen
        counts = (f"{words}: {len(items)}" for words, items in zip(IN_WORDS, ages, strict=True))
        self.setAccessibleDescription(", ".join(counts))
        self._draw()

    def _draw(self) -> None:
        heights = [len(items) for items in self._ages]
        self.setBackground(theme.colour("canvas"))
        self._axis.setPen(theme.colour("line"))
        self._axis.setTextPen(theme.colour("muted"))
        brushes = []
        for age, (height, label) in enumerate(zip(heights, self._counts, strict=True)):
            brush = theme.colour("accent")
            strong = age in (self._chosen, self._hovered)
            # The older, the deeper.
            brush.setAlphaF(1 if strong else 0.25 if self._chosen is not None else 0.5 + 0.09 * age)
            brushes.append(brush)
            label.setText(
                str(height) if height else "", theme.colour("text" if strong else "muted")
            )
            label.setPos(age, height)
        self._bars.setOpts(height=heights, brushes=brushes)
        self.setYRange(0, max(*heights, 1) * 1.3, padding=0)

    def _age_at(self, point: QPoint) -> int | None:
        age = round(self.getViewBox().mapSceneToView(self.mapToScene(point)).x())
        return age if 0 <= age < len(self._ages) and self._ages[age] else None

    def _hover(self, age: int | None) -> bool:
        changed, self._hovered = age != self._hovered, age
        if changed:
            self.viewport().setCursor(
                Qt.CursorShape.ArrowCursor if age is None else Qt.CursorShape.PointingHandCursor
            )
            self._draw()
        return changed

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        age = self._age_at(event.position().toPoint())
        if self._hover(age):
            QToolTip.showText(
                event.globalPosition().toPoint(), "" if age is None else self.about(age), self
            )

    def about(self, age: int) -> str:
        names = list(dict.fromkeys(item.counterpart.label for item in self._ages[age]))
        more = len(names) - NAMES_IN_TOOLTIP
        heading = f"{IN_WORDS[age]}: {count(len(self._ages[age]), 'wait')}"
        return tooltip(
            "\n".join(
                [heading, *names[:NAMES_IN_TOOLTIP], *([f"and {more} more"] if more > 0 else [])]
            )
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (age := self._age_at(event.position().toPoint())) is not None:
            self.picked.emit(age)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """pyqtgraph expects a release to follow a press that it has seen."""

    def viewportEvent(self, event: QEvent) -> bool:
        # The scene has no tooltip of its own, and would hide the bar's.
        return event.type() is QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange and self._ages:
            self._draw()
