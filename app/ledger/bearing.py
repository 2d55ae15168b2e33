"""Whether a message in another thread settles or restates a finding."""

from collections.abc import Sequence
from functools import partial

from app.evidence.reader import reading as stored_reading
from app.importing.owner import owner_of
from app.ledger.judging import Court, letter_of, usable_chunks
from app.ledger.passage import Earlier, Feature
from app.ledger.tracing import Judge, likeliest_act
from app.values.evidence import Reading
from app.values.findings import Bearing, Finding
from app.values.messages import Owner
from app.workspace import Workspace

_NONE = Bearing(0.0, 0.0)


def bearings(ws: Workspace, pairs: Sequence[tuple[Finding, Reading]]) -> list[Bearing]:
    """A bearing for each pair. One that was not asked about before costs a pass of the model."""
    if not pairs:
        return []
    owner, court = owner_of(ws), Court(ws.index)
    asked = {finding: _sentences(ws, finding, owner) for finding in {pair[0] for pair in pairs}}
    result = court.hear(
        [
            (reading.message.thread_id, partial(_bearing, asked[finding], reading, owner))
            for finding, reading in pairs
        ]
    )
    court.save()
    return result


def _sentences(ws: Workspace, finding: Finding, owner: Owner) -> list[Earlier]:
    """How the finding began, and how it stands."""
    earlier = []
    for mention in finding.mentions[:1] + finding.mentions[1:][-1:]:
        if source := stored_reading(ws, mention.message_id):
            anchors = [chunk.anchor for chunk in usable_chunks(source)]
            if mention.anchor in anchors:
                place = anchors.index(mention.anchor)
                earlier.append(Earlier(letter_of(source, owner), place, Feature.OTHER_THREAD))
    return earlier


def _bearing(earlier: list[Earlier], reading: Reading, owner: Owner, judge: Judge) -> Bearing:
    if not earlier or not reading.may_close:
        return _NONE
    verdict = judge(letter_of(reading, owner), earlier)
    restates, anchor = 0.0, None
    for sentence in verdict.sentences:
        same = sum(likelihood for place, likelihood in sentence.same if place < len(earlier))
        if (likelihood := same * likeliest_act(sentence)[1]) > restates:
            restates, anchor = likelihood, usable_chunks(reading)[sentence.sentence].anchor
    return Bearing(sum(verdict.settles) / len(earlier), restates, anchor)
