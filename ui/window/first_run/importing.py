"""The first import, which can be left as soon as recent mail has given a list."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar

from app.errors import CancelledError, LooseEndsError
from app.values.progress import Progress
from app.values.receipts import Receipt
from ui.window.first_run.step import Step
from ui.window.forms.groups import block, card
from ui.window.look.theme import PAD, Type
from ui.window.look.widgets import Banner, Button, Label, Look
from ui.window.session import Session

TITLE = "Reading your mail"


class Importing(Step):
    def __init__(
        self, session: Session, back: Callable[[], object], done: Callable[[], object]
    ) -> None:
        self._session, self._done = session, done
        self.doing = Label("", Type.ROW)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.trouble = Banner("")
        self._meter = card([block(self.doing, self.bar, 2, gap=PAD)])
        self._back = Button("Change my choices", back)
        self._again = Button("Try again", self.start, Look.PRIMARY)
        self._stop = Button("Stop", session.cancel_sync)
        super().__init__(
            "tray",
            TITLE,
            "Recent mail comes first, and your list opens as soon as that is read. Older mail"
            " follows while you work. Your mail client can stay open.",
            self._meter,
            self.trouble,
            buttons=(self._back, self._again, self._stop),
        )
        session.progressed.connect(self._advance)
        session.synced.connect(self._end)

    def start(self) -> None:
        self._offer(running=True)
        self._advance(Progress("Starting"))
        self._session.sync()

    def _advance(self, progress: Progress) -> None:
        if not self.isVisibleTo(self.window()):
            return
        self.doing.setText(progress.text)
        self.bar.setRange(0, 1000 if progress.total else 0)
        self.bar.setValue(1000 * progress.done // max(progress.total, 1))
        if progress.rows_ready:
            self._done()

    def _end(self, outcome: Receipt | LooseEndsError) -> None:
        if not self.isVisibleTo(self.window()):
            return
        if isinstance(outcome, Receipt):
            self._done()
            return
        stopped = isinstance(outcome, CancelledError)
        self.trouble.label.setText("Stopped. What was read is kept." if stopped else str(outcome))
        self._again.setText("Go on" if stopped else "Try again")
        self._offer(running=False)

    def _offer(self, running: bool) -> None:
        self.title.setText(TITLE if running else "Your mail is not all read yet")
        for widget in (self._meter, self._stop):
            widget.setVisible(running)
        for widget in (self.trouble, self._back, self._again):
            widget.setVisible(not running)
        # Not Stop, which a second press of Return would hit.
        self.setFocusProxy(self.title if running else self._again)
        self.setFocus()
