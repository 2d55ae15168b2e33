"""Choose a face: the window when there is no command, else the command line."""

import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path

from app.errors import LooseEndsError
from ui.cli.arguments import parse
from ui.cli.output import warn

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    options = parse(arguments)
    # Imported late, so that --help and the import's worker processes start quickly.
    from ui.cli.commands import perform

    try:
        return perform(options)
    except LooseEndsError as error:
        warn(str(error))
        return 1
    except KeyboardInterrupt:
        warn("Stopped; what was finished has been kept.")
        return INTERRUPTED
    except BrokenPipeError:
        # As with `| head`. Python would fail once more, in flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _prepare_streams() -> None:
    """A Windows program with no console has no streams, and a pipe there is not in UTF-8."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name) or Path(os.devnull).open("w")  # noqa: SIM115
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
        setattr(sys, name, stream)


if __name__ == "__main__":
    sys.exit(main())
