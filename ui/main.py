"""Choose a face: the window when there is no command, else the command line."""

import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from app.errors import LooseEndsError
from ui.cli.arguments import parse
from ui.cli.output import warn

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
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


if __name__ == "__main__":
    sys.exit(main())
