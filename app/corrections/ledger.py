"""The one ledger that every face and later stage reads."""

from collections.abc import Container
from dataclasses import replace

from app.clock import Clock
from app.corrections.applying import corrected, keys_of
from app.corrections.ranking import has_gone_quiet, rank
from app.reconcile.wording import in_the_past
from app.store.corrections import CORRECTIONS, NOTES, OWN_ITEMS
from app.store.items import BLIND_SPOTS, DISPUTES, ROWS
from app.store.questions import ANSWERS
from app.values.anchors import message_of
from app.values.items import Item, Kind, Status
from app.values.settings import Settings, listed
from app.values.strands import Row
from app.workspace import Workspace


def items(ws: Workspace) -> list[Item]:
    """Every row in any status, most urgent first."""
    return [row.item for row in rows(ws)]


def rows(ws: Workspace) -> list[Row]:
    """The same, each with the doubts about it that the person has not yet answered."""
    corrections = [one for act in CORRECTIONS.all(ws.record).values() for one in act]
    noted = {key for note in NOTES.all(ws.record).values() for key in note.keys}
    settings, answered = ws.settings, ANSWERS.all(ws.record)
    blind_spots = BLIND_SPOTS.get(ws.index)
    found = []
    for row in corrected(_uncorrected(ws), corrections, ws.clock):
        item = row.item
        if noted and not noted.isdisjoint(keys_of(item)):
            item = replace(item, touched=True)
        item = _muted(item, settings)
        found.append(_as_of_today(Row(item, row.doubts), answered, blind_spots, ws.clock))
    return sorted(found, key=lambda r: (-r.item.rank, -r.item.last_activity.timestamp(), r.item.id))


def _uncorrected(ws: Workspace) -> list[Row]:
    disputes = DISPUTES.get(ws.index)
    # "Any appeal must reach us by June 5" is part of the dispute, and no row of its own.
    refusals = {message_of(anchor) for dispute in disputes for anchor in dispute.anchors}
    found = [Row(dispute) for dispute in disputes]
    for group in ROWS.all(ws.index).values():
        found += (r for r in group if r.item.touched or r.item.message_id not in refusals)
    if own := OWN_ITEMS.all(ws.record).values():
        # A tracked sentence stands in for its row until a run has followed it through the mail.
        known = {anchor for row in found if row.item.touched for anchor in row.item.anchors}
        known.update(anchor for dispute in disputes for anchor in dispute.anchors)
        found += (Row(item) for item in own if item.anchor not in known)
    return found


def _muted(item: Item, settings: Settings) -> Item:
    if item.touched or item.status is not Status.OPEN:
        return item
    if settings.muted_senders and listed(item.counterpart.address, settings.muted_senders):
        source = item.counterpart.label
    else:
        muted = (folder for folder in item.folders if folder in settings.muted_folders)
        if (folder := next(muted, None)) is None:
            return item
        source = f"the folder {folder.rpartition('/')[2]}"
    return replace(item, status=Status.DISMISSED, why=f"You asked for no rows from {source}.")


def _as_of_today(
    row: Row, answered: Container[str], blind_spots: dict[str, str], clock: Clock
) -> Row:
    item = row.item
    if item.status is not Status.OPEN or item.kind is Kind.DECISION:
        return Row(replace(item, snoozed_until=None, description=in_the_past(item.description)))
    doubts = tuple(doubt for doubt in row.doubts if doubt.question.id not in answered)
    places = (f"{item.account}/", *item.folders)
    blind = (
        spot for key, spot in blind_spots.items() if any(p.startswith(f"{key}/") for p in places)
    )
    caveat = next(blind, item.caveat)
    asleep = item.snoozed_until and item.snoozed_until > clock.today()
    item = replace(
        item,
        caveat=caveat,
        no_draft=(doubts[0].no_draft if doubts else item.no_draft) or caveat,
        snoozed_until=item.snoozed_until if asleep else None,
        gone_quiet=has_gone_quiet(item, clock),
    )
    return Row(replace(item, rank=rank(item, clock)), doubts)
