"""What sort of mail a message is. Only personal mail can start a loose end."""

import re
from dataclasses import dataclass

from app.evidence.authentication import Result, result_of
from app.values.evidence import Nature
from app.values.messages import Message
from locators.places import Role
from parsers.mail import Envelope
from parsers.wording import count, fold, has, is_all

SAMPLE_CHARACTERS = 1500
CANNED_CHARACTERS = 800
# A longer text has a few of the phrases by chance.
SHORT_PITCH_CHARACTERS = 700
SUBJECT_PREFIX = re.compile(r"(?:\[[^\]]{1,30}\] ?)?([^:：]{2,45}?) ?[:：]")
FIRST_PERSON = re.compile(r"\bi(?:'ll|'m|'ve|'d| will| am| have| need| can| \w+ed)\b")
TICKET = re.compile(r"[\[(#]#? ?[a-z-]{0,10}\d{3}|\b(?:ticket|case|request)\W{1,3}\w{0,5}\d{3}")


@dataclass(frozen=True, slots=True)
class Standing:
    """How the person stands to a message.

    Attributes:
        mine: It bears one of their addresses.
        answers_me: They wrote earlier in its thread.
        known: They have written to its sender.
        earlier: What the sender's previous message in the thread was.
    """

    mine: bool = False
    answers_me: bool = False
    known: bool = False
    earlier: Nature | None = None


def is_no_reply(address: str) -> bool:
    return has("nature.no_reply", _mailbox_name(address))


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
    mail = _Mail(message, standing, authored, footer)
    nature = mail.response() or mail.calendar_notice()
    if not nature and not standing.mine:
        nature = mail.by_headers() or mail.by_wording()
    if nature in (None, Nature.RELAYED) and message.gap:
        return Nature.UNREAD
    return nature or Nature.PERSONAL


def _is_forged(message: Message) -> bool:
    if Role.SENT in message.roles:
        return False
    result = result_of(message.envelope)
    return result is Result.FAIL or (result is Result.NONE and Role.JUNK in message.roles)


def _mailbox_name(address: str) -> str:
    return address.lower().partition("@")[0]


class _Mail:
    def __init__(self, message: Message, standing: Standing, authored: str, footer: str) -> None:
        self.message = message
        self.standing = standing
        self.signals = signals = message.envelope.signals
        self.sender = message.envelope.sender
        self.subject = fold(message.envelope.subject[:300])
        self.prefix = found[1] if (found := SUBJECT_PREFIX.match(self.subject)) else ""
        self.text = fold(authored[:SAMPLE_CHARACTERS])
        ending = authored[SAMPLE_CHARACTERS:][-SAMPLE_CHARACTERS:]
        self.whole = f"{self.text} {fold(f'{ending} {footer[-SAMPLE_CHARACTERS:]}')}"
        self.submitted = signals.get("auto-submitted", "no").lower()
        self.precedence = signals.get("precedence", "").lower()
        self.no_reply = is_no_reply(self.sender.address)
        name = _mailbox_name(self.sender.address)
        self.robot = has("nature.robot_address", name)
        self.role = self.no_reply or self.robot or has("nature.role_address", name)

    def response(self) -> Nature | None:
        """What a machine sent back."""
        report = self.signals.get("report-type")
        if report == "disposition-notification" or (
            is_all("nature.read_receipt", self.prefix)
            and has("nature.read_receipt_text", self.text)
        ):
            return Nature.ACKNOWLEDGEMENT
        if report == "delivery-status" or self.is_bounce():
            only_late = has("nature.delay", f"{self.subject} {self.whole}")
            failed = "action: failed" in self.whole
            return Nature.AUTOMATIC if only_late and not failed else Nature.BOUNCE
        if self.is_automatic_reply():
            ticket = self.role and has("nature.acknowledgement", self.text)
            away = has("nature.absence_subject", self.prefix) or has("nature.absence", self.text)
            return Nature.ABSENCE if away and not ticket else Nature.ACKNOWLEDGEMENT
        if self.is_unmarked_absence():
            return Nature.ABSENCE
        return Nature.ACKNOWLEDGEMENT if self.is_ticket_receipt() else None

    def is_bounce(self) -> bool:
        if "x-failed-recipients" in self.signals:
            return True
        daemon = has("nature.bounce_sender", fold(f"{self.sender.name} {self.sender.address}"))
        if daemon and (self.standing.answers_me or "daemon" in self.sender.address):
            return True
        machine = daemon or "return-path" in self.signals or self.submitted == "auto-replied"
        named = machine or self.prefix == "undeliverable"
        return named and has("nature.bounce_subject", self.subject[:50])

    def is_automatic_reply(self) -> bool:
        return (
            self.submitted.startswith("auto-replied")
            or self.precedence == "auto_reply"
            or "automatic-reply" in self.signals
            or (is_all("nature.automatic_reply", self.prefix) and self.prefix != "auto")
        )

    def is_unmarked_absence(self) -> bool:
        """A person who writes that they are away, and then answers, has still answered."""
        if len(self.text) > CANNED_CHARACTERS or not has("nature.absence", self.text[:200]):
            return False
        marked = self.submitted != "no" or self.prefix == "auto"
        if marked and not self.role:
            return True
        is_reply = self.standing.answers_me or self.message.envelope.references
        if is_reply and has("nature.absence_subject", self.prefix):
            return True
        if re.search(r"\b(?:but|however|attached|here is|here's|send|so)\b|\?", self.text):
            return False
        needed = 1 if is_reply or has("nature.absence_subject", self.subject) else 2
        return count("nature.canned_absence", self.text) >= needed

    def is_ticket_receipt(self) -> bool:
        desk = bool(TICKET.search(self.subject) or "help-desk" in self.signals)
        impersonal = self.role or desk or self.submitted != "no"
        if self.standing.mine or not impersonal or len(self.text) > CANNED_CHARACTERS:
            return False
        received = has("nature.acknowledgement", self.text[:300])
        canned = count("nature.canned_answer", self.text)
        if not received and re.search(r"\b(?:we need|attached|could you|can you)\b", self.text):
            return False
        return received + min(canned, 2) + has("nature.acknowledgement", self.subject) >= 2

    def calendar_notice(self) -> Nature | None:
        invitation = any(
            file.media_type == "text/calendar" and file.name in ("invite.ics", "meeting.ics")
            for file in self.message.attachments
        )
        if invitation or "calendarmessage" in self.signals.get("content-class", ""):
            return Nature.CALENDAR
        if "calendar-notification" in self.signals.get("sender", ""):
            return Nature.CALENDAR
        if is_all("nature.calendar_subject", self.prefix):
            timed = re.search(r" @ .*\d|\d\d?(?::\d\d)? ?[ap]m - \d", self.subject)
            has_file = any(file.name.endswith(".ics") for file in self.message.attachments)
            if timed or has_file or not self.text or has("nature.calendar_text", self.whole):
                return Nature.CALENDAR
        return None

    def by_headers(self) -> Nature | None:
        signals, standing = self.signals, self.standing
        listed = (
            self.precedence in ("bulk", "list", "junk")
            or bool({"list-id", "list-unsubscribe", "list-post"} & signals.keys())
            or "campaign" in signals
        )
        desk = "help-desk" in signals
        generated = self.submitted != "no" or self.no_reply
        if not (listed or desk or generated):
            return None
        replying = standing.answers_me or bool(self.message.envelope.references)
        if desk or replying or "list-post" in signals:
            voiced = desk or not self.no_reply or FIRST_PERSON.search(self.text)
            spoken = voiced and not has("nature.automatic", self.text)
            return Nature.RELAYED if spoken else Nature.AUTOMATIC
        if standing.known and not self.no_reply and not self.mailing_score(enough=2):
            return Nature.RELAYED
        return Nature.AUTOMATIC if generated and "list-id" not in signals else Nature.BULK

    def by_wording(self) -> Nature | None:
        standing = self.standing
        if standing.answers_me:
            automatic = self.role and has("nature.automatic", self.text)
            return Nature.AUTOMATIC if automatic else None
        if not standing.known and Role.JUNK in self.message.roles:
            return Nature.JUNK
        if standing.earlier is Nature.SALES:
            return Nature.SALES
        return self.mailing_score(enough=4) or (Nature.SALES if self.is_pitch() else None)

    def mailing_score(self, enough: int) -> Nature | None:
        """No one sign is enough: people write from info@, and they mention orders and receipts."""
        notice = count("nature.notice", f"{self.subject} . {self.whole}")
        promotion = count("nature.promotion", f"{self.subject} . {self.whole}")
        bulk = count("nature.bulk", self.whole)
        automatic = count("nature.automatic", self.whole)
        score = min(notice + promotion, 4) + 3 * (bulk + automatic)
        score += self.role and has("nature.notice", self.subject)
        score += 3 if self.robot else 2 if self.role else 0
        score += "mailing-service" in self.signals and not self.standing.known
        score += self.whole.count("http") >= 4
        score += bool(bulk or automatic) and not self.standing.known and not self.asks_to_leave()
        score -= self.subject.startswith(("re:", "fw:", "fwd:"))
        score -= bool(FIRST_PERSON.search(self.text))
        if score < enough:
            return None
        return Nature.AUTOMATIC if automatic + notice >= bulk + promotion else Nature.BULK

    def asks_to_leave(self) -> bool:
        return bool(re.search(r"unsubscribe (?:me|us|link|button|page)|the unsubscribe", self.text))

    def is_pitch(self) -> bool:
        """A new client asks for a call too, but has nothing to sell."""
        text = f"{self.subject} . {self.whole}"
        offers = count("nature.offer", text) + count("nature.promotion", text)
        offers += 2 * (has("nature.opt_out", text) or has("nature.bulk", text))
        if not offers:
            return False
        moves = count("nature.pitch", text)
        needed = 2 + self.standing.known + (len(self.text) > SHORT_PITCH_CHARACTERS)
        return offers + min(moves, 2) >= needed and not self.asks_to_leave()
