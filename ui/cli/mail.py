"""Stored messages as rows: all of them, or those that a search finds."""

from argparse import Namespace

from app.store import messages as stored
from app.values.messages import Message
from app.workspace import Workspace
from ui.cli.output import Row, print_rows

BEST_HITS = 50


def messages(ws: Workspace, options: Namespace) -> None:
    from app.evidence.reader import reference_reasons
    from app.importing.owner import owner_of
    from app.values.evidence import Nature

    owner, reasons = owner_of(ws), reference_reasons(ws)

    def row(message: Message) -> Row:
        reason, flags = reasons.get(message.id, ("not looked at yet", ()))
        mine = owner.is_me(message.envelope.sender.address) and reason != Nature.FORGED
        return {**_headers(message), "mine": mine, "reference_only": reason, "flags": flags}

    columns = ["date", "from", "subject", "folders", "reference_only", "flags"]
    print_rows(map(row, stored.every(ws.index)), options.json, columns, "No messages.")


def search(ws: Workspace, options: Namespace) -> None:
    from app.store.search import search

    limit = stored.count(ws.index) if options.all else BEST_HITS
    hits = search(ws.index, " ".join(options.words), limit)
    rows = ({**_headers(hit.message), "snippet": hit.snippet} for hit in hits)
    print_rows(rows, options.json, ["date", "from", "subject", "snippet"], "Nothing matches.")


def _headers(message: Message) -> Row:
    return {
        "message_id": message.id,
        "thread_id": message.thread_id,
        "date": message.date.isoformat(),
        "from": str(message.envelope.sender),
        "subject": message.envelope.subject,
        "folders": [placement.folder for placement in message.placements],
    }
