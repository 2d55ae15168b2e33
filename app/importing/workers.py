"""Running jobs in worker processes, where there is enough work to pay for starting them."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

# The one process that writes the index cannot keep up with more.
MAX_WORKERS = 3
WORTHWHILE_BYTES = 40 << 20
JOBS_AHEAD = 12


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._usable = (os.process_cpu_count() or 1) > 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def run[T](self, jobs: Iterable[Callable[[], T]], size: int) -> Iterator[T]:
        """The results in order. `size` is roughly the bytes that the jobs will read."""
        if size >= WORTHWHILE_BYTES and self._usable and not self._pool:
            self._start()
        waiting: deque[tuple[Callable[[], T], Future[T] | None]] = deque()
        for job in jobs:
            waiting.append((job, self._submit(job)))
            if len(waiting) >= JOBS_AHEAD:
                yield self._result(*waiting.popleft())
        while waiting:
            yield self._result(*waiting.popleft())

    def _start(self) -> None:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        cores = os.process_cpu_count() or 1
        count = min(max(cores - 1, 2), MAX_WORKERS)
        self._usable = not multiprocessing.current_process().daemon
        if self._usable:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(count, context, initializer=_follow_parent)

    def _submit[T](self, job: Callable[[], T]) -> Future[T] | None:
        if self._pool and self._usable:
            try:
                return self._pool.submit(job)
            except RuntimeError, OSError:
                self._usable = False
        return None

    def _result[T](self, job: Callable[[], T], future: Future[T] | None) -> T:
        """If the workers have died, as when memory runs short, this process does their jobs."""
        if future:
            from concurrent.futures import BrokenExecutor

            try:
                return future.result()
            except BrokenExecutor:
                self._usable = False
        return job()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    import multiprocessing
    import signal
    import threading

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
