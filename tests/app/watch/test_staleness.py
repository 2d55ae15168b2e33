import os
from dataclasses import replace
from datetime import date

import pytest

from app.queue import drafts
from app.run import sync
from app.status import status
from app.watch import staleness
from app.watch.queue_figures import queue_figures
from tests.mailbox import NOW


def last_written(folder, hours_ago):
    moment = NOW.timestamp() - hours_ago * 3600
    for path in folder.rglob("*"):
        os.utime(path, (moment, moment))


@pytest.mark.parametrize(
    ("hours", "running", "said"),
    [(5, False, "5 hours"), (80, False, "3 days"), (1, False, ""), (5, True, ""), (5, None, "")],
)
def test_a_closed_client_with_an_old_store_is_a_blocker(mailbox, monkeypatch, hours, running, said):
    monkeypatch.setattr(staleness, "client_is_running", lambda client: running)
    mailbox.sent("06-10", "Thanks.")
    last_written(mailbox.root, hours)
    mailbox.sync()
    blockers = status(mailbox.workspace).blockers
    expected = f"Thunderbird is closed and has fetched no mail for {said}"
    assert [blocker.startswith(expected) for blocker in blockers] == [True] * bool(said)


def test_an_old_export_is_said_to_be_old(mailbox, workspace, tmp_path):
    mailbox.sent("06-10", "Thanks.")
    (export := tmp_path / "export").mkdir()
    (mailbox.folder / "Sent").copy(export / "Sent.mbox")
    last_written(export, 24 * 9)
    sync(workspace, [export / "Sent.mbox"])
    assert "9 days old" in staleness.stale_stores(workspace)[0]


def test_a_draft_that_waits_is_flagged_and_nothing_more(mailbox, workspace, travel):
    mailbox.sent("06-03", "Could you send me the signed contract?")
    mailbox.sync()
    [draft] = drafts.to_review(workspace)
    travel("06-17 10:00")
    assert not staleness.waited_too_long(draft, workspace.clock)
    travel("06-18 10:00")
    mailbox.sync()
    [later] = drafts.to_review(workspace)
    assert (later.id, later.approval, later.state) == (draft.id, draft.approval, draft.state)
    assert staleness.waited_too_long(later, workspace.clock)
    woken = replace(later, snoozed_until=date(2026, 6, 17))
    assert not staleness.waited_too_long(woken, workspace.clock)
    figures = queue_figures(workspace)
    assert (figures.late, figures.ages["3 to 7 days"]) == (1, 1)


def test_the_queue_counts_each_ending_and_the_share_edited(mailbox, workspace):
    for name in ("ann", "bo", "cy"):
        mailbox.sent("06-03", "Could you send me the plan?", to=f"{name}@{name}.example")
    mailbox.sync()
    rewritten, declined, _ = drafts.to_review(workspace)
    drafts.edit(workspace, rewritten.id, replace(rewritten.letter, body="Any luck?"))
    drafts.mark_sent(workspace, rewritten.id)
    drafts.decline(workspace, declined.id)
    figures = queue_figures(workspace)
    assert {name: count for name, count in figures.flow.items() if count} == {
        "Received": 3,
        "Ready": 1,
        "Rejected": 1,
        "Sent by you, not seen yet": 1,
    }
    assert figures.edits["More than half"] == sum(figures.edits.values()) == 1
