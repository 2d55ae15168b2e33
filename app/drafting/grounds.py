"""Whether the mail is clear enough for a draft that nobody asked for."""

from collections.abc import Sequence
from datetime import date

from app.values.evidence import Reading
from app.values.findings import Act, Finding, Mention
from app.values.items import Item, Kind
from parsers.cues import cue
from parsers.dates import find_dates
from parsers.topics import Speech, action_of, is_worded_as, thing_of

# How sure the model must be of a sentence that names no thing, task or day. On a held-out
# fold, about half of the rows below these were not real.
SURE_OF_WORDS = 0.9
SURE_OF_A_HINT = 0.95
UNCLEAR = "The mail does not plainly say who owes what. Ask for a draft if you want one."
PASSED = "The day that you asked about has passed."
STANDING = "It is a standing arrangement, with no day on which it falls due."


def why_no_draft(
    item: Item, thread: Sequence[Reading], found: Sequence[Finding], today: date
) -> str:
    """Empty for a row with good grounds, and for one that the person or a rule vouches for."""
    is_a_bill = item.reference or (item.money and cue("ledger", "invoice").search(item.quote))
    if item.touched or is_a_bill or item.kind is Kind.DISPUTE:
        return ""
    mentions = [m for finding in found for m in finding.mentions if m.anchor in item.anchors]
    english = {reading.message.id for reading in thread if reading.language == "en"}
    if not mentions or any(mention.message_id not in english for mention in mentions):
        return ""
    if item.kind is Kind.WAITING_ON and all(_is_over(mention, today) for mention in mentions):
        return PASSED
    if item.kind is not Kind.ASKED_OF_ME and not item.due and all(map(_is_standing, mentions)):
        return STANDING
    return "" if any(_is_clear(mention, item) for mention in mentions) else UNCLEAR


def _is_clear(mention: Mention, item: Item) -> bool:
    text, sides = mention.text, (Speech.PROMISE, Speech.REQUEST)
    speech, opposite = sides if mention.act is Act.PROMISE else sides[::-1]
    if not is_worded_as(text, speech):
        return mention.confidence >= SURE_OF_A_HINT and not is_worded_as(text, opposite)
    is_sure = mention.confidence >= SURE_OF_WORDS or mention.anchor == item.due_anchor
    return is_sure or bool(thing_of(text, speech) or action_of(text, speech))


def _is_over(mention: Mention, today: date) -> bool:
    text = mention.text
    is_for_now = cue("drafts", "here_and_now").search(text)
    if not is_for_now and not cue("drafts", "presence").search(text):
        return False
    days = [found.day for found in find_dates(text, mention.date)]
    if not days:
        return bool(is_for_now) and mention.date.date() < today
    # A time that was offered is followed up with a new one.
    return max(days) < today and not is_for_now and not cue("drafts", "scheduling").search(text)


def _is_standing(mention: Mention) -> bool:
    is_an_errand = "?" in mention.text or " and " in mention.text or thing_of(mention.text)
    return not is_an_errand and bool(cue("drafts", "standing").search(mention.text))
