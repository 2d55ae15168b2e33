"""A small Thunderbird store that a test fills, one message at a time."""

from datetime import datetime
from email.message import EmailMessage
from email.utils import format_datetime

from app.demo.thunderbird import append_message, write_profile
from locators.places import Identity

NOW = datetime.fromisoformat("2026-06-15T10:00:00-04:00")  # a Monday
ME = "Robin Vale <robin@vale.example>"
ALIAS = "Robin Vale <studio@valeworks.example>"
THEM = "Priya Nair <priya@northwind.example>"


class Mailbox:
    def __init__(self, root, workspace):
        self.root = root
        self.workspace = workspace
        identities = [
            Identity("robin@vale.example", "Robin Vale"),
            Identity("studio@valeworks.example", "Robin Vale"),
        ]
        self.folder = write_profile(root, "imap.vale.example", identities)
        self.count = 0

    def sent(self, at, text, to=THEM, sender=ME, folder="Sent", **more):
        return self.add(at, text, sender, to, folder, **more)

    def received(self, at, text, sender=THEM, to=ME, folder="INBOX", **more):
        return self.add(at, text, sender, to, folder, **more)

    def add(self, at, text, sender, to, folder, **more):
        """Store a message and return it. `at` is `06-03` or `06-03 14:30`.

        More: `reply` (the parent), `subject`, `cc`, `html`, `headers`, and `files` by name.
        """
        self.count += 1
        parent = more.get("reply")
        subject = f"Re: {parent['Subject'].removeprefix('Re: ')}" if parent else "Project"
        mail = EmailMessage()
        mail["From"], mail["To"] = sender, to
        if "cc" in more:
            mail["Cc"] = more["cc"]
        mail["Subject"] = more.get("subject", subject)
        time = "" if " " in at else f" 09:{self.count % 60:02}"
        mail["Date"] = format_datetime(datetime.fromisoformat(f"2026-{at}{time}-04:00"))
        mail["Message-ID"] = f"<m{self.count}@mail.example>"
        if parent:
            mail["In-Reply-To"] = parent["Message-ID"]
            mail["References"] = f"{parent['References'] or ''} {parent['Message-ID']}".strip()
        for name, value in more.get("headers", {}).items():
            mail[name] = value
        mail.set_content(text, subtype="html" if more.get("html") else "plain")
        for name, content in more.get("files", {}).items():
            data = content.encode() if isinstance(content, str) else content
            mail.add_attachment(data, "application", "octet-stream", filename=name)
        append_message(self.folder / folder, mail)
        return mail

    def sync(self):
        from app.run import sync

        return sync(self.workspace, [self.root])


def id_of(mail):
    return mail["Message-ID"].strip("<>")
