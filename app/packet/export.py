"""Writes the packet, once the record, the guard and the leak check allow it."""

from dataclasses import replace
from pathlib import Path

from app.check import hold
from app.errors import RefusedError
from app.guard.files import check_draft_file
from app.guard.report import CheckedFile, Report
from app.packet import layout, listings, proofs
from app.packet.chronology import chronology_of
from app.packet.contents import Contents, contents_of
from app.packet.draft_file import name_of, write_draft_file
from app.packet.excerpts import Excerpts
from app.packet.folder import Exported, as_json, write_folder
from app.packet.markdown import one_line
from app.packet.readme import readme
from app.store.drafts import DRAFTS
from app.values.messages import Message
from app.workspace import Workspace


def export(
    ws: Workspace, folder: Path, person: str | None = None, dispute: str | None = None
) -> Exported:
    """`person` is an address, and `dispute` is the id of its row."""
    hold.verify(ws)
    contents = _without_paths(ws, contents_of(ws, person, dispute))
    excerpts, clock = Excerpts(ws), ws.clock
    _refuse_failures(Report(tuple(CheckedFile(name_of(d), d.claims) for d in contents.drafts)))
    pages = {name_of(draft): write_draft_file(draft, excerpts) for draft in contents.drafts}
    # The report is on the files as written, so that `guard` later says the very same.
    stored = list(DRAFTS.all(ws.record).values())
    report = Report(tuple(check_draft_file(ws, name, text, stored) for name, text in pages.items()))
    _refuse_failures(report)
    pages |= {
        layout.README: readme(ws, contents, report),
        layout.WAITING: listings.waiting_on(contents, excerpts, clock),
        layout.SCHEDULE: listings.follow_up_schedule(contents, clock),
        layout.QUESTIONS: listings.unresolved_questions(contents, excerpts, clock),
        layout.GUARD_REPORT: proofs.guard_report(report),
        layout.SELF_TEST: proofs.self_test(ws, report, contents.drafts),
    }
    files = {name: text.encode(errors="replace") for name, text in pages.items()}
    files[layout.LEDGER] = listings.ledger_csv(contents, excerpts, clock)
    files[layout.CITATIONS] = as_json(excerpts.citation_map())
    proofs.refuse_leaks(ws, files)
    warning = ""
    if contents.case:
        chronology = chronology_of(ws, contents.case)
        files |= {f"{layout.CHRONOLOGY}/{name}": data for name, data in chronology.files.items()}
        warning = chronology.warning
    manifest = {
        "scope": one_line(contents.scope),
        "exported_at": clock.now().isoformat(timespec="seconds"),
        "messages": [_described(message) for message in excerpts.messages()],
    }
    written = write_folder(ws, folder, files, manifest)
    (folder / layout.DRAFTS).mkdir(exist_ok=True)
    return replace(written, drafts=len(contents.drafts), warning=warning)


def _refuse_failures(report: Report) -> None:
    if report.failures:
        raise RefusedError(f"Nothing was exported. {report.sentence}")


def _without_paths(ws: Workspace, contents: Contents) -> Contents:
    """A sentence on a source that is out of reach names its path, which is nobody else's affair."""

    def hidden(text: str) -> str:
        for source in ws.settings.sources:
            text = text.replace(source, Path(source).name)
        return text

    return replace(
        contents,
        gaps=tuple(map(hidden, contents.gaps)),
        plans=tuple(replace(plan, reason=hidden(plan.reason)) for plan in contents.plans),
    )


def _described(message: Message) -> dict[str, object]:
    return {
        "message_id": message.id,
        "date": message.date.isoformat(),
        "from": one_line(str(message.envelope.sender)),
        "subject": one_line(message.envelope.subject),
        "folders": sorted({placement.folder for placement in message.placements}),
    }
