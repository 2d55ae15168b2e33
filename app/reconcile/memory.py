"""The record remembers how a row was settled, only so that deleting the answer reopens nothing."""

from collections.abc import Sequence

from app.store import messages
from app.store.corrections import SETTLED
from app.values.items import Ending, Item
from app.values.strands import Row
from app.workspace import Workspace


def remembered(ws: Workspace, row: Row) -> Row:
    """While the closing message can be read, the mail alone decides."""
    item = row.item
    if item.closed_by:
        return row
    for ending in filter(None, (SETTLED.get(ws.record, anchor) for anchor in item.anchors)):
        answer = messages.get(ws.index, ending.message_id)
        if (answer is None or answer.gap) and ending.at >= (item.restated_at or item.opened_at):
            return Row(item.ended(ending))
    return row


def remember(ws: Workspace, items: Sequence[Item]) -> None:
    endings = {
        str(anchor): Ending(item.status, item.closed_by, item.closed_at, item.why)
        for item in items
        if item.closed_by and item.closed_at
        for anchor in item.anchors
    }
    with ws.record.atomic():
        SETTLED.remove(ws.record, [a for item in items if not item.closed_by for a in item.anchors])
        SETTLED.put_many(ws.record, endings)
