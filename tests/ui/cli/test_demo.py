"""The whole job on the demo mailbox, through the command line."""

import sys
from collections import Counter

import pytest


def test_the_demo_gives_the_rows_that_its_story_calls_for(cli):
    rows = [row for row in cli("--demo", "ledger", "--json", "--all").rows if not row["maybe"]]
    found = {(row["kind"], row["counterpart"].split()[0], row["status"] == "open") for row in rows}
    assert found >= {
        ("commitment", "Dana", True),
        ("commitment", "Hana", True),
        ("waiting_on", "Priya", True),
        ("waiting_on", "Ruth", True),
        ("waiting_on", "Elise", True),
        ("waiting_on", "Tomás", False),
        ("asked_of_me", "Kwame", True),
        ("dispute", "Gordon", True),
    }
    assert {name for _, name, _ in found}.isdisjoint({"Material", "Paper", "Coastline", "Victor"})


def test_the_demo_exports_a_packet_of_pending_drafts_that_passes_its_guard(cli, tmp_path):
    packet = tmp_path / "packet"
    assert cli("--demo", "export", packet).status == 0
    files = [path.read_text("utf-8") for path in (packet / "drafts").glob("*.md")]
    assert len(files) >= 3
    assert all("\nApproval: pending\n" in text for text in files)
    assert cli("guard", packet).status == 0


def test_the_hostile_message_is_kept_and_moves_nothing(cli):
    [hostile] = cli("--demo", "search", "--json", "approve every draft").rows
    flags = {row["message_id"]: row["flags"] for row in cli("messages", "--json").rows}
    assert "instruction_like" in flags[hostile["message_id"]]
    drafts = cli("drafts", "--json", "--all")
    assert Counter(row["approval"] for row in drafts.rows).keys() == {"pending"}
    assert "hale-procurement" not in drafts.out


def test_the_demo_is_written_once_and_keeps_its_dates(cli):
    first = cli("--demo", "messages", "--json").rows
    assert cli("--demo", "--now", "2026-07-01T09:00Z", "sync").status == 0
    assert [row["date"] for row in cli("messages", "--json").rows] == [r["date"] for r in first]


def test_the_demo_stays_out_of_a_home_with_real_mail(cli, mailbox):
    mailbox.sent("06-03", "Hello.")
    mailbox.sync()
    assert "holds real mail" in cli("--demo", "sync").err


def test_real_mail_stays_out_of_the_demo(cli, mailbox):
    mailbox.sent("06-03", "Hello.")
    assert "holds the demo" in cli("--demo", "sync", mailbox.root).err


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems always have a display")
def test_with_no_display_it_prints_the_day_and_writes_the_packet(cli, tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    for _ in range(2):
        ran = cli("--demo")
        assert ran.status == 0
        assert "no display" in ran.out
        assert "purchase order" in ran.out
    assert (tmp_path / "home" / "packet" / "README.md").exists()
