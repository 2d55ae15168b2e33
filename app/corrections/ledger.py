"""The one ledger that every face and later stage reads."""

from dataclasses import replace

from app.corrections.applying import corrected, keys_of
from app.corrections.ranking import has_gone_quiet, rank
from app.reconcile.filing import WRITTEN_TO
from app.reconcile.wording import in_the_past
from app.store.corrections import CORRECTIONS, NOTES, OWN_ITEMS
from app.store.items import BLIND_SPOTS, DISPUTES, FILED, ROWS
from app.store.questions import ANSWERS
from app.values.anchors import message_of
from app.values.items import Item, Kind, Status
from app.values.settings import listed
from app.values.strands import Row
from app.workspace import Workspace


def items(ws: Workspace) -> list[Item]:
    """Every row in any status, most urgent first."""
    return [row.item for row in rows(ws)]


def rows(ws: Workspace) -> list[Row]:
    """The same, each with the doubts about it that the person has not yet answered."""
    corrections = [one for act in CORRECTIONS.all(ws.record).values() for one in act]
    today = _Today(ws)
    found = map(today.row, corrected(_uncorrected(ws), corrections, ws.clock))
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


class _Today:
    """What depends on the day, the settings and the person's answers."""

    def __init__(self, ws: Workspace) -> None:
        self._clock = ws.clock
        self._settings = ws.settings
        self._answered = ANSWERS.all(ws.record)
        self._noted = {key for note in NOTES.all(ws.record).values() for key in note.keys}
        self._blind_spots = BLIND_SPOTS.get(ws.index)
        self._threads_with = FILED.counts(ws.index, WRITTEN_TO)

    def row(self, row: Row) -> Row:
        item, clock = row.item, self._clock
        if self._noted and not self._noted.isdisjoint(keys_of(item)):
            item = replace(item, touched=True)
        if item.status is Status.OPEN and (source := self._muted_source(item)):
            why = f"You asked for no rows from {source}."
            item = replace(item, status=Status.DISMISSED, why=why)
        if item.status is not Status.OPEN:
            return Row(replace(item, snoozed_until=None, description=in_the_past(item.description)))
        if item.kind is Kind.DECISION:
            return Row(item)
        doubts = tuple(doubt for doubt in row.doubts if doubt.question.id not in self._answered)
        caveat = self._blind_spot(item)
        snoozed = item.snoozed_until and item.snoozed_until > clock.today()
        quiet = has_gone_quiet(item, clock)
        threads = self._threads_with.get(item.counterpart.address, 0)
        item = replace(
            item,
            caveat=caveat,
            no_draft=(doubts[0].no_draft if doubts else item.no_draft) or caveat,
            snoozed_until=item.snoozed_until if snoozed else None,
            gone_quiet=quiet,
            rank=rank(item, clock, threads, aside=bool(item.maybe or snoozed or quiet)),
        )
        return Row(item, doubts)

    def _muted_source(self, item: Item) -> str:
        senders, folders = self._settings.muted_senders, self._settings.muted_folders
        if item.touched:
            return ""
        if senders and listed(item.counterpart.address, senders):
            return item.counterpart.label
        muted = (folder.rpartition("/")[2] for folder in item.folders if folder in folders)
        return next((f"the folder {name}" for name in muted), "")

    def _blind_spot(self, item: Item) -> str:
        for account, spot in self._blind_spots.items():
            if account == item.account or any(f.startswith(f"{account}/") for f in item.folders):
                return spot
        return ""
