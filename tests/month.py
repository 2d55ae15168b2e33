"""A seeded month in the life of one mailbox, watched by the real rules on a simulated clock.

It spans the end of daylight saving in New York. Mail arrives by day and by night, folders are
compacted, the computer sleeps, runs are killed, and the person decides things now and then.
"""

import random
import re
from collections import Counter
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from app.clock import Clock
from app.corrections.changes import correct
from app.corrections.ledger import items
from app.queue import drafts as queue
from app.queue.approval import approve
from app.run import sync
from app.store import events, messages
from app.values.drafts import Approval
from app.values.items import Action, Change, Status
from app.values.receipts import Actor
from app.watch.herald import Herald
from app.watch.hours import in_quiet_hours
from app.watch.lookout import Lookout, marks_of
from app.workspace import Workspace
from parsers.workdays import FRIDAY

ZONE = ZoneInfo("America/New_York")
START = datetime(2026, 10, 16, 15, tzinfo=UTC)
LOOK = timedelta(seconds=100)
FIRST_NAMES = ("Priya", "Tomas", "Ines", "Marek", "Yuki", "Omar", "Greta", "Caleb")
LAST_NAMES = ("Nair", "Berg", "Costa", "Dunn", "Eze", "Falk")
THINGS = (
    "signed contract", "purchase order", "floor plan", "revised budget", "tile samples",
    "site photos", "insurance certificate", "delivery schedule", "meeting notes", "tax form",
)  # fmt: skip
OPENINGS = (
    (True, "Could you send me the {thing}?"),
    (True, "I will send you the {thing} on Friday."),
    (False, "Could you send me the {thing} by Thursday?"),
    (False, "I will send you the {thing} tomorrow."),
)
DECK = ("open_thread", "answer", "answer", "decide", "review", "compact")
LEAFLET = b"Subject: This week's offers"


class Month:
    """`run(cycle, kill)` carries out one run in the mailbox's home, and returns its outcome."""

    def __init__(self, mailbox, seed, run, happenings_a_day):
        self.mailbox, self.ws, self.run = mailbox, mailbox.workspace, run
        self.random, self.happenings_a_day = random.Random(seed), happenings_a_day
        self.now = START
        self.unanswered, self.decisions, self.approved, self.declined = [], {}, {}, set()
        self.deck, self.notices, self.counts = [], [], Counter()
        self.move(timedelta())
        self.open_thread()
        mailbox.sync()
        self.lookout, self.herald = Lookout(self.ws), Herald(self.ws)

    def live_a_day(self):
        morning = self.now
        for _ in range(self.happenings_a_day if self.now.weekday() <= FRIDAY else 0):
            self.deck = self.deck or self.random.sample(DECK, len(DECK))
            happening = self.deck.pop()
            getattr(self, happening)()
            self.counts[happening] += 1
            self.stay_awake(looks=3)
        self.counts["sleep"] += 1
        self.move(timedelta(hours=9))
        self.open_thread()
        self.move(morning + timedelta(days=1, minutes=self.random.randint(-9, 9)) - self.now)

    def stay_awake(self, looks, kills=0.15):
        for _ in range(looks):
            self.move(LOOK)
            if cycle := self.lookout.look(marks_of(self.lookout.paths)):
                self.lookout.started(cycle)
                outcome = self.run(cycle, self.random.random() < kills and self.random.random())
                self.lookout.ended(outcome)
                self.counts["killed" if isinstance(outcome, Exception) else cycle.name] += 1
            if self.lookout.is_current and self.herald.next_notice(lambda: items(self.ws)):
                self.notices.append(self.ws.clock.now())

    def move(self, span):
        self.now += span
        offset = timezone(self.now.astimezone(ZONE).utcoffset())
        self.ws.clock = Clock(self.now.astimezone(offset))

    def write(self, mine, person, text, **more):
        at = f"{self.now - timedelta(hours=4):%m-%d %H:%M:%S}"
        return (self.mailbox.sent if mine else self.mailbox.received)(at, text, person, **more)

    def open_thread(self):
        first, last = self.random.choice(FIRST_NAMES), self.random.choice(LAST_NAMES)
        person = f"{first} {last} <{first.lower()}@{last.lower()}.example>"
        thing, (mine, sentence) = self.random.choice(THINGS), self.random.choice(OPENINGS)
        mail = self.write(mine, person, sentence.format(thing=thing), subject=thing.capitalize())
        self.unanswered.append((mail, mine == sentence.startswith("I will"), person, thing))

    def answer(self):
        if self.unanswered:
            mail, mine, person, thing = self.unanswered.pop(
                self.random.randrange(len(self.unanswered))
            )
            self.write(mine, person, f"Here is the {thing}.", reply=mail, files={"it.txt": "."})

    def compact(self):
        """Earlier leaflets go, so that offsets shift, and the folder becomes a new file."""
        inbox = self.mailbox.folder / "INBOX"
        kept = [m for m in re.split(rb"(?m)^(?=From - )", inbox.read_bytes()) if LEAFLET not in m]
        compacted = inbox.with_suffix(".compacted")
        compacted.write_bytes(b"".join(kept))
        compacted.replace(inbox)
        bulk = {"List-Unsubscribe": "<mailto:stop@shop.example>"}
        self.write(False, "news@shop.example", "Sale.", subject="This week's offers", headers=bulk)

    def decide(self):
        if rows := [row for row in items(self.ws) if row.active and row.id not in self.decisions]:
            due = Change(Action.SET_DUE, self.ws.clock.today() + timedelta(days=3))
            change = self.random.choice([Change(Action.DONE), Change(Action.DISMISS), due])
            row = self.random.choice(rows)
            correct(self.ws, [row.id], change)
            self.decisions[row.id] = (self.now, change)

    def review(self):
        pending = [d for d in queue.to_review(self.ws) if d.approval is Approval.PENDING]
        if ready := [draft for draft in pending if not queue.blockers(self.ws, draft)]:
            draft = self.random.choice(ready)
            self.approved[draft.id] = approve(self.ws, draft.id, draft.letter.digest).letter
            pending.remove(draft)
        if pending:
            self.declined.add(queue.decline(self.ws, self.random.choice(pending).id).id)

    def check(self, fresh_home):
        self.stay_awake(looks=15, kills=0)
        assert all(self.counts[kind] for kind in ("compact", "killed", "FULL")), self.counts
        done = [self.decisions, self.approved, self.declined, self.notices]
        assert all(done), [len(each) for each in done]
        self._check_against_a_fresh_import(fresh_home)
        self._check_decisions()
        self._check_drafts()
        settings = self.ws.settings
        assert not any(in_quiet_hours(moment, settings) for moment in self.notices)
        per_day = Counter(moment.date() for moment in self.notices)
        assert max(per_day.values()) <= settings.notifications_per_day

    def _check_against_a_fresh_import(self, home):
        with Workspace(home, self.ws.clock) as fresh:
            sync(fresh, [self.mailbox.root], since=self.ws.settings.since)
            assert list(messages.every(fresh.index)) == list(messages.every(self.ws.index))
            assert _ledger(self.ws, self.decisions) == _ledger(fresh, self.decisions)

    def _check_decisions(self):
        rows = {row.id: row for row in items(self.ws)}
        for key, (at, change) in self.decisions.items():
            if rows[key].restated_at and rows[key].restated_at > at:
                continue  # A later request or promise rightly has the last word.
            if change.action is Action.SET_DUE:
                assert rows[key].due == change.day
            else:
                assert rows[key].status is not Status.OPEN

    def _check_drafts(self):
        drafts = {draft.id: draft for draft in queue.all_drafts(self.ws)}
        chased = [item for draft in drafts.values() if draft.live for item in draft.items]
        assert len(chased) == len(set(chased))
        numbered = [(d.items, d.number) for d in drafts.values() if d.id not in self.declined]
        assert len(numbered) == len(set(numbered))
        # A declined draft comes back only for a date that was given afterwards.
        dated = {row.id: row.due_given_at or row.opened_at for row in items(self.ws)}
        for declined in map(drafts.get, self.declined):
            again = [d for d in drafts.values() if d.created_at > declined.created_at]
            if any(d.items == declined.items for d in again):
                assert any(dated[item] > declined.decided_at for item in declined.items)
        assert all(drafts[key].approval is Approval.DECLINED for key in self.declined)
        for draft in drafts.values():
            if draft.approval is Approval.APPROVED:
                assert draft.letter == self.approved[draft.id]
        approvals = [e for e in events.latest(self.ws.record, 100_000) if e.new == "approved"]
        assert {(e.actor, e.subject) for e in approvals} == {
            (Actor.PERSON, f"draft:{key}") for key in self.approved
        }


def _ledger(ws, decided):
    """Every row, and every field of those that the person has left alone."""
    return {row.id: None if row.id in decided else row for row in items(ws)}
