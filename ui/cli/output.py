"""Printing. Mail text reaches a terminal only without its control characters."""

import json
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence

type Row = Mapping[str, object]

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
NARROWEST_COLUMN = 20


def plain(text: object) -> str:
    return CONTROLS.sub(" ", str(text))


def say(text: str = "") -> None:
    print(plain(text))


def warn(text: str) -> None:
    print(plain(text), file=sys.stderr)


def print_json(rows: Iterable[Row]) -> None:
    sys.stdout.writelines(f"{json.dumps(row, default=str)}\n" for row in rows)


def print_rows(rows: Iterable[Row], as_json: bool, columns: Sequence[str], empty: str) -> None:
    if as_json:
        return print_json(rows)
    from tabulate import tabulate

    cells = [[_cell(row[column]) for column in columns] for row in rows]
    if not cells:
        return say(empty)
    widest = _widest_cell([list(columns), *cells])
    cells = [[c if len(c) <= widest else f"{c[: widest - 1]}…" for c in row] for row in cells]
    headers = [column.replace("_", " ").capitalize() for column in columns]
    return print(tabulate(cells, headers, disable_numparse=True))


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return plain(", ".join(map(str, value)))
    return "yes" if value is True else plain(value or "")


def _widest_cell(rows: list[list[str]]) -> int:
    """Cut the longest columns until the table fits the terminal. A pipe gets everything."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    widest = max(widths)
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns
        while widest > NARROWEST_COLUMN and sum(min(w, widest) + 2 for w in widths) > room:
            widest -= 1
    return widest
