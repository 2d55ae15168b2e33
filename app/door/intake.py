"""A managed mailbox's queue: each message gets a draft, a blank, or a reason for neither."""

from dataclasses import replace

from app.door.managed import mailbox_of, sender_of, sign_off
from app.door.screening import screen
from app.door.sight import Sight
from app.drafting.requests import propose
from app.errors import RefusedError
from app.evidence.authentication import Result, result_of
from app.evidence.reader import thread_readings
from app.evidence.secrets import has_secret
from app.queue.changes import save
from app.store import findings, messages
from app.store.drafts import DRAFTS
from app.store.intake import INTAKE
from app.values.anchors import cite, digest, normalise
from app.values.door import IntakeEntry
from app.values.drafts import APP, Blank, Draft, State
from app.values.evidence import FlagKind, Reading
from app.values.findings import Act, Mention
from app.values.progress import Listener
from app.values.receipts import Actor, Tally
from app.values.settings import ManagedMailbox, listed
from app.workspace import Workspace

LONGEST_QUOTE = 300


def run(ws: Workspace, listen: Listener) -> Tally:
    managed, known = ws.settings.managed, INTAKE.all(ws.record)
    firsts = {entry.fingerprint: key for key, entry in reversed(known.items())}
    taken = drafted = 0
    notes: dict[str, None] = {}
    for message in messages.since(ws.index, ws.settings.since):
        mailbox = mailbox_of(managed, message.envelope)
        if not mailbox or message.unsent or message.envelope.sender.address == mailbox.address:
            continue
        before = known.get(message.id)
        # A sender can be allowed later, and a message's body can be downloaded later.
        if before and not (before.unknown_sender or before.category == "unread"):
            continue
        try:
            with ws.record.atomic():
                entry = _take(
                    ws, mailbox, message.id, thread_readings(ws, message.thread_id), firsts
                )
                if entry != before:
                    _keep(ws, entry, before, Actor.APP)
                    taken, drafted = taken + 1, drafted + bool(entry.draft_id)
        except RefusedError as error:
            notes[f"Mail to {mailbox.address} is waiting. {error}"] = None
    return Tally(read=taken, changed=taken, drafts=drafted, notes=tuple(notes))


def queue(ws: Workspace) -> list[IntakeEntry]:
    """Newest first."""
    addresses, drafts = {m.address for m in ws.settings.managed}, DRAFTS.all(ws.record)
    entries = (
        replace(entry, state=drafts[entry.draft_id].state) if entry.draft_id in drafts else entry
        for entry in INTAKE.all(ws.record).values()
        if entry.mailbox in addresses and messages.get(ws.index, entry.message_id)
    )
    return sorted(entries, key=lambda entry: entry.received, reverse=True)


def open_entry(ws: Workspace, message_id: str) -> IntakeEntry:
    """The entry of a message that may be answered."""
    entry = INTAKE.get(ws.record, message_id)
    if not entry:
        raise RefusedError("That message is not in an intake queue; see list_intake.")
    if entry.state is State.OUT_OF_SCOPE:
        raise RefusedError(f"That message gets no reply. {entry.reason}")
    return entry


def attach_draft(ws: Workspace, entry: IntakeEntry, draft: Draft) -> None:
    INTAKE.put(ws.record, entry.message_id, replace(entry, draft_id=draft.id))


def mark_out_of_scope(ws: Workspace, caller: str, message_id: str, reason: str) -> str:
    sight = Sight(ws)
    message = sight.message(message_id)
    sight.refuse_unless_drafting([message])
    entry = open_entry(ws, message.id)
    draft = DRAFTS.get(ws.record, entry.draft_id)
    if draft and not (draft.live and replace(draft, author=APP).untouched):
        raise RefusedError("The person has already worked on the reply to that message.")
    if ws.settings.assistant_trial:
        return "It would be marked out of scope; this is a trial, so nothing changed."
    said = f"{caller} says: {screen(' '.join(reason.split()), LONGEST_QUOTE)}"
    if draft:
        ended = replace(draft, state=State.OUT_OF_SCOPE, ending=said)
        save(ws, ended, Actor.ASSISTANT, "outside the mailbox's purpose")
    _keep(ws, replace(entry, state=State.OUT_OF_SCOPE, reason=said), entry, Actor.ASSISTANT)
    return "It is marked out of scope."


def _keep(ws: Workspace, entry: IntakeEntry, before: IntakeEntry | None, actor: Actor) -> None:
    INTAKE.put(ws.record, entry.message_id, entry)
    old = before.state if before else State.NEW
    ws.log(actor, f"intake:{digest(entry.message_id)}", old, entry.state, entry.category)


def _take(
    ws: Workspace,
    mailbox: ManagedMailbox,
    message_id: str,
    thread: list[Reading],
    firsts: dict[str, str],
) -> IntakeEntry:
    place = next(n for n, reading in enumerate(thread) if reading.message.id == message_id)
    reading = thread[place]
    message, envelope = reading.message, reading.message.envelope
    requests = _requests(ws, reading)
    files = (f"{file.name}:{file.size}" for file in message.attachments)
    words = (normalise(envelope.subject), normalise(reading.authored))
    fingerprint = digest(mailbox.address, envelope.sender.address, *words, *files, length=16)
    entry = IntakeEntry(
        message_id,
        mailbox.address,
        message.date,
        "request" if requests else reading.nature.name.lower(),
        State.OUT_OF_SCOPE,
        fingerprint=fingerprint,
    )
    if not listed(envelope.sender.address, mailbox.allowed_senders):
        return replace(entry, unknown_sender=True, reason="Its sender is not an allowed one.")
    if reason := _objection(mailbox, reading, thread[place + 1 :]):
        return replace(entry, reason=reason)
    if (first := firsts.setdefault(fingerprint, message_id)) != message_id:
        return replace(entry, duplicate_of=first, reason="It repeats an earlier message.")
    draft = _holding_draft(ws, mailbox, reading, requests)
    return replace(entry, state=draft.state, draft_id=draft.id)


def _objection(mailbox: ManagedMailbox, reading: Reading, later: list[Reading]) -> str:
    envelope = reading.message.envelope
    if result_of(envelope) is Result.FAIL:
        return "It failed its sender's authentication."
    if not all(listed(person.address, mailbox.allowed_senders) for person in envelope.reply_to):
        return "It asks for replies to go to an address that is not an allowed one."
    if not reading.may_close:
        return f"It is not mail to answer: {reading.reference_only}."
    if any(flag.kind is FlagKind.INSTRUCTION_LIKE for flag in reading.flags):
        return "It reads like an order to software."
    senders = {r.message.envelope.sender.address for r in later if not r.message.unsent}
    return "" if senders.isdisjoint(mailbox.allowed_from) else "It has been answered already."


def _requests(ws: Workspace, reading: Reading) -> list[Mention]:
    return [
        mention
        for finding in findings.of_thread(ws.index, reading.message.thread_id)
        for mention in finding.mentions
        if mention.message_id == reading.message.id and mention.act is Act.REQUEST
    ]


def _holding_draft(
    ws: Workspace, mailbox: ManagedMailbox, reading: Reading, requests: list[Mention]
) -> Draft:
    """The app cannot know the answer. An assistant's proposal, or the person, supplies it."""
    thread_id = reading.message.thread_id
    for draft in DRAFTS.all(ws.record).values():
        if draft.live and draft.thread_id == thread_id and not draft.items:
            return draft
    quotes = [
        f"You asked: “{request.text}”{cite(request.anchor)}"
        for request in requests
        if len(request.text) <= LONGEST_QUOTE and not has_secret(request.text)
    ]
    body = "\n\n".join(filter(None, ["Hello,", *quotes, "[NEEDS_FACT: answer]", sign_off(mailbox)]))
    composed = propose(
        ws, body, "intake", message_id=reading.message.id, sender=sender_of(mailbox), dry_run=True
    )
    blank = Blank("answer", who="you or your assistant")
    return save(ws, replace(composed, author=APP, blanks=(blank,)), Actor.APP, "new intake")
