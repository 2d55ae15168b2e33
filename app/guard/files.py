"""Checks a packet, or one draft file, as it lies on disk."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from app.check.approvals import approval_fault
from app.errors import SourceError
from app.guard.claims import check
from app.guard.facts import holds_quote
from app.guard.report import CheckedFile, Report
from app.guard.sources import UnfitSourceError, source_of
from app.packet import layout
from app.packet.draft_file import DraftFile, fingerprint, read_draft_file
from app.packet.markdown import unescape
from app.store.drafts import DRAFTS
from app.values.anchors import Anchor, cite
from app.values.drafts import Approval, Claim, Draft, State, Verdict
from app.workspace import Workspace
from parsers.charsets import to_text

LARGEST_FILE = 20_000_000


def check_path(ws: Workspace, path: Path) -> Report:
    drafts = list(DRAFTS.all(ws.record).values())
    if not path.is_dir():
        return Report((check_draft_file(ws, path.name, _read(path), drafts),))
    listed = [name for name in layout.CITING if (path / name).is_file()]
    folder = path / layout.DRAFTS if (path / layout.DRAFTS).is_dir() else path
    if folder == path and path.name != layout.DRAFTS and layout.CITATIONS not in listed:
        raise SourceError(f"{path} is not a packet: it has no {layout.DRAFTS} folder.")
    found = (file for file in sorted(folder.rglob("*")) if file.suffix in (".md", ".txt"))
    checked = [
        check_draft_file(ws, file.relative_to(path).as_posix(), _read(file), drafts)
        for file in found
        if folder.name == layout.DRAFTS and not file.name.startswith(".")
    ]
    for name in listed:
        # Only faults are listed for these, as each of their excerpts is a copy of its source.
        if faults := tuple(_faults_in_listing(ws, name, _read(path / name))):
            checked.append(CheckedFile(name, faults))
    return Report(tuple(checked))


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise SourceError(f"{path} is over {LARGEST_FILE // 10**6} MB, too large to check.")
        text = to_text(path.read_bytes())
    except OSError as error:
        raise SourceError(f"{path} cannot be read ({error.strerror}).") from error
    if not text.strip() or "\0" in text:
        raise SourceError(f"{path} holds no text to check.")
    return "\n".join(text.lstrip("\ufeff").splitlines())


def check_draft_file(ws: Workspace, name: str, text: str, drafts: list[Draft]) -> CheckedFile:
    """`drafts` are those of the record, against which edits and decisions are told."""
    file = read_draft_file(text)
    parent = file.in_reply_to
    kin = [draft for draft in drafts if draft.letter.in_reply_to == parent]
    same = [draft for draft in kin if file.fingerprint == fingerprint(draft.letter)]
    known = max(same or kin, key=lambda draft: (draft.live, draft.created_at), default=None)
    claims = check(
        ws,
        file.body,
        typed_from=known.composed if known else "",
        confirmed=known.confirmed if known else (),
        subject=known.letter.subject if known else "",
    )
    rest = (c for c in check(ws, file.rest, typed_from="") if c.verdict is not Verdict.PASS)
    return CheckedFile(
        name, (*_decisions(ws, file, same), *_addresses(file, known), *claims, *rest)
    )


def _decisions(ws: Workspace, file: DraftFile, same: list[Draft]) -> Iterator[Claim]:
    backed = [draft for draft in same if not approval_fault(ws.record, draft)]
    for said in file.approvals:
        line = f"Approval: {said}"
        if said.lower() == Approval.PENDING:
            continue
        if any(draft.approval == said.lower() for draft in backed):
            yield Claim(line, (), Verdict.PASS, "You decided so, on this very text.")
        else:
            reason = "No recorded decision on these headers and this text backs it."
            yield Claim(line, (), Verdict.FAIL, reason)
    sent = any(draft.state is State.HUMAN_SENT for draft in same)
    if file.headers.get("State", "").upper() == State.HUMAN_SENT and not sent:
        reason = "The record does not show that it was sent."
        yield Claim(f"State: {State.HUMAN_SENT}", (), Verdict.FAIL, reason)


def _addresses(file: DraftFile, known: Draft | None) -> Iterator[Claim]:
    if known is None:
        return
    letter = known.letter
    expected = {"From": (letter.sender,), "To": letter.to, "Cc": letter.cc, "Bcc": ()}
    for header, people in expected.items():
        if added := file.addresses(header) - {person.address for person in people}:
            reason = f"The draft in the app does not have {', '.join(sorted(added))} there."
            yield Claim(f"{header}: {file.headers[header]}", (), Verdict.NEEDS_REVIEW, reason)


def _faults_in_listing(ws: Workspace, name: str, text: str) -> Iterator[Claim]:
    if name.endswith(".md"):
        for block in re.split(r"\n\s*\n", text):
            claims = check(ws, unescape(block), typed_from="") if "[^" in block else ()
            yield from (c for c in claims if c.anchors and c.verdict is not Verdict.PASS)
        return
    try:
        excerpts = _cited_rows(text) if name == layout.LEDGER else _cited_entries(text)
    except (ValueError, KeyError, TypeError, AttributeError, csv.Error) as error:
        raise SourceError(f"{name} is damaged and cannot be checked; export it again.") from error
    for anchor, quote in excerpts:
        try:
            if holds_quote(source_of(ws, anchor).text, quote):
                continue
            reason = "The cited text does not hold these words."
        except UnfitSourceError as error:
            reason = str(error)
        yield Claim(f"{quote}{cite(anchor)}", (anchor,), Verdict.FAIL, reason)


def _cited_rows(text: str) -> list[tuple[Anchor, str]]:
    """A spreadsheet saves the file again with the separator of its own country."""
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    rows = csv.DictReader(io.StringIO(text), delimiter=delimiter, restval="")
    return [(Anchor(row["anchor"].strip()), row["quote"]) for row in rows if row["anchor"].strip()]


def _cited_entries(text: str) -> list[tuple[Anchor, str]]:
    return [(Anchor(anchor), str(entry["text"])) for anchor, entry in json.loads(text).items()]
