"""Managed mailboxes: their settings, which mail is theirs, and what their drafts must look like."""

import re
from dataclasses import replace
from pathlib import Path

from app.errors import RefusedError
from app.importing.owner import owner_of
from app.importing.sources import accounts
from app.store import messages
from app.values.anchors import digest
from app.values.drafts import Draft
from app.values.receipts import Actor
from app.values.settings import ManagedMailbox
from app.workspace import Workspace
from locators.places import Client
from parsers.addresses import is_full_address
from parsers.charsets import to_text
from parsers.mail import Address, Envelope

SAYS_AI = re.compile(r"\b(?:A\.?I\.?|artificial intelligence)[ -]assistant\b", re.IGNORECASE)
LONGEST_PURPOSE, LONGEST_SIGN_OFF = 300, 2000
ASSISTANT_NAME = "AI assistant"


class FieldError(RefusedError):
    """`field` names the setting of a managed mailbox that is wrong."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field.replace('_', ' ').capitalize()}: {problem}")
        self.field = field


def save_mailbox(ws: Workspace, mailbox: ManagedMailbox) -> None:
    mailbox = _checked(ws, mailbox)
    with ws.record.atomic():
        others = [other for other in ws.settings.managed if other.address != mailbox.address]
        ws.change_settings(managed=(*others, mailbox))
        ws.log(Actor.PERSON, f"mailbox:{digest(mailbox.address)}", "", "managed", "settings")


def remove_mailbox(ws: Workspace, address: str) -> None:
    with ws.record.atomic():
        ws.change_settings(managed=tuple(m for m in ws.settings.managed if m.address != address))
        ws.log(Actor.PERSON, f"mailbox:{digest(address)}", "managed", "removed", "settings")


def mailbox_of(managed: tuple[ManagedMailbox, ...], envelope: Envelope) -> ManagedMailbox | None:
    """Delivered-To comes first, as it alone shows a blind copy."""
    named = (person.address for person in (*envelope.to, *envelope.cc, envelope.sender))
    by_address = {mailbox.address: mailbox for mailbox in managed}
    return next(filter(None, map(by_address.get, (*envelope.delivered_to, *named))), None)


def sender_of(mailbox: ManagedMailbox) -> Address:
    own = mailbox.address in mailbox.allowed_from
    address = mailbox.address if own else mailbox.allowed_from[0]
    return Address(ASSISTANT_NAME if mailbox.assistant else "", address)


def sign_off(mailbox: ManagedMailbox) -> str:
    """It is read each time, since the file can change. Empty for a mailbox that needs none."""
    if not mailbox.assistant:
        return ""
    if not mailbox.sign_off_file:
        raise FieldError("sign_off_file", "an assistant's address needs one.")
    try:
        with Path(mailbox.sign_off_file).open("rb") as file:
            data = file.read(LONGEST_SIGN_OFF + 1)
    except OSError as error:
        raise FieldError("sign_off_file", f"it cannot be read ({error.strerror}).") from error
    if len(data) > LONGEST_SIGN_OFF:
        raise FieldError("sign_off_file", f"it is longer than {LONGEST_SIGN_OFF:,} bytes.")
    text = "\n".join(to_text(data).strip().splitlines())
    if not SAYS_AI.search(" ".join(text.split())):
        raise FieldError("sign_off_file", "it must say that an “AI assistant” wrote the message.")
    return text


def lacks_sign_off(mailbox: ManagedMailbox, body: str) -> bool:
    return not " ".join(body.split()).endswith(" ".join(sign_off(mailbox).split()))


def letter_faults(ws: Workspace, draft: Draft) -> list[str]:
    """Why a draft from an assistant's address cannot be approved, whoever edited it last."""
    assistants = tuple(mailbox for mailbox in ws.settings.managed if mailbox.assistant)
    if not assistants:
        return []
    letter, parent = draft.letter, messages.get(ws.index, draft.parent_id)
    mailbox = next((m for m in assistants if letter.sender.address in m.allowed_from), None)
    if not mailbox and parent and not draft.items:
        mailbox = mailbox_of(assistants, parent.envelope)
    if not mailbox:
        return []
    faults = []
    if letter.sender != sender_of(mailbox):
        faults.append(f"It must come from {sender_of(mailbox)}, never in your name.")
    elif _thunderbird_lacks(ws, letter.account, letter.sender.address):
        faults.append(
            f"Add {letter.sender.address} as an identity in Thunderbird, which would otherwise"
            " send this in your name."
        )
    try:
        if letter.signature or lacks_sign_off(mailbox, letter.body):
            faults.append(f"It must end with the sign-off of {mailbox.address}.")
    except FieldError as error:
        faults.append(str(error))
    return faults


def _thunderbird_lacks(ws: Workspace, account_key: str, address: str) -> bool:
    theirs = [account for account in accounts(ws) if account.client is Client.THUNDERBIRD]
    known = {identity.address for account in theirs for identity in account.identities}
    return any(account.key == account_key for account in theirs) and address not in known


def _checked(ws: Workspace, mailbox: ManagedMailbox) -> ManagedMailbox:
    def tidy(entries: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (entry.strip().lower() for entry in entries))))

    mailbox = replace(
        mailbox,
        address=mailbox.address.strip().lower(),
        purpose=" ".join(mailbox.purpose.split()),
        allowed_senders=tidy(mailbox.allowed_senders),
        allowed_from=tidy(mailbox.allowed_from),
    )
    if not _is_one_address(mailbox.address):
        raise FieldError("address", f"“{mailbox.address}” is not a mail address.")
    if not 0 < len(mailbox.purpose) <= LONGEST_PURPOSE:
        raise FieldError("purpose", f"say what it is for, in up to {LONGEST_PURPOSE} characters.")
    for field in ("allowed_senders", "allowed_from"):
        if not getattr(mailbox, field):
            raise FieldError(field, "name at least one.")
    for entry in mailbox.allowed_senders:
        if not _is_one_address(f"anyone{entry}" if entry.startswith("@") else entry):
            raise FieldError("allowed_senders", f"“{entry}” is not an address or an @domain.")
    own = {identity.address for identity in owner_of(ws).identities} - {mailbox.address}
    for entry in mailbox.allowed_from:
        if not _is_one_address(entry):
            raise FieldError("allowed_from", f"“{entry}” is not a mail address.")
        if mailbox.assistant and entry in own:
            raise FieldError("allowed_from", f"{entry} is yours, and an assistant never uses it.")
    sign_off(mailbox)
    return mailbox


def _is_one_address(text: str) -> bool:
    return is_full_address(text) and "*" not in text
