"""The run in a process of its own, so that it never competes with a window for the interpreter."""

import logging
import multiprocessing
import time
from multiprocessing.connection import Connection
from pathlib import Path

from app.clock import Clock
from app.errors import BusyError, CancelledError, LooseEndsError
from app.values.progress import Progress
from app.values.receipts import Receipt

type News = Progress | Receipt | LooseEndsError

REPORT_SECONDS = 0.05


class SyncProcess:
    """Starts at once. The last thing that `poll` gives is a receipt or an error."""

    def __init__(self, home: Path, clock: Clock, full: bool = False) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(home, clock, full, theirs))
        self._process.start()
        theirs.close()
        self.running = True

    def poll(self) -> list[News]:
        news: list[News] = []
        while self.running:
            try:
                if not self._pipe.poll():
                    break
                news.append(self._pipe.recv())
            except EOFError, OSError:
                news.append(LooseEndsError("The sync stopped unexpectedly; nothing was lost."))
            if not isinstance(news[-1], Progress):
                self.running = False
                self._pipe.close()
        return news

    def cancel(self) -> None:
        """The run stops at its next safe point."""
        if self.running:
            try:
                self._pipe.send("stop")
            except OSError:
                return  # It has ended already, and `poll` will say how.

    def stop(self, patience: float = 3) -> None:
        """For quitting. A run that is killed loses nothing."""
        self.cancel()
        self._process.join(patience)
        self._process.kill()
        self._process.join()
        self.running = False


def _work(home: Path, clock: Clock, full: bool, pipe: Connection) -> None:
    from app.run import sync
    from app.support.log import start_log
    from app.workspace import Workspace

    reported = 0.0

    def listen(progress: Progress) -> None:
        nonlocal reported
        if progress.rows_ready or time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            # Readable when the window asks to stop, and also when it has gone.
            if pipe.poll():
                pipe.recv()
                raise CancelledError("The sync was cancelled.")
            pipe.send(progress)

    try:
        with Workspace(home, clock) as ws:
            while True:
                try:
                    pipe.send(sync(ws, full=full, wait=0.2, listen=listen))
                    return
                except BusyError:
                    listen(Progress("Waiting for another sync to finish"))
    except LooseEndsError as error:
        pipe.send(error)
    except EOFError, ConnectionError:
        return
    except Exception:
        start_log(home)
        logging.getLogger(__name__).exception("The sync failed")
        raise
