"""How far the ledger can be trusted right now. Every face says this before it says "all clear"."""

from dataclasses import dataclass

from app.importing.coverage import blind_spots
from app.store import receipts, stale
from app.store.hold import HOLD
from app.store.index import RUN_BASIS
from app.store.unjudged import count_by_reason
from app.values.evidence import Nature
from app.values.receipts import Hold, Receipt
from app.wording import count
from app.workspace import Workspace
from parsers.mail import Gap

LAST_RECEIPTS = 5
NOT_JUDGED = (Nature.FOREIGN, *(gap for gap in Gap if gap is not Gap.EMPTY))


@dataclass(frozen=True, slots=True)
class Status:
    """`blockers` are sentences on what keeps the ledger from being whole and current.

    The hold is not among them. `not_judged` counts the messages of the look-back by reason.
    """

    hold: Hold | None
    blockers: tuple[str, ...]
    not_judged: dict[str, int]
    receipts: tuple[Receipt, ...]

    @property
    def not_judged_sentence(self) -> str:
        if not self.not_judged:
            return ""
        reasons = "; ".join(f"{number:,}: {reason}" for reason, number in self.not_judged.items())
        return f"{count(sum(self.not_judged.values()), 'message')} could not be judged ({reasons})."


def status(ws: Workspace) -> Status:
    from app.watch.staleness import stale_stores

    hold, last = HOLD.get(ws.record), receipts.latest(ws.record, LAST_RECEIPTS)
    blockers = [*_out_of_sight(ws), *stale_stores(ws)]
    if last and last[0].failure and not hold:
        blockers.append(f"The last sync did not finish. {last[0].failure}")
    return Status(hold, tuple(blockers), count_by_reason(ws.index, NOT_JUDGED), tuple(last))


def unread_mail(ws: Workspace) -> list[str]:
    """For an answer that is given once, and that no run under way will bring up to date."""
    unjudged = "Some new mail has not been judged yet; let a sync finish."
    return _out_of_sight(ws) or ([unjudged] if stale.threads(ws.index) else [])


def _out_of_sight(ws: Workspace) -> list[str]:
    if spots := list(dict.fromkeys(blind_spots(ws).values())):
        return spots
    return (
        [] if RUN_BASIS.get(ws.index) else ["Your mail has not been read yet; let a sync finish."]
    )
