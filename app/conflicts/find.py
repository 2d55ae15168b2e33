"""Questions about figures that disagree, and about files that could not be read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.conflicts.comparing import against_files, between_messages
from app.conflicts.figures import body_figures, file_figures, wording
from app.conflicts.phrasing import conflict_question, unread_question
from app.evidence.reader import attachment_chunks, thread_readings
from app.evidence.scope import threads_to_judge
from app.store import stale
from app.store.conflicts import FIGURES
from app.values.conflicts import Conflict, Figure, Statement, ThreadFigures, Unread
from app.values.evidence import Nature, Reading
from app.values.items import Item, Kind, Status
from app.values.questions import Question
from app.workspace import Workspace
from parsers.mail import Address
from parsers.references import references
from parsers.terms import terms

# With no row to keep it alive, a conflict is let go after this long.
RECENT_DAYS = 30
SPEAKING = frozenset({Nature.PERSONAL, Nature.RELAYED, Nature.CALENDAR})


def questions(ws: Workspace, items: Sequence[Item]) -> list[Question]:
    """Read the stale threads again, and give the questions for all threads."""
    rows = [item for item in items if item.kind is not Kind.DECISION and not item.maybe]
    live = {item.thread_id: item for item in reversed(rows) if item.status is Status.OPEN}
    found = {thread: _read(ws, thread, thread in live) for thread in threads_to_judge(ws)}
    with ws.index.atomic():
        FIGURES.remove(ws.index, stale.threads(ws.index))
        FIGURES.put_many(
            ws.index, {t: kept for t, kept in found.items() if kept != ThreadFigures()}
        )
    threads = FIGURES.all(ws.index)
    conflicts = [conflict for thread in threads.values() for conflict in thread.conflicts]
    conflicts += between_messages(s for thread in threads.values() for s in thread.statements)
    asked = []
    for conflict in conflicts:
        sides = (conflict.governing, conflict.other)
        item = next((live[side.thread_id] for side in sides if side.thread_id in live), None)
        if item or ws.clock.days_since(max(side.date for side in sides)) <= RECENT_DAYS:
            asked.append(conflict_question(conflict, item))
    for thread_id in threads.keys() & live.keys():
        asked += (unread_question(unread, live[thread_id]) for unread in threads[thread_id].unread)
    return sorted({question.id: question for question in asked}.values(), key=lambda q: q.id)


def _read(ws: Workspace, thread_id: str, matters: bool) -> ThreadFigures:
    statements: list[Statement] = []
    conflicts: list[Conflict] = []
    unread: list[Unread] = []
    for reading in thread_readings(ws, thread_id):
        if reading.nature not in SPEAKING:
            continue
        message = reading.message
        stated = body_figures(reading.chunks, message.date)
        filed: list[Figure] = []
        if message.attachments and (stated or statements or matters):
            files = attachment_chunks(ws, message.id)
            filed = file_figures(files.chunks, message.date)
            missed = [f for f in files.unread if not wording("unimportant_file").search(f.name)]
            if missed and not reading.mine:
                unread.append(Unread(message.id, message.envelope.sender, tuple(missed)))
        if stated or filed:
            found = list(_conflicts_within(reading, stated, filed))
            said = list(_statements(reading, stated, filed, found))
            # A corrected version settles what was wrong with the one before it.
            revised = {s.figure.name for s in said if s.revises}
            conflicts = [c for c in conflicts if c.other.figure.name not in revised] + found
            statements += said
    return ThreadFigures(tuple(statements), tuple(conflicts), tuple(unread))


def _conflicts_within(
    reading: Reading, stated: Sequence[Figure], filed: Sequence[Figure]
) -> Iterator[Conflict]:
    text = f"{reading.message.envelope.subject} {reading.authored}"
    names = " ".join(figure.file for figure in filed)
    # With several numbers about, a sum for invoice 87 says nothing of the attached invoice 88.
    several = len({number for _, number in references(text)}) > 1
    about = [f for f in stated if not several or f.reference.rpartition(" ")[2] in names]
    for said, written in against_files(about, filed, terms(text)):
        yield Conflict(_statement(reading, written), _statement(reading, said))


def _statements(
    reading: Reading, stated: Sequence[Figure], filed: Sequence[Figure], found: Sequence[Conflict]
) -> Iterator[Statement]:
    """What later mail is compared with: the body's named figures, or else the file's."""
    overruled = {conflict.other.figure for conflict in found}
    figures = [figure for figure in stated if figure.name and figure not in overruled]
    names = {figure.name for figure in figures}
    figures += {f.name: f for f in filed if f.name and f.name not in names}.values()
    text = f"{reading.message.envelope.subject} {reading.authored}"
    numbered = {" ".join(pair) for pair in references(text)}
    only = next(iter(numbered)) if len(numbered) == 1 else ""
    for figure in figures:
        yield _statement(reading, replace(figure, reference=figure.reference or only))


def _statement(reading: Reading, figure: Figure) -> Statement:
    message, envelope = reading.message, reading.message.envelope
    return Statement(
        figure=figure,
        message_id=message.id,
        thread_id=message.thread_id,
        date=message.date,
        author=envelope.sender,
        other_party=next(iter(envelope.to), Address()) if reading.mine else envelope.sender,
        mine=reading.mine,
        revises=bool(wording("revision").search(f"{reading.authored} {figure.file}")),
    )
