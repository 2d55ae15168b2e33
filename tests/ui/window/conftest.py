import shutil
from types import SimpleNamespace

import pytest
from shiboken6 import delete

from app import background
from app.clock import Clock
from app.demo.install import install_demo
from app.errors import CancelledError, LooseEndsError
from app.run import sync
from app.workspace import Workspace
from tests.mailbox import NOW
from tests.ui.window.keyboard import Keyboard
from ui.window import outside
from ui.window.launch import application
from ui.window.session import Session
from ui.window.shell.main_window import MainWindow


@pytest.fixture(autouse=True)
def runs(monkeypatch):
    """Runs happen in this process. They wait while `held`, and `fail` with the errors queued."""
    control = SimpleNamespace(held=False, fail=[], started=[])

    class Run:
        def __init__(self, home, clock, full):
            self.home, self.clock, self.full, self.news = home, clock, full, []
            control.started.append("full" if full else "quick")

        def poll(self):
            if self.news or control.held:
                return self.news
            if control.fail:
                return [control.fail.pop()]
            with Workspace(self.home, self.clock) as ws:
                try:
                    self.news.append(sync(ws, full=self.full, listen=self.news.append))
                except LooseEndsError as error:
                    self.news.append(error)
            return self.news

        def cancel(self):
            self.news = [CancelledError("The sync was cancelled.")]

        stop = cancel

    monkeypatch.setattr(background, "SyncProcess", Run)
    monkeypatch.setattr("ui.window.session.POLL_MS", 1)
    return control


@pytest.fixture(scope="session")
def themed(qapp):
    return application()


@pytest.fixture
def started(monkeypatch):
    """The commands that the window would have started, with Thunderbird installed and running."""
    from app.queue import approval, handoff
    from locators.programs import Program

    commands = []
    monkeypatch.setattr(outside, "start", commands.append)
    monkeypatch.setattr(approval, "client_is_running", lambda client: True)
    monkeypatch.setattr(handoff, "thunderbird", lambda store: Program(("thunderbird",)))
    return commands


@pytest.fixture
def open_window(themed, qtbot, started):
    """Open the window on a workspace, and return the keyboard that drives it."""
    windows = []

    def open_on(ws):
        window = MainWindow(Session(ws))
        windows.append(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        window.fill()
        return Keyboard(qtbot, window)

    yield open_on
    for window in windows:
        window.session.close()
        window.close()
        delete(window)


@pytest.fixture(scope="session")
def synced_demo(tmp_path_factory):
    home = tmp_path_factory.mktemp("demo")
    with Workspace(home, Clock(NOW)) as ws:
        install_demo(ws)
        sync(ws)
    return home


@pytest.fixture
def demo(open_window, synced_demo, tmp_path):
    with Workspace(shutil.copytree(synced_demo, tmp_path / "demo"), Clock(NOW)) as ws:
        yield open_window(ws)
