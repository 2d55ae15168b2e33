"""The reply to a refusal: each reason in its own words, then the evidence or a blank."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from app.disputes.cases import case_for, lines_of, path_of
from app.disputes.retrieval import (
    Pool,
    concepts,
    evidence_for,
    missing_thing,
    pool_of,
    speaks_against,
)
from app.disputes.wording import says
from app.evidence.secrets import redact
from app.values.anchors import Anchor, cite
from app.values.disputes import Answer, Case, Evidence, Reason
from app.values.drafts import Blank, Enclosure, Tone
from app.values.evidence import Reading
from app.values.items import Item
from app.wording import count, spoken
from app.workspace import Workspace

OPENINGS = {
    Tone.WARMER: "Thank you for your message of {day} about {matter}.{cite}"
    " I would be grateful if you could look at the decision again.",
    Tone.PLAINER: "I am writing about your decision of {day} on {matter}.{cite}"
    " I ask you to review it.",
    Tone.FIRMER: "I do not accept your decision of {day} on {matter}.{cite}"
    " I ask you to reverse it.",
}
CLOSINGS = {
    Tone.WARMER: "Please let me know if anything else would help. Thank you for your time.",
    Tone.PLAINER: "Please confirm that you have this message, and send me your answer in writing.",
    Tone.FIRMER: "Please confirm that you have this message, and answer each point in writing.",
}
MOST_SUGGESTIONS = 5
AS_APPEAL = "Please treat this message as my appeal."
GREETING = re.compile(r"^(?:Hi|Hello|Dear|Hey)(?: [\w.]+){0,3}, ")
NO_REASON_GIVEN = "Please tell me the reasons for it."


def answer(ws: Workspace, item: Item, tone: Tone = Tone.PLAINER, day_first: bool = False) -> Answer:
    case = case_for(ws, item)
    refusal, pool = case.refusal, pool_of(ws, case)
    writer = _Writer(ws, case, pool, day_first)
    matter, cited = writer.matter()
    opening = OPENINGS[tone].format(day=writer.day(refusal.date.date()), matter=matter, cite=cited)
    decided = (r.authored for r in case.readings if r.message.id == refusal.message_id)
    if re.search(r"(?i)\bappeal", next(decided, "")):
        opening += f" {AS_APPEAL}"
    paragraphs, blanks, quoted = [opening], [], []
    if not refusal.reasons:
        blanks.append(writer.blank("why the decision is wrong", None))
        decision = _quote(refusal.decision.text, refusal.decision.anchor)
        paragraphs += [f"You wrote: {decision} {NO_REASON_GIVEN}", blanks[0].marker]
    whole = all(reason.text[0].isupper() for reason in refusal.reasons)
    said = "You wrote:" if whole else "You gave this reason:"
    several = len(refusal.reasons) > 1
    for number, reason in enumerate(refusal.reasons, 1):
        evidence = evidence_for(reason, pool)
        quoted += evidence
        lead = f"{number}. " if several else ""
        paragraphs.append(f"{lead}{said} {_quote(reason.text, reason.anchor)}")
        if evidence:
            paragraphs.append(" ".join(writer.sentences(evidence)))
        else:
            name = f"your answer to point {number}" if several else "your answer"
            blanks.append(writer.blank(name, reason))
            paragraphs.append(blanks[-1].marker)
    added = [Enclosure(f.name, f.sha256, path=str(path_of(ws, f))) for f in case.files]
    files = dict.fromkeys([*_enclosures(quoted), *added])
    return Answer((*paragraphs, CLOSINGS[tone]), tuple(blanks), tuple(files))


@dataclass(frozen=True, slots=True)
class _Writer:
    ws: Workspace
    case: Case
    pool: Pool
    day_first: bool

    def day(self, day: date) -> str:
        return spoken(day, self.ws.clock.today(), self.day_first)

    def matter(self) -> tuple[str, str]:
        """Its name, with the citations for the decision and for the number in the name."""
        refusal = self.case.refusal
        readings = self.case.readings
        subjects = (
            r.message.envelope.subject for r in readings if r.message.id == refusal.message_id
        )
        chunks = [
            refusal.decision,
            *(c for r in reversed(readings) for c in r.chunks if not c.hostile),
        ]
        anchors = [refusal.decision.anchor]
        if refusal.reference not in next(subjects, ""):
            naming = next((chunk for chunk in chunks if refusal.reference in chunk.text), None)
            if naming is None:
                return replace(refusal, reference="").matter, cite(anchors[0])
            anchors.append(naming.anchor)
        return refusal.matter, "".join(map(cite, dict.fromkeys(anchors)))

    def sentences(self, evidence: Sequence[Evidence]) -> Iterator[str]:
        previous = None
        for piece in evidence:
            source = (piece.reading.message.id, piece.chunk.file)
            lead = "It also says:" if source == previous else self._introduce(piece)
            yield f"{lead} {_quote(piece.chunk.text, piece.chunk.anchor)}"
            previous = source

    def _introduce(self, piece: Evidence) -> str:
        day, who = self.day(piece.reading.message.date.date()), self._author(piece.reading)
        if not piece.chunk.file:
            return f"On {day} {who} wrote:"
        page = f" on {piece.chunk.place}" if piece.chunk.place.startswith("page") else ""
        return f"The file {_plain(piece.chunk.file)}, which {who} sent on {day}, says{page}:"

    def _author(self, source: Reading) -> str:
        sender = source.message.envelope.sender
        if source.mine:
            return "I"
        return "you" if sender.address == self.case.refusal.sender.address else _plain(sender.label)

    def blank(self, name: str, reason: Reason | None) -> Blank:
        readings = self.pool.readings
        files = sum(len(reading.message.attachments) for reading in readings) + len(self.case.files)
        searched = f"Searched {count(len(readings), 'message')} and {count(files, 'file')}"
        suggestions = tuple(self._suggestions(reason))[:MOST_SUGGESTIONS]
        return Blank(name, "you", f"{searched} of this case. None answers it.", suggestions)

    def _suggestions(self, reason: Reason | None) -> Iterator[str]:
        """The person's own notes and files have no anchor, so only they can vouch for them."""
        notes = [redact(text) for _, text in self.case.notes]
        if reason is None:
            yield from notes
            return
        yield from (note for note in notes if concepts(note) & concepts(reason.text))
        for file in self.case.files:
            name = _plain(file.name)
            lines = (line for line in lines_of(self.ws, file) if speaks_against(line, reason))
            yield from (f"The attached file {name} says: “{_plain(line)}”" for line in lines)
            if concepts(file.name) & missing_thing(reason):
                yield f"Please see the attached file, {name}."
        absent = says(reason.text, "absence")
        yield "Please find this attached." if absent else "Please send me your evidence for this."


def _quote(text: str, anchor: Anchor) -> str:
    words = _plain(redact(GREETING.sub("", text))).strip(" ,;:")
    stop = "" if words.endswith((".", "?", "!")) else "."
    return f"“{words}”{stop}{cite(anchor)}"


def _plain(text: str) -> str:
    """Words from mail cannot pose as a citation or a blank, or end the quotation they are in."""
    text = re.sub(r"\[(?=\^|NEEDS_FACT)", "(", " ".join(text.split()))
    return text.translate(str.maketrans('“”„«»"', "‘’‘‘’'")).replace(" | ", ", ")


def _enclosures(evidence: Sequence[Evidence]) -> Iterator[Enclosure]:
    """The quoted files, and those that came with the person's quoted words."""
    for piece in evidence:
        message = piece.reading.message
        for file in message.attachments:
            came_along = piece.reading.mine and not piece.chunk.file and not file.inline
            if file.name == piece.chunk.file or came_along:
                yield Enclosure(file.name, message_id=message.id, part=file.part)
