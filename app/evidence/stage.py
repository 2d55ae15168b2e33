"""The evidence stage: a reading or a reason for every message in the look-back."""

from collections import Counter
from itertools import batched

from app.evidence.scope import stale_in_look_back
from app.evidence.threads import ThreadReader
from app.store import messages, readings, stale
from app.values.evidence import Nature, Reading
from app.values.messages import Message
from app.values.progress import Listener, Progress
from app.values.receipts import Tally
from app.workspace import Workspace

THREADS_PER_COMMIT = 100


def run(ws: Workspace, listen: Listener) -> Tally:
    wanted = stale_in_look_back(ws)
    if not (changed := stale.threads(ws.index)):
        return Tally()
    dropped = readings.drop_threads(ws.index, set(changed).difference(wanted))
    reader = ThreadReader(ws)
    asked_for = set(ws.settings.judged_threads)
    natures: Counter[Nature] = Counter()
    for number, batch in enumerate(batched(wanted, THREADS_PER_COMMIT, strict=False)):
        listen(Progress("Reading recent mail", number * THREADS_PER_COMMIT, len(wanted)))
        read: list[Reading] = []
        mailings: list[Message] = []
        for thread_id in batch:
            thread = messages.thread(ws.index, thread_id)
            if all(reader.is_mailing(each) and each.id not in asked_for for each in thread):
                mailings += thread
            else:
                read += reader.read(thread)
        with ws.index.atomic():
            readings.drop_threads(ws.index, batch)
            readings.put(ws.index, read)
            for message in mailings:
                readings.put_reason(ws.index, message, Nature.BULK)
        natures.update(reading.nature for reading in read)
        natures[Nature.BULK] += len(mailings)
    return Tally(read=natures.total(), changed=natures.total() + dropped, notes=_notes(natures))


def _notes(natures: Counter[Nature]) -> tuple[str, ...]:
    reasons = {Nature.FOREIGN: "not in English", Nature.UNREAD: "no text to read"}
    return tuple(
        f"{count} {'message was' if count == 1 else 'messages were'} not judged ({reason})."
        for nature, reason in reasons.items()
        if (count := natures[nature])
    )
