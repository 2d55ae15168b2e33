"""Start at login, in the way that each system provides. The entry itself is the setting."""

import plistlib
import subprocess
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

import platformdirs

from app.errors import StorageError
from app.workspace import default_home

BUNDLE_ID = "org.looseends.LooseEnds"
RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
RUN_VALUE = "Loose Ends"


class Entry(Protocol):
    def exists(self) -> bool: ...
    def write(self, command: Sequence[str]) -> None: ...
    def remove(self) -> None: ...


def starts_at_login() -> bool:
    return _entry().exists()


def set_start_at_login(home: Path, wanted: bool) -> None:
    try:
        if wanted:
            _entry().write([*launch_command(home), "--tray"])
        elif starts_at_login():
            _entry().remove()
    except OSError as error:
        raise StorageError(f"Start at login could not be changed: {error.strerror}.") from error


def app_bundle() -> Path | None:
    """The `.app` that this program runs from, if it does."""
    if not getattr(sys, "frozen", False):
        return None
    return next((path for path in Path(sys.executable).parents if path.suffix == ".app"), None)


def launch_command(home: Path) -> list[str]:
    """The command that opens the window on `home`."""
    program = Path(sys.executable)
    if bundle := app_bundle():
        # Opened this way, the app holds its own Full Disk Access.
        command = ["/usr/bin/open", "-n", str(bundle), "--args"]
    elif getattr(sys, "frozen", False):
        command = [str(program)]
    else:
        without_console = program.with_name("pythonw.exe")
        command = [str(without_console if without_console.exists() else program), "-m", "ui.main"]
    return command if home == default_home() else [*command, "--home", str(home.absolute())]


def _entry() -> Entry:
    if sys.platform == "win32":
        return RunValue()
    if sys.platform == "darwin":
        return LaunchAgent(Path.home() / "Library" / "LaunchAgents" / f"{BUNDLE_ID}.plist")
    return Autostart(platformdirs.user_config_path() / "autostart" / "loose-ends.desktop")


class EntryFile:
    def __init__(self, path: Path) -> None:
        self._path = path

    def exists(self) -> bool:
        return self._path.exists()

    def remove(self) -> None:
        self._path.unlink()

    def _save(self, content: bytes) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_bytes(content)


class LaunchAgent(EntryFile):
    def write(self, command: Sequence[str]) -> None:
        job = {"Label": BUNDLE_ID, "ProgramArguments": list(command), "RunAtLoad": True}
        self._save(plistlib.dumps(job))


class Autostart(EntryFile):
    def write(self, command: Sequence[str]) -> None:
        line = " ".join(map(self._quoted, command))
        entry = (
            f"[Desktop Entry]\nType=Application\nName=Loose Ends\nIcon=loose-ends\nExec={line}\n"
        )
        self._save(entry.encode())

    @staticmethod
    def _quoted(argument: str) -> str:
        """A desktop entry is unescaped twice: as a string, and then as a command line."""
        inner = "".join(f"\\{mark}" if mark in '"`$\\' else mark for mark in argument)
        return '"' + inner.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n") + '"'


class RunValue:
    def __init__(self) -> None:
        self._registry = import_module("winreg")

    def exists(self) -> bool:
        try:
            with self._key() as key:
                self._registry.QueryValueEx(key, RUN_VALUE)
        except FileNotFoundError:
            return False
        return True

    def write(self, command: Sequence[str]) -> None:
        line = subprocess.list2cmdline(command)
        with self._key() as key:
            self._registry.SetValueEx(key, RUN_VALUE, 0, self._registry.REG_SZ, line)

    def remove(self) -> None:
        with self._key() as key:
            self._registry.DeleteValue(key, RUN_VALUE)

    def _key(self) -> Any:
        return self._registry.CreateKey(self._registry.HKEY_CURRENT_USER, RUN_KEY)
