"""Find drafts in Sent, and check that the record and Sent agree.

The client gives a sent draft a new Message-ID and drops our headers, so it is known by its
author, its parent, its time and its text.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from difflib import SequenceMatcher
from functools import cached_property

from app.evidence.reader import reading
from app.importing.owner import owner_of
from app.queue import drafts as queue
from app.queue.changes import ENDINGS, save_unless_changed
from app.store import messages
from app.store.drafts import RECONCILED_ON
from app.store.questions import ANSWERS, ASKED
from app.values.anchors import digest, normalise, strip_citations
from app.values.drafts import BLANK, Approval, Draft, State
from app.values.evidence import Reading
from app.values.messages import Message, Owner
from app.values.questions import Choice, Question, QuestionKind
from app.wording import spoken
from app.workspace import Workspace

# The clocks of two programs, or of a phone, differ a little.
CLOCK_SLACK = timedelta(minutes=5)
RECONCILE_EVERY = timedelta(days=7)
# A message that was just sent takes a while to reach the local copy of Sent.
TIME_TO_ARRIVE = timedelta(hours=12)
SAME_TEXT = 0.8
EDITED_TEXT = 0.5
# Later than this after it was put away, the same words are a new message.
LONGEST_DELAY = timedelta(days=14)
MOST_WORDS = 1500
NOT_SENT_CHOICES = (
    Choice("sent", "I sent it"),
    Choice("not_yet", "Not yet"),
    Choice("abandon", "I won't send it"),
)


@dataclass(frozen=True, slots=True)
class Send:
    """A message of the person's that could be a draft. `likeness` is that of the two texts."""

    reading: Reading
    likeness: float


def notice_sends(ws: Workspace) -> int:
    """Mark what has been sent, act on the person's word about it, and clear old hand-off files."""
    finder, changed = _Finder(ws), 0
    for draft in finder.drafts:
        is_unconfirmed = draft.state is State.HUMAN_SENT and not draft.sent_message_id
        was_overtaken = draft.state is State.WITHDRAWN and draft.handed_over_at
        if not (draft.live or is_unconfirmed or was_overtaken):
            continue
        if send := finder.first_send(draft):
            changed += save_unless_changed(
                ws, draft, _as_sent(draft, send.reading), "found in Sent"
            )
        elif _is_unsent(ws, draft):
            changed += _follow_answer(ws, draft)
    return changed


def questions(ws: Workspace) -> list[Question]:
    """About drafts that were handed over and not sent. Once a week it also reconciles."""
    if ws.clock.today() - RECONCILE_EVERY >= RECONCILED_ON.get(ws.record):
        reconcile_sends(ws)
    return [_not_sent(ws, draft) for draft in queue.all_drafts(ws) if _is_unsent(ws, draft)]


def reconcile_sends(ws: Workspace) -> list[Question]:
    """Every sent draft has exactly one message in Sent, and no other draft has one."""
    finder = _Finder(ws)
    found = [question for draft in finder.drafts for question in finder.mismatches(draft)]
    with ws.record.atomic():
        asked = ASKED.all(ws.record).values()
        ASKED.remove(ws.record, [q.id for q in asked if q.kind is QuestionKind.SENT_MISMATCH])
        ASKED.put_many(ws.record, {question.id: question for question in found})
        RECONCILED_ON.put(ws.record, ws.clock.today())
    return found


class _Finder:
    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.drafts = queue.all_drafts(ws)
        self._claimed = {draft.sent_message_id: draft.id for draft in self.drafts}

    @cached_property
    def _owner(self) -> Owner:
        return owner_of(self.ws)

    def first_send(self, draft: Draft) -> Send | None:
        """What follows a hand-off may be much edited. Without one, only the same text counts."""
        handed, sends = draft.handed_over_at, self._sends(draft)
        found = next((send for send in sends if send.likeness >= SAME_TEXT), None)
        if not found and handed:
            later = [send for send in sends if send.reading.message.date >= handed - CLOCK_SLACK]
            found = next((send for send in later if _is_the_handed_one(draft, send)), None)
        if not found and draft.sent_at:
            found = next((s for s in sends if s.reading.message.date <= draft.sent_at), None)
        if found:
            self._claimed[found.reading.message.id] = draft.id
        return found

    def mismatches(self, draft: Draft) -> Iterator[Question]:
        if draft.state is State.WITHDRAWN and not draft.handed_over_at:
            return
        ids = {send.reading.message.id for send in self._sends(draft) if send.likeness >= SAME_TEXT}
        if draft.sent_message_id and messages.get(self.ws.index, draft.sent_message_id):
            ids.add(draft.sent_message_id)
        if draft.state is not State.HUMAN_SENT:
            ending = ENDINGS.get(draft.state, "is still in the queue")
            problem = f"{ending}, yet Sent holds a message with its text" if ids else ""
        elif len(ids) > 1:
            problem = f"is in Sent {len(ids)} times"
        elif not ids and self.ws.clock.now() - (draft.sent_at or draft.created_at) > TIME_TO_ARRIVE:
            problem = "is recorded as sent, but Sent holds no such message"
        else:
            problem = ""
        if problem:
            yield Question(
                digest("sent", draft.id, draft.state, *sorted(ids), length=12),
                QuestionKind.SENT_MISMATCH,
                f"{_named(draft)} {problem}. Check it in your mail client.",
                message_id=min(ids, default=draft.parent_id),
            )

    def _sends(self, draft: Draft) -> list[Send]:
        """The person's own mail to its recipients since it was written, oldest first."""
        recipients = {person.address for person in draft.letter.to}
        since, expected = draft.created_at - CLOCK_SLACK, _words(BLANK.sub("", draft.letter.body))
        ended = None if draft.live else draft.sent_at or draft.decided_at or draft.handed_over_at
        until = (ended or self.ws.clock.now()) + LONGEST_DELAY
        mail = (
            message
            for message in self._mail_around(draft)
            if since <= message.date <= until
            and message.id != draft.parent_id
            and not message.unsent
            and self._claimed.get(message.id, draft.id) == draft.id
            and self._is_from_us(message, draft)
            and recipients & {p.address for p in (*message.envelope.to, *message.envelope.cc)}
        )
        readings = filter(None, (reading(self.ws, message.id) for message in mail))
        return [
            Send(found, SequenceMatcher(None, expected, _words(found.authored), False).ratio())
            for found in readings
            if found.mine or not self._owner.is_me(found.message.envelope.sender.address)
        ]

    def _is_from_us(self, message: Message, draft: Draft) -> bool:
        sender = message.envelope.sender.address
        return sender == draft.letter.sender.address or self._owner.is_me(sender)

    def _mail_around(self, draft: Draft) -> Sequence[Message]:
        index = self.ws.index
        parent = messages.get(index, draft.parent_id) if draft.parent_id else None
        mail = messages.thread(index, parent.thread_id) if parent else []
        if draft.letter.to and (draft.handed_over_at or not parent):
            # Pasted into a new message, it is in no thread of ours.
            since, subject = draft.created_at.date() - timedelta(days=1), draft.letter.subject
            mail += [
                message
                for message in messages.with_person(index, draft.letter.to[0].address, since)
                if not message.envelope.references and _same_subject(message, subject)
            ]
        return sorted({message.id: message for message in mail}.values(), key=lambda m: m.date)


def _is_the_handed_one(draft: Draft, send: Send) -> bool:
    parents = send.reading.message.envelope.references[-1:]
    is_in_place = parents in ((), (draft.letter.in_reply_to,))
    # Once an answer has overtaken a draft, a short reply in its place is something else.
    return (is_in_place and draft.live) or send.likeness >= EDITED_TEXT


def _same_subject(message: Message, subject: str) -> bool:
    one, other = (
        normalise(text).removeprefix("re ") for text in (message.envelope.subject, subject)
    )
    return one == other


def _as_sent(draft: Draft, sent: Reading) -> Draft:
    # Where the text ends and the signature starts is a guess, on both sides.
    body, whole = _words(draft.letter.body), _words(draft.letter.text)
    authored, signed = _words(sent.authored), _words(f"{sent.authored} {sent.signature}")
    is_same = whole[: len(authored)] == authored and signed[: len(body)] == body
    return replace(
        draft,
        state=State.HUMAN_SENT,
        sent_message_id=sent.message.id,
        sent_at=sent.message.date,
        sent_changed=not is_same,
        ending="",
        answered_by="",
    )


def _is_unsent(ws: Workspace, draft: Draft) -> bool:
    handed = draft.handed_over_at if draft.live and draft.approval is Approval.APPROVED else None
    return bool(handed and ws.clock.days_since(handed) > 0)


def _follow_answer(ws: Workspace, draft: Draft) -> bool:
    answer = ANSWERS.get(ws.record, _not_sent(ws, draft).id)
    if action := {"sent": queue.mark_sent, "abandon": queue.abandon}.get(
        answer.choice if answer else ""
    ):
        action(ws, draft.id)
        return True
    return save_unless_changed(ws, draft, replace(draft, handoff_folder=""), "cleared its files")


def _not_sent(ws: Workspace, draft: Draft) -> Question:
    handed = ws.clock.local(draft.handed_over_at or draft.created_at)
    return Question(
        digest("not sent", draft.id, str(handed.timestamp()), length=12),
        QuestionKind.NOT_SENT,
        f"{_named(draft)} went to your mail client on {spoken(handed.date(), ws.clock.today())},"
        " and is not in Sent. Did you send it?",
        message_id=draft.parent_id,
        choices=NOT_SENT_CHOICES,
    )


def _named(draft: Draft) -> str:
    to = f" to {draft.letter.to[0].label}" if draft.letter.to else ""
    return f"Your draft “{draft.letter.subject}”{to}"


def _words(text: str) -> list[str]:
    """Without quoted lines, which a reading of the sent message sets aside too."""
    return normalise(re.sub(r"(?m)^>.*", "", strip_citations(text))).split()[:MOST_WORDS]
