"""How to ask a mail client on this computer to open a file or a message."""

import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

CLIENTS = ("Thunderbird", "Betterbird")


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
        roots = [Path("/Applications"), Path.home() / "Applications"]
        apps = (app for name in CLIENTS for root in roots for app in root.glob(f"{name}*.app"))
        found = next(apps, None)
        return Program(("open", "-a", str(found))) if found else None
    if sys.platform == "win32":
        names = ("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA")
        roots = [Path(os.environ[name]) for name in names if name in os.environ]
        folders = [root / name for root in roots for name in ("Mozilla Thunderbird", "Betterbird")]
        return _installed(os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")]))
    if flatpak := re.search(r"/\.var/app/([^/]+bird[^/]*)", store):
        return Program(("flatpak", "run", "--file-forwarding", flatpak[1]), forwards_files=True)
    if "/snap/thunderbird/" in store:
        return Program(("snap", "run", "thunderbird"), confined=True)
    return _installed()


def _installed(search: str | None = None) -> Program | None:
    paths = (shutil.which(name.lower(), path=search) for name in CLIENTS)
    return next((Program((path,)) for path in paths if path), None)


def default_opener() -> Program:
    return Program(({"darwin": "open", "win32": "explorer.exe"}.get(sys.platform, "xdg-open"),))
