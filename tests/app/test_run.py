import time

import pytest

from app.background import SyncProcess
from app.corrections.ledger import items
from app.errors import BusyError, CancelledError
from app.importing.sources import add_sources
from app.lock import run_lock
from app.run import sync
from app.status import status
from app.store import receipts
from app.values.receipts import Receipt

STAGES = ["check", "import", "evidence", "ledger", "reconcile", "draft", "guard", "check"]


@pytest.fixture(autouse=True)
def one_question(mailbox, workspace):
    mailbox.sent("06-03", "Could you send me the signed purchase order?")
    add_sources(workspace, [mailbox.root])


def outcome_of(process):
    news = []
    while process.running:
        news += process.poll()
        time.sleep(0.01)
    process.stop()
    return news[-1]


def test_a_run_goes_through_each_stage_once_and_says_what_it_did(workspace):
    receipt = sync(workspace)
    assert [stage.stage for stage in receipt.stages] == STAGES
    tallies = {stage.stage: stage.tally for stage in receipt.stages}
    assert (tallies["import"].read, tallies["draft"].drafts) == (1, 1)


def test_quiet_runs_skip_the_later_stages_and_fold_into_one_line(workspace):
    for _ in range(4):
        last = sync(workspace)
    assert [stage.stage for stage in last.stages] == ["check", "import", "check"]
    assert [receipt.runs for receipt in receipts.latest(workspace.record, 9)] == [3, 1]


def test_receipts_do_not_grow_without_bound(workspace, monkeypatch):
    monkeypatch.setattr(receipts, "KEPT", 5)
    for number in range(9):
        receipts.add(workspace.record, Receipt(workspace.clock.now(), (), f"failure {number}"))
    assert len(receipts.latest(workspace.record, 99)) == 5


def test_a_run_cancelled_at_any_point_says_so_and_the_next_one_finishes(workspace):
    for stop_at in range(99):
        reports = iter(range(99))

        def listen(progress, reports=reports, stop_at=stop_at):
            if next(reports) == stop_at:
                raise CancelledError("The sync was cancelled.")

        try:
            sync(workspace, listen=listen)
            break
        except CancelledError:
            assert "cancelled" in status(workspace).blockers[-1]
    assert stop_at > 0
    assert [item.thing for item in items(workspace)] == ["the signed purchase order"]
    assert not any("cancelled" in blocker for blocker in status(workspace).blockers)


def test_only_one_run_at_a_time(workspace):
    with run_lock(workspace.home, wait=0), pytest.raises(BusyError):
        sync(workspace, wait=0)


def test_a_background_run_ends_with_its_receipt(workspace):
    assert isinstance(outcome_of(SyncProcess(workspace.home, workspace.clock)), Receipt)
    assert items(workspace)


def test_a_background_run_that_waits_for_the_lock_can_be_cancelled(workspace):
    with run_lock(workspace.home, wait=0):
        process = SyncProcess(workspace.home, workspace.clock)
        process.cancel()
        assert isinstance(outcome_of(process), CancelledError)
