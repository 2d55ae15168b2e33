"""One run, in one direction. Every face calls this and nothing else to bring things up to date.

check > import > evidence > ledger > reconcile > draft > guard > check > receipt
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from app.backups import back_up_daily
from app.check import hold
from app.errors import LooseEndsError, RefusedError, SourceError, StorageError
from app.importing import stage as importing
from app.importing.owner import owner_of
from app.importing.sources import add_sources
from app.lock import run_lock
from app.store import events, messages, receipts, stale
from app.store.database import storage_errors
from app.store.index import RUN_BASIS, SCOPE_BASIS, reset_index
from app.store.shelf import as_json
from app.values.anchors import digest
from app.values.progress import Listener, Progress, unheard
from app.values.receipts import Receipt, StageReceipt, Tally
from app.workspace import Workspace
from locators.discover import find_stores

LOOK_BACK = timedelta(days=90)
LOCK_WAIT_SECONDS = 900


def sync(
    ws: Workspace,
    paths: Sequence[Path] = (),
    *,
    me: Sequence[str] = (),
    since: date | None = None,
    full: bool = False,
    wait: float = LOCK_WAIT_SECONDS,
    listen: Listener = unheard,
) -> Receipt:
    """`paths`, `me` and `since` are remembered. `full` judges all of the look-back again."""
    with storage_errors(ws.home), run_lock(ws.home, wait):
        run = Run(ws, listen)
        try:
            with storage_errors(ws.home):
                run.stage("check", run.check)
                _remember(ws, paths, me, since)
                run.read_mail_or_rebuild(full)
                run.stage("check", run.check)
        except BaseException as error:
            expected = isinstance(error, LooseEndsError)
            failure = str(error) if expected else f"The run stopped ({type(error).__name__})."
            # A full disk may have no room for the receipt either, and the first error says more.
            with suppress(StorageError), storage_errors(ws.home):
                receipts.add(ws.record, run.receipt(failure))
            raise
        receipts.add(ws.record, receipt := run.receipt())
        back_up_daily(ws)
        return receipt


def has_finished_a_run(ws: Workspace) -> bool:
    return bool(RUN_BASIS.get(ws.index))


def _remember(ws: Workspace, paths: Sequence[Path], me: Sequence[str], since: date | None) -> None:
    settings = ws.settings
    if settings.demo and any(str(path.resolve()) not in settings.sources for path in paths):
        raise RefusedError("This home holds the demo; read real mail without --demo, elsewhere.")
    if not paths and not settings.sources and not (paths := find_stores()):
        raise SourceError(
            "No Thunderbird or Apple Mail store was found on this computer;"
            " give the path of your mail, or try --demo."
        )
    if paths:
        add_sources(ws, paths)
    own = [address.lower() for address in me]
    ws.change_settings(
        own_addresses=tuple(dict.fromkeys([*settings.own_addresses, *own])),
        not_own_addresses=tuple(a for a in settings.not_own_addresses if a not in own),
        since=since or settings.since or ws.clock.today() - LOOK_BACK,
    )


class Run:
    def __init__(self, ws: Workspace, listen: Listener) -> None:
        self.ws = ws
        self.listen = listen
        self.started = ws.clock.now()
        self.stages: list[StageReceipt] = []

    def receipt(self, failure: str = "") -> Receipt:
        return Receipt(self.started, tuple(self.stages), failure)

    def stage(self, name: str, work: Callable[[Workspace, Listener], Tally]) -> Tally:
        started = time.perf_counter()
        tally = work(self.ws, self.listen)
        self.stages.append(StageReceipt(name, round(time.perf_counter() - started, 3), tally))
        return tally

    @staticmethod
    def check(ws: Workspace, listen: Listener) -> Tally:
        hold.verify(ws)
        return Tally()

    def read_mail_or_rebuild(self, full: bool) -> None:
        if not full or self.ws.index.is_sound():
            try:
                return self.read_mail(full)
            except LooseEndsError:
                raise
            except Exception:
                if self.ws.index.is_sound():
                    raise
        reset_index(self.ws.index)
        note = "The index was damaged, so it was rebuilt from your mail."
        self.stages.append(StageReceipt("rebuild", 0, Tally(changed=1, notes=(note,))))
        return self.read_mail(full=False)

    def read_mail(self, full: bool) -> None:
        ws = self.ws
        # Taken first, so that a click during the run is left for the next one to act on.
        decisions = (ws.clock.today(), events.last_not_by_app(ws.record), ws.settings)
        for day in importing.early_passes(ws):
            self.stage("import", partial(importing.run, only_since=day))
            self.mark_stale(full=False)
            self.judge()
        imported = self.stage("import", importing.run)
        self.mark_stale(full)
        basis = digest(as_json((decisions, imported.notes)), length=16)
        if stale.threads(ws.index) or full or basis != RUN_BASIS.get(ws.index):
            RUN_BASIS.put(ws.index, "unfinished" if has_finished_a_run(ws) else "")
            self.judge()
            stale.clear(ws.index)
            self.draft()
            RUN_BASIS.put(ws.index, basis)

    def mark_stale(self, full: bool) -> None:
        """Who the owner is, and how far back to look, bear on every thread."""
        index, settings = self.ws.index, self.ws.settings
        shared = sorted(key for key, account in settings.accounts.items() if account.shared)
        reach = (settings.since, settings.judged_threads)
        scope = (owner_of(self.ws), shared, settings.managed, reach)
        basis = digest(as_json(scope), length=16)
        with index.atomic():
            if SCOPE_BASIS.get(index) not in ("", basis):
                stale.mark(index, messages.thread_ids(index))
            elif full and settings.since:
                everything = messages.thread_ids(index)
                also = settings.judged_threads
                stale.mark(index, messages.in_scope(index, everything, settings.since, also))
            SCOPE_BASIS.put(index, basis)

    def judge(self) -> None:
        # Imported here, as a run that finds nothing new needs none of them.
        from app.evidence import stage as evidence
        from app.ledger import stage as ledger
        from app.reconcile import stage as reconcile

        self.stage("evidence", evidence.run)
        self.stage("ledger", ledger.run)
        self.stage("reconcile", reconcile.run)
        self.listen(Progress("Your list is up to date", rows_ready=True))

    def draft(self) -> None:
        from app.drafting import stage as drafting
        from app.guard import stage as guard

        self.stage("draft", drafting.run)
        if self.ws.settings.managed:
            from app.door import intake

            self.stage("intake", intake.run)
        self.stage("guard", guard.run)
