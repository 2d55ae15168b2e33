"""When each follow-up falls due. The schedule proposes days and sends nothing."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, cached_property, partial
from itertools import dropwhile

from app.corrections.ledger import items
from app.drafting.grounds import why_no_draft
from app.evidence.nature import is_no_reply
from app.evidence.reader import thread_readings
from app.importing.coverage import blind_spots
from app.people.habits import usual_answer_days
from app.store import findings
from app.store.drafts import DRAFTS
from app.values.anchors import message_of
from app.values.drafts import Draft, Planned, State
from app.values.evidence import Reading
from app.values.items import Item, Kind, Status
from app.values.settings import listed
from app.voice.habits import is_chaser
from app.wording import spoken
from app.workspace import Workspace
from parsers.cues import cue
from parsers.workdays import add_working_days

MOST_NUDGES = 3
LONGEST_WAIT = 20
# Even a missed date is not chased sooner than this after the person last wrote.
SHORTEST_GAP = 2
LET_GO = "You have chased three times. Try another route, such as a call, or let it go."

type Proposal = tuple[date, str]


def schedule(ws: Workspace) -> list[Planned]:
    """For each row on the main lists, and each snoozed one. The soonest come first."""
    timetable = Timetable(ws)
    plans = [timetable.plan(item) for item in items(ws) if item.active or _is_snoozed(item)]
    return sorted(plans, key=lambda plan: plan.day or date.max)


def _is_snoozed(item: Item) -> bool:
    return item.status is Status.OPEN and bool(item.snoozed_until)


@dataclass(frozen=True, slots=True)
class Contact:
    """The days, oldest first, of what has passed between the two since an item was opened."""

    mine: Sequence[date]
    theirs: Sequence[date]
    chases: Sequence[date]
    sent_drafts: Sequence[date]


class Timetable:
    """Holds what it has read, so make a new one for each run."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self._settings = ws.settings
        self._usual_wait = cache(partial(usual_answer_days, ws))
        self.thread = cache(partial(thread_readings, ws))
        self._findings = cache(partial(findings.of_thread, ws.index))
        self._drafts: dict[str, list[Draft]] = defaultdict(list)
        for draft in DRAFTS.all(ws.record).values():
            for key in (*draft.items, *draft.anchors):
                self._drafts[key].append(draft)

    def drafts_of(self, item: Item) -> list[Draft]:
        found = (draft for key in (item.id, *item.anchors) for draft in self._drafts.get(key, ()))
        return list({draft.id: draft for draft in found}.values())

    def blind_spot(self, item: Item) -> str:
        return self._blind_spots.get(item.account, "") or item.caveat

    def plan(self, item: Item) -> Planned:
        contact = self._contact(item)
        waits = item.kind is Kind.WAITING_ON
        number = 1 + len(contact.chases if waits else contact.sent_drafts)
        if bar := self._bar(item, contact):
            return Planned(item, None, number, bar)
        proposals = self._for_a_nudge(item, contact) if waits else self._for_a_debt(item, contact)
        if item.not_before:
            proposals.append((item.not_before, "They are away, or asked for time, until then."))
        if item.snoozed_until:
            proposals.append((item.snoozed_until, "You snoozed it until then."))
        day, reason = max(proposals, key=lambda proposal: proposal[0])
        if waits and number > MOST_NUDGES:
            is_time = day <= self._ws.clock.today()
            return Planned(
                item, None, number, LET_GO if is_time else "You have chased three times."
            )
        return Planned(item, day, number, reason)

    @cached_property
    def _blind_spots(self) -> dict[str, str]:
        return blind_spots(self._ws)

    def _bar(self, item: Item, contact: Contact) -> str:
        address = item.counterpart.address
        if item.no_draft or self.blind_spot(item):
            return item.no_draft or self.blind_spot(item)
        if item.kind is Kind.WAITING_ON and listed(address, self._settings.never_chase):
            return "You chose to track this and never chase."
        for draft in self.drafts_of(item):
            if draft.state is State.ABANDONED:
                return "You abandoned the follow-up."
            if draft.state is State.REJECTED and not self._has_moved_on(item, draft, contact):
                return "You declined the draft."
        if item.kind is not Kind.WAITING_ON and contact.sent_drafts:
            sent = contact.sent_drafts[-1]
            has_new_date = item.kind is Kind.COMMITMENT and item.due and item.due > sent
            if not has_new_date and not any(day > sent for day in contact.chases):
                return f"You sent your reply on {self._spoken(sent)}."
        if self._is_conditional(item, contact):
            return "It was promised once something else has happened."
        thread = self.thread(item.thread_id)
        if is_no_reply(address) and not any(r.message.envelope.reply_to for r in thread):
            return "The address takes no replies."
        if any(not draft.untouched for draft in self.drafts_of(item)):
            return ""
        return why_no_draft(item, thread, self._findings(item.thread_id), self._ws.clock.today())

    def _is_conditional(self, item: Item, contact: Contact) -> bool:
        """Whether it was promised on a condition, and the other side has not written since."""
        thread = self.thread(item.thread_id)
        since = list(dropwhile(lambda reading: reading.message.id != item.message_id, thread))
        if item.touched or not since or item.kind not in (Kind.COMMITMENT, Kind.WAITING_ON):
            return False
        is_mine = item.kind is Kind.COMMITMENT
        if any(r.mine != is_mine for r in since if r.mine or r.may_close):
            return False
        is_an_offer = is_mine and not item.due and not contact.theirs
        return bool(
            cue("drafts", "conditional" if is_an_offer else "their_move").search(item.quote)
        )

    def _has_moved_on(self, item: Item, declined: Draft, contact: Contact) -> bool:
        """Whether a chaser or a new date, written since, calls for a different follow-up."""
        decided = self._day(declined.decided_at or declined.created_at)
        redated = item.due_given_at and self._day(item.due_given_at) > decided
        return bool(redated) or any(day > decided for day in contact.chases)

    def _for_a_nudge(self, item: Item, contact: Contact) -> list[Proposal]:
        wait, why = self._wait_for(item.counterpart.address)
        heard = max(contact.theirs, default=date.min)
        last = max(self._day(item.last_activity), heard, *contact.mine, *contact.chases)
        if not item.due or item.due < last:
            reason = f"{wait} working days after the last message, of {self._spoken(last)}{why}."
            return [(add_working_days(last, wait), reason)]
        proposals = [(add_working_days(item.due, 1), f"It is due on {self._spoken(item.due)}.")]
        for days, gap in ((contact.mine, min(SHORTEST_GAP, wait)), (contact.chases, wait)):
            if days and days[-1] > heard:
                reason = f"You wrote on {self._spoken(days[-1])}."
                proposals.append((add_working_days(days[-1], gap), reason))
        return proposals

    def _for_a_debt(self, item: Item, contact: Contact) -> list[Proposal]:
        opened, wait = self._day(item.opened_at), self._settings.wait_working_days
        wrote = max(contact.mine, default=date.min)
        if item.kind is Kind.DISPUTE:
            return [(opened, "The refusal calls for an answer.")]
        if item.kind is Kind.COMMITMENT and item.due and item.due >= wrote:
            return [
                (add_working_days(item.due, 1), f"You promised it by {self._spoken(item.due)}.")
            ]
        if contact.chases and contact.chases[-1] > wrote:
            return [(contact.chases[-1], "They have asked again.")]
        if item.kind is Kind.ASKED_OF_ME and not contact.mine:
            return [(opened, "They are waiting for your reply.")]
        last = max(opened, wrote)
        reason = f"{wait} working days after you last wrote, on {self._spoken(last)}."
        return [(add_working_days(last, wait), reason)]

    def _wait_for(self, address: str) -> tuple[int, str]:
        wait = self._settings.wait_working_days
        usual = self._usual_wait(address) or 0
        if usual < wait:
            return wait, ""
        longer = max(wait, min(math.ceil(usual * 1.25), LONGEST_WAIT))
        return longer, f", as they usually take about {round(usual)}"

    def _contact(self, item: Item) -> Contact:
        address, mentions = item.counterpart.address, set(map(message_of, item.anchors))
        thread = self.thread(item.thread_id) if item.thread_id else []
        since = [r for r in thread if r.message.date >= item.opened_at and (r.mine or r.may_close)]
        mine = [r for r in since if r.mine and not r.message.unsent and _goes_to(r, address)]
        theirs = [
            reading
            for reading in since
            if reading.message.envelope.sender.address == address
            or (not reading.mine and reading.message.id in mentions)
        ]
        drafts = [draft for draft in self.drafts_of(item) if draft.state is State.HUMAN_SENT]
        sent = [draft.sent_at or draft.created_at for draft in drafts]
        chases = [*item.chases]
        waiter = mine if item.kind is Kind.WAITING_ON else theirs
        later = (reading for reading in waiter if reading.message.date > item.opened_at)
        chases += [reading.message.date for reading in later if is_chaser(reading.authored)]
        return Contact(
            mine=self._days([reading.message.date for reading in mine]),
            theirs=self._days([reading.message.date for reading in theirs]),
            chases=self._days(chases + sent if item.kind is Kind.WAITING_ON else chases),
            sent_drafts=self._days(sent),
        )

    def _days(self, moments: Sequence[datetime]) -> list[date]:
        return sorted(set(map(self._day, moments)))

    def _day(self, moment: datetime) -> date:
        return self._ws.clock.local(moment).date()

    def _spoken(self, day: date) -> str:
        return spoken(day, self._ws.clock.today())


def _goes_to(reading: Reading, address: str) -> bool:
    envelope = reading.message.envelope
    return any(person.address == address for person in (*envelope.to, *envelope.cc))
