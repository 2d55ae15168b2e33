"""PDF, Word and spreadsheet files.

A strange file can crash or stall the libraries that read these, so they run in another process.
"""

import io
import multiprocessing
import re
import sys
import threading
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from multiprocessing.process import BaseProcess

from parsers.attachments import (
    DAMAGED,
    SECONDS,
    TOO_SLOW,
    Content,
    Passage,
    UnreadableError,
    gather,
    row,
)
from parsers.sentences import split_sentences

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Pipe
else:
    from multiprocessing.connection import Connection as Pipe

MAX_UNPACKED_BYTES = 100 << 20
MAX_MEMORY_BYTES = 2 << 30
ENCRYPTED = "it is encrypted"
# Office keeps an encrypted document in a stream of this name.
ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")
FORMULA_WITHOUT_RESULT = re.compile(rb'(?<!t="str")><f[^<]*+</f>(?:<v ?/>|<v></v>)?</c>')

_one_at_a_time = threading.Lock()


def read_document(kind: str, data: bytes, seconds: float = SECONDS) -> Content:
    if kind == "pdf" and b"endobj" not in data:
        return Content(problem=DAMAGED)
    with _one_at_a_time:
        process, pipe = _worker()
        problem = DAMAGED
        with suppress(EOFError, OSError):
            pipe.send((kind, data))
            if pipe.poll(seconds):
                content: Content = pipe.recv()
                return content
            problem = TOO_SLOW
        process.kill()
        process.join()
        _worker.cache_clear()
        return Content(problem=problem)


@cache
def _worker() -> tuple[BaseProcess, Pipe]:
    """It is kept, as starting one takes longer than reading most files."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(pipe: Pipe) -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            pipe.send(gather(_passages(*pipe.recv())))


def _passages(kind: str, data: bytes) -> Iterator[Passage]:
    try:
        if kind == "pdf":
            yield from _pdf(data)
        else:
            _check_package(data)
            yield from _word(data) if kind == "docx" else _sheets(data)
    except UnreadableError:
        raise
    except Exception as error:
        locked = "password" in f"{type(error).__name__} {error}".lower()
        raise UnreadableError(ENCRYPTED if locked else DAMAGED) from error


def _check_package(data: bytes) -> None:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if sum(entry.file_size for entry in package.infolist()) > MAX_UNPACKED_BYTES:
                raise UnreadableError(f"it unpacks to over {MAX_UNPACKED_BYTES >> 20} MB")
    elif ENCRYPTED_PACKAGE in data:
        raise UnreadableError(ENCRYPTED)


def _pdf(data: bytes) -> Iterator[Passage]:
    import pypdfium2

    scanned = []
    with pypdfium2.PdfDocument(data) as document:
        for number, page in enumerate(document, 1):
            # U+0002 and U+FFFE stand for a hyphen that broke a word across lines.
            text = page.get_textpage().get_text_bounded().replace("\x02", "").replace("\ufffe", "")
            if not text.strip() and next(page.get_objects(), None):
                scanned.append(number)
            sentences = split_sentences(text.replace("\r\n", "\n"))
            yield from (Passage(f"page {number}", sentence) for sentence in sentences)
        if len(scanned) == len(document):
            raise UnreadableError("it is a scan")
    if scanned:
        raise UnreadableError(f"page {scanned[0]} is a scan")


def _word(data: bytes) -> Iterator[Passage]:
    import docx
    from docx.table import Table

    paragraphs = tables = 0
    for block in docx.Document(io.BytesIO(data)).iter_inner_content():
        if isinstance(block, Table):
            tables += 1
            for number, line in enumerate(block.rows, 1):
                # A merged cell is given once for each column that it spans.
                cells = (cell.text for cell in dict.fromkeys(line.cells))
                yield from row(f"table {tables} row {number}", cells)
        elif sentences := split_sentences(block.text):
            paragraphs += 1
            yield from (Passage(f"paragraph {paragraphs}", sentence) for sentence in sentences)


def _sheets(data: bytes) -> Iterator[Passage]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in shown:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            prefix = f"{name} " if len(shown) > 1 else ""
            rows: Iterable[Iterable[object]] = ()
            if sheet.start:
                rows = sheet.iter_rows(preserve_errors=True)
            for number, cells in enumerate(rows, 1):
                yield from row(f"{prefix}row {number}", map(_cell, cells))
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            names = (name for name in package.namelist() if name.startswith("xl/worksheets/"))
            if any(FORMULA_WITHOUT_RESULT.search(package.read(name)) for name in names):
                raise UnreadableError("some of its formulas have no saved result")


def _cell(value: object) -> str:
    match value:
        case float() if value.is_integer():
            return f"{value:.0f}"
        case float():
            # Two decimals or at least four, so that no number reads as one with thousands.
            return f"{value:.2f}" if abs(value - round(value, 2)) < 1e-9 else f"{value:.4f}"
        case datetime():
            return value.isoformat(" ", "minutes")
    # An error such as #REF! has its text in `value`.
    return str(getattr(value, "value", value))
