"""A case as one printable page with its original exhibits, fit to give to a third party."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import quote

from app.check import hold
from app.disputes.cases import case_of
from app.disputes.gathering import party_of
from app.disputes.retrieval import evidence_for, pool_of
from app.evidence.secrets import has_secret, redact
from app.packet.exhibits import Exhibit, exhibits_of
from app.packet.folder import Exported, write_folder
from app.packet.markdown import one_line
from app.store import messages
from app.values.disputes import Case, Evidence, Reason
from app.values.evidence import Reading
from app.wording import capital, spoken_in_full
from app.workspace import Workspace
from parsers.mail import Address

PAGE = "chronology.html"
NOTE_HEADING = "<h3>Note</h3><p class=meta>Written by the person who raised the dispute</p>"
LEFT_OUT = "[Text addressed to software is left out here. It is in the exhibit.]"


@dataclass(frozen=True, slots=True)
class Chronology:
    """`warning` says what to look at before it is passed on."""

    files: dict[str, bytes]
    warning: str


def export_chronology(ws: Workspace, folder: Path, item_id: str) -> Exported:
    hold.verify(ws)
    case = case_of(ws, item_id)
    chronology = chronology_of(ws, case)
    written = write_folder(ws, folder, chronology.files, {"scope": one_line(case.refusal.matter)})
    return replace(written, warning=chronology.warning)


def chronology_of(ws: Workspace, case: Case) -> Chronology:
    pool = pool_of(ws, case)
    points = [(reason, evidence_for(reason, pool)) for reason in case.refusal.reasons]
    quoted = (piece.reading for _, evidence in points for piece in evidence)
    by_id = {reading.message.id: reading for reading in (*case.readings, *quoted)}
    readings = sorted(by_id.values(), key=lambda reading: reading.message.date)
    exhibits = list(exhibits_of(ws, [reading.message for reading in readings], case.files))
    refusal = case.refusal
    template = (files("resources") / PAGE).read_text("utf-8")
    page = Template(template).substitute(
        title=_text(capital(refusal.matter)),
        summary="".join(_summary(case, readings, exhibits, ws.clock.today())),
        decision=_text(refusal.decision.text),
        decision_exhibit=_link(_exhibit(exhibits, refusal.message_id)),
        points="".join(_point(reason, evidence, exhibits) for reason, evidence in points),
        entries="".join(_entries(case, readings, exhibits)),
        exhibits="".join(map(_listed, exhibits)),
    )
    originals = {exhibit.path: exhibit.content for exhibit in exhibits if exhibit.content}
    warning = " ".join(_warnings(ws, case, readings, exhibits))
    return Chronology({PAGE: page.encode(errors="replace"), **originals}, warning)


def _summary(
    case: Case, readings: Sequence[Reading], exhibits: Sequence[Exhibit], today: date
) -> Iterator[str]:
    refusal = case.refusal
    addressed = (
        p for r in readings if r.message.id == refusal.message_id for p in r.message.envelope.to
    )
    person = next((r.message.envelope.sender for r in readings if r.mine), next(addressed, None))
    facts = {
        "Raised by": _people([person] if person else []),
        "Decided by": _people([refusal.sender]),
        "Decided on": _day(refusal.date.date()),
        "Time limit": _day(refusal.deadline) if refusal.deadline else "",
        "Compiled on": f"{_day(today)}, with {len(exhibits)} exhibits",
    }
    return (f"<dt>{name}</dt><dd>{value}</dd>" for name, value in facts.items() if value)


def _point(reason: Reason, evidence: Sequence[Evidence], exhibits: Sequence[Exhibit]) -> str:
    quotes = []
    for piece in evidence:
        message, chunk = piece.reading.message, piece.chunk
        origin = f"{chunk.file}, {chunk.place}" if chunk.file else message.envelope.sender.label
        quotes.append(
            f"<blockquote>“{_text(chunk.text)}”<cite>{_text(origin)}, {_day(message.date.date())}."
            f" {_link(_exhibit(exhibits, message.id, chunk.file))}</cite></blockquote>"
        )
    return f"<li><p>“{_text(reason.text)}”</p>{''.join(quotes)}</li>"


def _entries(case: Case, readings: Sequence[Reading], exhibits: Sequence[Exhibit]) -> Iterator[str]:
    entries = [(r.message.date.date(), _message(r, case, exhibits)) for r in readings]
    entries += [
        (
            day,
            NOTE_HEADING + _lines(text),
        )
        for day, text in case.notes
    ]
    for day, entry in sorted(entries, key=lambda entry: entry[0]):
        yield f"<article><time datetime={day}>{_day(day)}</time><div>{entry}</div></article>"


def _message(reading: Reading, case: Case, exhibits: Sequence[Exhibit]) -> str:
    message, envelope = reading.message, reading.message.envelope
    text = reading.authored
    if any(chunk.hostile for chunk in reading.chunks):
        text = " ".join(dict.fromkeys(LEFT_OUT if c.hostile else c.text for c in reading.chunks))
    own, *enclosed = (exhibit for exhibit in exhibits if exhibit.message_id == message.id)
    attached = "; ".join(f"{_text(file.title)} ({_link(file)})" for file in enclosed)
    tag = " <span class=tag>The decision</span>" if message.id == case.refusal.message_id else ""
    return (
        f"<h3>{_text(envelope.subject or 'No subject')}{tag}</h3>"
        f"<p class=meta>{_text(envelope.sender.label)} to"
        f" {_text(', '.join(person.label for person in (*envelope.to, *envelope.cc)))},"
        f" {message.date:%H:%M} (UTC{message.date:%:z}). {_link(own)}</p>"
        f"{_lines(text or f'[{message.gap or "no text"}]')}"
        f"{attached and f'<p class=meta>Attached: {attached}</p>'}"
    )


def _listed(exhibit: Exhibit) -> str:
    if exhibit.content:
        where = f"{escape(exhibit.path)}<br><code>{exhibit.sha256}</code>"
    else:
        where = "The original was not at hand."
    cells = (_link(exhibit), _day(exhibit.day), _text(exhibit.title), where)
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _warnings(
    ws: Workspace, case: Case, readings: Sequence[Reading], exhibits: Sequence[Exhibit]
) -> Iterator[str]:
    others = {
        one_line(person.label)
        for reading in readings
        for person in (
            reading.message.envelope.to if reading.mine else [reading.message.envelope.sender]
        )
        if party_of(person) != party_of(case.refusal.sender)
    }
    if others:
        yield f"It has your mail with {', '.join(sorted(others))}; read it before you pass it on."
    secret = [
        _exhibit(exhibits, reading.message.id).number
        for reading in readings
        if has_secret(messages.body(ws.index, reading.message.id).text)
    ]
    if secret:
        yield f"Exhibit {', '.join(secret)} is unaltered, and shows a password or a card number."
    if missing := [exhibit.number for exhibit in exhibits if not exhibit.content]:
        yield f"The original of exhibit {', '.join(missing)} is not on this computer."


def _exhibit(exhibits: Sequence[Exhibit], message_id: str, attachment: str = "") -> Exhibit:
    return next(e for e in exhibits if (e.message_id, e.attachment) == (message_id, attachment))


def _link(exhibit: Exhibit) -> str:
    label = f"Exhibit&nbsp;{exhibit.number}"
    return f'<a href="{quote(exhibit.path)}">{label}</a>' if exhibit.content else label


def _people(people: Iterable[Address]) -> str:
    return _text(", ".join(map(str, people)))


def _day(day: date) -> str:
    return spoken_in_full(day, day_first=True).replace(" ", "&nbsp;")


def _text(text: str) -> str:
    return escape(one_line(text))


def _lines(text: str) -> str:
    return f"<div class=text dir=auto>{escape(redact(text.strip()))}</div>"
