"""Mork, the format of Thunderbird's folder indexes: a log that is replayed from the top."""

import re
from collections.abc import Iterator

MAGIC = b"// <!-- <mdb:mork"

PIECES = {
    b"cell": rb"\((?:[^)\\]++|\\.)*+\)",
    b"id": rb"([0-9A-Fa-f]++)(?::(\^?[\w:]++))?",
}
PIECES[b"cells"] = rb"(?:\s++|%(cell)b|//[^\r\n]*+|-)*+" % PIECES
TOKEN = re.compile(
    rb"\s*+(?:(?P<row>\[\s*+(-?)\s*+%(id)b\s*+(?:\[%(cells)b\])?(%(cells)b)\])"
    rb"|(?P<table>\{\s*+(-?)\s*+%(id)b\s*+(?:\{(?:%(cell)b|[^(){}])*+\})?)"
    rb"|(?P<member>%(id)b)"
    rb"|(?P<dictionary><\s*+(<%(cells)b>)?(%(cells)b)>)"
    rb"|(?P<end>\})|(?P<cut>-)|(?P<nothing>!\s*+\w++|//[^\r\n]*+|\Z)|(?P<damage>.))" % PIECES,
    re.DOTALL,
)
ROW, TABLE, MEMBER, DICTIONARY, END, CUT, DAMAGE = (
    TOKEN.groupindex[name]
    for name in ("row", "table", "member", "dictionary", "end", "cut", "damage")
)
GROUP_MARK = re.compile(rb"@\$\$(?:(\{)\w++\{|\}(~?)[~\w]*+\})@")
HALF_MARK = re.compile(rb"@[$\w{]*\Z")
ENTRY = re.compile(rb"//[^\r\n]*+|\((\w++)\s*+=((?:[^)\\]++|\\.)*+)\)", re.DOTALL)
CELL = re.compile(rb"\((\^?[^=^)\s]++)\s*+([=^](?:[^)\\]++|\\.)*+)\)", re.DOTALL)
ESCAPE = re.compile(rb"\\(?:\r\n?|\n\r?|(.))|\$([0-9A-Fa-f]{2})", re.DOTALL)

type Key = tuple[bytes, int]


class MorkError(ValueError):
    """The file is cut short or damaged."""


class Mork:
    """Rows stay as raw cells until they are asked for, as most are never needed."""

    def __init__(self, data: bytes) -> None:
        if not data.startswith(MAGIC):
            raise MorkError("not a Mork file")
        self._names: dict[bytes, bytes] = {}
        self._values: dict[bytes, bytes] = {}
        self._rows: dict[Key, bytes] = {}
        self._tables: dict[Key, set[Key]] = {}
        for start, end in _committed(data):
            self._replay(data, start, end)

    def members(self, scope: bytes, table: int) -> list[Key]:
        return sorted(self._tables.get((scope, table), ()))

    def cells(self, key: Key, *columns: bytes) -> list[bytes]:
        """The row's latest value in each column, or an empty one."""
        names = self._names
        row = {names.get(name, name): raw for name, raw in CELL.findall(self._rows.get(key, b""))}
        return [self._value(row.get(column, b"=")) for column in columns]

    def _value(self, raw: bytes) -> bytes:
        value = raw[1:] if raw[0] == ord("=") else self._values.get(raw[1:], b"")
        return ESCAPE.sub(_unescape, value) if b"\\" in value or b"$" in value else value

    def _replay(self, data: bytes, start: int, end: int) -> None:
        names, rows = self._names, self._rows
        table: set[Key] | None = None
        table_scope = b""
        cut = False
        for token in TOKEN.finditer(data, start, end):
            kind = token.lastindex
            if kind in (ROW, MEMBER):
                if kind == ROW:
                    clear, number, scope, cells = token.group(ROW + 1, ROW + 2, ROW + 3, ROW + 4)
                else:
                    clear, cells = b"", b""
                    number, scope = token.group(MEMBER + 1, MEMBER + 2)
                key = (names.get(scope, scope) if scope else table_scope, int(number, 16))
                if clear or cells:
                    rows[key] = cells if clear else rows.get(key, b"") + cells
                if table is not None:
                    (table.discard if cut else table.add)(key)
                cut = False
            elif kind == TABLE:
                clear, number, scope = token.group(TABLE + 1, TABLE + 2, TABLE + 3)
                table_scope = names.get(scope, scope) if scope else b""
                table = self._tables.setdefault((table_scope, int(number, 16)), set())
                if clear:
                    table.clear()
            elif kind == END:
                table, table_scope = None, b""
            elif kind == CUT:
                cut = True
            elif kind == DICTIONARY:
                self._define(*token.group(DICTIONARY + 1, DICTIONARY + 2))
            elif kind == DAMAGE:
                raise MorkError(f"damage at byte {token.start(DAMAGE)}")
        if table is not None:
            raise MorkError("a table does not end")

    def _define(self, meta: bytes | None, entries: bytes) -> None:
        if meta and b"(a=c)" in meta:
            self._names |= {b"^" + key: name for key, name in ENTRY.findall(entries) if key}
        else:
            self._values.update(ENTRY.findall(entries))


def _committed(data: bytes) -> Iterator[tuple[int, int]]:
    """The stretches to replay: all but the groups that were aborted or never finished."""
    start, in_group = 0, False
    for mark in GROUP_MARK.finditer(data):
        opens, aborted = mark.groups()
        if not in_group or not (opens or aborted):
            yield start, mark.start()
        start, in_group = mark.end(), bool(opens)
    if not in_group:
        # The client may be in the middle of writing the next group's mark.
        half = HALF_MARK.search(data, max(start, len(data) - 32))
        yield start, half.start() if half else len(data)


def _unescape(match: re.Match[bytes]) -> bytes:
    return bytes([int(match[2], 16)]) if match[2] else match[1] or b""
