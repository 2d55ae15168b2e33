"""Use the built program as a person with no Python would: empty PATH, new home, the demo."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from installers import DIST, size_of

LARGEST_MB = 350
WINDOW_PATIENCE_SECONDS = 120

if sys.platform == "darwin":
    FOLDER = DIST / "Loose Ends.app"
    PROGRAM = WINDOW = FOLDER / "Contents/MacOS/loose-ends"
else:
    FOLDER = DIST / "loose-ends"
    PROGRAM = FOLDER / "loose-ends"
    WINDOW = FOLDER / "Loose Ends.exe" if sys.platform == "win32" else PROGRAM


def require(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(f"The bundle is not fit to ship: {fault}.")


def check_command_line(scratch: Path, environment: dict[str, str]) -> None:
    demo = [PROGRAM, "--demo", "--home", scratch / "home"]

    def output(*arguments: str | Path) -> list[bytes]:
        return subprocess.check_output([*demo, *arguments], env=environment).splitlines()

    output("sync")
    drafts = [json.loads(line) for line in output("drafts", "--json")]
    require(sum(draft["approval"] == "pending" for draft in drafts) >= 3, "too few drafts")
    output("export", scratch / "packet")
    output("guard", scratch / "packet")

    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "check", "version": "1"}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*demo, "mcp"], env=environment, **pipes) as door:
        print(json.dumps(request), file=door.stdin, flush=True)
        require('"serverInfo"' in door.stdout.readline(), "the assistant door does not answer")


def check_window(scratch: Path, environment: dict[str, str]) -> None:
    """Only a window that has opened starts a sync, and that leaves a receipt."""
    home = scratch / "window"
    with subprocess.Popen([WINDOW, "--demo", "--home", home], env=environment) as window:
        deadline = time.monotonic() + WINDOW_PATIENCE_SECONDS
        while window.poll() is None and time.monotonic() < deadline and not has_synced(home):
            time.sleep(0.5)
        time.sleep(2)
        stayed_open = window.poll() is None
        window.terminate()
    require(stayed_open and has_synced(home), "the window did not open and sync")


def has_synced(home: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{(home / 'record.db').as_uri()}?mode=ro", uri=True)) as db:
            query = "SELECT 1 FROM receipts WHERE json_extract(value, '$.failure') = ''"
            return bool(db.execute(query).fetchone())
    except sqlite3.OperationalError:
        return False


if __name__ == "__main__":
    megabytes = size_of(FOLDER) / 1e6
    require(megabytes <= LARGEST_MB, f"it takes {megabytes:.0f} MB")
    bare = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    bare["PATH"] = ""
    if sys.platform == "linux" and not bare.get("DISPLAY"):
        bare["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        check_command_line(Path(folder), bare)
        check_window(Path(folder), bare)
    print(f"The bundle ({megabytes:.0f} MB) synced, exported, served and opened its window.")
