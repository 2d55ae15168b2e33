"""The one ledger that every face and later stage reads."""

from dataclasses import replace

from app.clock import Clock
from app.corrections.applying import corrected, keys_of
from app.corrections.ranking import has_gone_quiet, rank
from app.reconcile.filing import WRITTEN_TO
from app.reconcile.wording import in_the_past
from app.store.corrections import CORRECTIONS, NOTES, OWN_ITEMS
from app.store.items import BLIND_SPOTS, DISPUTES, FILED, ROWS
from app.store.questions import ANSWERS
from app.values.anchors import message_of
from app.values.items import Ending, Item, Kind, Status
from app.values.settings import listed
from app.values.strands import Row
from app.wording import spoken
from app.workspace import Workspace


def items(ws: Workspace) -> list[Item]:
    """Every row in any status, most urgent first."""
    return [row.item for row in rows(ws)]


def rows(ws: Workspace) -> list[Row]:
    """The same, each with the doubts about it that the person has not yet answered."""
    found = map(_Today(ws).row, _corrected(ws))
    return sorted(found, key=lambda r: (-r.item.rank, -r.item.last_activity.timestamp(), r.item.id))


def by_id(ws: Workspace) -> dict[str, Item]:
    """Every row as corrected, without the work of ranking it."""
    return {row.item.id: row.item for row in _corrected(ws)}


def _corrected(ws: Workspace) -> list[Row]:
    corrections = [one for act in CORRECTIONS.all(ws.record).values() for one in act]
    return corrected(_uncorrected(ws), corrections, ws.clock)


def _uncorrected(ws: Workspace) -> list[Row]:
    disputes = DISPUTES.get(ws.index)
    # "Any appeal must reach us by June 5" is part of the dispute, and no row of its own.
    refusals = {message_of(anchor) for dispute in disputes for anchor in dispute.anchors}
    by_thread = {dispute.thread_id: dispute for dispute in disputes}
    own = OWN_ITEMS.all(ws.record).values()
    tracked = {item.anchor for item in own}
    found = [Row(dispute) for dispute in disputes]
    followed = {anchor for dispute in disputes for anchor in dispute.anchors}
    for row in (row for group in ROWS.all(ws.index).values() for row in group):
        if row.item.touched and not tracked.isdisjoint(row.item.anchors):
            followed.update(row.item.anchors)
            found.append(row)
        elif not row.item.touched and row.item.message_id not in refusals:
            dispute = by_thread.get(row.item.thread_id)
            found.append(_refused(row, dispute) if dispute else row)
    # A tracked sentence stands in for its row until a run has followed it through the mail.
    return found + [Row(item) for item in own if item.anchor not in followed]


def _refused(row: Row, dispute: Item) -> Row:
    """A refusal answers what the owner had asked for in its thread."""
    item = row.item
    asked = item.restated_at or item.opened_at
    if item.kind is not Kind.WAITING_ON or item.closed_by or asked > dispute.opened_at:
        return row
    why = f"It was refused on {spoken(dispute.opened_at.date())}."
    return Row(
        item.ended(Ending(Status.ANSWERED, message_of(dispute.anchors[0]), dispute.opened_at, why))
    )


class _Today:
    """What depends on the day, the settings and the person's answers."""

    def __init__(self, ws: Workspace) -> None:
        self._clock = Clock(ws.clock.now())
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
