"""How to ask a mail client on this computer to open a file or a message."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

FLATPAK_IDS = (
    "org.mozilla.Thunderbird",
    "org.mozilla.thunderbird_esr",
    "net.thunderbird.Thunderbird",
)


@dataclass(frozen=True, slots=True)
class Program:
    """A `confined` program cannot read hidden folders, which is where the app's home lies."""

    command: tuple[str, ...]
    confined: bool = False
    forwards_files: bool = False

    def opening(self, target: Path | str) -> tuple[str, ...]:
        if self.forwards_files and isinstance(target, Path):
            return (*self.command, "@@", str(target), "@@")
        return (*self.command, str(target))


def thunderbird(store: str = "") -> Program | None:
    """`store` is the path of its mail, which tells a Flatpak or a Snap from a plain install."""
    if sys.platform == "darwin":
        roots = (Path("/Applications"), Path.home() / "Applications")
        found = next((app for root in roots for app in root.glob("Thunderbird*.app")), None)
        return Program(("open", "-a", str(found))) if found else None
    if sys.platform == "win32":
        names = ("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA")
        folders = [Path(os.environ[n], "Mozilla Thunderbird") for n in names if n in os.environ]
        search = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
        path = shutil.which("thunderbird.exe", path=search)
        return Program((path,)) if path else None
    parts = Path(store).parts
    if flatpak := next((name for name in FLATPAK_IDS if name in parts), None):
        return Program(("flatpak", "run", "--file-forwarding", flatpak), forwards_files=True)
    if "snap" in parts:
        return Program(("snap", "run", "thunderbird"), confined=True)
    path = shutil.which("thunderbird") or shutil.which("betterbird")
    return Program((path,)) if path else None


def default_opener() -> Program:
    return Program(({"darwin": "open", "win32": "explorer.exe"}.get(sys.platform, "xdg-open"),))
