from datetime import timedelta

import pytest

from app.clock import Clock
from app.corrections.changes import correct
from app.queue import drafts
from app.store import receipts
from app.values.items import Action, Change
from app.values.receipts import Receipt
from tests.mailbox import NOW
from ui.window.activity.queue import Bars


@pytest.fixture
def user(mailbox, start):
    mailbox.sent("06-03", "Could you send me the signed contract?")
    mailbox.sync()
    return start()


def test_coverage_counts_folders_and_says_when_a_source_is_out_of_reach(user, mailbox):
    for number in range(5):
        mailbox.received("06-10", "Hello.", folder=f"Client {number}")
    user.session.sync()
    user.go("activity", "sources")
    assert "6 of 6 messages read" in user.text and "Client 4" not in user.text
    user.press("Show all 7 folders")
    assert "Client 4" in user.text
    mailbox.root.rename(away := mailbox.root.with_name("unplugged"))
    user.session.sync()
    user.settle()
    assert "does not exist. What was read before is kept." in user.text
    away.rename(mailbox.root)
    user.press("Try again")
    assert "does not exist" not in user.text


def test_runs_fold_the_quiet_ones_and_name_a_failure(user, mailbox, workspace):
    mailbox.sync()
    mailbox.sync()
    receipts.add(workspace.record, Receipt(workspace.clock.now(), (), "The disk is full."))
    user.go("activity", "runs")
    for said in ("1 message read", "1 draft written", "2 runs in a row", "The disk is full."):
        assert said in user.text


def test_the_chart_shows_the_queue_and_a_mismatch_goes_to_review(user, workspace):
    user.go("activity", "queue")
    counts = user.visible(Bars)[0].counts
    assert (counts["Received"], counts["Ready"], counts["Sent by the app"]) == (1, 1, 0)
    user.press("Check now")
    assert "Every draft agrees" in user.text
    drafts.mark_sent(workspace, drafts.to_review(workspace)[0].id)
    user.session.ws.clock = Clock(NOW + timedelta(days=7))
    user.press("Check now")
    assert [question.kind for question in user.session.now.questions] == ["sent_mismatch"]


def test_the_record_names_who_did_what_and_its_check_finds_tampering(user, workspace):
    correct(workspace, [user.session.now.items[0].id], Change(Action.DONE))
    user.go("activity", "events")
    assert "Loose end: done" in user.text and "Draft: written" in user.text
    user.press("Check now")
    assert "The record is whole" in user.text
    workspace.record.executescript("DROP TRIGGER events_are_not_removed; DELETE FROM events;")
    user.press("Check now")
    assert "hold" in user.text and user.session.now.hold


def test_a_backup_is_restored_in_the_window(user, workspace):
    correct(workspace, [user.session.now.items[0].id], Change(Action.DONE))
    user.go("activity", "backups")
    user.press("Restore…")
    user.press("Restore")
    assert user.session.now.items[0].active and not user.session.now.hold


def test_what_it_can_do_is_shown_without_markup(user):
    user.go("activity", "powers")
    assert "Full Disk Access reaches far more" in user.text and "The gap" in user.text
    assert not set("|`*#") & set(user.text)
