"""The commands that write a packet or a calendar, and the one that checks a packet."""

from argparse import Namespace
from dataclasses import asdict

from app.errors import RefusedError
from app.values.anchors import strip_citations
from app.wording import count
from app.workspace import Workspace
from ui.cli.output import print_json, say


def export(ws: Workspace, options: Namespace) -> None:
    from app.packet.export import export

    say(export(ws, options.folder, person=options.person, dispute=options.dispute).sentence)


def calendar(ws: Workspace, options: Namespace) -> None:
    from app.packet.calendar import write_ics

    say(f"Wrote {count(write_ics(ws, options.file), 'due date')} to {options.file}.")


def guard(ws: Workspace, options: Namespace) -> None:
    from app.guard.files import check_path

    report = check_path(ws, options.path)
    for file in report.files:
        if options.json:
            print_json({"file": file.name, **asdict(claim)} for claim in file.claims)
            continue
        say(file.name)
        for claim in file.claims:
            say(f"  {claim.verdict:<12}  {strip_citations(claim.sentence)}")
            say(f"  {'':<12}  {claim.reason}")
    if report.failures:
        raise RefusedError(report.sentence)
    if not options.json:
        say(report.sentence)
