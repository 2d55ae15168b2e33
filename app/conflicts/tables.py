"""The lines of a file, reworded so that each figure stands behind its label."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import groupby

from app.values.evidence import Chunk
from parsers.cues import cue
from parsers.terms import terms

CELL = " | "
SERIAL_EPOCH = date(1899, 12, 30)
SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
EXPONENT = re.compile(r"\d[.,]\d+[eE]\+?\d\d?")
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,}[!?]?")


def labelled(lines: Sequence[Chunk]) -> Iterator[tuple[Chunk, str]]:
    """A line with no digits may hold the headings of the rows, or the label of a figure, below."""
    above: list[list[str]] = []
    for has_digits, group in groupby(lines, key=lambda line: bool(re.search(r"\d", line.text))):
        run = [(line, unicodedata.normalize("NFKC", line.text).split(CELL)) for line in group]
        if not has_digits:
            # A row that names a section leaves the headings in force.
            tabular = any(len(cells) > 1 for _, cells in run)
            above = [*([] if tabular else above[:3]), *(cells for _, cells in run[-3:])]
            continue
        for number, (line, cells) in enumerate(run):
            if len(cells) > 1:
                columns = zip(*(row for row in above if len(row) == len(cells)), strict=True)
                headings = [" ".join(column) for column in columns]
                is_alone = sum(len(other) == len(cells) for _, other in run[:3]) == 1
                yield from ((line, text) for text in _row(cells, headings, is_alone))
            elif not number and above and _is_bare(cells[0]):
                yield line, f"{above[-1][-1]} {cells[0]}"
            else:
                yield line, cells[0]


def _is_bare(text: str) -> bool:
    return not terms(cue("conflicts", "month").sub("", re.sub(r"\b[A-Z]{3}\b", "", text)))


def _row(cells: Sequence[str], headings: Sequence[str], is_alone: bool) -> Iterator[str]:
    """In a table of several rows, the column "Total" holds no total of the whole."""
    names = [cell for cell in cells if not re.search(r"\d", cell)]
    if not headings and len(names) != 1:
        yield CELL.join(cells)
        return
    for heading, cell in zip(headings or [""] * len(cells), cells, strict=True):
        dated = cue("conflicts", "date_heading").search(heading)
        if cell in names or cue("conflicts", "count_heading").search(heading):
            continue
        label = [*names, heading] if dated or is_alone else names
        yield f"{' '.join(label)}: {_shown(cell, bool(dated))}"


def _shown(cell: str, dated: bool) -> str:
    """As the spreadsheet showed it before it was saved."""
    if dated and SERIAL.fullmatch(cell):
        return str(SERIAL_EPOCH + timedelta(int(cell[:5])))
    if EXPONENT.fullmatch(cell):
        return f"{Decimal(cell.replace(',', '.')):.2f}"
    return "" if SPREADSHEET_ERROR.fullmatch(cell) else cell
