import pytest

from app.importing.coverage import blind_spots, coverage, watched_paths
from tests.mailbox import ME, THEM
from tests.stores import append, listed, mail, names, read, write_mbox, write_msf


def own(name, days=1):
    return mail(name, sender=ME, to=THEM, days=days)


@pytest.fixture
def spot(workspace, mailbox):
    write_mbox(mailbox.folder / "INBOX", mail("a"))

    def look():
        read(workspace, mailbox.root)
        return blind_spots(workspace).get("robin@imap.vale.example", "")

    return look


def test_counts_for_each_folder(workspace, mailbox):
    deep = "".join(f"--{n}\nContent-Type: multipart/mixed; boundary={n + 1}\n\n" for n in range(99))
    raws = mail("a", days=3), mail("b", deep, days=-900, Content_Type="multipart/mixed; boundary=0")
    a, b = write_mbox(inbox := mailbox.folder / "INBOX", *raws)
    write_msf(inbox, [("a", a), ("b", b), ("c", None, listed(days=2))])
    write_msf(mailbox.folder / "All Mail", [("a", None, listed(days=3))])
    read(workspace, mailbox.root)
    (source,) = coverage(workspace)
    folders = source.accounts[0].folders
    found = {f.name: (f.listed, f.read, f.headers_only, f.unreadable) for f in folders}
    assert found == {"All Mail": (1, 1, 0, 0), "INBOX": (3, 1, 1, 1), "Sent": (0, 0, 0, 0)}
    assert workspace.clock.days_since(source.accounts[0].newest) == 2
    assert source.reachable and source.finished and source.changed_at
    assert {inbox, inbox.with_suffix(".msf"), mailbox.folder} <= set(watched_paths(workspace))


def test_sent_that_keeps_up_is_no_blind_spot(mailbox, spot):
    write_mbox(mailbox.folder / "Sent", own("s", days=30))
    assert spot() == ""


def test_a_missing_sent_folder(mailbox, spot):
    (mailbox.folder / "Sent").unlink()
    assert "no Sent folder" in spot() and "Subscribe" in spot()


def test_sent_that_is_not_kept_offline(mailbox, spot):
    write_msf(mailbox.folder / "Sent", [("s", None, listed(ME))])
    assert "not all kept on this computer" in spot()
    write_mbox(mailbox.folder / "All Mail", own("s"))
    assert spot() == ""


@pytest.mark.parametrize("elsewhere", ["Sent Messages", "Clients"])
def test_sent_that_ends_early_unless_the_mail_is_in_another_folder(mailbox, spot, elsewhere):
    write_mbox(mailbox.folder / "Sent", own("s", days=45))
    write_mbox(mailbox.folder / "Drafts", own("d"))
    assert "ends on 2026-05-01" in spot()
    write_mbox(mailbox.folder / elsewhere, own("t"))
    assert spot() == ""


def test_an_identity_that_keeps_no_copies(mailbox, spot):
    append(mailbox.root / "default" / "prefs.js", b'user_pref("mail.identity.id0.fcc", false);\n')
    assert "Copies & Folders" in spot()


@pytest.mark.parametrize("what", ["root", "profile", "account"])
def test_mail_that_is_out_of_reach_is_kept(workspace, mailbox, spot, tmp_path, what):
    disk = mailbox.folder.rename(tmp_path / "disk")
    pref = b'user_pref("mail.server.server1.directory-rel", "[ProfD]../../disk");\n'
    append(mailbox.root / "default" / "prefs.js", pref)
    assert spot() == ""
    gone = {"root": mailbox.root, "profile": mailbox.root / "default", "account": disk}[what]
    away = gone.rename(tmp_path / "away")
    assert "What was read before is kept" in spot()
    assert read(workspace).notes and names(workspace) == ["a"]
    away.rename(gone)
    assert (spot(), read(workspace).notes) == ("", ())
