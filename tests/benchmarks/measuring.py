"""Running the product and its peers, with the time and memory of all their processes."""

import json
import os
import resource
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from app.background import SyncProcess
from app.clock import Clock
from app.importing.sources import add_sources
from app.values.progress import Progress
from app.values.receipts import Receipt
from app.workspace import Workspace
from tests.benchmarks.mailboxes import NOW, peers

SAMPLE_SECONDS = 0.1
# The peers compare the times of folders in whole seconds.
SETTLE_SECONDS = 1.1


@dataclass
class Timing:
    wall: float = 0
    cpu: float = 0
    memory: float = 0
    first_rows: float = 0
    receipt: Receipt | None = None


@contextmanager
def timed():
    timing, done = Timing(), threading.Event()

    def sample():
        while not done.wait(SAMPLE_SECONDS):
            timing.memory = max(timing.memory, sum(map(resident_mb, descendants(os.getpid()))))

    os.sync()
    time.sleep(SETTLE_SECONDS)
    threading.Thread(target=sample, daemon=True).start()
    started, used = time.perf_counter(), children_cpu()
    yield timing
    timing.wall, timing.cpu = time.perf_counter() - started, children_cpu() - used
    done.set()


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def descendants(parent):
    with suppress(OSError):
        for listing in Path(f"/proc/{parent}/task").glob("*/children"):
            for child in listing.read_text().split():
                yield child
                yield from descendants(child)


def resident_mb(process):
    with suppress(OSError):
        return (
            int(Path(f"/proc/{process}/statm").read_text().split()[1])
            * resource.getpagesize()
            / 1e6
        )
    return 0


def time_command(command):
    with timed() as timing:
        peers.run(command)
    return timing


def peer(name, maildir, home):
    """A function that times one more run of the peer."""
    runner = peers.peer_runner(name, maildir, home)
    return lambda: time_command(runner.command)


@dataclass
class Product:
    home: Path
    store: Path
    now: datetime = NOW

    def command(self, *words):
        program = Path(sys.executable).with_name("loose-ends")
        return [str(program), "--home", str(self.home), "--now", self.now.isoformat(), *words]

    def sync(self, *options):
        return time_command(self.command("sync", str(self.store), *options))

    def sync_in_window(self):
        """As the window runs it: in a child process, which reports as it goes."""
        with Workspace(self.home, Clock(self.now)) as ws:
            add_sources(ws, [self.store])
        with timed() as timing:
            started, process = time.perf_counter(), SyncProcess(self.home, Clock(self.now))
            while process.running:
                time.sleep(0.01)
                for news in process.poll():
                    if isinstance(news, Exception):
                        raise news
                    if not isinstance(news, Progress):
                        timing.receipt = news
                    elif news.rows_ready and not timing.first_rows:
                        timing.first_rows = time.perf_counter() - started
        process.stop()
        return timing

    def rows(self, *words):
        output = subprocess.check_output(self.command(*words, "--json"), stderr=subprocess.DEVNULL)
        return [json.loads(line) for line in output.splitlines()]

    def check(self, count, threads=None, findable=""):
        rows = self.rows("messages")
        if len(rows) != count:
            sys.exit(f"{len(rows):,} of {count:,} messages were stored from {self.store}")
        if threads and (found := len({row["thread_id"] for row in rows})) != threads:
            sys.exit(f"{found:,} threads were found in {self.store}, and there are {threads:,}")
        if findable and len(self.rows("search", findable)) != 1:
            sys.exit(f"The end of {self.store} was not read")
