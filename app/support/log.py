"""A log that is safe to pass on, because no mail text can reach it."""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

LOGGERS = ("app", "ui")
LARGEST_BYTES = 200_000


def log_path(home: Path) -> Path:
    return home / "loose-ends.log"


def start_log(home: Path) -> None:
    handler = _Handler(log_path(home), "a", LARGEST_BYTES, 1, "utf-8", delay=True)
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    for name in LOGGERS:
        logger = logging.getLogger(name)
        logger.handlers = [handler]
        logger.setLevel(logging.INFO)


def describe_fault(error: BaseException) -> str:
    """Where it was raised and its type. Its message is left out, as that may quote mail."""
    frames = [
        f"  {'/'.join(Path(frame.filename).parts[-3:])}:{frame.lineno} in {frame.name}"
        for frame in traceback.extract_tb(error.__traceback__)
    ]
    causes = [f"caused by {type(error.__cause__).__name__}"] if error.__cause__ else []
    return "\n".join([type(error).__name__, *frames, *causes])


class _Formatter(logging.Formatter):
    """Of the values in a message, only numbers are written."""

    def format(self, record: logging.LogRecord) -> str:
        values = record.args if isinstance(record.args, tuple) else ()
        safe = tuple(value if isinstance(value, int | float) else "…" for value in values)
        fault = record.exc_info[1] if record.exc_info else None
        bare = {"args": safe, "exc_info": None, "exc_text": fault and describe_fault(fault)}
        return super().format(logging.makeLogRecord(vars(record) | bare))


class _Handler(RotatingFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        # Windows cannot rotate or delete a file that some process keeps open.
        self.close()
