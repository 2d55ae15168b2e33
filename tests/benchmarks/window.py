"""Time the window on a home that has been synced.

    python -m tests.benchmarks.window HOME [--now ISO] [--importing STORE]

Each action is timed from the key press until its result is painted. The first use of a view,
which builds it, is listed apart. With --importing, STORE is added to HOME for good, and
the actions are timed while it is being read. With --cpu the figures are processor time, which
says more on a busy machine. Exits 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from statistics import median

ACTION_MS = 100
START_RATIO = 3
ROUNDS = 5
READING_TODAY_MS = 3000
SELECTIONS = 8
QUERIES = ("the", "meeting tomorrow", '"let me know"', "from:a report", "after:2020-01-01 pri", "e")

REPORT = """
import os, sys, time
def report(last):
    print(time.time(), time.process_time(), flush=True)
    if last:
        os._exit(0)
"""
BARE = """
from PySide6.QtWidgets import QApplication, QMainWindow
class Bare(QMainWindow):
    def paintEvent(self, event):
        report(True)
app = QApplication([])
window = Bare()
window.resize(1280, 820)
window.show()
app.exec()
"""
OURS = """
from ui.main import main
from ui.window.shell.main_window import MainWindow
fill = MainWindow.fill
def timed_fill(window):
    report(False)
    fill(window)
    window.repaint()
    report(True)
MainWindow.fill = timed_fill
main(sys.argv[1:])
"""


def start_up(script, arguments, cpu):
    """The median seconds from launch to each moment that the script reports."""
    runs = []
    for _ in range(ROUNDS):
        launched = time.time()
        command = [sys.executable, "-c", REPORT + script, *arguments]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        moments = [tuple(map(float, line.split())) for line in lines.splitlines()]
        runs.append([used if cpu else at - launched for at, used in moments])
    return [median(moment) for moment in zip(*runs, strict=True)]


def actions(options):
    from PySide6.QtCore import QEvent, Qt
    from PySide6.QtTest import QTest

    from app.clock import Clock
    from app.importing.sources import add_sources
    from app.workspace import Workspace
    from ui.window.launch import application
    from ui.window.session import Session
    from ui.window.shell.desk import VIEWS
    from ui.window.shell.main_window import MainWindow
    from ui.window.verbs import Verb

    app = application()
    session = Session(Workspace(options.home, Clock(options.now)))
    window = MainWindow(session)
    window.show()
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    window.fill()
    times = defaultdict(list)

    def settle():
        while session.jobs:
            time.sleep(0.001)
            app.processEvents()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        app.processEvents()

    def timed(name, act, *, waits=False):
        settle()
        used = time.process_time if waits else time.thread_time
        clock = used if options.cpu else time.perf_counter
        started = clock()
        act()
        if waits:
            settle()
        # Once for the layout, and once for the painting that it asks for.
        app.processEvents()
        app.processEvents()
        times[name].append(1000 * (clock() - started))

    if options.importing:
        add_sources(session.ws, [options.importing])
        session.sync()
    QTest.qWait(READING_TODAY_MS)
    for number in range(ROUNDS + 1):
        for verb in VIEWS:
            name = f"{'open' if number else 'first use of'} {verb.title}"
            timed(name, window.menus.actions[verb].trigger)
            if verb is Verb.SEARCH:
                for query in QUERIES:
                    field = window.desk.view.field
                    timed("search", lambda f=field, q=query: f.setText(q), waits=True)
                window.desk.view.list.setFocus()
            QTest.keyClick(app.focusWidget(), Qt.Key.Key_Home)
            for _ in range(SELECTIONS if Verb.NEXT in window.offers() else 0):
                press = lambda: QTest.keyClick(app.focusWidget(), Qt.Key.Key_J)  # noqa: E731
                timed(f"select in {verb.title}", press)
    if options.importing and not session.syncing:
        print("The import ended before the timing did; use a larger store.")
    session.close()
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--now", type=datetime.fromisoformat)
    parser.add_argument("--importing", type=Path)
    parser.add_argument("--cpu", action="store_true")
    options = parser.parse_args()
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

    pinned = ["--now", options.now.isoformat()] if options.now else []
    (bare,) = start_up(BARE, [], options.cpu)
    shown, filled = start_up(OURS, ["--home", str(options.home), *pinned], options.cpu)
    print(f"{'bare PySide6 window':<28}{bare:8.2f} s")
    for name, seconds in (("window on screen", shown), ("Today filled in", filled)):
        print(f"{name:<28}{seconds:8.2f} s{seconds / bare:6.1f} times that")

    missed = shown > START_RATIO * bare
    print(f"\n{'ms':<28}{'median':>8}{'slowest':>8}")
    for name, times in sorted(actions(options).items()):
        slow = max(times) > ACTION_MS
        missed |= slow
        print(f"{name:<28}{median(times):8.0f}{max(times):8.0f}{'  over' if slow else ''}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
