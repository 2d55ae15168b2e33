"""A draft from an assistant. Only its body is taken; all else is worked out here."""

from collections.abc import Sequence
from dataclasses import dataclass
from email.utils import parseaddr

from app.door import intake
from app.door.forms import LONGEST_EXCERPT, Forms
from app.door.managed import lacks_sign_off, mailbox_of, sender_of, sign_off
from app.door.screening import screen
from app.door.sight import Sight
from app.drafting.requests import propose
from app.errors import RefusedError
from app.guard.prose import sentences
from app.store import messages
from app.values.anchors import message_of
from app.values.door import Proposed
from app.values.drafts import Letter
from app.values.settings import Ceiling, ManagedMailbox, listed
from app.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Proposal:
    """`sender`, `to` and `cc` are what the caller expects, and can only get the draft refused."""

    body: str
    item_id: str | None = None
    message_id: str | None = None
    sender: str | None = None
    to: Sequence[str] | None = None
    cc: Sequence[str] | None = None


def propose_draft(ws: Workspace, caller: str, proposal: Proposal) -> Proposed:
    """Call it in a transaction: a refusal takes back whatever was stored before it."""
    if bool(proposal.item_id) == bool(proposal.message_id):
        raise RefusedError("Give either an item_id or a message_id.")
    sight, trial = Sight(ws), ws.settings.assistant_trial
    item = sight.item(proposal.item_id) if proposal.item_id else None
    message = sight.message(item.message_id if item else proposal.message_id or "")
    sight.refuse_unless_drafting(messages.thread(ws.index, message.thread_id))
    _refuse_unseen_sources(sight, proposal.body)
    mailbox = None if item else mailbox_of(sight.settings.managed, message.envelope)
    entry = intake.open_entry(ws, message.id) if mailbox else None
    if mailbox and lacks_sign_off(mailbox, proposal.body):
        raise RefusedError(f"The body must end with this sign-off:\n{sign_off(mailbox)}")
    if not mailbox and not item:
        # A reply in a thread with an open row is about that row, and ends when the row does.
        item = next((i for i in sight.items if i.active and i.thread_id == message.thread_id), None)
    try:
        draft = propose(
            ws,
            proposal.body,
            caller,
            item_id=item.id if item else "",
            message_id=message.id,
            sender=sender_of(mailbox) if mailbox else None,
            dry_run=trial,
        )
    except RefusedError as error:
        raise RefusedError(screen(str(error), 2 * LONGEST_EXCERPT)) from None
    if not draft.live:
        raise RefusedError(f"That draft was proposed before, and is now {draft.state}.")
    _refuse_other_headers(proposal, draft.letter, mailbox)
    if entry and not trial:
        intake.attach_draft(ws, entry, draft)
    return Proposed(Forms(sight).draft(draft), trial)


def _refuse_unseen_sources(sight: Sight, body: str) -> None:
    """Before the guard, whose verdict would tell the caller about a hidden message."""
    for sentence in sentences(body):
        for anchor in sentence.anchors:
            if sight.of_id(message_of(anchor)) is Ceiling.HIDDEN:
                raise RefusedError(
                    f"The anchor {anchor} does not resolve; take anchors from get_evidence."
                )


def _refuse_other_headers(
    proposal: Proposal, letter: Letter, mailbox: ManagedMailbox | None
) -> None:
    def bare(text: str) -> str:
        return parseaddr(text)[1].lower()

    if proposal.sender is not None and bare(proposal.sender) != letter.sender.address:
        raise RefusedError("From is set by the thread and the owner; leave from_address out.")
    for name, expected, people in (("to", proposal.to, letter.to), ("cc", proposal.cc, letter.cc)):
        if expected is not None and set(map(bare, expected)) != {p.address for p in people}:
            raise RefusedError(
                f"Recipients come from the thread's headers alone; leave {name} out."
            )
    if mailbox and not all(listed(person.address, mailbox.allowed_senders) for person in letter.to):
        raise RefusedError("The reply would go to someone who is not an allowed sender.")
