"""Measure what the app costs while it sits in the tray. Linux only, with a tray running.

    python -m tests.benchmarks.idle [--minutes 21] [--folders 500]

The mailbox is the demo's with empty folders added, as looking costs the same whatever they hold.
Runs that the app starts meanwhile are counted in. Exits 1 at 1% of a core or more.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from app.demo.install import STORE

WARM_UP_SECONDS = 40


def processor_seconds(pid):
    """Its own, and that of the children it has waited for."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=21)
    parser.add_argument("--folders", type=int, default=500)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        app = [sys.executable, "-m", "ui.main", "--demo", "--home", home]
        subprocess.run([*app, "sync"], check=True, capture_output=True)
        inbox = next(Path(home, STORE).rglob("INBOX"))
        for number in range(options.folders):
            inbox.with_name(f"Folder {number}").touch()
        with subprocess.Popen([*app, "--tray"]) as running:
            try:
                time.sleep(WARM_UP_SECONDS)
                before = processor_seconds(running.pid)
                time.sleep(60 * options.minutes)
                used = processor_seconds(running.pid) - before
            finally:
                running.terminate()
    share = used / (60 * options.minutes)
    print(f"{used:.2f} s of processor time in {options.minutes} min: {share:.2%} of a core")
    sys.exit(share >= 0.01)


if __name__ == "__main__":
    main()
