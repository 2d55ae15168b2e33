"""The simulated month at length: in the real window, with runs in processes that are killed.

    python -m tests.benchmarks.month [--seed 1] [--a-day 4]

It makes the checks of the quick test, and follows the memory of the window's process. Linux only.
"""

import argparse
import gc
import multiprocessing
import os
import tempfile
import time
from pathlib import Path

from app.clock import Clock
from app.watch.lookout import Cycle
from app.workspace import Workspace
from tests.mailbox import NOW, Mailbox
from tests.month import Month

DAYS = 31
MOST_GROWTH = 1.05
VIEWS = ("today", "owe", "waiting", "drafts", "review", "activity")


def resident_megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def live(folder, seed, a_day):
    from PySide6.QtCore import QEventLoop, QTimer

    from ui.window.launch import application
    from ui.window.session import Session
    from ui.window.shell.main_window import MainWindow

    application()
    mailbox = Mailbox(folder / "mail", Workspace(folder / "home", Clock(NOW)))
    session, usual_seconds = Session(mailbox.workspace), 1

    def run(cycle, kill):
        nonlocal usual_seconds
        loop, killer, outcomes = QEventLoop(), QTimer(singleShot=True), []
        killer.timeout.connect(lambda: [run.kill() for run in multiprocessing.active_children()])
        started = time.monotonic()
        session.sync(cycle is Cycle.FULL, lambda outcome: (outcomes.append(outcome), loop.quit()))
        if kill:
            killer.start(int(1000 * usual_seconds * kill**0.5))
        loop.exec()
        killer.stop()
        usual_seconds = usual_seconds if kill else time.monotonic() - started
        return outcomes[0]

    month, sizes = Month(mailbox, seed, run, a_day), []
    window = MainWindow(session)
    window.show()
    window.fill()
    for day in range(DAYS):
        session.go(VIEWS[day % len(VIEWS)])
        month.live_a_day()
        sizes.append(resident_megabytes())
        print(f"day {day + 1}: {sizes[-1]:.0f} MB", flush=True)
    month.check(folder / "fresh")
    session.close()
    print(dict(month.counts), f"{len(month.approved)} approved, {len(month.notices)} notifications")
    assert sizes[-1] < sizes[DAYS // 2] * MOST_GROWTH


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--a-day", type=int, default=4, help="happenings on a working day")
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as temporary:
        live(Path(temporary), options.seed, options.a_day)
