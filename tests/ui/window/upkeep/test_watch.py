import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSystemTrayIcon

from app.preferences import choose
from app.queue import drafts
from app.values.watch import Notice
from ui.window.watch.instance import Instance
from ui.window.watch.tray import Tray
from ui.window.watch.watch import Watch


@pytest.fixture
def watching(start, monkeypatch):
    monkeypatch.setattr("ui.window.watch.loop.LOOK_MS", 10)
    monkeypatch.setattr("ui.window.watch.loop.LOOKING_SHARE", 1)
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
    watches = []

    def begin():
        user = start()
        watches.append(Watch(user.session, user.window))
        watches[0].start()
        return user, watches[0]

    yield begin
    watches[0].stop()


def test_an_answer_closes_its_row_and_withdraws_its_draft_with_no_click(watching, mailbox, qtbot):
    asked = mailbox.sent("06-03", "Could you send me the signed contract?")
    mailbox.sync()
    user, _ = watching()
    assert user.session.now.drafts
    mailbox.received("06-15", "Here is the signed contract.", reply=asked, files={"c.txt": "."})
    qtbot.waitUntil(lambda: not user.session.now.items[0].active, timeout=30_000)
    user.settle()
    assert [draft.state for draft in drafts.all_drafts(user.session.ws)] == ["WITHDRAWN"]


def test_the_tray_keeps_the_app_alive_and_leads_back_to_the_window(watching, mailbox, monkeypatch):
    mailbox.sent("06-03", "Could you send me the signed contract?")
    mailbox.sync()
    user, watch = watching()
    user.window.close()
    assert not QGuiApplication.quitOnLastWindowClosed()
    menu = watch.tray.contextMenu()
    menu.aboutToShow.emit()
    actions = {action.text(): action for action in menu.actions()}
    assert "Priya owes you the signed contract" in actions
    actions["Review 1 draft"].trigger()
    assert user.window.isVisible() and type(user.window.desk.view).__name__ == "DraftsView"
    user.session.act("", lambda: choose(user.session.ws, stay_in_tray=False))
    assert QGuiApplication.quitOnLastWindowClosed()


def test_a_notification_carries_no_markup(watching, mailbox, monkeypatch, started):
    shown = []
    monkeypatch.setattr(Tray, "showMessage", lambda _, *words: shown.extend(words[:2]))
    monkeypatch.setattr("ui.window.shell.main_window.MainWindow.isActiveWindow", lambda _: False)
    _, watch = watching()
    watch.loop.noticed.emit(Notice("<b>Eve</b>\u202e answered", '<img src="x">'))
    assert shown == ["‹b›Eve‹/b› answered", '‹img src="x"›']
    watch.tray.hide()
    monkeypatch.setattr("shutil.which", lambda name: name)
    watch.loop.noticed.emit(Notice("--wait", "<i>"))
    assert (started[0][0], started[0][-3:]) == ("notify-send", ["--", "--wait", "‹i›"])


@pytest.mark.parametrize("name", ["home", "deep" * 40])
def test_a_second_launch_knocks_and_a_crash_blocks_nothing(qtbot, tmp_path, name):
    (home := tmp_path / name).mkdir()
    for left_by_a_crash in ("window.lock", "window.sock"):
        (home / left_by_a_crash).touch()
    first, second = Instance(home), Instance(home)
    assert first.claim()
    with qtbot.waitSignal(first.knocked):
        assert not second.claim()
    assert first.move_to(tmp_path / "demo") and second.claim()
    assert not first.move_to(home)
    second.release()
