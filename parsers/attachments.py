"""What an attached file says, and where in it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from pathlib import PurePosixPath

from parsers import html
from parsers.charsets import to_text
from parsers.mail import Attachment
from parsers.sentences import split_sentences

MAX_BYTES = 25 << 20
MAX_PLAIN_BYTES = 2 << 20
MAX_PASSAGES = 5000
SECONDS = 20

TOO_LARGE = f"it is larger than {MAX_BYTES >> 20} MB"
TOO_SLOW = f"reading it took over {SECONDS} seconds"
DAMAGED = "it is damaged, or not what its name says"
PLAIN = {"txt", "text", "md", "log", "csv", "tsv", "ics", "htm", "html"}
PACKED = {"pdf", "docx", "xlsx", "xlsm", "xls", "ods"}
PROGRAMS = {"app", "bat", "cmd", "dll", "dmg", "exe", "jar", "js", "msi", "ps1", "scr", "sh", "vbs"}
BY_MEDIA_TYPE = {
    "application/pdf": "pdf",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "xlsx",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "docx",
    "text/calendar": "ics",
    "text/csv": "csv",
    "text/html": "html",
    "text/plain": "txt",
}
EVENT_FIELDS = {
    "SUMMARY": "Event",
    "DTSTART": "Starts",
    "DTEND": "Ends",
    "DUE": "Due",
    "LOCATION": "Place",
    "STATUS": "Status",
    "DESCRIPTION": "Notes",
}


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence or a row. `place` is such as `page 2`, `row 7` or `line 12`."""

    place: str
    text: str


@dataclass(frozen=True, slots=True)
class Content:
    """`problem` says why the file, or the rest of it, was not read."""

    passages: tuple[Passage, ...] = ()
    problem: str = ""


class UnreadableError(Exception):
    """Its text is the `problem`."""


def is_plain(file: Attachment) -> bool:
    return _format_of(file) in PLAIN


def refusal(file: Attachment) -> str:
    """Why the file will not be read, as far as its name and size show."""
    kind = _format_of(file)
    if kind in PROGRAMS:
        return "it is a program"
    if kind not in PLAIN | PACKED:
        picture = file.media_type.startswith("image/")
        return "it is a picture or a scan" if picture else "files of this kind are not read"
    return TOO_LARGE if file.size > MAX_BYTES else ""


def read(file: Attachment, data: bytes) -> Content:
    kind = _format_of(file)
    if problem := refusal(file) or (TOO_LARGE if len(data) > MAX_BYTES else ""):
        return Content(problem=problem)
    if kind in PACKED:
        from parsers.documents import read_document

        return read_document(kind, data)
    text = to_text(data[:MAX_PLAIN_BYTES])
    if "\0" in text:
        return Content(problem=DAMAGED)
    readers: dict[str, Callable[[str], Iterator[Passage]]] = {
        "csv": _table,
        "tsv": _table,
        "ics": _calendar,
    }
    text = html.to_text(text) if kind.startswith("htm") else re.sub("\r\n?", "\n", text)
    content = gather(readers.get(kind, _lines)(text))
    if len(data) > MAX_PLAIN_BYTES and not content.problem:
        return Content(content.passages, f"it goes on past {MAX_PLAIN_BYTES >> 20} MB of text")
    return content


def gather(passages: Iterator[Passage]) -> Content:
    """What was read before a problem is kept."""
    found: list[Passage] = []
    try:
        found.extend(islice(passages, MAX_PASSAGES))
        if more := next(passages, None):
            raise UnreadableError(f"it is too long, from {more.place} on")
    except UnreadableError as error:
        return Content(tuple(found), str(error))
    return Content(tuple(found), "" if found else "it has no text")


def row(place: str, cells: Iterable[str]) -> Iterator[Passage]:
    """Nothing for an empty one."""
    if text := " | ".join(filter(None, (" ".join(cell.split()) for cell in cells))):
        yield Passage(place, text)


def _format_of(file: Attachment) -> str:
    suffix = PurePosixPath(file.name.lower()).suffix[1:]
    known = suffix in PLAIN or suffix in PACKED or suffix in PROGRAMS
    return suffix if known else BY_MEDIA_TYPE.get(file.media_type, "")


def _lines(text: str) -> Iterator[Passage]:
    """Each sentence, under the line where it begins."""
    line_ends = enumerate(accumulate(len(line.split()) for line in text.split("\n")), 1)
    number = end = words = 0
    for sentence in split_sentences(text):
        while end <= words:
            number, end = next(line_ends)
        yield Passage(f"line {number}", sentence)
        words += len(sentence.split())


def _table(text: str) -> Iterator[Passage]:
    # Excel does not count a first line such as `sep=;` as a row.
    text = re.sub(r"\Asep=.\n", "", text)
    try:
        delimiter = max("\t;|,", key=lambda each: _regular_rows(text, each))
        for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=delimiter), 1):
            yield from row(f"row {number}", cells)
    except csv.Error as error:
        raise UnreadableError(DAMAGED) from error


def _regular_rows(text: str, delimiter: str) -> int:
    """csv.Sniffer is misled by a title above the table, and by commas in amounts."""
    rows = islice(csv.reader(io.StringIO(text[:50_000]), delimiter=delimiter), 200)
    return max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)


def _calendar(text: str) -> Iterator[Passage]:
    inside: list[str] = []
    number = 1
    for folded in re.split(r"\n(?![ \t])", text):
        place, number = f"line {number}", number + folded.count("\n") + 1
        field = re.match(r'([\w-]++)((?:[^:"]|"[^"]*")*+):(.*)', re.sub(r"\n[ \t]", "", folded))
        name, parameters, value = field.groups() if field else ("", "", "")
        if name == "BEGIN":
            inside.append(value.strip())
        elif name == "END":
            del inside[-1:]
        elif name in EVENT_FIELDS and inside[-1:] in (["VEVENT"], ["VTODO"]):
            value = re.sub(r"\\([nN])|\\(.)", lambda escape: escape[2] or "\n", value)
            shown = _moment(value, parameters) if name.startswith(("DT", "DUE")) else value
            yield from (
                Passage(place, s) for s in split_sentences(f"{EVENT_FIELDS[name]}: {shown}")
            )


def _moment(value: str, parameters: str) -> str:
    stamp = re.match(r"(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)\d*(Z)?)?", value)
    if not stamp:
        return value
    year, month, day, hour, minute, utc = stamp.groups()
    named = re.search(r'TZID="?([^;"]+)', parameters)
    zone = "UTC" if utc else named[1] if named else ""
    return f"{year}-{month}-{day}" + (f" {hour}:{minute} {zone}" if hour else "")
