"""Approve drafts in the real window, press Send in a real Thunderbird, and find them in Sent.

    python tests/rig/check_sending.py PATH/TO/loose-ends NEW_WORK_FOLDER

It needs xdotool, the rig in ../shared/tools/real_thunderbird, and a Python with marionette-driver.
"""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parseaddr
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "shared/tools/real_thunderbird"))

from rig import Rig, isolate, wait_for
from world import ALIAS, GERMAN, JOERG, PRIYA, mid, put, set_up

# By the address that the follow-up must come from: the account, its Sent folder, and the request.
REQUESTS = {
    ALIAS: ("dana@example.com", "[Gmail]/Sent Mail", PRIYA, "the signed purchase order"),
    GERMAN: (GERMAN, "Gesendet", JOERG, "the revised floor plan for the café"),
}


def ask(sender, account, folder, to, thing):
    mail = EmailMessage(policy.SMTP)
    mail["From"], mail["To"], mail["Subject"] = f"Dana Weber <{sender}>", to, "Fit-out, Müller"
    mail["Date"] = datetime.now(UTC) - timedelta(days=12)
    mail["Message-ID"] = f"<{mid(sender.partition('@')[0])}>"
    mail.set_content(f"Hi {to.split()[0]},\n\nCould you send me {thing}?\n\nBest,\nDana")
    put(account, folder, mail.as_bytes())


class App:
    def __init__(self, rig, program):
        self.rig, self.program = rig, program

    def run(self, *words):
        return subprocess.check_output([self.program, *words], env=self.rig.env, text=True)

    def drafts(self):
        self.run("sync")
        rows = map(json.loads, self.run("drafts", "--json", "--all").splitlines())
        return {parseaddr(row["from"])[1]: row for row in rows}

    def approve_the_first_draft(self):
        """There is no other way to approve than the window, and its keys."""
        window = self.rig.spawn(self.program)
        find = ["search", "--sync", "--onlyvisible", "--name", "Loose Ends"]
        self.xdotool(*find, "windowfocus", "--sync")
        for key in ("ctrl+4", "ctrl+Return"):
            time.sleep(5)
            self.xdotool("key", key)
        wait_for(lambda: self.rig.call("composeState"), "no compose window", 90)
        window.terminate()
        window.wait()

    def xdotool(self, *words):
        subprocess.run(["xdotool", *words], env=self.rig.env, check=True, timeout=60)


def send_one(rig, app):
    already = len(rig.sent)
    app.approve_the_first_draft()
    time.sleep(1)
    assert len(rig.sent) == already, "approving must send nothing"
    sent = message_from_bytes(rig.press_send(), policy=policy.default)
    print(sent, flush=True)
    sender = sent["From"].addresses[0].addr_spec
    account, _, to, thing = REQUESTS[sender]
    assert sent["In-Reply-To"] == f"<{mid(sender.partition('@')[0])}>"
    assert (sent["To"], sent["Subject"]) == (to, "Re: Fit-out, Müller")
    assert thing in " ".join(sent.get_body(["plain"]).get_content().split())

    def found():
        # Thunderbird files its copy in Sent after the compose window has closed.
        time.sleep(3)
        rig.call("sync")
        return (draft := app.drafts()[sender])["state"] == "HUMAN_SENT" and draft

    draft = wait_for(found, f"the draft from {account} was not found in Sent", 90)
    assert f"<{draft['sent_message_id']}>" == sent["Message-ID"]
    assert not draft["sent_changed"]
    print(f"{sender}: HUMAN_SENT as {sent['Message-ID']}", flush=True)
    return sender


@contextmanager
def requests_sent():
    """Thunderbird with the requests in its Sent folders, and the app that the arguments name."""
    isolate()
    program, work = sys.argv[1:]
    with Rig(work) as rig:
        set_up(rig)
        for sender, request in REQUESTS.items():
            ask(sender, *request)
        rig.call("sync")
        yield rig, App(rig, program)


def main():
    with requests_sent() as (rig, app):
        assert app.drafts().keys() == REQUESTS.keys()
        assert {send_one(rig, app) for _ in REQUESTS} == REQUESTS.keys()
        assert not list(rig.home.rglob("reply.eml"))


if __name__ == "__main__":
    main()
