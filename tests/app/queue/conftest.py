from datetime import timedelta
from email import message_from_bytes, policy
from pathlib import Path

import pytest

from app.clock import Clock
from app.queue import approval, drafts, handoff
from locators.programs import Program


class Desk:
    """A mailbox with one overdue request, and the steps that a person takes with its draft."""

    def __init__(self, mailbox):
        self.mailbox, self.ws = mailbox, mailbox.workspace
        self.asked = mailbox.sent("06-02", "Hi Priya,\n\nCould you send the signed lease?\n\nRobin")
        mailbox.sync()
        self.id = drafts.all_drafts(self.ws)[0].id

    @property
    def draft(self):
        return drafts.get(self.ws, self.id)

    def approve(self):
        return approval.approve(self.ws, self.id, self.draft.letter.digest)

    def hand_over(self):
        self.approve()
        file = Path(handoff.prepare(self.ws, self.id).argv[-1])
        return message_from_bytes(file.read_bytes(), policy=policy.default)

    def send(self, text):
        at = f"{self.ws.clock.now() + timedelta(minutes=2):%m-%d %H:%M}"
        return self.mailbox.sent(at, text, reply=self.asked)

    def wait(self, days):
        self.ws.clock = Clock(self.ws.clock.now() + timedelta(days=days))
        self.mailbox.sync()


@pytest.fixture
def desk(mailbox, monkeypatch):
    monkeypatch.setattr(handoff, "thunderbird", lambda store: Program(("thunderbird",)))
    return Desk(mailbox)
