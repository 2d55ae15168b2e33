"""Reads one message as a refusal: the decision, what it is about, its reasons and its deadline."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from app.disputes.reasons import reasons_of
from app.disputes.wording import says, wording
from app.values.disputes import Refusal
from app.values.evidence import Chunk, Reading
from parsers.cues import cue_file
from parsers.dates import Form, find_dates

LONGEST_SENTENCE = 700
NUMBER_AFTER_LABEL = re.compile(
    r"\.?(?: (?:number|no\.?|nr\.?|id|reference|ref\.?))?(?: is)?[ :#(]{1,4}"
    r"(?P<number>(?=[A-Z/-]{0,12}\d)[A-Z0-9]+(?:[/-][A-Z0-9]+)*)(?![\w%]|[.,]\d| (?:days|of)\b)",
    re.IGNORECASE,
)
PLAIN_LABELS = {"ref": "reference", "rma": "RMA"}


def find_decision(chunks: Sequence[Chunk], subject: str) -> Chunk | None:
    """The sentence in which the writer refuses the reader something of value."""
    whole = " ".join([subject, *(chunk.text for chunk in chunks)])
    if not says(whole, "stake"):
        return None
    for chunk in chunks:
        if len(chunk.text) <= LONGEST_SENTENCE and _refuses(chunk.text, subject, whole):
            return chunk
    return None


def _refuses(text: str, subject: str, whole: str) -> bool:
    if not says(text, "refusal", "withholding", "exclusion") or text.endswith("?"):
        return False
    # What follows "because" is a reason, and may say anything.
    cause = wording("because").search(text, 12)
    verdict = text[: cause.start()] if cause and _decides(text[: cause.start()]) else text
    if says(verdict, "not_decided", "not_to_me"):
        return False
    if says(verdict, "withholding"):
        return True
    if not says(verdict, "refusal") and not says(f"{subject} {whole}", "own_matter"):
        return False
    if says(verdict, "stake"):
        return True
    ours = says(subject, "stake") or says(whole, "claim", "refund", "warranty")
    return ours and says(verdict, "pointer") and not says(whole, "not_to_me")


def _decides(text: str) -> bool:
    return says(text, "refusal", "withholding", "exclusion")


def read_refusal(reading: Reading, chunks: Sequence[Chunk], decision: Chunk) -> Refusal:
    """`chunks` are those of the body or the attached letter in which `decision` stands."""
    message = reading.message
    texts = [decision.text, message.envelope.subject, " ".join(chunk.text for chunk in chunks)]
    stakes = cue_file("disputes")["stakes"]
    stake = next((name for text in texts for name in stakes if says(text, name)), "decision")
    label, reference = reference_in(texts)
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


def reference_in(texts: Sequence[str]) -> tuple[str, str]:
    """The label and number that name the matter best: a claim's before a ticket's."""
    found = [pair for text in texts for pair in references(text)]
    labels = cue_file("disputes")["label"]

    def rank(pair: tuple[str, str]) -> int:
        return next(n for n, label in enumerate(labels) if re.fullmatch(label, pair[0]))

    label, number = min(found, key=rank, default=("", ""))
    return PLAIN_LABELS.get(label, label), number


def references(text: str) -> list[tuple[str, str]]:
    labels = wording("label").finditer(text)
    numbered = ((label[0], NUMBER_AFTER_LABEL.match(text, label.end())) for label in labels)
    return [
        (label.lower(), found["number"])
        for label, found in numbered
        if found and len(found["number"]) > 1
    ]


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
        text = re.sub(r"(?i)\b(?:a|an) (\d+)[- ]day\b", r"within \1 days", text)
        limits += [
            (found.day, chunk)
            for found in find_dates(text, written)
            if found.day > written.date() and found.form is not Form.TIME
        ][-1:]
    return min(limits, key=lambda limit: limit[0], default=(None, None))
