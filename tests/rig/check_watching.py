"""With the window open and untouched, have an answer arrive in a real Thunderbird.

    python tests/rig/check_watching.py PATH/TO/loose-ends NEW_WORK_FOLDER

Only the window ever syncs. Its row must close and its draft be withdrawn, also after a compaction.
Pictures of the window are left in the work folder. It needs ImageMagick, and all that
check_sending.py needs.
"""

import json
import subprocess
import time
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage

from check_sending import REQUESTS, mid, put, requests_sent, wait_for


def answer(sender, account, _, person, thing):
    mail = EmailMessage(policy.SMTP)
    mail["From"], mail["To"], mail["Subject"] = person, sender, "Re: Fit-out, Müller"
    mail["Date"] = datetime.now(UTC)
    mail["Message-ID"] = f"<{mid(f'answer-{account[:2].strip(".")}')}>"
    mail["In-Reply-To"] = f"<{mid(sender.partition('@')[0])}>"
    mail.set_content(f"Hi Dana,\n\nHere is {thing}.")
    mail.add_attachment("Signed.", filename="signed.txt")
    put(account, "INBOX", mail.as_bytes())


def picture(rig, name):
    time.sleep(3)
    path = rig.work / f"{name}.png"
    subprocess.run(["import", "-window", "root", path], env=rig.env, check=True)


def watch_one(rig, app, sender):
    def listed(command, key):
        rows = map(json.loads, app.run(command, "--json", "--all").splitlines())
        return next((row for row in rows if thing in " ".join(row[key].split())), {})

    account, *_, thing = REQUESTS[sender]
    wait_for(lambda: listed("drafts", "body").get("state") == "DRAFT_READY", "no draft", 120)
    picture(rig, f"{account}-before")
    answer(sender, *REQUESTS[sender])
    rig.call("sync", f"{account}/INBOX")
    arrived = time.monotonic()
    wait_for(lambda: listed("drafts", "body")["state"] == "WITHDRAWN", "it is still there", 60)
    seconds = time.monotonic() - arrived
    row = listed("ledger", "quote")
    assert row["status"] != "open" and row["closed_by"].startswith("answer-"), row
    print(f"{sender}: {row['status']}, and the draft withdrawn, in {seconds:.0f} s", flush=True)
    picture(rig, f"{account}-after")


def main():
    with requests_sent() as (rig, app):
        app.run("sync")
        rig.spawn(app.program)
        app.xdotool("search", "--sync", "--onlyvisible", "--name", "Loose Ends")
        first, second = REQUESTS
        watch_one(rig, app, first)
        rig.call("remove", f"{second}/INBOX", mid("shift-deleted"), True)
        rig.call("compact")
        watch_one(rig, app, second)


if __name__ == "__main__":
    main()
