"""Newsletters, notices and sales mail that have no header to say so.

No one sign is enough: people write from info@, mention orders and ask strangers for a call.
"""

import re

from app.evidence.signs import Signs
from app.values.evidence import Nature
from parsers.wording import count, has, pattern

ENOUGH = 4
# A longer text has a few of the phrases by chance.
SHORT_PITCH_CHARACTERS = 700
TRADE_WORDS = 3
BRANDED_NAME = re.compile(r"\w+ (?:at|from|@) \w")
MAILING_HOST = re.compile(
    r"(?:[a-z]|em|e?mail\w*|news\w*|notif\w+|info|updates?|alerts?|mg)\.[\w-]{4,}\."
)


def mailing_of(mail: Signs, enough: int = ENOUGH) -> Nature | None:
    bulk = _has_bulk_footer(mail)
    if bulk and _is_letter(mail):
        return None
    text = f"{mail.subject} . {mail.whole}"
    notice, promotion = count("nature.notice", text), count("nature.promotion", text)
    automatic = has("nature.automatic", text)
    score = min(notice + promotion, ENOUGH - 1) + 3 * (bulk + automatic) + _impersonality(mail)
    score += (bulk or automatic or mail.is_faceless or mail.robot) and not mail.standing.known
    score += mail.role and has("nature.notice", mail.subject)
    score += 2 * mail.is_form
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
    if _has_bulk_footer(mail):
        offers += 1 if _is_letter(mail) else 2
    else:
        offers += 2 * has("nature.opt_out", mail.whole)
    moves = count("nature.pitch", text) + _is_seller(mail)
    dealings = ("nature.shared_work", "nature.own_case", "nature.buying")
    if "you" in text and not mail.is_reply and not any(has(name, text) for name in dealings):
        # Whatever its phrases, a pitch has the words of trade and a writer who would supply.
        trade = count("nature.trade", text) // (1 + len(mail.text) // SHORT_PITCH_CHARACTERS)
        supplies = has("nature.supplying", text)
        offers += trade + supplies >= TRADE_WORDS
        moves += supplies and trade > 0
    needed = 2 + mail.standing.known + (len(mail.text) > SHORT_PITCH_CHARACTERS)
    needed += 2 * has("nature.own_business", mail.text)
    return offers > 0 and offers + min(moves, 2) >= needed


def _is_seller(mail: Signs) -> bool:
    return has("nature.seller", mail.whole) or BRANDED_NAME.match(mail.sender.name) is not None


def _has_bulk_footer(mail: Signs) -> bool:
    return has("nature.bulk", mail.whole) and not has("nature.about_unsubscribing", mail.text)


def _is_letter(mail: Signs) -> bool:
    """Whether one person writes to one reader, so that a bulk footer is only their firm's habit."""
    if mail.role or mail.is_faceless:
        return False
    text = pattern("nature.bulk").split(mail.text, maxsplit=1)[0]
    if has("nature.broadcast", mail.whole) or has("nature.promotion", f"{mail.subject} . {text}"):
        return False
    if has("nature.own_business", text) or has("nature.buying", text):
        return True
    if not mail.standing.known and (has("nature.trade", text) or _is_seller(mail)):
        return False
    is_note = mail.has_voice and len(text) < SHORT_PITCH_CHARACTERS and "http" not in text
    return (is_note and not mail.standing.ignored) or has("nature.own_case", text)


def _impersonality(mail: Signs) -> int:
    """How little the sender looks like a person."""
    score = mail.robot + (3 if mail.is_faceless else 2 * mail.role - mail.has_voice)
    if not mail.standing.known:
        score += mail.standing.ignored * (1 if mail.has_voice else 2)
        score += "mailing-service" in mail.signals or MAILING_HOST.match(mail.domain) is not None
    return score
