"""The queue of drafts in charts, and the check of sends against Sent."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from app.queue.sent import reconcile_sends
from app.values.questions import Question
from app.watch.queue_figures import PERIOD, QueueFigures, queue_figures
from app.wording import count
from app.workspace import Workspace
from ui.window.forms.groups import block, group, line
from ui.window.forms.tabs import Tab
from ui.window.look import theme
from ui.window.look.layouts import Part, row
from ui.window.look.theme import GAP, PAD, WIDE, Type, em
from ui.window.look.widgets import Banner, Button

LINE = 1.9


class Bars(QWidget):
    """One bar for each named count."""

    def __init__(self, title: str, counts: Mapping[str, int]) -> None:
        super().__init__()
        self.counts = counts
        self.setFixedHeight(em(LINE) * len(counts))
        self.setAccessibleName(f"{title}: " + ", ".join(f"{k} {n}" for k, n in counts.items()))

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, height, middle = self.fontMetrics(), em(LINE), Qt.AlignmentFlag.AlignVCenter
        start = max(map(metrics.horizontalAdvance, self.counts)) + PAD
        room = max(self.width() - start - em(3), 0)
        most = max(*self.counts.values(), 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, (name, number) in enumerate(self.counts.items()):
                top, length = at * height, max(room * number / most, 2)
                bar = QRectF(start, top + height * 0.27, length, height * 0.46)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("fill" if number else "line"))
                painter.drawRoundedRect(bar, 3, 3)
                painter.setPen(theme.colour("text" if number else "muted"))
                painter.setFont(theme.font())
                painter.drawText(QRectF(0, top, start, height), middle, name)
                painter.setFont(theme.font(Type.ROW))
                figure = QRectF(bar.right() + GAP, top, em(5), height)
                painter.drawText(figure, middle, self.locale().toString(number))


class Queue(Tab[QueueFigures]):
    slow = True

    def read(self, ws: Workspace) -> QueueFigures:
        return queue_figures(ws)

    def build(self, figures: QueueFigures) -> Iterable[Part]:
        if figures.late:
            review = Button("Review", lambda: self.session.go("drafts"))
            said = f"{count(figures.late, 'draft has', 'drafts have')} waited for days."
            yield Banner(f"{said} Waiting approves nothing.", "warning", review)
        yield _chart(f"The last {PERIOD.days} days", figures.flow)
        pair = row(gap=WIDE)
        pair.addLayout(_chart("Waiting for your review", figures.ages), 1)
        pair.addLayout(_chart("How much you edited", figures.edits), 1)
        yield pair
        yield group(
            "Reconciliation",
            "",
            line(
                "Check drafts against Sent",
                "Each sent draft must have exactly one sent message, and no other draft may have"
                " one. This runs every week by itself.",
                Button("Check now", lambda: self.session.background(reconcile_sends, self._report)),
            ),
        )

    def _report(self, mismatches: list[Question]) -> None:
        self.session.refresh()
        if mismatches:
            self.session.go("review", mismatches[0].id)
            self.session.toast(f"{count(len(mismatches), 'mismatch', 'mismatches')} to look at")
        else:
            self.session.toast("Every draft agrees with your Sent mail")


def _chart(title: str, counts: Mapping[str, int]) -> QBoxLayout:
    return group(title, "", block(Bars(title, counts)))
