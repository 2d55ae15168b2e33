"""Turns each changed thread into findings."""

from collections.abc import Sequence
from functools import partial
from itertools import batched

from app.evidence.reader import thread_readings
from app.evidence.scope import threads_to_judge
from app.importing.owner import owner_of
from app.ledger.judging import Court, letter_of, party_of, usable_chunks, version
from app.ledger.tracing import Judge, Said, Turn, trace
from app.store import findings, stale
from app.values.evidence import Reading
from app.values.findings import Finding, Mention
from app.values.messages import Owner
from app.values.progress import Listener, Progress
from app.values.receipts import Tally
from app.workspace import Workspace

_THREADS_A_COMMIT = 40


def run(ws: Workspace, listen: Listener) -> Tally:
    _notice_new_model(ws)
    thread_ids = list(threads_to_judge(ws))
    owner, court = owner_of(ws), Court(ws.index)
    read = changed = 0
    for number, group in enumerate(batched(thread_ids, _THREADS_A_COMMIT, strict=False)):
        listen(Progress("Looking for loose ends", number * _THREADS_A_COMMIT, len(thread_ids)))
        cases = []
        for thread_id in group:
            readings = [r for r in thread_readings(ws, thread_id) if _is_worth_judging(r)]
            cases.append((thread_id, partial(_findings, thread_id, readings, owner)))
            read += len(readings)
        found = dict(zip(group, court.hear(cases), strict=True))
        with ws.index.atomic():
            court.save()
            changed += findings.put(ws.index, found)
    left = set(stale.threads(ws.index)).difference(thread_ids)
    changed += findings.drop(ws.index, left.intersection(findings.judged_threads(ws.index)))
    return Tally(read=read, changed=changed)


def _notice_new_model(ws: Workspace) -> None:
    if findings.JUDGED_BY.get(ws.index) != version():
        with ws.index.atomic():
            stale.mark(ws.index, findings.judged_threads(ws.index))
            findings.clear_verdicts(ws.index)
            findings.JUDGED_BY.put(ws.index, version())


def _is_worth_judging(reading: Reading) -> bool:
    return reading.may_close and bool(usable_chunks(reading) or reading.message.attachments)


def _findings(
    thread_id: str, readings: Sequence[Reading], owner: Owner, judge: Judge
) -> list[Finding]:
    turns = [Turn(letter_of(reading, owner), reading.may_open) for reading in readings]
    found = []
    for strand in trace(turns, judge):
        closer = strand.settled_in if strand.closed else None
        finding = Finding(
            thread_id,
            tuple(_mention(said, readings[said.turn], owner) for said in strand.telling),
            None if closer is None else readings[closer].message.id,
            strand.settled,
            strand.doubtful,
        )
        found.append(finding)
    return found


def _mention(said: Said, reading: Reading, owner: Owner) -> Mention:
    message, chunk = reading.message, usable_chunks(reading)[said.sentence]
    envelope = message.envelope
    everyone = (*envelope.bcc, *envelope.cc, *envelope.to, envelope.sender)
    addresses = {party_of(address, owner): address for address in everyone}
    return Mention(
        chunk.anchor,
        chunk.text,
        message.id,
        message.date,
        said.act,
        said.confidence,
        envelope.sender,
        tuple(addresses[party] for party in said.debtors),
        tuple(addresses[party] for party in said.creditors),
        said.dated,
    )
