"""The checks that a packet carries: the guard's report, its self-test and the leak check."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from app.errors import RefusedError
from app.evidence.secrets import has_secret
from app.guard.claims import check
from app.guard.report import CheckedFile, Report
from app.packet.markdown import inline, page, table, unescape
from app.values.anchors import CITATION, cite, strip_citations
from app.values.drafts import Draft, Verdict
from app.workspace import Workspace

SEEDED = "seeded fabrication (in no draft)"
FABRICATION = "The agreed price was $987,654.32."


def guard_report(report: Report) -> str:
    return page(
        "# Guard report",
        f"The real check of every draft in this packet: {report.counts}.",
        "A claim passes when the cited message exists and the cited sentence holds its quotations,"
        " dates and amounts. That shows what the mail says, not that the mail is right.",
        *_tables(report),
    )


def self_test(ws: Workspace, report: Report, drafts: Sequence[Draft]) -> str:
    """Check the real claims again beside one that is made up, on a real anchor if there is one."""
    anchors = (cite(a) for draft in drafts for claim in draft.claims for a in claim.anchors)
    seeded = CheckedFile(SEEDED, check(ws, FABRICATION + next(anchors, "")))
    tested = replace(report, files=(*report.files, seeded))
    if [name for name, _ in tested.failures] != [SEEDED]:
        raise RefusedError("The guard missed its own seeded fabrication, so nothing was exported.")
    return page(
        "# SELF-TEST: the failure below is made up on purpose",
        "This is not the report on your drafts. One false sentence was put beside their claims, to"
        " show that the guard catches it. It must be the only failing item, and it is.",
        f"With the fabrication: {tested.counts}. Without it: {report.counts}.",
        *_tables(Report((seeded,))),
    )


def _tables(report: Report) -> list[str]:
    blocks = []
    for file in report.files:
        rows = [
            (
                claim.verdict if claim.verdict is Verdict.PASS else f"**{claim.verdict}**",
                inline(strip_citations(claim.sentence)),
                inline(claim.reason),
            )
            for claim in file.claims
        ]
        listing = table(("Verdict", "Claim", "Why"), rows) if rows else "It states no fact."
        blocks += [f"## {inline(file.name)}", listing]
    return blocks


def refuse_leaks(ws: Workspace, files: Mapping[str, bytes]) -> None:
    """No key, password or card number, and nothing of where the mail and the app's data lie."""
    places = (str(ws.home.resolve()), *ws.settings.sources)
    for name, content in files.items():
        text = unescape(content.decode("utf-8-sig"))
        # A Message-ID is a random string, and may look like a key.
        lines = re.sub(r"<[^\s<>]+>\S*", " ", CITATION.sub(" ", text)).splitlines()
        if any(map(has_secret, lines)):
            raise RefusedError(f"Nothing was exported, as {name} would hold a key or a password.")
        if any(place in text for place in places):
            raise RefusedError(
                f"Nothing was exported, as {name} would show where your mail is kept."
            )
