import plistlib
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from app.errors import StorageError
from app.watch import login
from app.workspace import default_home


def on(monkeypatch, platform, **more):
    running = SimpleNamespace(**{"platform": platform, "executable": sys.executable} | more)
    monkeypatch.setattr(login, "sys", running)


@pytest.fixture
def registry(monkeypatch):
    values = {}

    def query(key, name):
        if name not in values:
            raise FileNotFoundError

    winreg = SimpleNamespace(
        HKEY_CURRENT_USER=1,
        REG_SZ=1,
        CreateKey=lambda *_: nullcontext(),
        QueryValueEx=query,
        SetValueEx=lambda key, name, _, kind, value: values.update({name: value}),
        DeleteValue=lambda key, name: values.pop(name),
    )
    monkeypatch.setitem(sys.modules, "winreg", winreg)
    return values


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_it_is_off_until_asked_for_and_leaves_nothing_behind(
    platform, monkeypatch, registry, private_user
):
    on(monkeypatch, platform)
    assert not login.starts_at_login()
    login.set_start_at_login(default_home(), True)
    assert login.starts_at_login()
    for _ in range(2):
        login.set_start_at_login(default_home(), False)
    assert not registry and not any(path.is_file() for path in private_user.rglob("*"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX paths")
def test_a_mac_opens_the_bundle_so_that_it_holds_its_own_access(monkeypatch, private_user):
    app = "/Applications/Loose Ends.app"
    on(monkeypatch, "darwin", frozen=True, executable=f"{app}/Contents/MacOS/Loose Ends")
    login.set_start_at_login(default_home(), True)
    [agent] = (private_user / "Library/LaunchAgents").iterdir()
    arguments = plistlib.loads(agent.read_bytes())["ProgramArguments"]
    assert arguments == ["/usr/bin/open", "-n", app, "--args", "--tray"]


def test_an_odd_home_is_quoted_for_each_system(monkeypatch, registry, private_user):
    home = private_user / "100% $HOME"
    for platform in ("linux", "win32"):
        on(monkeypatch, platform)
        login.set_start_at_login(home, True)
    [entry] = private_user.rglob("*.desktop")
    assert entry.read_text("utf-8").endswith('100%% \\\\$HOME" "--tray"\n')
    assert registry["Loose Ends"].endswith(f'--home "{home}" --tray')


def test_a_folder_that_cannot_be_written_gets_a_sentence(monkeypatch, private_user):
    on(monkeypatch, "darwin")
    (private_user / "Library").touch()
    with pytest.raises(StorageError, match="Start at login could not be changed"):
        login.set_start_at_login(private_user, True)
