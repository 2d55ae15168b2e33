"""Make the project's own environment, starting from any recent Python with nothing installed."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ("app", "locators", "parsers", "resources", "ui")
BIN = "Scripts" if os.name == "nt" else "bin"

# What Qt's wheels expect of a Linux system, with the Debian package that holds each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}


def prepare(*groups: str) -> None:
    """Install the app, and the named dependency groups, into `.venv`."""
    if sys.platform == "linux":
        install_qt_libraries()
    command = [find_uv(), "sync", "--inexact", "--all-extras", "--no-default-groups"]
    command += [f"--group={group}" for group in groups]
    # Offices and schools often put a certificate of their own in front of the package index.
    environment = {"UV_SYSTEM_CERTS": "true", **os.environ}
    environment.pop("VIRTUAL_ENV", None)
    environment["UV_PROJECT_ENVIRONMENT"] = str(ROOT / ".venv")
    if (ROOT / ".venv").exists():
        command.append("--quiet")
    if subprocess.run(command, cwd=ROOT, env=environment, stdout=sys.stderr).returncode:
        sys.exit("The environment could not be set up; the lines above say why.")
    # The source is used in place, and some systems tell Python not to keep what it compiles.
    subprocess.run([tool("python"), "-m", "compileall", "-q", *SOURCE], cwd=ROOT)


def tool(name: str) -> str:
    return str(ROOT / ".venv" / BIN / name)


def find_uv() -> str:
    """uv finds or fetches the Python that `.python-version` names."""
    tools = ROOT / ".tools"
    if found := shutil.which("uv", path=str(tools / BIN)):
        return found
    print("Setting up; this takes a minute, once.", file=sys.stderr)
    if subprocess.run(
        [sys.executable, "-m", "venv", "--clear", tools], stdout=sys.stderr
    ).returncode:
        sys.exit(
            "This Python cannot make environments. On Debian: sudo apt-get install python3-venv"
        )
    if subprocess.run([tools / BIN / "python", "-m", "pip", "install", "--quiet", "uv"]).returncode:
        sys.exit("uv could not be installed; the lines above say why.")
    return str(tools / BIN / "uv")


def install_qt_libraries() -> None:
    missing = [name for name in QT_LIBRARIES if not loads(name)]
    if not missing:
        return
    if shutil.which("apt-get"):
        packages = [QT_LIBRARIES[name] for name in missing]
        install(["apt-get", "install", "-y", "--no-install-recommends", *packages])
    elif manager := shutil.which("dnf") or shutil.which("zypper"):
        install([manager, "install", "-y", *(f"{name}()(64bit)" for name in missing)])
    else:
        print(f"The window needs these system libraries: {' '.join(missing)}", file=sys.stderr)


def install(command: list[str]) -> None:
    if os.geteuid() == 0:
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        if command[0] == "apt-get":
            subprocess.run(["apt-get", "update", "-qq"], stdout=sys.stderr)
        if subprocess.run(command, env=quiet, stdout=sys.stderr).returncode == 0:
            return
    line = shlex.join(["sudo", *command])
    print(f"Some system packages are missing. Install them with:\n\n    {line}\n", file=sys.stderr)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
