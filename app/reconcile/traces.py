"""What is kept of a message that may answer, delay or pay a row."""

import re

from app.reconcile.due import end_of_stated_period, new_date_in, return_day
from app.reconcile.filing import BOUNCES, FROM, MOST_PARTIES, WRITTEN_TO, Filing, firm_of
from app.reconcile.likeness import marks_in, telling_terms, topic_of
from app.reconcile.money import payment_in, references_in
from app.values.evidence import Nature, Reading
from app.values.messages import Message
from app.values.strands import Trace
from parsers.mail import Address, Gap

# What a message is about shows in its first lines.
TELLING_LENGTH = 1200
NOTICES = (Nature.AUTOMATIC, Nature.ACKNOWLEDGEMENT, Nature.BULK)
NO_BEARING = (Nature.UNSENT, Nature.FORGED, Nature.SALES, Nature.CALENDAR)
ADDRESS = r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+"
# In the subject of a notice that is worth reading for word of a payment.
ON_MONEY = r"(?i)pa(?:id|yment)|remit|invoice|transfer|sent you"
UNREAD = {
    Gap.HEADERS_ONLY: "only its headers are on this computer",
    Gap.ENCRYPTED: "it is encrypted",
    Gap.EMPTY: "it has no text",
}


def trace_of(reading: Reading, filing: Filing, *, awaited: bool, needed: bool) -> Trace | None:
    """`awaited` says that its thread has a row, and `needed` that a row rests on it."""
    message, nature = reading.message, reading.nature
    envelope = message.envelope
    if nature in NO_BEARING and not needed:
        return None
    notice = nature in NOTICES
    readable = reading.may_close or (notice and re.search(ON_MONEY, envelope.subject))
    payment = payment_in(reading) if readable else None
    wait_until = None
    if nature is Nature.ABSENCE:
        wait_until = return_day(reading)
    elif awaited and not reading.mine and (notice or reading.may_close):
        wait_until = end_of_stated_period(reading)
    sender, unread = envelope.sender, _why_unread(reading)
    if not (awaited or payment) and (person := _acting_for(reading)):
        sender, unread = person, "only through an automatic notice"
    elif notice and not (payment or wait_until or needed or awaited):
        return None
    bounce = nature is Nature.BOUNCE
    addressed = _unreached(reading) if bounce else (*envelope.to, *envelope.cc, *envelope.bcc)
    recipients = filing.others(addressed)
    files = file_names(message)
    text = f"{envelope.subject}\n{files}\n{reading.authored[:TELLING_LENGTH]}"
    references = (*references_in(text), *(payment.references if payment else ()))
    keys = list(filing.keys((sender, *recipients), references))
    if reading.mine:
        keys += (WRITTEN_TO + person.address for person in recipients[:MOST_PARTIES])
    else:
        keys.append(BOUNCES if bounce else FROM + sender.address)
    return Trace(
        message.id,
        message.thread_id,
        message.date,
        nature,
        sender,
        reading.mine,
        tuple(person.address for person in recipients),
        tuple(keys),
        topic_of(envelope.subject).casefold(),
        terms=" ".join(sorted(telling_terms(text))) if reading.may_close or unread else "",
        marks=marks_in(text) if reading.may_close else (),
        files=files,
        unread=unread,
        wait_until=wait_until,
        payment=payment,
        new_date=new_date_in(reading) if reading.may_close else None,
    )


def file_names(message: Message) -> str:
    """One a line, with `FloorPlan` as two words."""
    names = "\n".join(file.name for file in message.attachments if not file.inline)
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", names)


def _acting_for(notice: Reading) -> Address | None:
    """The person behind a file-sharing or signing service's notice, who gets the replies to it."""
    envelope = notice.message.envelope
    if notice.nature is not Nature.AUTOMATIC or not envelope.reply_to:
        return None
    person = envelope.reply_to[0]
    return person if firm_of(person.address) != firm_of(envelope.sender.address) else None


def _unreached(bounce: Reading) -> list[Address]:
    envelope = bounce.message.envelope
    named = envelope.signals.get("x-failed-recipients") or bounce.authored[:TELLING_LENGTH]
    found = (address.lower() for address in re.findall(ADDRESS, named))
    robots = ("postmaster@", "mailer-daemon@", envelope.sender.address)
    return [Address(address=address) for address in found if not address.startswith(robots)]


def _why_unread(reading: Reading) -> str:
    if reading.nature is Nature.FOREIGN:
        return "it is in a language that is not judged"
    if reading.nature is Nature.UNREAD:
        return UNREAD.get(reading.message.gap or Gap.EMPTY, "it could not be read")
    return ""
