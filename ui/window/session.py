"""What every part of the window shares: the workspace, the run, background work and undo."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from app.clock import Clock
from app.errors import LooseEndsError
from app.store.database import storage_errors
from app.values.items import Item, Kind
from app.values.progress import Progress
from app.values.receipts import Receipt
from app.workspace import Workspace
from ui.window.memory import Memory
from ui.window.snapshot import Snapshot

if TYPE_CHECKING:
    from app.background import SyncProcess
    from app.corrections.changes import Undo

POLL_MS = 60


@dataclass(frozen=True, slots=True)
class Undoable:
    said: str
    revert: Callable[[], object]


class Session(QObject):
    """`ws` belongs to the main thread.

    Signals:
        changed: The stores may hold something new, so read `now` again.
        sync_started, progressed(Progress): A run is under way.
        synced(Receipt | LooseEndsError): It is over, and `changed` has been sent.
        toasted(text, can undo), failed(error): For the window to show.
        went(view name, target): A request to show a view, and perhaps one thing in it.
        undone: The last change was taken back, and `changed` has been sent.
        reopened: `ws` is a new workspace, so the window starts afresh.
    """

    changed = Signal()
    sync_started = Signal()
    progressed = Signal(object)
    synced = Signal(object)
    toasted = Signal(str, bool)
    failed = Signal(object)
    went = Signal(str, str)
    undone = Signal()
    reopened = Signal()
    _returned = Signal(object)

    def __init__(self, ws: Workspace) -> None:
        super().__init__()
        self.ws = ws
        self.memory = Memory(ws.home)
        self.undoable: list[Undoable] = []
        self.jobs: dict[Future[Any], tuple[Callable[..., object], Callable[..., object]]] = {}
        self._process: SyncProcess | None = None
        self._waiting: list[Callable[[Receipt | LooseEndsError], object]] = []
        self._next: list[Callable[[Receipt | LooseEndsError], object]] = []
        self._again: bool | None = None
        self._workers = ThreadPoolExecutor(max_workers=3)
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self._read_progress)
        self._returned.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @cached_property
    def now(self) -> Snapshot:
        return Snapshot(self.ws)

    def refresh(self) -> None:
        """Call after any write."""
        self.__dict__.pop("now", None)
        self.changed.emit()

    def toast(self, text: str) -> None:
        self.toasted.emit(text, False)

    def go(self, view: str, target: str = "") -> None:
        self.went.emit(view, target)

    def go_to_item(self, item: Item) -> None:
        if item.maybe and item in self.now.maybe:
            self.go("review", item.id)
        else:
            self.go("waiting" if item.kind is Kind.WAITING_ON else "owe", item.id)

    def act[T](
        self, said: str, do: Callable[[], T], undo: Callable[[T], object] | None = None
    ) -> bool:
        """Make a quick change, say so, and offer to undo it with what `do` returned."""
        try:
            with storage_errors(self.ws.home):
                token = do()
        except LooseEndsError as error:
            self.failed.emit(error)
            return False
        if undo:
            self.undoable.append(Undoable(said, lambda: undo(token)))
        self.refresh()
        if said:
            self.toasted.emit(said, undo is not None)
        return True

    def correct(self, said: str, do: Callable[[], Undo]) -> bool:
        from app.corrections import changes

        return self.act(said, do, partial(changes.undo, self.ws))

    def undo(self) -> None:
        if not self.undoable:
            self.toast("Nothing to undo")
            return
        last = self.undoable.pop()
        if self.act(f"Undone: {last.said}", last.revert):
            self.undone.emit()

    def background[T](
        self,
        work: Callable[[Workspace], T],
        done: Callable[[T], object],
        failed: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Run `work` on another thread, with a workspace of its own, then `done` on this one."""
        home, clock = self.ws.home, self.ws.clock

        def job() -> T:
            with storage_errors(home), Workspace(home, clock) as ws:
                return work(ws)

        future = self._workers.submit(job)
        self.jobs[future] = (done, failed or self.failed.emit)
        future.add_done_callback(self._returned.emit)

    def _deliver(self, future: Future[Any]) -> None:
        if future not in self.jobs:
            return
        done, failed = self.jobs.pop(future)
        if error := future.exception():
            failed(error)
        else:
            done(future.result())

    @property
    def syncing(self) -> bool:
        return self._process is not None

    def sync(
        self,
        full: bool = False,
        then: Callable[[Receipt | LooseEndsError], object] | None = None,
    ) -> None:
        """Start a run, or one more after the present one. `then` gets the outcome of that run."""
        from app.background import SyncProcess

        if then:
            self._next.append(then)
        if self._process:
            self._again = full or bool(self._again)
            return
        self._waiting, self._next, self._again = self._next, [], None
        self._process = SyncProcess(self.ws.home, self.ws.clock, full=full)
        self._poll.start()
        self.sync_started.emit()

    def cancel_sync(self) -> None:
        if self._process:
            self._waiting += self._next
            self._next, self._again = [], None
            self._process.cancel()

    def _read_progress(self) -> None:
        for report in self._process.poll() if self._process else ():
            if not isinstance(report, Progress):
                self._finish(report)
                return
            self.progressed.emit(report)
            if report.rows_ready:
                self.refresh()

    def _finish(self, outcome: Receipt | LooseEndsError) -> None:
        self._poll.stop()
        self._process = None
        waiting, self._waiting = self._waiting, []
        self.refresh()
        self.synced.emit(outcome)
        for then in waiting:
            then(outcome)
        if self._again is not None and not self._process:
            self.sync(self._again)

    def reopen(self, home: Path | None = None, clock: Clock | None = None) -> None:
        """Start afresh: in another home, or in this one after it was erased or restored."""
        self._stop_work()
        self.undoable.clear()
        self.ws.close()
        self.ws = Workspace(home or self.ws.home, clock or self.ws.clock)
        self.memory = Memory(self.ws.home)
        self.__dict__.pop("now", None)
        self.reopened.emit()
        self.changed.emit()

    def close(self) -> None:
        self._stop_work()
        self._workers.shutdown(cancel_futures=True)

    def _stop_work(self) -> None:
        self.jobs.clear()
        if self._process:
            self._process.stop()
        self._poll.stop()
        self._process, self._waiting, self._next, self._again = None, [], [], None
