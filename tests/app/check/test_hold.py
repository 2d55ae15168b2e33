import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from app import backups
from app.check import hold
from app.clock import Clock
from app.corrections.ledger import items
from app.errors import HoldError, RefusedError
from app.packet.export import export
from app.queue import drafts, handoff
from app.queue.approval import approve
from app.store import events
from app.store.drafts import DRAFTS
from app.values.drafts import Approval
from app.values.receipts import Actor
from tests.mailbox import NOW

COLUMNS = ["at", "actor", "subject", "old", "new", "reason", "digest", "hash"]


def behind_its_back(ws, statement):
    with closing(sqlite3.connect(ws.record.path)) as db:
        db.executescript(
            "DROP TRIGGER IF EXISTS events_are_not_changed;"
            f"DROP TRIGGER IF EXISTS events_are_not_removed; {statement}"
        )


@pytest.fixture
def draft(mailbox, workspace):
    mailbox.sent("06-03", "Hi Priya,\n\nCould you send me the signed purchase order?")
    mailbox.sync()
    return drafts.to_review(workspace)[0]


def test_the_log_refuses_changes(workspace):
    workspace.log(Actor.APP, "thing", "old", "new", "why")
    for statement in ("DELETE FROM events", "UPDATE events SET reason = ''"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            workspace.record.conn.execute(statement)


@pytest.mark.parametrize("seed", range(4))
def test_any_edit_removal_or_addition_opens_a_hold_in_any_segment(workspace, seed):
    chance = random.Random(seed)
    for turn in range(15):
        for _ in range(chance.randint(1, 3)):
            workspace.log(chance.choice(list(Actor)), "thing", "old", "new", "why")
        hold.verify(workspace)
        numbers = sorted(row["number"] for row in workspace.record["events"].rows)
        which = f"WHERE number = {chance.choice([chance.choice(numbers), numbers[-1]])}"
        statements = [
            f"DELETE FROM events {which}",
            f"UPDATE events SET {chance.choice(COLUMNS)} = 'x{turn}' {which}",
            f"UPDATE events SET number = {numbers[-1] + 5} {which}",
            f"INSERT INTO events SELECT NULL, {', '.join(COLUMNS)} FROM events {which}",
        ]
        behind_its_back(workspace, chance.choice(statements))
        with pytest.raises(HoldError, match="hold"):
            hold.verify(workspace)
        assert events.latest(workspace.record, 1000)[0].subject == "hold"
        hold.release(workspace, "That was me.")


def test_a_hold_stops_runs_export_and_hand_off_but_not_reading(mailbox, workspace, draft, tmp_path):
    approve(workspace, draft.id, draft.letter.digest)
    behind_its_back(workspace, "DELETE FROM events WHERE number = 1")
    for refused in (
        lambda: export(workspace, tmp_path / "packet"),
        mailbox.sync,
        lambda: handoff.prepare(workspace, draft.id),
    ):
        with pytest.raises(HoldError):
            refused()
    assert items(workspace)
    with pytest.raises(RefusedError, match="note"):
        hold.release(workspace, " ")
    hold.release(workspace, "I tried a database tool on it.")
    assert not mailbox.sync().failure
    assert drafts.get(workspace, draft.id).approval is Approval.APPROVED


@pytest.mark.parametrize("was_approved", [False, True])
def test_an_approval_that_no_person_gave_opens_a_hold_and_is_void(workspace, draft, was_approved):
    if was_approved:
        approve(workspace, draft.id, draft.letter.digest)
    letter = replace(draft.letter, body="Something else.")
    forged = replace(
        draft, letter=letter, approval=Approval.APPROVED, approved_digest=letter.digest
    )
    DRAFTS.put(workspace.record, draft.id, forged)
    with pytest.raises(HoldError, match="changed after" if was_approved else "no decision"):
        hold.verify(workspace)
    hold.release(workspace, "Looked at it.")
    hold.verify(workspace)
    assert drafts.get(workspace, draft.id).approval is Approval.PENDING


def test_a_clock_set_back_and_a_restored_backup_open_no_hold(mailbox, workspace, draft):
    approve(workspace, draft.id, draft.letter.digest)
    workspace.clock = Clock(NOW - timedelta(days=400))
    mailbox.sync()
    workspace.clock = Clock(NOW)
    backups.restore(workspace, backups.backups(workspace.home)[-1].path)
    assert not mailbox.sync().failure
    assert hold.current(workspace) is None
