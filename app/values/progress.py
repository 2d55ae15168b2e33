"""How long work reports to whoever started it."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Progress:
    """`total` is 0 while it is unknown. `rows_ready` says that the ledger is worth showing anew."""

    text: str
    done: int = 0
    total: int = 0
    rows_ready: bool = False


# A listener cancels the work by raising CancelledError, so stages report at safe points only.
type Listener = Callable[[Progress], None]


def unheard(progress: Progress) -> None:
    """The listener for work that nobody watches."""
