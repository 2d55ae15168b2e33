import os

import pytest

from tests.mailbox import NOW, Mailbox

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def private_user(tmp_path_factory, monkeypatch):
    """No test finds the mail or the data of the person who runs it."""
    user = tmp_path_factory.mktemp("user")
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(user))
    # On Windows, platformdirs asks the system and not the variables above.
    for name in ("APPDATA", "LOCAL_APPDATA", "DOWNLOADS"):
        monkeypatch.setenv(f"WIN_PD_OVERRIDE_{name}", str(user))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(name, raising=False)
    return user


@pytest.fixture
def workspace(tmp_path):
    from app.clock import Clock
    from app.workspace import Workspace

    with Workspace(tmp_path / "home", Clock(NOW)) as opened:
        yield opened


@pytest.fixture
def mailbox(tmp_path, workspace):
    return Mailbox(tmp_path / "thunderbird", workspace)


@pytest.fixture(scope="session")
def shared(pytestconfig):
    folder = pytestconfig.rootpath.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the public test data in ../shared")
    return folder
