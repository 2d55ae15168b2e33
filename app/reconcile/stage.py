"""Outlines each changed thread, then rebuilds the rows of the circles that it bears on.

A circle's rows depend on its outlines alone, so many small runs end where one large run would.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import batched

from app.conflicts.find import questions as conflicts
from app.corrections import ledger
from app.disputes.detect import dispute_items
from app.evidence.reader import reading, thread_readings
from app.evidence.scope import threads_to_judge
from app.importing.coverage import blind_spots
from app.importing.owner import owner_of
from app.ledger.bearing import bearings
from app.reconcile.circle import Circle
from app.reconcile.doubts import loose_bounce
from app.reconcile.filing import ANY_MAIL, BOUNCES
from app.reconcile.habits import DateHabits
from app.reconcile.linking import bundles
from app.reconcile.memory import remember, remembered
from app.reconcile.outlining import Outliner
from app.reconcile.rows import RowMaker
from app.reconcile.tracking import followed
from app.store import findings, items, messages, stale
from app.store.corrections import OWN_ITEMS
from app.store.questions import RAISED
from app.values.anchors import message_of
from app.values.findings import Bearing, Finding
from app.values.items import Item, Kind
from app.values.messages import Owner
from app.values.progress import Listener, Progress
from app.values.questions import Question, QuestionKind
from app.values.receipts import Tally
from app.values.strands import Outline, Row
from app.workspace import Workspace
from parsers.workdays import working_days_between

A_COMMIT = 200
# An undated promise to call is asked about after so many working days.
TIME_TO_DO_IT = 2


def run(ws: Workspace, listen: Listener) -> Tally:
    owner = owner_of(ws)
    read = _outline_threads(ws, owner, listen)
    changed = _rebuild_circles(ws, owner, listen)
    disputes = tuple(dispute_items(ws))
    changed += len(set(disputes) - set(items.DISPUTES.get(ws.index)))
    with ws.index.atomic():
        items.DISPUTES.put(ws.index, disputes)
        items.BLIND_SPOTS.put(ws.index, dict(blind_spots(ws)))
    rows = ledger.rows(ws)
    raised = (
        *_questions(ws, rows),
        *_bounces(ws, rows),
        *conflicts(ws, [row.item for row in rows]),
    )
    known = {question.id for question in RAISED.get(ws.index, "reconcile") or ()}
    RAISED.put(ws.index, "reconcile", raised)
    return Tally(read=read, changed=changed, questions=sum(q.id not in known for q in raised))


def _outline_threads(ws: Workspace, owner: Owner, listen: Listener) -> int:
    tracked: dict[str, list[Item]] = defaultdict(list)
    for item in OWN_ITEMS.all(ws.record).values():
        if item.kind is not Kind.DISPUTE and (message := messages.get(ws.index, item.message_id)):
            tracked[message.thread_id].append(item)
    anchors = {anchor for group in tracked.values() for item in group for anchor in item.anchors}
    toggled = anchors.symmetric_difference(items.TRACKED.get(ws.index))
    sources = (messages.get(ws.index, message_of(anchor)) for anchor in toggled)
    changed = set(stale.threads(ws.index))
    wanted = {*threads_to_judge(ws), *(changed & tracked.keys())}
    wanted.update(message.thread_id for message in sources if message)
    outliner, read = Outliner(ws, owner), 0
    for number, group in enumerate(batched(sorted(wanted), A_COMMIT, strict=False)):
        listen(Progress("Working out who owes what", number * A_COMMIT, len(wanted)))
        outlines = {}
        for thread_id in group:
            readings = thread_readings(ws, thread_id)
            found = ((item, followed(ws, item, readings)) for item in tracked.get(thread_id, ()))
            picked = [(item, finding) for item, finding in found if finding]
            judged = findings.of_thread(ws.index, thread_id)
            outlines[thread_id] = outliner.outline(readings, judged, picked)
            read += len(readings)
        items.put_outlines(ws.index, outlines)
    with ws.index.atomic():
        gone = items.outlined(ws.index, changed - wanted)
        items.put_outlines(ws.index, dict.fromkeys(gone, Outline()))
        items.TRACKED.put(ws.index, tuple(sorted(anchors)))
        if changed:
            items.mark_behind(ws.index, items.circles_watching(ws.index, [ANY_MAIL]))
    return read


def _rebuild_circles(ws: Workspace, owner: Owner, listen: Listener) -> int:
    """Return how many rows changed."""
    behind, habits, changed = items.BEHIND.get(ws.index), DateHabits(ws, owner), 0
    outline_of = cache(partial(items.OUTLINES.get, ws.index))
    for number, group in enumerate(batched(behind, A_COMMIT, strict=False)):
        rebuilt = {}
        for done, name in enumerate(group, number * A_COMMIT):
            listen(Progress("Matching answers to loose ends", done, len(behind)))
            threads = items.threads_around(ws.index, name)
            circle = Circle(name, {t: o for t in sorted(threads) if (o := outline_of(t))})
            maker = RowMaker(circle, ws.clock, habits.read)
            rows = tuple(remembered(ws, maker.row(b)) for b in bundles(circle, partial(_ask, ws)))
            before = items.ROWS.get(ws.index, name) or ()
            changed += len({row.item.id for row in set(rows).symmetric_difference(before)})
            rebuilt[name] = rows
        remember(ws, [row.item for rows in rebuilt.values() for row in rows])
        with ws.index.atomic():
            items.ROWS.put_many(ws.index, {name: rows for name, rows in rebuilt.items() if rows})
            items.ROWS.remove(ws.index, [name for name, rows in rebuilt.items() if not rows])
    items.BEHIND.put(ws.index, ())
    return changed


def _ask(ws: Workspace, pairs: Sequence[tuple[Finding, str]]) -> list[Bearing]:
    readings = {message_id: reading(ws, message_id) for _, message_id in pairs}
    return bearings(ws, [(finding, r) for finding, key in pairs if (r := readings[key])])


def _questions(ws: Workspace, rows: Sequence[Row]) -> Iterator[Question]:
    """Rows that are set aside ask nothing, and "Did this happen?" waits until it should have."""
    today = ws.clock.today()
    for row in rows:
        item = row.item
        for doubt in row.doubts if item.active else ():
            idle = working_days_between(ws.clock.local(item.last_activity).date(), today)
            ripe = item.due < today if item.due else idle >= TIME_TO_DO_IT
            if ripe or doubt.question.kind is not QuestionKind.DID_IT_HAPPEN:
                yield doubt.question


def _bounces(ws: Workspace, rows: Sequence[Row]) -> Iterator[Question]:
    """A recent bounce is worth knowing of even where no row waits on the message."""
    asked = {doubt.question.message_id for row in rows if row.item.active for doubt in row.doubts}
    for thread_id in sorted(items.filed_under(ws.index, BOUNCES)):
        traces = (items.OUTLINES.get(ws.index, thread_id) or Outline()).traces
        question = loose_bounce(traces, ws.clock)
        if question and question.message_id not in asked:
            yield question
