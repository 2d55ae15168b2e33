"""Backups, formats, damage and erasing."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from app import backups
from app.check import hold
from app.clock import Clock
from app.corrections import changes
from app.corrections.ledger import items
from app.erase import erase_home
from app.errors import DamagedRecordError, StorageError
from app.queue.drafts import all_drafts
from app.store import receipts, record
from app.store.database import SQL
from app.store.questions import ANSWERS
from app.values.drafts import Approval
from app.workspace import Workspace
from tests.mailbox import NOW

SAMPLES = Path(__file__).with_name("records")
FORMATS = range(1, len(list(SQL.glob("record/*.sql"))) + 1)


def home_with_note(home, text="Called her."):
    with Workspace(home, Clock(NOW)) as ws:
        changes.add_note(ws, text, person="priya@northwind.example")
        backups.back_up_daily(ws)
    return home / "record.db"


@pytest.mark.parametrize("version", FORMATS)
def test_a_record_of_each_format_opens_whole(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / "record.db")) as db:
        db.executescript((SAMPLES / f"format-{version}.sql").read_text("utf-8"))
    with Workspace(tmp_path, Clock(NOW)) as ws:
        hold.verify(ws)
        assert {draft.approval for draft in all_drafts(ws)} == set(Approval)
        assert [note.text for note in changes.notes(ws)] == ["Prefers mornings."]
        assert [item.thing for item in items(ws)] == ["the paint chart"]
        assert ws.settings.muted_senders == ("@materialmatters.example",)
        assert ANSWERS.all(ws.record)
        assert receipts.latest(ws.record, 9)


def test_a_record_is_copied_before_it_is_migrated(tmp_path, monkeypatch):
    home_with_note(home := tmp_path / "home")
    steps = (SQL / "record").copy_into(tmp_path)
    (steps / "999_later.sql").write_text("CREATE TABLE later (a);")
    monkeypatch.setattr(record, "SQL", tmp_path)
    with Workspace(home, Clock(NOW)) as ws:
        assert "later" in ws.record.table_names()
        assert changes.notes(ws)
    assert (home / "backups" / f"before-format-{FORMATS[-1] + 1}.db").exists()


def test_a_record_from_a_newer_version_is_refused_untouched(tmp_path):
    path = home_with_note(tmp_path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        Workspace(tmp_path, Clock(NOW))
    assert path.read_bytes() == before


def test_a_damaged_record_is_kept_aside_and_a_backup_takes_its_place(tmp_path):
    home_with_note(tmp_path).write_bytes(b"scrambled" * 999)
    with pytest.raises(DamagedRecordError):
        Workspace(tmp_path, Clock(NOW))
    backups.restore_over_damage(tmp_path, Clock(NOW), backups.backups(tmp_path)[0].path)
    with Workspace(tmp_path, Clock(NOW)) as ws:
        hold.verify(ws)
        assert [note.text for note in changes.notes(ws)] == ["Called her."]
    assert any((tmp_path / "backups").glob("damaged-*"))


def test_a_damaged_backup_replaces_nothing(workspace, tmp_path):
    changes.add_note(workspace, "Keep me.")
    (bad := tmp_path / "bad.db").write_bytes(b"scrambled" * 999)
    with pytest.raises(StorageError, match="damaged"):
        backups.restore(workspace, bad)
    assert changes.notes(workspace)


def test_backups_rotate(workspace):
    for day in range(backups.DAYS_KEPT + 3):
        workspace.clock = Clock(NOW + timedelta(days=day))
        backups.back_up_daily(workspace)
    kept = [backup.path.name for backup in backups.backups(workspace.home)]
    assert len(kept) == backups.DAYS_KEPT
    assert f"record-{workspace.clock.today()}.db" in kept


def test_erasing_leaves_no_mail_text_and_nothing_else_is_touched(mailbox, workspace):
    mailbox.sent("06-03", "Could you send me the zeppelin manual?", subject="Zeppelin")
    mailbox.sync()
    (theirs := workspace.home / "theirs.txt").write_text("not ours")
    erase_home(workspace)
    files = [path for path in workspace.home.rglob("*") if path.is_file()]
    assert not any(b"eppelin" in path.read_bytes() for path in files)
    assert theirs.exists()
    assert not workspace.settings.sources
    assert mailbox.sync()
    assert items(workspace)
