"""When the mail was last read, or how far the run has come."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from app.store import receipts
from app.values.progress import Progress
from ui.window import wording
from ui.window.look.layouts import column, row
from ui.window.look.theme import GAP, TIGHT, Type
from ui.window.look.widgets import Label, icon_button
from ui.window.session import Session
from ui.window.verbs import Verb

# A run that ends sooner shows nothing, so that the sidebar does not flicker all day.
PATIENCE_MS = 600
MINUTE_MS = 60_000


class Freshness(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._progress = Progress("")
        self.label = Label("", Type.SMALL, "muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._sync = icon_button(Verb.SYNC.icon, Verb.SYNC.title, session.sync)
        self._cancel = icon_button(
            Verb.CANCEL_SYNC.icon, Verb.CANCEL_SYNC.title, session.cancel_sync
        )
        line = row(self.label, self._sync, self._cancel, gap=0)
        line.setStretchFactor(self.label, 1)
        column(line, self._bar, gap=TIGHT, margins=(GAP + 2, 0, 0, TIGHT), on=self)
        self._patience = QTimer(self, interval=PATIENCE_MS, singleShot=True)
        minute = QTimer(self, interval=MINUTE_MS)
        minute.timeout.connect(self._show)
        session.changed.connect(self._show)
        self._patience.timeout.connect(lambda: self._advance(self._progress))
        session.sync_started.connect(self._begin)
        session.progressed.connect(self._advance)
        minute.start()
        self._show()

    def _begin(self) -> None:
        self._progress = Progress("Checking your mail")
        self._patience.start()

    def _advance(self, progress: Progress) -> None:
        self._progress = progress
        if self._session.syncing and not self._patience.isActive():
            self._show()

    def _show(self) -> None:
        busy = self._session.syncing and not self._patience.isActive()
        self._bar.setVisible(busy)
        self._cancel.setVisible(busy)
        self._sync.setVisible(not busy)
        text, tone = (self._progress.text, "muted") if busy else self._last_run()
        self.label.setText(text)
        self.label.set_tone(tone)
        done, total = self._progress.done, self._progress.total
        # In thousandths, as a total of bytes does not fit Qt's integers.
        self._bar.setRange(0, 1000 if total else 0)
        self._bar.setValue(1000 * done // total if total else 0)

    def _last_run(self) -> tuple[str, str]:
        ws = self._session.ws
        last = next(iter(receipts.latest(ws.record, 1)), None)
        if not last:
            return "Not read yet", "muted"
        if last.failure:
            return "The last check did not finish", "warning"
        return f"Read {wording.ago(last.at, ws.clock)}", "muted"
