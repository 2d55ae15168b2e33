"""The receipt of each run."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QLocale

from app.store import receipts
from app.values.receipts import Receipt, Tally
from app.wording import capital, count
from app.workspace import Workspace
from ui.window import wording
from ui.window.forms.groups import figures, group, line, line_button, remark
from ui.window.forms.tabs import LongTab
from ui.window.look.layouts import Part
from ui.window.look.sheets import tell
from ui.window.look.widgets import Button, Label

COLUMNS = ("Stage", "Read", "Changed", "Drafts", "Questions", "Seconds")


class Runs(LongTab[Receipt]):
    def latest(self, ws: Workspace, limit: int) -> list[Receipt]:
        return receipts.latest(ws.record, limit)

    def build(self, found: list[Receipt]) -> Iterable[Part]:
        yield group(
            "Runs",
            "Each run reads new mail, updates your lists and checks the drafts.",
            *(map(self._line, found) if found else [remark("Nothing has run yet.")]),
            controls=[Button("Run a full pass", lambda: self.session.sync(full=True))],
        )
        yield from self.more(found)

    def _line(self, receipt: Receipt) -> Part:
        when = capital(wording.day_and_time(receipt.at, self.session.ws.clock))
        times = f"{count(receipt.runs, 'run')} in a row" if receipt.runs > 1 else ""
        icon, tone = (
            ("check" if receipt.quiet else "check-circle"),
            "muted" if receipt.quiet else "good",
        )
        if receipt.failure:
            icon, tone = "warning", "warning"
        details = line_button("Details", when, partial(self._show_stages, when, receipt))
        return line(_summary(receipt), wording.dotted(when, times), details, icon=icon, tone=tone)

    def _show_stages(self, when: str, receipt: Receipt) -> None:
        rows: list[tuple[str | int, ...]] = [
            (
                stage.stage.capitalize(),
                *_counts(stage.tally),
                QLocale().toString(stage.seconds, "f", 2),
            )
            for stage in receipt.stages
        ]
        notes = (Label(note, tone="muted") for note in dict.fromkeys(receipt.notes[:3]))
        tell(self, when, _summary(receipt), figures(COLUMNS, rows), *notes)


def _counts(tally: Tally) -> tuple[int, ...]:
    return tally.read, tally.changed, tally.drafts, tally.questions


def _summary(receipt: Receipt) -> str:
    if receipt.failure:
        return f"Did not finish. {receipt.failure}"
    if receipt.quiet:
        return "Nothing new"

    def total(field: str, *stages: str) -> int:
        chosen = (each for each in receipt.stages if not stages or each.stage in stages)
        return sum(getattr(each.tally, field) for each in chosen)

    parts = (
        (total("read", "import"), "message", "read"),
        (total("changed", "reconcile"), "row", "changed"),
        (total("drafts"), "draft", "written"),
        (total("questions"), "question", "raised"),
    )
    said = ", ".join(f"{count(n, noun)} {verb}" for n, noun, verb in parts if n)
    return said or "Brought up to date"
