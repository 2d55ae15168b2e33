"""Whose mail this is."""

from app.importing.sources import accounts, frequent
from app.store import folders
from app.store.questions import ANSWERS, RAISED
from app.values.anchors import digest
from app.values.copies import LikelyOwner
from app.values.messages import Owner
from app.values.questions import Choice, Question, QuestionKind
from app.workspace import Workspace
from locators.places import Client, Identity, Role
from parsers.mail import Address

SAMPLE = 300
MINE, NOT_MINE = Choice("mine", "Yes, it is mine"), Choice("not_mine", "No")


def owner_of(ws: Workspace) -> Owner:
    """Colleagues write from a shared account's address too, so it counts only if it is named."""
    settings = ws.settings
    apart = {
        key for key, chosen in settings.accounts.items() if not chosen.included or chosen.shared
    }
    everyone = accounts(ws)
    found = [i for account in everyone if account.key not in apart for i in account.identities]
    for account, person, in_sent in folders.LIKELY_OWNERS.get(ws.index):
        answer = ANSWERS.get(ws.record, _question_id(person.address))
        if answer.choice == MINE.key if answer else in_sent and account not in apart:
            found.append(Identity(person.address, person.name))
    described = {i.address: i for account in everyone for i in account.identities}
    for address in settings.own_addresses:
        patterns = (address,) if "*" in address else ()
        found.append(described.get(address) or Identity(address, patterns=patterns))
    others = {*settings.not_own_addresses, *(mailbox.address for mailbox in settings.managed)}
    first: dict[str, Identity] = {}
    for identity in found:
        if identity.address not in others:
            first.setdefault(identity.address, identity)
    return Owner(tuple(first.values()))


def infer_owners(ws: Workspace, changed: bool) -> None:
    """Where no settings name an account's owner, look at who writes in its Sent folder, and ask."""
    index, settings = ws.index, ws.settings
    everyone = accounts(ws)
    named = {identity.address for account in everyone for identity in account.identities}
    likely = folders.LIKELY_OWNERS.get(index)
    if changed:
        # Local Folders has no owner of its own; it is whoever owns the accounts beside it.
        nameless = [
            a
            for a in everyone
            if not a.identities and (a.client is not Client.THUNDERBIRD or not named)
        ]
        likely = tuple(found for account in nameless for found in _likely_owners(ws, account.key))
        folders.LIKELY_OWNERS.put(index, likely)
    decided = {*named, *settings.own_addresses, *settings.not_own_addresses}
    settled = {account for account, person, _ in likely if person.address in decided}
    questions = {
        person.address: _question(person, in_sent)
        for account, person, in_sent in likely
        if person.address not in decided
        and (in_sent or not (account in settled or settings.own_addresses))
    }
    if tuple(questions.values()) != (RAISED.get(index, "import") or ()):
        RAISED.put(index, "import", tuple(questions.values()))


def _likely_owners(ws: Workspace, account: str) -> list[LikelyOwner]:
    """With no Sent mail, the one that most mail is addressed to is a guess worth asking about."""
    places = {row: p.role for row, p in folders.places(ws.index).items() if p.account == account}
    sent = [row for row, role in places.items() if role is Role.SENT]
    found = [
        LikelyOwner(account, person, in_sent=True)
        for row in sent
        for person in frequent(folders.recent_parties(ws.index, row, wrote=True, limit=SAMPLE))
    ]
    if found:
        return list(dict.fromkeys(found))
    to = [
        p
        for row in places
        for p in folders.recent_parties(ws.index, row, wrote=False, limit=SAMPLE)
    ]
    return [LikelyOwner(account, person, in_sent=False) for person in frequent(to, share=0.3)]


def _question(person: Address, in_sent: bool) -> Question:
    text = (
        f"Is {person.address} your address? It writes in a Sent folder, so it is taken to be."
        if in_sent
        else f"Is {person.address} your address? Until one is named, nothing here counts as yours."
    )
    return Question(
        _question_id(person.address), QuestionKind.OWN_ADDRESS, text, choices=(MINE, NOT_MINE)
    )


def _question_id(address: str) -> str:
    return digest(QuestionKind.OWN_ADDRESS, address, length=12)
