import os
import subprocess
import sys
from email.utils import parseaddr

import pytest

from app.importing import stage as importing
from app.values.progress import unheard
from tests.mailbox import NOW, id_of
from ui.main import main

ASK = "Could you send me the signed purchase order?"
LISTINGS = ["ledger", "drafts", "questions", "messages", "schedule", "status"]


def test_sources_own_addresses_and_the_start_are_remembered(cli, mailbox):
    old = mailbox.sent("01-05", ASK, sender="Robin <old@elsewhere.example>")
    mailbox.sent("06-12", "Thanks again.", subject="Lunch")
    cli("sync", mailbox.root, "--me", "Robin <OLD@elsewhere.example>", "--since", "2026-01-01")
    new = mailbox.received("06-10", "Can you send me the logo as an SVG?", subject="Logo")
    assert cli("sync").status == 0
    rows = cli("ledger", "--json", "--all").rows
    assert {(row["kind"], row["message_id"]) for row in rows} == {
        ("waiting_on", id_of(old)),
        ("asked_of_me", id_of(new)),
    }


def test_the_ledger_starts_ninety_days_back_and_does_not_slide(cli, mailbox):
    mailbox.sent("03-01", "Could you send me the floor plan?", subject="Plan")
    inside = mailbox.sent("04-01", ASK)
    cli("sync", mailbox.root)
    cli("sync", "--now", "2026-12-01T09:00Z")
    assert [row["message_id"] for row in cli("ledger", "--json", "--all").rows] == [id_of(inside)]


def test_a_first_sync_finds_thunderbird_by_itself(cli, mailbox, private_user):
    assert "No Thunderbird or Apple Mail store" in cli("sync").err
    mailbox.sent("06-03", ASK)
    usual = {"darwin": "Library/Thunderbird", "win32": "Thunderbird"}
    root = private_user / usual.get(sys.platform, ".thunderbird")
    root.parent.mkdir(exist_ok=True)
    mailbox.root.rename(root)
    assert cli("sync").status == 0
    assert len(cli("messages", "--json").rows) == 1


@pytest.mark.parametrize("command", ["sync", "inspect", "guard"])
@pytest.mark.parametrize("kind", ["missing", "empty folder", "empty file", "not mail"])
def test_a_bad_path_gets_one_sentence(cli, tmp_path, command, kind):
    path = tmp_path / "thing"
    if kind == "empty folder":
        path.mkdir()
    elif kind != "missing":
        path.write_bytes(b"" if kind == "empty file" else bytes(range(256)))
    ran = cli(command, path)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert "thing" in ran.err


def test_a_source_out_of_reach_keeps_its_mail_and_says_so(cli, mailbox, tmp_path):
    mailbox.sent("06-03", ASK)
    cli("sync", mailbox.root)
    mailbox.root.rename(tmp_path / "unplugged")
    assert cli("sync", mailbox.root).status == 1
    assert str(mailbox.root) in cli("sync").out
    ledger = cli("ledger", "--json")
    assert len(ledger.rows) == 1
    assert str(mailbox.root) in ledger.err


@pytest.mark.parametrize(
    "arguments",
    [["approve"], ["sync", "--since", "soon"], ["sync", "--me", "robin"], ["--now", "x", "status"]],
)
def test_wrong_usage_exits_2(cli, arguments):
    assert cli(*arguments).status == 2


def test_a_home_that_cannot_be_made_gets_one_sentence(cli, tmp_path):
    (tmp_path / "home").write_text("a file")
    ran = cli("status")
    assert (ran.status, ran.err.count("\n")) == (1, 1)


def test_a_listing_warns_of_mail_that_a_stopped_run_left_unjudged(cli, mailbox):
    mailbox.sent("06-03", "Thanks for lunch.")
    mailbox.sync()
    assert cli("ledger").err == ""
    mailbox.sent("06-04", ASK, subject="Order")
    importing.run(mailbox.workspace, unheard)
    assert "has not been judged yet" in cli("ledger").err


def test_no_listing_passes_unread_mail_off_as_all_clear(cli):
    assert "not been read" in cli("ledger").err


def test_mail_cannot_steer_the_terminal(cli, mailbox):
    subject = "=?utf-8?q?Hi=1B[2J=07=E2=80=AEthere?="
    mailbox.received("06-09", "Can you send \x1b[31mthe logo?", subject=subject)
    cli("sync", mailbox.root)
    shown = "".join(cli(name).out for name in LISTINGS) + cli("search", "logo").out
    assert "there" in shown
    assert set(shown).isdisjoint("\x1b\x07\u202e")


def test_an_address_with_an_awkward_name_can_be_parsed_again(cli, mailbox):
    mailbox.received("06-09", "Hello.", sender='"Nair, \\"Pri\\" <HQ>" <priya@northwind.example>')
    cli("sync", mailbox.root)
    [row] = cli("messages", "--json").rows
    assert parseaddr(row["from"])[1] == "priya@northwind.example"


@pytest.mark.parametrize("damage", [b"", b"not a database" * 500])
def test_a_lost_or_damaged_index_rebuilds_itself(cli, tmp_path, damage):
    before = cli("--demo", "ledger", "--json", "--all").rows
    drafts = cli("drafts", "--json", "--all").rows
    (tmp_path / "home" / "index.db").write_bytes(damage)
    assert cli("ledger", "--json", "--all").rows == before
    assert cli("drafts", "--json", "--all").rows == drafts


def test_damage_deep_in_the_index_is_found_and_mended(cli, tmp_path):
    before = cli("--demo", "ledger", "--json", "--all").rows
    index = tmp_path / "home" / "index.db"
    whole = index.read_bytes()
    index.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\xff"))
    assert cli("sync", "--full").status == 0
    assert cli("ledger", "--json", "--all").rows == before


@pytest.mark.parametrize("command", ["sync", *LISTINGS])
def test_a_command_with_nothing_to_judge_loads_neither_qt_nor_the_model(mailbox, command):
    mailbox.sent("06-03", ASK)
    mailbox.sync()
    arguments = ["--home", mailbox.workspace.home, "--now", NOW.isoformat(), command]
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "ui.main", *arguments],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "app.workspace" in ran.stderr
    assert not any(name in ran.stderr for name in ("PySide6", "onnxruntime"))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_the_home_is_private(cli, tmp_path):
    cli("--demo", "sync")
    home = tmp_path / "home"
    assert all(path.stat().st_mode & 0o077 == 0 for path in [home, *home.rglob("*.db")])


def test_a_command_runs_in_a_program_with_no_console(tmp_path, monkeypatch):
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert main(["--home", str(tmp_path / "home"), "status", "--json"]) == 0
    sys.stdout.close()
    sys.stderr.close()
