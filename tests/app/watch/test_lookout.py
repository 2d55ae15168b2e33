import pytest

from app.errors import CancelledError, LooseEndsError
from app.importing import stage as importing
from app.importing.sources import add_sources
from app.preferences import choose
from app.values.progress import unheard
from app.values.receipts import Receipt
from app.watch.lookout import LONGEST_DEBOUNCE_LOOKS, Cycle, Lookout, marks_of


class Driver:
    def __init__(self, workspace, travel):
        self.ws, self.travel = workspace, travel
        self.lookout = Lookout(workspace)

    def look(self, seconds=2):
        self.travel(seconds=seconds)
        return self.lookout.look(marks_of(self.lookout.paths))

    def cycles(self, looks, seconds=2, failure=None):
        """Carry out each run that is called for, and return their kinds."""
        ran = []
        for _ in range(looks):
            if cycle := self.look(seconds):
                self.lookout.started(cycle)
                self.lookout.ended(failure or Receipt(self.ws.clock.now(), ()))
                ran.append(cycle)
        return ran


@pytest.fixture
def watch(mailbox, workspace, travel):
    add_sources(workspace, [mailbox.root])
    importing.run(workspace, unheard)
    driver = Driver(workspace, travel)
    assert driver.cycles(5) == [Cycle.QUICK]
    return driver


def test_nothing_runs_before_the_person_has_chosen_a_source(workspace, travel):
    assert Driver(workspace, travel).cycles(5) == []


def test_a_burst_of_mail_makes_one_run_once_it_has_settled(watch, mailbox):
    for _ in range(3):
        mailbox.received("06-15", "Hello.")
        assert watch.look() is None
    assert watch.cycles(5) == [Cycle.QUICK]


def test_a_store_that_never_settles_is_still_read(watch, mailbox):
    for _ in range(LONGEST_DEBOUNCE_LOOKS):
        mailbox.received("06-15", "Hello.")
        cycle = watch.look()
    assert cycle is Cycle.QUICK


def test_it_still_hears_a_folder_that_compaction_replaced(watch, mailbox):
    inbox = mailbox.folder / "INBOX"
    inbox.with_suffix(".compacted").write_bytes(inbox.read_bytes())
    inbox.with_suffix(".compacted").replace(inbox)
    assert watch.cycles(5) == [Cycle.QUICK]
    mailbox.received("06-15", "Hello.")
    assert watch.cycles(2) == [Cycle.QUICK]


def test_a_new_folder_and_a_lost_store_are_both_changes(watch, mailbox):
    mailbox.received("06-15", "Hello.", folder="Clients")
    assert watch.cycles(3) == [Cycle.QUICK]
    mailbox.root.rename(mailbox.root.with_name("unplugged"))
    assert watch.cycles(3) == [Cycle.QUICK]


def test_mail_that_comes_during_a_run_gets_the_next(watch, mailbox):
    watch.lookout.started(Cycle.QUICK)
    mailbox.received("06-15", "Late.")
    assert watch.cycles(3) == []
    watch.lookout.ended(Receipt(watch.ws.clock.now(), ()))
    assert watch.cycles(3) == [Cycle.QUICK]


def test_what_the_person_changes_takes_effect_when_they_pause(watch, workspace):
    for days in range(1, 15):
        choose(workspace, wait_working_days=days)
        assert watch.cycles(2) == []
    assert watch.cycles(9) == [Cycle.QUICK]


def test_a_damaged_index_still_gets_the_run_that_rebuilds_it(watch, workspace, travel):
    workspace.index.executescript("DROP TABLE folders")
    assert Driver(workspace, travel).look() is Cycle.QUICK


@pytest.mark.parametrize(("start", "runs"), [("15 10:30", 3), ("15 19:00", 0), ("20 10:30", 0)])
def test_the_fallback_keeps_to_working_hours(watch, travel, start, runs):
    travel(f"06-{start}")
    watch.cycles(3)
    assert watch.cycles(61, seconds=60) == [Cycle.QUICK] * runs


@pytest.mark.parametrize("minutes", [5, -60])
def test_waking_or_a_clock_that_was_set_runs_at_once(watch, travel, minutes):
    travel(minutes=minutes)
    assert not watch.lookout.is_current
    assert watch.cycles(1) == [Cycle.QUICK]
    assert watch.lookout.is_current


def test_a_night_has_one_run_at_midnight_and_one_full_pass(watch, travel):
    travel("06-15 23:00")
    watch.cycles(1)
    assert watch.cycles(240, seconds=100) == [Cycle.QUICK, Cycle.FULL]


def test_a_missed_full_pass_follows_the_first_run_of_the_next_start(watch, workspace, travel):
    travel("06-17 09:00")
    assert Driver(workspace, travel).cycles(5) == [Cycle.QUICK, Cycle.FULL]
    assert Driver(workspace, travel).cycles(5) == [Cycle.QUICK]


def test_a_failure_is_tried_again_soon_and_then_seldom(watch, travel):
    travel("06-15 21:00")
    assert len(watch.cycles(60, seconds=10, failure=LooseEndsError("Full."))) == 2
    assert len(watch.cycles(15, seconds=60)) == 1
    assert watch.cycles(30, seconds=60) == []


def test_a_run_that_the_person_stopped_does_not_start_straight_again(watch, mailbox):
    watch.lookout.started(Cycle.QUICK)
    watch.lookout.ended(CancelledError("Stopped."))
    mailbox.received("06-15", "Hello.")
    assert watch.cycles(19, seconds=60) == []
    assert watch.cycles(2, seconds=60) == [Cycle.QUICK]
