"""Compare each sync with what a running Thunderbird lists, as mail arrives, moves and goes.

    python tests/rig/check_import.py PATH/TO/loose-ends NEW_WORK_FOLDER

It needs the rig in ../shared/tools/real_thunderbird, and a Python with marionette-driver.
"""

import json
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "shared/tools/real_thunderbird"))

from rig import Rig, isolate
from world import GERMAN, MAILDIR, flag_on_server, mid, note, put, set_up


def compare(rig, program, step):
    def run(*words):
        return subprocess.check_output([program, *words], env=rig.env, text=True)

    run("sync")
    ours = {
        ("" if row["message_id"].endswith(".invalid") else row["message_id"], folder)
        for row in map(json.loads, run("messages", "--json").splitlines())
        for folder in row["folders"]
    }
    theirs = {
        ("" if m["message_id"].startswith("md5:") else m["message_id"], f["label"].split("/", 1)[1])
        for f in rig.call("report")["folders"]
        for m in f["messages"]
    }
    # Thunderbird holds the headers of new junk in memory, and writes nothing of them for a while.
    theirs -= {(mid("gmail-spam"), "[Gmail]/Spam"), (mid("werbung"), "Unerwünscht")} - ours
    verdict = "same" if ours == theirs else f"missing {theirs - ours}, extra {ours - theirs}"
    print(f"{step}: Thunderbird lists {len(theirs)}; {verdict}", flush=True)
    return ours == theirs


def steps(rig):
    inbox = f"{GERMAN}/INBOX"
    rig.call("sync")
    yield "first download"
    for account in (GERMAN, MAILDIR):
        put(account, "INBOX", note(f"new-for-{account[:2].strip('.')}", account))
        rig.call("sync", f"{account}/INBOX")
    yield "new mail"
    rig.call("remove", inbox, mid("shift-deleted"), True)
    rig.call("remove", inbox, mid("new-for-d"), True)
    rig.call("remove", f"{MAILDIR}/INBOX", mid("maildir-deleted"), True)
    yield "delete"
    rig.call("move", inbox, mid("moved-away"), f"{GERMAN}/Kunden")
    yield "move"
    rig.call("addLocal", "Projekte", note("imported", GERMAN).decode())
    rig.call("move", inbox, mid("local-deleted"), "Local Folders/Projekte")
    yield "move to a local folder"
    rig.call("remove", "Local Folders/Projekte", mid("local-deleted"))
    yield "local delete"
    flag_on_server(GERMAN, "INBOX", "expunged-on-server", r"\Deleted", expunge=True)
    put(GERMAN, "INBOX", note("after-the-deletes", GERMAN))
    rig.call("sync", inbox)
    yield "delete on the server, and new mail"
    rig.call("compact")
    yield "compaction"
    put(GERMAN, "INBOX", note("after-the-compaction", GERMAN))
    rig.call("sync", inbox)
    yield "new mail after the compaction"


def main():
    isolate()
    program, work = sys.argv[1:]
    with Rig(work) as rig:
        set_up(rig)
        results = [compare(rig, program, step) for step in steps(rig)]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
