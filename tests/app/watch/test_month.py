import gc
import sqlite3
import sys
from itertools import count

from app.errors import LooseEndsError
from app.run import sync
from app.watch.lookout import Cycle
from app.workspace import Workspace
from tests.month import Month

STATEMENTS_IN_A_RUN = 500


def die_after(ws, statements):
    """From then on neither file takes another statement, which is all that a kill does to them."""
    connections, seen = (ws.index.conn, ws.record.conn), count()

    def trace(_):
        if next(seen) == statements:
            for connection in connections:
                connection.set_progress_handler(lambda: True, 1)

    for connection in connections:
        connection.set_trace_callback(trace)


def test_a_month_of_cycles_ends_as_one_fresh_import_does(mailbox, tmp_path):
    def run(cycle, kill):
        with Workspace(mailbox.workspace.home, mailbox.workspace.clock) as ws:
            if kill:
                die_after(ws, int(kill * STATEMENTS_IN_A_RUN))
            try:
                return sync(ws, full=cycle is Cycle.FULL, wait=0)
            except sqlite3.OperationalError, LooseEndsError:
                assert kill
                return LooseEndsError("Killed.")

    month, blocks = Month(mailbox, seed=1, run=run, happenings_a_day=1), []
    for day in range(31):
        month.live_a_day()
        if day in (15, 30):
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    month.check(tmp_path / "fresh")
    assert blocks[1] < blocks[0] * 1.05
