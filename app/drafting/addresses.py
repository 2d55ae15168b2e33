"""Who a reply is from and to. Only headers count: never a quote, a signature or the text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from app.errors import RefusedError
from app.evidence.hostile import is_instruction_like
from app.evidence.nature import is_no_reply
from app.evidence.secrets import has_secret, redact
from app.importing.sources import accounts
from app.reconcile.filing import firm_of
from app.store.questions import ANSWERS
from app.values.anchors import digest
from app.values.drafts import Letter
from app.values.evidence import FlagKind, Nature, Reading
from app.values.items import Item
from app.values.messages import Owner
from app.values.questions import Choice, Question, QuestionKind
from app.workspace import Workspace
from parsers.cues import cue
from parsers.mail import Address

# Past this many onlookers, a reply goes to the people it concerns and to nobody else.
MOST_COPIES = 8
MOST_REFERENCES = 20
NOT_REPLIED_TO = frozenset(
    {Nature.UNSENT, Nature.FORGED, Nature.BOUNCE, Nature.ABSENCE, Nature.ACKNOWLEDGEMENT}
)


class AmbiguousFromError(RefusedError):
    """Only the person can say which of their addresses to write from."""

    def __init__(self, question: Question) -> None:
        super().__init__("It is not clear which of your addresses to use; choose one in Review.")
        self.question = question


@dataclass(frozen=True, slots=True)
class Heading:
    """A letter with no body yet, the message that it replies to, and what to know about it."""

    letter: Letter
    parent: Reading | None
    notes: tuple[str, ...] = ()


def reply_heading(
    ws: Workspace,
    owner: Owner,
    thread: Sequence[Reading],
    people: Sequence[Address] = (),
    sender: Address | None = None,
) -> Heading:
    """The headers of a reply to `people`, or to whoever wrote last. `thread` runs oldest first."""
    current = [reading for reading in thread if reading.nature not in NOT_REPLIED_TO]
    if not current:
        raise RefusedError("There is no message in this thread to reply to.")
    wanted = {person.address for person in people}
    parent = _parent(current, wanted)
    to, cc, notes = _recipients(owner, current, parent, people)
    if not to:
        raise RefusedError("The only address to reply to is one that takes no replies.")
    if any(flag.kind is FlagKind.AUTHORITY_CONFLICT for flag in parent.flags):
        notes.append("The message that this answers failed its sender's authentication.")
    message, envelope = parent.message, parent.message.envelope
    ancestry = (*envelope.references, *filter(None, [envelope.message_id]))
    letter = Letter(
        account=message.placements[0].account if message.placements else "",
        sender=sender or _sender(ws, owner, current, parent),
        to=to,
        cc=cc,
        subject=_reply_subject(envelope.subject),
        in_reply_to=envelope.message_id or "",
        references=(*ancestry[:1], *ancestry[1:][-MOST_REFERENCES:]),
        body="",
    )
    return Heading(letter, parent, tuple(notes))


def new_heading(owner: Owner, earlier: Sequence[Reading], person: Address, subject: str) -> Heading:
    """For a loose end with no mail of its own. `earlier` is other mail with that person."""
    if "@" not in person.address or is_no_reply(person.address):
        raise RefusedError("This loose end has no address to write to.")
    used = (
        reading.message.envelope.sender.address for reading in reversed(earlier) if reading.mine
    )
    address = next(used, owner.identities[0].address if owner.identities else "")
    if not address:
        raise RefusedError("None of your own addresses is known yet; add one in Settings.")
    return Heading(
        Letter("", _own(owner, address), (person,), (), redact(subject), "", (), ""), None
    )


def may_share(thread: Sequence[Reading], one: Item, other: Item) -> bool:
    """Whether one reply can deal with both, and show neither person what they were not sent."""

    def reached(item: Item, person: Address) -> bool:
        envelopes = (r.message.envelope for r in thread if r.message.id == item.message_id)
        seen = (p.address for e in envelopes for p in (e.sender, *e.to, *e.cc))
        return person.address == item.counterpart.address or person.address in seen

    is_mutual = reached(one, other.counterpart) and reached(other, one.counterpart)
    return one.thread_id == other.thread_id and is_mutual


def _parent(current: Sequence[Reading], wanted: set[str]) -> Reading:
    """The last message between the person and those wanted. Side conversations stay private."""

    def is_between(reading: Reading) -> bool:
        envelope = reading.message.envelope
        others = (
            (*envelope.to, *envelope.cc) if reading.mine else (envelope.sender, *envelope.reply_to)
        )
        return not wanted or any(person.address in wanted for person in others)

    between = [reading for reading in current if is_between(reading)] or current
    written = [r for r in between if r.mine or r.may_close or r.nature is Nature.FOREIGN]
    return (written or between)[-1]


def _recipients(
    owner: Owner, current: Sequence[Reading], parent: Reading, people: Sequence[Address]
) -> tuple[tuple[Address, ...], tuple[Address, ...], list[str]]:
    def reachable(group: Iterable[Address], *taken: Address) -> tuple[Address, ...]:
        found: dict[str, Address] = {}
        for person in group:
            is_other = not owner.is_me(person.address) and not is_no_reply(person.address)
            if is_other and re.fullmatch(r"[^\s@<>,]+@[^\s@<>,]+", person.address):
                found.setdefault(person.address, harmless(person))
        return tuple(p for a, p in found.items() if all(a != other.address for other in taken))

    notes: list[str] = []

    def answerer(reading: Reading) -> tuple[Address, ...]:
        envelope = reading.message.envelope
        redirected = reachable(envelope.reply_to)
        notes.extend(
            f"Their Reply-To is {person.address}, on another domain than {envelope.sender.address}."
            for person in redirected
            if _domain(person) != _domain(envelope.sender)
        )
        return redirected or reachable([envelope.sender])

    envelope = parent.message.envelope
    addressed = (*envelope.to, *envelope.cc)
    last_from = {r.message.envelope.sender.address: r for r in current if not r.mine}
    in_headers = {
        person.address
        for reading in current
        for person in (*reading.message.envelope.to, *reading.message.envelope.cc)
    }
    to = [] if parent.mine else list(answerer(parent))
    for person in people or (envelope.to if parent.mine else ()):
        theirs = last_from.get(person.address)
        if theirs and theirs is not parent:
            to += answerer(theirs)
        elif not theirs and person.address in in_headers:
            to.append(person)
    first = reachable(to) or reachable(envelope.to if parent.mine else ())
    replaced = [person for person in people if person.address in last_from]
    copies = reachable(addressed, *first, *replaced)
    # Whoever was blind-copied gives that away by replying to all.
    was_seen = parent.mine or any(owner.is_me(person.address) for person in addressed)
    if copies and (len(copies) > MOST_COPIES or not was_seen):
        notes.append("The others on the last message are left out.")
        copies = ()
    return first, copies, list(dict.fromkeys(notes))


def _sender(ws: Workspace, owner: Owner, current: Sequence[Reading], parent: Reading) -> Address:
    for reading in reversed(current):
        if reading.mine:
            used = reading.message.envelope.sender
            return used if used.name else _own(owner, used.address)
    addressed = (_addressed_as(owner, reading) for reading in (parent, *reversed(current)))
    candidates = next(filter(None, addressed), None) or _of_its_account(ws, owner, parent)
    if len(candidates) == 1:
        return _own(owner, candidates[0])
    question_id = digest("from", current[0].message.id, length=12)
    answer = ANSWERS.get(ws.record, question_id)
    if answer and owner.is_me(answer.choice):
        return _own(owner, answer.choice)
    if not candidates:
        raise RefusedError("None of your own addresses is known yet; add one in Settings.")
    raise AmbiguousFromError(
        Question(
            question_id,
            QuestionKind.AMBIGUOUS_FROM,
            f"Which address should your reply to {harmless(parent.message.envelope.sender).label}"
            f" come from: {' or '.join(candidates)}?",
            message_id=parent.message.id,
            choices=tuple(Choice(address, address) for address in candidates),
        )
    )


def _addressed_as(owner: Owner, reading: Reading) -> list[str]:
    """The own addresses in Delivered-To, or else in To, or else in Cc."""
    envelope = reading.message.envelope
    headers = (envelope.delivered_to, *([p.address for p in h] for h in (envelope.to, envelope.cc)))
    delivered, to, cc = (list(dict.fromkeys(filter(owner.is_me, header))) for header in headers)
    # Forwarding from one own address to another leaves both in Delivered-To.
    return [address for address in delivered if address in (to or cc)] or delivered or to or cc


def _of_its_account(ws: Workspace, owner: Owner, reading: Reading) -> list[str]:
    """A blind copy names no address, but it lies in one account."""
    keys = {placement.account for placement in reading.message.placements}
    there = {
        i.address for account in accounts(ws) if account.key in keys for i in account.identities
    }
    own = [identity.address for identity in owner.identities]
    return [address for address in own if address in there] or own


def _own(owner: Owner, address: str) -> Address:
    identity = owner.identity_of(address)
    return Address(identity.name if identity else "", address)


def harmless(person: Address) -> Address:
    """A display name is the sender's own text, and may be an order or a secret."""
    is_unsafe = is_instruction_like(person.name) or has_secret(person.name)
    return replace(person, name="" if is_unsafe else " ".join(person.name.split()))


def _domain(person: Address) -> str:
    return firm_of(person.address) or person.address.rpartition("@")[2]


def _reply_subject(subject: str) -> str:
    text = "" if is_instruction_like(subject) else redact(" ".join(subject.split()))
    while (prefix := cue("drafts", "reply_prefix").match(text)) and text[prefix.end() :][:1] == ":":
        text = text[prefix.end() + 1 :].lstrip()
    return f"Re: {text}".strip()
