from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from app.errors import StorageError
from app.first_run import mail_access
from app.importing.owner import owner_of
from app.run import sync
from app.store import messages
from tests.mailbox import ME, THEM, Mailbox
from tests.stores import AppleStore, mail, write_mbox
from ui.window import outside


@pytest.fixture
def thunderbird(private_user, workspace):
    found = Mailbox(private_user / ".thunderbird", workspace)
    found.sent("06-10", "Could you send me the signed contract?")
    return found


@pytest.fixture
def apple_mail(mac):
    store = AppleStore(mac.root)
    store.add(1, "INBOX", mail("in"))
    store.add(2, "Sent Messages", mail("out", sender=ME, to=THEM))
    return store


@pytest.fixture
def export(tmp_path):
    write_mbox(path := tmp_path / "export" / "Inbox.mbox", mail("in"))
    return path


def own(workspace):
    return [identity.address for identity in owner_of(workspace).identities]


def test_return_alone_leads_from_the_welcome_to_the_first_list(start, thunderbird, workspace):
    user = start()
    for title in ("Welcome", "Which accounts", "Are these addresses yours?"):
        assert title in user.text and not workspace.settings.sources
        user.enter()
    assert user.window.desk and "signed contract" in user.session.now.items[0].description
    assert start().window.desk


def test_addresses_can_be_disowned_and_added(start, thunderbird, workspace):
    user = start()
    user.enter()
    user.enter()
    user.press("studio@valeworks.example")
    user.type("Another address", "robin")
    assert "Type one address" in user.text
    user.type("Another address", "Old@Vale.example")
    user.type("Another address", "typed@vale.example", enter=False)
    user.press("Read my mail")
    assert own(workspace) == ["robin@vale.example", "old@vale.example", "typed@vale.example"]


def test_a_shared_account_names_no_owner_and_one_left_out_is_not_enough(start, thunderbird):
    user = start()
    user.enter()
    user.press("robin@vale.example", Qt.Key.Key_End)
    assert not user.find("Continue").isEnabled()
    user.press("robin@vale.example", Qt.Key.Key_Up)
    user.press("Continue")
    assert "What is your address?" in user.text and not user.find("Read my mail").isEnabled()
    user.press("Back")
    assert user.find("robin@vale.example").currentText() == "Shared"


def test_with_nothing_found_it_explains_and_looks_again(start, private_user, workspace):
    user = start()
    user.enter()
    assert "No mail was found" in user.text and "Keep your folders offline" in user.text
    user.press("Look again")
    assert "Still no mail" in user.text
    Mailbox(private_user / ".thunderbird", workspace)
    user.press("Look again")
    assert "Which accounts" in user.text


def test_the_demo_has_a_home_of_its_own_and_a_way_back(start, workspace):
    user = start()
    user.press("Try the demo")
    assert user.session.ws.settings.demo and not workspace.settings.sources
    user.go("settings", "data")
    user.press("Delete…")
    user.press("Delete everything")
    user.press("Use my own mail")
    assert "Welcome" in user.text


def test_a_drop_keeps_what_is_mail_and_names_what_is_not(start, export, tmp_path, workspace):
    (picture := tmp_path / "cat.png").write_bytes(b"\x89PNG")
    user = start()
    user.drop(picture, export)
    assert "cat.png" in user.text
    user.press("Close")
    assert "Inbox.mbox" in user.text and "No Sent folder" in user.text
    user = start()
    user.press("Remove: Inbox.mbox")
    assert "No mail was found" in user.text


def test_an_export_by_dialog_infers_its_owner_from_sent(start, export, workspace):
    write_mbox(export.with_name("Sent.mbox"), mail("out", sender=ME, to=THEM))
    user = start()
    user.enter()
    user.press("Add a folder")
    dialog = user.window.findChild(QFileDialog)
    assert dialog.fileMode() is QFileDialog.FileMode.Directory
    dialog.fileSelected.emit(str(export.parent))
    dialog.close()
    user.settle()
    user.press("Continue")
    assert "Writes in your Sent mail" in user.text
    user.press("Read my mail")
    assert own(workspace) == ["robin@vale.example"] and messages.count(workspace.index) == 2
    assert not user.session.now.questions


def test_a_store_that_goes_away_midway_is_named(start, export, workspace):
    user = start()
    user.drop(export)
    user.press("Continue")
    user.type("Another address", "robin@vale.example")
    export.unlink()
    user.press("Read my mail")
    assert "does not exist" in user.text and not workspace.settings.sources
    assert "Inbox.mbox does not exist" in start().text


def test_an_import_can_fail_be_stopped_and_go_on(start, thunderbird, runs):
    runs.fail.append(StorageError("The disk is full."))
    user = start()
    for _ in range(3):
        user.enter()
    assert "The disk is full." in user.text
    user.press("Change my choices")
    user.press("Continue")
    runs.held = True
    user.press("Read my mail", runs=False)
    assert "Reading your mail" in user.text
    user.press("Stop")
    assert "What was read is kept" in user.text
    runs.held = False
    user.enter()
    assert user.window.desk


def test_a_denial_names_the_terminal_and_the_grant_is_noticed(start, mac, apple_mail, qtbot):
    user = start()
    user.enter()
    assert "Turn on iTerm" in user.text and "Export Mailbox" in user.text
    assert "No mail was found" not in user.text
    user.enter()
    assert mac.opened == [mail_access.SETTINGS_PANE]
    mac.denied = False
    qtbot.waitUntil(lambda: "Which accounts" in user.text)
    user.settle()
    user.enter()
    user.enter()
    assert messages.count(user.session.ws.index) == 2


def test_a_grant_may_show_that_mail_is_not_set_up(start, mac, qtbot):
    user = start()
    user.enter()
    mac.denied = False
    qtbot.waitUntil(lambda: "No mail was found" in user.text)


def test_the_app_relaunches_and_resumes_where_it_was(start, mac, apple_mail, monkeypatch):
    launched = []
    monkeypatch.delenv("__CFBundleIdentifier")
    monkeypatch.delenv("TERM_PROGRAM", raising=False)
    monkeypatch.setattr(mail_access, "app_bundle", lambda: Path("/Applications/Loose Ends.app"))
    monkeypatch.setattr(outside, "start", launched.append)
    monkeypatch.setattr(QApplication, "quit", lambda: launched.append("quit"))
    user = start()
    user.enter()
    assert "Turn on Loose Ends" in user.text and "on already?" not in user.text
    user.press("Quit and reopen")
    assert launched == [mail_access.relaunch_command(user.session.ws.home), "quit"]
    assert "Is the switch on already?" in start().text
    mac.denied = False
    assert "Which accounts" in start().text


def test_someone_without_apple_mail_is_shown_the_other_ways(start, mac):
    user = start()
    user.enter()
    user.press("I don’t use Apple Mail")
    assert "Install Thunderbird" in user.text and user.find("Try the demo")


def test_the_import_goes_on_while_the_window_is_closed(start, thunderbird, runs):
    user = start()
    user.enter()
    user.enter()
    runs.held = True
    user.press("Read my mail", runs=False)
    user.window.close()
    runs.held = False
    user.settle()
    assert user.window.desk


def test_an_export_is_the_way_round_a_denial(start, mac, export):
    user = start()
    user.enter()
    user.press("Open System Settings")
    user.drop(export)
    assert "Which accounts" in user.text and "does not let Loose Ends see Apple Mail" in user.text


def test_thunderbird_can_be_read_while_apple_mail_is_denied(start, mac, thunderbird, workspace):
    user = start()
    user.enter()
    user.press("Allow access")
    user.press("Go on without Apple Mail")
    user.enter()
    user.enter()
    assert workspace.settings.sources == (str(thunderbird.root),)
    assert start().window.desk


def test_a_grant_lost_in_an_update_keeps_the_mail_and_comes_back(
    start, mac, apple_mail, workspace, qtbot, runs
):
    mac.denied = False
    sync(workspace)
    mac.denied = True
    sync(workspace)
    user = start()
    assert "has lost access" in user.text and "remove it with the − button" in user.text
    user.press("Not now")
    assert messages.count(workspace.index) == 2
    user.go("activity", "sources")
    user.press("Allow access")
    mac.denied = False
    qtbot.waitUntil(lambda: runs.started == ["quick"])
    user.settle()
    assert "Full Disk Access" not in user.text

    mac.denied = True
    user = start()
    mac.denied = False
    qtbot.waitUntil(lambda: user.window.desk is not None)
