"""Newsletters, notices and sales mail that have no header to say so.

No one sign is enough: people write from info@, mention orders and ask strangers for a call.
"""

import re

from app.evidence.signs import Signs
from app.values.evidence import Nature
from parsers.wording import count, has

ENOUGH = 4
# A longer text has a few of the phrases by chance.
SHORT_PITCH_CHARACTERS = 700
MAILING_HOST = re.compile(
    r"(?:[a-z]|em|e?mail\w*|news\w*|notif\w+|info|updates?|alerts?|mg)\.[\w-]{4,}\."
)


def mailing_of(mail: Signs, enough: int = ENOUGH) -> Nature | None:
    text = f"{mail.subject} . {mail.whole}"
    notice, promotion = count("nature.notice", text), count("nature.promotion", text)
    automatic = has("nature.automatic", text)
    bulk = _has_bulk_footer(mail)
    score = min(notice + promotion, ENOUGH - 1) + 3 * (bulk + automatic) + _impersonality(mail)
    score += (bulk or automatic or mail.is_faceless or mail.robot) and not mail.standing.known
    score += mail.role and has("nature.notice", mail.subject)
    score += mail.whole.count("http") >= 4
    score -= mail.subject.startswith(("re:", "fw:", "fwd:"))
    if score < enough:
        return None
    if not (bulk or automatic) and has("nature.own_case", mail.text):
        return None
    return Nature.AUTOMATIC if automatic + notice >= bulk + promotion else Nature.BULK


def is_pitch(mail: Signs) -> bool:
    """A new client makes the same moves, but has nothing to sell."""
    text = f"{mail.subject} . {mail.text}"
    offers = count("nature.offer", text) + count("nature.promotion", text)
    offers += 2 * (has("nature.opt_out", mail.whole) or _has_bulk_footer(mail))
    moves = count("nature.pitch", text) + has("nature.seller", mail.whole)
    needed = 2 + mail.standing.known + (len(mail.text) > SHORT_PITCH_CHARACTERS)
    needed += 2 * has("nature.own_business", mail.text)
    return offers > 0 and offers + min(moves, 2) >= needed


def _has_bulk_footer(mail: Signs) -> bool:
    return has("nature.bulk", mail.whole) and not has("nature.about_unsubscribing", mail.text)


def _impersonality(mail: Signs) -> int:
    """How little the sender looks like a person."""
    score = mail.robot + (3 if mail.is_faceless else 2 * mail.role - mail.has_voice)
    if not mail.standing.known:
        score += mail.standing.ignored * (1 if mail.has_voice else 2)
        score += "mailing-service" in mail.signals or MAILING_HOST.match(mail.domain) is not None
    return score
