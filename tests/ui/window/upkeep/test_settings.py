from datetime import time
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.importing.owner import owner_of
from app.store import messages
from app.values.settings import Ceiling
from app.voice.choices import choices
from app.watch.login import starts_at_login
from tests.stores import mail, write_mbox
from ui.window.activity import view as activity
from ui.window.settings import view as settings

UP = Qt.Key.Key_Up


@pytest.fixture
def user(mailbox, start):
    mailbox.sent("06-03", "Hi Priya,\n\nCould you send me the signed contract?\n\nCheers,\nRobin")
    mailbox.sync()
    return start()


def test_the_arrow_keys_reach_every_page_and_each_control_has_a_name(user, qtbot):
    for view, pages in (("settings", settings.PAGES), ("activity", activity.PAGES)):
        user.go(view, "")
        seen = set()
        for _ in pages:
            tab = user.window.desk.view.tab
            seen.add(type(tab))
            stops = [
                w for w in tab.findChildren(QWidget) if w.focusPolicy() & Qt.FocusPolicy.TabFocus
            ]
            assert not [
                w for w in stops if w.isVisible() and not (w.accessibleName() or w.focusProxy())
            ]
            assert tab.widget().width() <= tab.viewport().width()
            qtbot.keyClick(user.window.focusWidget(), Qt.Key.Key_Right)
            user.settle()
        assert len(seen) == len(pages)


def test_a_change_is_saved_at_once_and_a_run_does_not_disturb_typing(user, workspace):
    user.go("settings", "timing")
    user.type("Someone never to chase", "half-typ", enter=False)
    user.press("Working days to wait", UP)
    user.press("Work starts", UP)
    user.session.sync()
    user.settle()
    assert (workspace.settings.wait_working_days, workspace.settings.work_starts) == (6, time(9))
    assert user.find("Someone never to chase").text() == "half-typ"
    assert user.window.focusWidget() is user.find("Work starts")


def test_muting_a_domain_hides_its_rows_until_it_is_removed(user):
    user.go("settings", "muted")
    user.type("A sender to mute", "northwind.example")
    assert not any(item.active for item in user.session.now.items)
    assert user.window.focusWidget() is user.find("A sender to mute")
    user.press("Remove: Everyone at northwind.example")
    assert any(item.active for item in user.session.now.items)
    user.session.undo()
    assert user.session.ws.settings.muted_senders == ("@northwind.example",)


def test_a_page_keeps_its_place_when_it_is_laid_out_anew(user, workspace):
    workspace.change_settings(muted_senders=tuple(f"n{n}@x.example" for n in range(30)))
    user.go("settings", "muted")
    bar = user.window.desk.view.tab.verticalScrollBar()
    bar.setValue(400)
    user.press("Remove: n12@")
    assert bar.value() == 400 and user.window.focusWidget() is user.find("Remove: n13@")


def test_an_address_can_be_given_up_and_taken_back(user, workspace):
    user.go("settings", "addresses")
    user.press("Remove: studio@valeworks.example")
    user.type("Another address", "*@robin.example")
    assert not owner_of(workspace).is_me("studio@valeworks.example")
    assert owner_of(workspace).is_me("shop@robin.example")
    user.press("Add as mine: studio@valeworks.example")
    assert owner_of(workspace).is_me("studio@valeworks.example")


def test_mail_dropped_on_the_window_is_read_and_can_be_removed(user, workspace, tmp_path):
    write_mbox(export := tmp_path / "Old.mbox", mail("old"))
    user.drop(export)
    assert messages.count(workspace.index) == 2
    for name in ("Old.mbox", "Thunderbird"):
        user.press(f"Remove…: {name}")
        user.press("Stop reading it")
    assert not user.window.desk and messages.count(workspace.index) == 0


def test_start_at_login_is_off_until_it_is_switched_on(user, monkeypatch):
    monkeypatch.setattr(
        "app.watch.login.sys", SimpleNamespace(platform="linux", executable="python")
    )
    user.go("settings", "notifications")
    assert not starts_at_login()
    user.press("Start at login")
    assert starts_at_login()


def test_phrases_can_be_edited_and_samples_pinned(user, workspace):
    user.go("settings", "voice")
    assert "Cheers,\nRobin" in user.text
    user.press("Edit: Greeting")
    user.type("Greeting", "Ahoy {nmae},")
    assert "cannot hold {nmae}" in user.text
    user.type("Greeting", "Ahoy {name},")
    assert "Ahoy {name}," in user.text
    user.press("Edit: Greeting")
    user.press("Use the learned one")
    assert "Hi {name}," in user.text
    user.press("Pin: To Priya Nair")
    assert choices(workspace).pinned == ("m1@mail.example",)


def test_the_assistants_page_warns_limits_and_copies(user, workspace):
    user.go("settings", "assistants")
    assert "The company behind your assistant will see" in user.text
    user.press("May draft for robin@vale.example")
    user.press("robin@vale.example", UP)
    user.press("Trial mode")
    [account] = workspace.settings.accounts.values()
    assert (account.ceiling, account.assistant_drafts) == (Ceiling.HIDDEN, False)
    assert workspace.settings.assistant_trial
    user.press("Copy: Codex")
    assert "mcp add loose-ends" in QGuiApplication.clipboard().text()


def test_a_managed_mailbox_is_refused_by_field_and_shows_its_queue(user, workspace, mailbox):
    mailbox.received("06-12", "Can I book?", sender="eve@else.example", to="desk@vale.example")
    user.go("settings", "assistants")
    user.press("Add a mailbox")
    user.type("Address", "desk@vale.example")
    assert user.window.focusWidget() is user.find("Purpose")
    user.type("Purpose", "Bookings")
    user.type("Allowed senders", "@northwind.example, pat@else.example")
    assert workspace.settings.managed[0].allowed_from == ("desk@vale.example",)
    user.press("Queue: desk@vale.example")
    assert "eve@else.example" in user.text and "not an allowed one" in user.text
    user.press("Close")
    user.press("Edit: desk@vale.example")
    user.type("Address", "desk")
    assert len(workspace.settings.managed) == 1
    user.press("Stop managing it")
    assert not workspace.settings.managed


def test_deleting_all_data_asks_first_and_stops_a_run(user, workspace, mailbox, runs):
    user.go("settings", "data")
    user.press("Delete…")
    user.enter()
    assert messages.count(workspace.index) == 1
    runs.held = True
    user.session.sync()
    user.press("Delete…", runs=False)
    user.press("Delete everything")
    assert "Welcome" in user.text and messages.count(workspace.index) == 0
    assert b"signed contract" in (mailbox.folder / "Sent").read_bytes()


def test_about_copies_diagnostics_and_shows_licences(user):
    user.go("settings", "data")
    user.press("About")
    user.press("Copy diagnostics")
    assert "Messages: 1" in QGuiApplication.clipboard().text()
    user.press("Licences")
    [licence] = user.visible(QPlainTextEdit)
    assert "LESSER GENERAL PUBLIC" in licence.toPlainText()
