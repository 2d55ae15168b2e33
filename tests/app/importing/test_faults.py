import base64
import errno
import os
import sqlite3
from datetime import timedelta
from functools import partial
from itertools import count

import pytest

from app.errors import CancelledError
from app.importing import decoding, listing_thunderbird, refresh, scanning, stage, workers
from app.importing.coverage import blind_spots
from app.importing.sources import add_sources
from app.store import messages
from app.workspace import Workspace
from parsers.mail import Gap
from tests.mailbox import NOW
from tests.stores import AppleStore, mail, names, read, state_of, text_of, write_mbox, write_msf


@pytest.fixture
def filled(mailbox, workspace, tmp_path, monkeypatch):
    """A store that takes several batches, and what an undisturbed import makes of it."""
    monkeypatch.setattr(refresh, "MESSAGES_PER_JOB", 4)
    monkeypatch.setattr(refresh, "MESSAGES_PER_WRITE", 4)
    raws = [mail(n, f"Text {n} " * 200, days=n, In_Reply_To=f"<{n + 3}@x>") for n in range(24)]
    write_mbox(mailbox.folder / "INBOX", *raws[:16])
    write_mbox(mailbox.folder / "Sent", *raws[12:])
    add_sources(workspace, [mailbox.root])
    with Workspace(tmp_path / "undisturbed", workspace.clock) as other:
        read(other, mailbox.root)
        return state_of(other)


def test_an_import_that_is_stopped_at_any_statement_resumes(workspace, filled):
    """Interrupting SQLite loses what was not committed, as a kill does."""
    stops = 0
    for patience in range(5, 10_000, 37):
        steps = count()
        workspace.index.conn.set_progress_handler(lambda s=steps, p=patience: next(s) == p, 5)
        try:
            read(workspace)
            break
        except sqlite3.OperationalError:
            stops += 1
    workspace.index.conn.set_progress_handler(None, 0)
    assert stops > 5
    assert state_of(workspace) == filled


def test_a_cancelled_import_keeps_the_newest_mail_and_says_it_is_unfinished(workspace, filled):
    def listen(progress):
        if progress.done >= 8:
            raise CancelledError

    with pytest.raises(CancelledError):
        read(workspace, listen=listen)
    assert names(workspace) == list("01234567")
    assert "not all been read" in blind_spots(workspace)["robin@imap.vale.example"]
    assert (read(workspace).read, state_of(workspace), blind_spots(workspace)) == (16, filled, {})


def test_a_full_disk_loses_nothing(workspace, filled):
    conn = workspace.index.conn
    conn.execute(f"PRAGMA max_page_count = {conn.execute('PRAGMA page_count').fetchone()[0] + 1}")
    with pytest.raises(sqlite3.OperationalError, match="full"):
        read(workspace)
    conn.execute("PRAGMA max_page_count = 1000000")
    read(workspace)
    assert state_of(workspace) == filled


def test_workers_give_the_same_result(workspace, filled, monkeypatch):
    monkeypatch.setattr(workers, "WORTHWHILE_BYTES", 0)
    read(workspace)
    assert state_of(workspace) == filled


def die_unless(parent):
    return parent if os.getpid() == parent else os._exit(1)


def test_the_work_of_workers_that_die_is_still_done():
    with workers.Workers() as pool:
        assert list(pool.run([partial(die_unless, os.getpid())] * 3, 1 << 40)) == [os.getpid()] * 3


def test_one_bad_message_costs_that_message_alone(workspace, tmp_path, monkeypatch):
    parse = decoding.parse_body
    monkeypatch.setattr(
        decoding, "parse_body", lambda raw: 1 / 0 if b"poison" in raw else parse(raw)
    )
    write_mbox(tmp_path / "box", mail("a"), mail("b", "poison"), mail("c"))
    assert read(workspace, tmp_path / "box").notes == ("“About b” was set aside: damaged.",)
    assert (names(workspace), text_of(workspace, "c")) == (["a", "b", "c"], "Hello.")


@pytest.mark.parametrize(
    "odd", [{"Subject": "=?utf-7?q?+2AA-?="}, {"Date": f"1 Jan 2026 10:{'9' * 40}"}, {"To": "\0"}]
)
def test_odd_headers_do_not_stop_the_import(workspace, tmp_path, odd):
    write_mbox(tmp_path / "box", mail("a", **odd), mail("b"))
    read(workspace, tmp_path / "box")
    assert (messages.count(workspace.index), text_of(workspace, "b")) == (2, "Hello.")


def test_a_huge_attachment_is_passed_over_and_huge_text_is_set_aside(
    workspace, tmp_path, monkeypatch
):
    monkeypatch.setattr(decoding, "MAX_HELD_BYTES", 100_000)
    monkeypatch.setattr(decoding, "SLICE_BYTES", 10_000)
    film = base64.encodebytes(bytes(500_000)).decode()
    parts = f"--b\n\nBefore\n--b\nContent-Type: video/mp4; name=a.mp4\n\n{film}--b\n\nAfter\n--b--"
    write_mbox(
        tmp_path / "box",
        mail("film", parts, Content_Type="multipart/mixed; boundary=b"),
        mail("log", "many words\n" * 50_000),
    )
    assert read(workspace, tmp_path / "box").notes == (
        "“About log” was set aside: too large to read.",
    )
    assert text_of(workspace, "film").split() == ["Before", "After"]
    assert messages.get(workspace.index, "film@x").attachments[0].name == "a.mp4"
    assert messages.get(workspace.index, "log@x").gap is Gap.TOO_LARGE


def test_a_folder_that_cannot_be_read_keeps_its_mail(workspace, mailbox, monkeypatch):
    write_mbox(mailbox.folder / "INBOX", mail("a"))
    read(workspace, mailbox.root)
    write_mbox(mailbox.folder / "INBOX", mail("b"))

    def denied(path):
        raise PermissionError(errno.EACCES, "Permission denied", path)

    with monkeypatch.context() as patch:
        patch.setattr(scanning, "open_shared", denied)
        assert "INBOX could not be read" in read(workspace).notes[0]
    assert (names(workspace), len(blind_spots(workspace))) == (["a"], 1)
    assert (read(workspace).notes, names(workspace)) == ((), ["b"])


@pytest.mark.parametrize("kind", ["mbox", "indexed", "apple", "maildir"])
def test_the_early_passes_read_recent_mail_only(workspace, mailbox, tmp_path, monkeypatch, kind):
    monkeypatch.setattr(listing_thunderbird, "PROBE_BYTES", 600)
    monkeypatch.setattr(stage, "MANY_MESSAGES", 1)
    monkeypatch.setattr(stage, "TYPICAL_MESSAGE_BYTES", 100)
    ages = [*range(400, 100, -20), 40, 2, 1]
    stamps = [int((NOW - timedelta(days=age)).timestamp()) for age in ages]
    raws, root = [mail(age, days=age) for age in ages], mailbox.root
    offsets = write_mbox(mailbox.folder / "INBOX", *raws)
    if kind == "indexed":
        dates = ({"date": f"{stamp:x}"} for stamp in stamps)
        write_msf(mailbox.folder / "INBOX", list(zip(ages, offsets, dates, strict=True)))
    elif kind == "apple":
        store = AppleStore(root := tmp_path / "Mail")
        for age, raw in zip(ages, raws, strict=True):
            store.add(age, "INBOX", raw, days=age)
    elif kind == "maildir":
        ((root := tmp_path / "Maildir") / "cur").mkdir(parents=True)
        for stamp, raw in zip(stamps, raws, strict=True):
            (root / "cur" / f"{stamp}.host").write_bytes(raw)
    workspace.change_settings(since=NOW.date() - timedelta(days=90))
    add_sources(workspace, [root])
    passes = stage.early_passes(workspace)
    for day, found in zip(passes, (["1", "2"], ["1", "2", "40"]), strict=True):
        read(workspace, only_since=day)
        assert (names(workspace), len(blind_spots(workspace))) == (found, 1)
    assert (read(workspace).read, len(names(workspace))) == (15, 18)
    assert not stage.early_passes(workspace)
