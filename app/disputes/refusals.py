"""Reads one message as a refusal: the decision, what it is about, its reasons and its deadline."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from app.disputes.reasons import reasons_of
from app.disputes.wording import decides, gives_way, says, wording
from app.values.disputes import Refusal
from app.values.evidence import Chunk, Reading
from parsers.cues import cue_file
from parsers.dates import Form, find_dates
from parsers.references import best_reference

LONGEST_SENTENCE = 700
# In a sentence on appeals any count of days is the limit: "a 30-day window", "thirty (30) days".
PERIOD = r"(?i)\(?\b(\w+)\)?[- ](?:calendar )?((?:business |working )?(?:day|week|month))s?\b"


def find_decision(chunks: Sequence[Chunk], subject: str, asked: str = "") -> Chunk | None:
    """The sentence in which the writer refuses the reader something of value.

    `asked` is what the reader had written to them before.
    """
    whole = " ".join([subject, *(chunk.text for chunk in chunks)])
    if not says(asked, "complaint") and not says(whole, "stake"):
        return None
    statements = [c for c in chunks if len(c.text) <= LONGEST_SENTENCE and c.text[-1:] != "?"]
    decision = _stated(statements, subject, asked, whole) or _implied(statements, subject, asked)
    since = statements[statements.index(decision) :] if decision else []
    return None if any(_makes_good(chunk.text) for chunk in since) else decision


def _stated(statements: Sequence[Chunk], subject: str, asked: str, whole: str) -> Chunk | None:
    for chunk in statements:
        if not decides(chunk.text) or not _is_final(chunk.text):
            continue
        verdict = _without_reasons(chunk.text)
        unremedied = says(verdict, "no_remedy") and says(asked, "complaint")
        if unremedied or _is_about_a_stake(verdict, f"{subject} {asked}", whole):
            return chunk
    return None


def _implied(statements: Sequence[Chunk], subject: str, asked: str) -> Chunk | None:
    """A no has endless wordings, but what surrounds it has few: a review, regret, a way to appeal.

    With enough of those, the decision is the first sentence that goes against the reader.
    """
    texts = [chunk.text for chunk in statements]
    whole = " ".join(texts)
    sought = says(asked, "complaint") and says(asked, "demand")
    if not (sought or says(subject, "stake") or says(whole, "own_stake")):
        return None
    is_verdict = says(whole, "way_to_appeal", "finality")
    if any(map(gives_way, texts)) or (says(whole, "pending") and not is_verdict):
        return None
    signs = 2 * is_verdict + sought + says(whole, "regret") + says(whole, "reviewed")
    against = ("adverse", "refusal") if is_verdict else ("adverse",)
    adverse = [
        chunk
        for chunk in statements
        if says(wording("kind_no").sub("", chunk.text), *against)
        and _is_final(chunk.text)
        and not says(chunk.text, "way_to_appeal")
    ]
    # A sentence that names the very thing that was asked for needs no other sign.
    wanted = [name for name in cue_file("disputes")["stakes"] if sought and says(asked, name)]
    return next((chunk for chunk in adverse if signs >= 2 or says(chunk.text, *wanted)), None)


def _is_final(text: str) -> bool:
    """Not a warning, a "not yet", or news of someone else's trouble."""
    return not (says(_without_reasons(text), "not_decided", "not_to_me") or says(text, "harmless"))


def _makes_good(text: str) -> bool:
    return gives_way(text) and says(text, "wholly") and not says(text, "total")


def _is_about_a_stake(verdict: str, background: str, whole: str) -> bool:
    if says(verdict, "withholding"):
        return says(whole, "deposit")
    if not says(verdict, "refusal") and not (
        says(verdict, "exclusion") and says(whole, "own_matter")
    ):
        return False
    if says(verdict, "stake"):
        return True
    at_stake = says(background, "stake") or says(whole, "claim", "refund", "warranty")
    return at_stake and says(verdict, "pointer") and not says(whole, "not_to_me")


def _without_reasons(text: str) -> str:
    """A reason may say anything, "if" and "before" included."""
    cause = wording("because").search(text)
    parts = [text[: cause.start()], text.rpartition(", ")[2]] if cause else []
    return next(filter(decides, [*parts, text.partition(": ")[0]]), text)


def read_refusal(
    reading: Reading, chunks: Sequence[Chunk], decision: Chunk, asked: str = ""
) -> Refusal:
    """`chunks` are those of the body or the attached letter in which `decision` stands."""
    message = reading.message
    texts = [
        decision.text,
        message.envelope.subject,
        " ".join(chunk.text for chunk in chunks),
        asked,
    ]
    stakes = cue_file("disputes")["stakes"]
    stake = next((name for text in texts for name in stakes if says(text, name)), "")
    label, reference = best_reference(texts)
    if label == "reference" and stake == "claim":
        label = stake
    deadline, source = _deadline(chunks, decision, message.date)
    return Refusal(
        message_id=message.id,
        thread_id=message.thread_id,
        date=message.date,
        sender=message.envelope.sender,
        account=message.placements[0].account if message.placements else "",
        decision=decision,
        stake=stake,
        label=label,
        reference=reference,
        reasons=reasons_of(chunks, decision, reading.authored),
        deadline=deadline,
        deadline_anchor=source.anchor if source else None,
    )


def _deadline(
    chunks: Sequence[Chunk], decision: Chunk, written: datetime
) -> tuple[date | None, Chunk | None]:
    """The earliest day by which the reader must act, as a later one may be for a second step."""
    limits = []
    for before, chunk in zip((decision, *chunks), chunks, strict=False):
        continues = says(before.text, "recourse") and says(chunk.text, "time_limit")
        if not says(chunk.text, "recourse") and not continues:
            continue
        text = chunk.text
        if promise := wording("their_turn").search(text):
            text = text[: promise.start()]
        text = re.sub(PERIOD, r"within \1 \2s", text)
        limits += [
            (found.day, chunk)
            for found in find_dates(text, written)
            if found.day > written.date() and found.form is not Form.TIME
        ][-1:]
    return min(limits, key=lambda limit: limit[0], default=(None, None))
