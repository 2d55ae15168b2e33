"""What sort of mail a message is. Only personal mail can start a loose end."""

from app.evidence.authentication import Result, result_of
from app.evidence.mailings import is_pitch, mailing_of
from app.evidence.responses import response_of
from app.evidence.signs import Signs, Standing
from app.values.evidence import Nature
from app.values.messages import Message
from locators.places import Role
from parsers.mail import Envelope
from parsers.wording import has

LIST_SIGNALS = {"list-id", "list-post", "list-unsubscribe", "campaign"}


def is_no_reply(address: str) -> bool:
    return has("nature.no_reply", address.lower().partition("@")[0])


def is_mass_mail(envelope: Envelope) -> bool:
    """Whether the headers alone show a mailing that no person is speaking through."""
    signals = envelope.signals
    if envelope.references or "list-post" in signals or "help-desk" in signals:
        return False
    return "list-unsubscribe" in signals or "campaign" in signals


def nature_of(message: Message, standing: Standing, authored: str, footer: str) -> Nature:
    """`footer` is the signature and whatever else the sender put below the text."""
    if message.unsent:
        return Nature.UNSENT
    if standing.mine and _is_forged(message):
        return Nature.FORGED
    mail = Signs(message, standing, authored, footer)
    nature = response_of(mail)
    if not nature and not standing.mine:
        nature = _by_headers(mail) or _by_wording(mail)
    if nature in (None, Nature.RELAYED) and message.gap:
        return Nature.UNREAD
    return nature or Nature.PERSONAL


def _is_forged(message: Message) -> bool:
    if Role.SENT in message.roles:
        return False
    result = result_of(message.envelope)
    return result is Result.FAIL or (result is Result.NONE and Role.JUNK in message.roles)


def _by_headers(mail: Signs) -> Nature | None:
    """Lists and help desks put the headers of bulk mail on what people write."""
    listed = mail.precedence in ("bulk", "list", "junk") or LIST_SIGNALS & mail.signals.keys()
    desk = "help-desk" in mail.signals
    generated = mail.submitted != "no" or mail.no_reply
    if not (listed or desk or generated):
        return None
    if desk or mail.is_reply or "list-post" in mail.signals:
        spoken = (desk or mail.has_voice or not mail.no_reply) and not _says_it_is_automatic(mail)
        return Nature.RELAYED if spoken else Nature.AUTOMATIC
    if mail.standing.known and not (mail.no_reply or mailing_of(mail, enough=2) or is_pitch(mail)):
        return Nature.RELAYED
    return Nature.AUTOMATIC if generated and "list-id" not in mail.signals else Nature.BULK


def _by_wording(mail: Signs) -> Nature | None:
    standing = mail.standing
    if standing.answers_me:
        return Nature.AUTOMATIC if mail.role and _says_it_is_automatic(mail) else None
    if not standing.known and Role.JUNK in mail.message.roles:
        return Nature.JUNK
    if standing.earlier is Nature.SALES:
        return Nature.SALES
    if mail.message.gap and not mail.robot:
        return None  # its text might have shown a person
    return mailing_of(mail) or (Nature.SALES if is_pitch(mail) else None)


def _says_it_is_automatic(mail: Signs) -> bool:
    survey = has("nature.survey", f"{mail.subject} . {mail.text[:200]}") and not mail.has_voice
    return survey or has("nature.automatic", mail.text)
