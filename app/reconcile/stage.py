"""Outlines each changed thread, then rebuilds the rows that the change bears on.

Rows depend on the outlines alone, so many small runs end where one large run would.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from app.conflicts.find import questions as conflicts
from app.corrections import ledger
from app.disputes.detect import dispute_items
from app.evidence.reader import reading, thread_readings
from app.evidence.scope import threads_to_judge
from app.importing.coverage import blind_spots
from app.importing.owner import owner_of
from app.ledger.bearing import bearings
from app.reconcile.candidates import bears_on
from app.reconcile.doubts import is_time_to_ask, loose_bounce
from app.reconcile.filing import ANY_MAIL, BOUNCES
from app.reconcile.habits import DateHabits
from app.reconcile.linking import Linker
from app.reconcile.memory import remember, remembered
from app.reconcile.outlines import Outlines
from app.reconcile.outlining import Outliner
from app.reconcile.rows import RowMaker
from app.reconcile.tracking import Overrulings
from app.store import findings, items, messages, stale
from app.store.questions import RAISED
from app.values.anchors import message_of
from app.values.findings import Bearing, Finding
from app.values.messages import Owner
from app.values.progress import Listener, Progress
from app.values.questions import Question
from app.values.receipts import Tally
from app.values.strands import Outline, Row, Trace
from app.workspace import Workspace

REPORT_EVERY = 100


def run(ws: Workspace, listen: Listener) -> Tally:
    owner = owner_of(ws)
    read = _outline_threads(ws, owner, listen)
    changed = _rebuild_rows(ws, owner, listen)
    disputes = tuple(dispute_items(ws))
    changed += len(set(disputes) - set(items.DISPUTES.get(ws.index)))
    with ws.index.atomic():
        items.DISPUTES.put(ws.index, disputes)
        items.BLIND_SPOTS.put(ws.index, dict(blind_spots(ws)))
    rows = ledger.rows(ws)
    raised = (
        *_questions(ws, rows),
        *conflicts(ws, [row.item for row in rows]),
    )
    known = {question.id for question in RAISED.get(ws.index, "reconcile") or ()}
    RAISED.put(ws.index, "reconcile", raised)
    return Tally(read=read, changed=changed, questions=sum(q.id not in known for q in raised))


def _outline_threads(ws: Workspace, owner: Owner, listen: Listener) -> int:
    overrulings, changed = Overrulings(ws), set(stale.threads(ws.index))
    known, wanted = items.OVERRULED.get(ws.index), set(threads_to_judge(ws))
    for entry in overrulings.summary | known:
        source = messages.get(ws.index, message_of(entry[0]))
        unchanged = entry in known and entry in overrulings.summary
        if source and (source.thread_id in changed or not unchanged):
            wanted.add(source.thread_id)
    outliner = Outliner(ws, owner, overrulings)
    outlines = dict.fromkeys(items.outlined(ws.index, changed - wanted), Outline())
    for done, thread_id in enumerate(wanted):
        if not done % REPORT_EVERY:
            listen(Progress("Working out who owes what", done, len(wanted)))
        readings = thread_readings(ws, thread_id)
        outlines[thread_id] = outliner.outline(readings, findings.of_thread(ws.index, thread_id))
    behind = {*items.BEHIND.get(ws.index), *_affected(ws, outlines)}
    behind.update(items.WATCHED.threads(ws.index, [ANY_MAIL] if changed else []))
    with ws.index.atomic():
        items.put_outlines(ws.index, outlines)
        items.OVERRULED.put(ws.index, overrulings.summary)
        items.BEHIND.put(ws.index, tuple(sorted(behind)))
    return sum(len(outline.traces) for outline in outlines.values())


def _affected(ws: Workspace, outlines: Mapping[str, Outline]) -> Iterator[str]:
    """The outlined threads, and others with a row that one of their differences bears on."""
    differing: dict[str, list[tuple[Trace, set[str]]]] = defaultdict(list)
    for thread_id, new in outlines.items():
        old = items.outline(ws.index, thread_id)
        if old.strands or new.strands:
            yield thread_id
        strands = set(old.strands).symmetric_difference(new.strands)
        sources = {mention.message_id for s in strands for mention in s.finding.mentions}
        traces = set(old.traces).symmetric_difference(new.traces)
        for trace in traces.union(trace for trace in new.traces if trace.id in sources):
            words = set(trace.terms.split())
            for key in trace.keys:
                differing[key].append((trace, words))
    for thread_id in items.WATCHED.threads(ws.index, differing) - outlines.keys():
        if any(
            bears_on(strand, trace, words)
            for strand in items.STRANDS.get(ws.index, thread_id) or ()
            for key in strand.keys
            for trace, words in differing.get(key, ())
        ):
            yield thread_id


def _rebuild_rows(ws: Workspace, owner: Owner, listen: Listener) -> int:
    """Return how many rows changed."""
    outlines = Outlines(ws.index)
    linker = Linker(outlines, partial(_ask, ws))
    queue = list(items.BEHIND.get(ws.index))
    rows: dict[str, list[Row]] = {thread_id: [] for thread_id in queue}
    for done, thread_id in enumerate(queue):
        if not done % REPORT_EVERY:
            listen(Progress("Matching answers to loose ends", done, len(queue)))
        for other in linker.link(thread_id) | items.JOINED.threads(ws.index, [thread_id]):
            if other not in rows:
                rows[other] = []
                queue.append(other)
    maker = RowMaker(outlines, ws.clock, DateHabits(ws, owner).read)
    joined: dict[str, set[str]] = {thread_id: set() for thread_id in rows}
    for bundle in linker.bundles():
        first, *others = bundle.threads
        rows[first].append(remembered(ws, maker.row(bundle)))
        joined[first].update(others)
        for other in others:
            joined[other].add(first)
    after = {row for group in rows.values() for row in group}
    before = {row for thread_id in rows for row in items.ROWS.get(ws.index, thread_id) or ()}
    remember(ws, [row.item for row in after - before])
    with ws.index.atomic():
        items.put_rows(ws.index, {t: tuple(sorted(own, key=_id_of)) for t, own in rows.items()})
        items.JOINED.put(ws.index, joined)
        items.BEHIND.put(ws.index, ())
    return len({_id_of(row) for row in before ^ after})


def _id_of(row: Row) -> str:
    return row.item.id


def _ask(ws: Workspace, pairs: Sequence[tuple[Finding, str]]) -> list[Bearing]:
    readings = {message_id: reading(ws, message_id) for _, message_id in pairs}
    return bearings(ws, [(finding, r) for finding, key in pairs if (r := readings[key])])


def _questions(ws: Workspace, rows: Sequence[Row]) -> Iterator[Question]:
    for row in rows:
        yield from (d.question for d in row.doubts if is_time_to_ask(d, row.item, ws.clock))
    # A bounce is worth knowing of even where no row waits on the message.
    for thread_id in sorted(items.FILED.threads(ws.index, [BOUNCES])):
        threads = {thread_id, *items.JOINED.threads(ws.index, [thread_id])}
        own = (row for each in threads for row in items.ROWS.get(ws.index, each) or ())
        asked = {doubt.question.message_id for row in own for doubt in row.doubts}
        question = loose_bounce(items.TRACES.get(ws.index, thread_id) or (), ws.clock)
        if question and question.message_id not in asked:
            yield question
