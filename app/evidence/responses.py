"""What a machine sends back: bounces, receipts, absence notices and calendar notices."""

import re

from app.evidence.signs import Signs
from app.values.evidence import Nature
from parsers.wording import count, fold, has, is_all

CANNED_CHARACTERS = 800
# How far into the text a canned answer says what it is.
OPENING_CHARACTERS = 250
TICKET = re.compile(r"[\[(#]#? ?[a-z-]{0,10}\d{3}|\b(?:ticket|case|request)\W{1,3}\w{0,5}\d{3}")
EVENT_TIME = re.compile(r" @ .*\d|\d\d?(?::\d\d)? ?[ap]m - \d")


def response_of(mail: Signs) -> Nature | None:
    report = mail.signals.get("report-type")
    if report == "disposition-notification" or _is_read_receipt(mail):
        return Nature.ACKNOWLEDGEMENT
    if report == "delivery-status" or _is_bounce(mail):
        only_late = has("nature.delay", f"{mail.subject} {mail.whole}")
        failed = "action: failed" in mail.whole
        return Nature.AUTOMATIC if only_late and not failed else Nature.BOUNCE
    if _is_automatic_reply(mail):
        ticket = mail.role and has("nature.acknowledgement", mail.text)
        away = has("nature.absence_subject", mail.prefix) or has("nature.absence", mail.text)
        return Nature.ABSENCE if away and not ticket else Nature.ACKNOWLEDGEMENT
    if _is_unmarked_absence(mail):
        return Nature.ABSENCE
    if _is_ticket_receipt(mail):
        return Nature.ACKNOWLEDGEMENT
    return Nature.CALENDAR if _is_calendar_notice(mail) else None


def _is_read_receipt(mail: Signs) -> bool:
    return is_all("nature.read_receipt", mail.prefix) and has("nature.read_receipt_text", mail.text)


def _is_bounce(mail: Signs) -> bool:
    if "x-failed-recipients" in mail.signals:
        return True
    daemon = has("nature.bounce_sender", fold(f"{mail.sender.name} {mail.mailbox}"))
    if daemon and (mail.is_reply or "daemon" in mail.mailbox):
        return True
    machine = daemon or "return-path" in mail.signals or mail.submitted == "auto-replied"
    named = machine or mail.prefix == "undeliverable"
    return named and has("nature.bounce_subject", mail.subject[:50])


def _is_automatic_reply(mail: Signs) -> bool:
    return (
        mail.submitted.startswith("auto-replied")
        or mail.precedence == "auto_reply"
        or "automatic-reply" in mail.signals
        or is_all("nature.automatic_reply", mail.prefix)
    )


def _is_unmarked_absence(mail: Signs) -> bool:
    """A person who writes that they are away, and then answers, has still answered."""
    opening = mail.text[:OPENING_CHARACTERS]
    if len(mail.text) > CANNED_CHARACTERS or not has("nature.absence", opening):
        return False
    if (mail.submitted != "no" or mail.prefix == "auto") and not mail.role:
        return True
    if mail.is_reply and has("nature.absence_subject", mail.prefix):
        return True
    if mail.standing.mine or has("nature.more_than_absence", mail.text):
        return False
    titled = has("nature.absence_subject", mail.subject) + is_all(
        "nature.absence_subject", mail.subject
    )
    return count("nature.canned_absence", mail.text) + mail.is_reply + titled >= 2


def _is_ticket_receipt(mail: Signs) -> bool:
    desk = TICKET.search(mail.subject) or "help-desk" in mail.signals or mail.submitted != "no"
    if mail.standing.mine or not (mail.role or desk) or len(mail.text) > CANNED_CHARACTERS:
        return False
    if has("nature.more_than_a_receipt", mail.text):
        return False
    parts = (mail.subject, mail.text[:OPENING_CHARACTERS])
    signs = sum(has("nature.acknowledgement", part) for part in parts)
    signs += has("nature.desk_courtesy", mail.text)
    return signs + count("nature.canned_answer", mail.text) >= 2 + mail.has_voice


def _is_calendar_notice(mail: Signs) -> bool:
    files = mail.message.attachments
    if (
        any(file.media_type == "text/calendar" and file.name == "invite.ics" for file in files)
        or "calendarmessage" in mail.signals.get("content-class", "")
        or "calendar-notification" in mail.signals.get("sender", "")
    ):
        return True
    return is_all("nature.calendar_subject", mail.prefix) and (
        not mail.text
        or any(file.name.endswith(".ics") for file in files)
        or EVENT_TIME.search(mail.subject) is not None
        or has("nature.calendar_text", mail.whole)
    )
