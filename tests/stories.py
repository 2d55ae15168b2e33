"""Short invented exchanges, read from a TOML file into one mailbox that is synced once.

A story has a `subject`, and its `mail` has `at`, `text`, and perhaps `files`, `headers`, `from`
("me" or an address), `to`, and a `subject` of its own, which starts a new thread.
"""

import tomllib
from contextlib import contextmanager

from app.clock import Clock
from app.workspace import Workspace
from tests.mailbox import NOW, Mailbox, id_of


def read_stories(path):
    return tomllib.loads(path.read_text("utf-8"))


@contextmanager
def told(stories, folder):
    """Give the workspace, and the message ids of each story."""
    with Workspace(folder / "home", Clock(NOW)) as workspace:
        mailbox = Mailbox(folder / "thunderbird", workspace)
        ids = {
            name: list(_tell(mailbox, story, f"Alex Moreno <alex@firm{number}.example>"))
            for number, (name, story) in enumerate(stories.items())
        }
        mailbox.sync()
        yield workspace, ids


def _tell(mailbox, story, them):
    last = None
    for mail in story["mail"]:
        more = {key: mail[key] for key in ("files", "headers", "subject") if key in mail}
        if "subject" not in mail:
            more |= {"reply": last} if last else {"subject": story["subject"]}
        if mail.get("from") == "me":
            last = mailbox.sent(mail["at"], mail["text"], mail.get("to", them), **more)
        else:
            last = mailbox.received(mail["at"], mail["text"], mail.get("from", them), **more)
        yield id_of(last)
