"""Whether a mail client is running. Its lock files outlive it, so the processes are asked."""

import re
import sys
from contextlib import suppress
from pathlib import Path

from locators.places import Client

PROGRAMS = {
    Client.THUNDERBIRD: r"(?im)(^|[/\"])(thunderbird|betterbird|icedove)(-bin|-esr|\.exe)?(\"|$)",
    Client.APPLE_MAIL: r"(?m)Mail\.app/Contents/MacOS/Mail$",
}


def client_is_running(client: Client) -> bool | None:
    """None where that cannot be told, or means nothing."""
    if client not in PROGRAMS or not (names := _process_names()):
        return None
    return bool(re.search(PROGRAMS[client], names))


def _process_names() -> str:
    if sys.platform == "linux":
        names = []
        for path in Path("/proc").glob("[0-9]*/comm"):
            with suppress(OSError):
                names.append(path.read_text("latin-1"))
        return "".join(names)
    import subprocess

    if sys.platform == "win32":
        command, flags = ["tasklist", "/fo", "csv", "/nh"], subprocess.CREATE_NO_WINDOW
    else:
        command, flags = ["/bin/ps", "-xo", "comm="], 0
    try:
        listed = subprocess.check_output(command, timeout=5, creationflags=flags)
    except OSError, subprocess.SubprocessError:
        return ""
    return listed.decode("latin-1")
