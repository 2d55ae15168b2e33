"""What a packet is about: the whole mailbox, one person or one dispute."""

from dataclasses import dataclass, replace
from functools import cached_property

from app.corrections.applying import keys_of
from app.corrections.ledger import items
from app.disputes.cases import case_of
from app.drafting.schedule import schedule
from app.errors import RefusedError
from app.evidence.reader import flagged
from app.guard.stage import claims_of
from app.people.pages import keys_of_person
from app.review import open_questions
from app.status import status
from app.store.drafts import DRAFTS
from app.values.disputes import Case
from app.values.drafts import Draft, Planned
from app.values.evidence import FlagKind, Reading
from app.values.items import Item, Kind, Status
from app.values.questions import Question
from app.workspace import Workspace

SETTLED_DAYS = 14


@dataclass(frozen=True)
class Contents:
    """`items` and `drafts` come most urgent first. `gaps` say what mail could not be read."""

    scope: str
    items: tuple[Item, ...]
    drafts: tuple[Draft, ...]
    plans: tuple[Planned, ...]
    questions: tuple[Question, ...]
    flagged: tuple[Reading, ...]
    gaps: tuple[str, ...]
    case: Case | None = None

    def draft_for(self, item: Item) -> Draft | None:
        return next(filter(None, map(self._drafts_by_key.get, keys_of(item))), None)

    @cached_property
    def _drafts_by_key(self) -> dict[str, Draft]:
        return {key: draft for draft in self.drafts for key in (*draft.items, *draft.anchors)}


def contents_of(ws: Workspace, person: str | None, dispute: str | None) -> Contents:
    if person and dispute:
        raise RefusedError("A packet is for one person or for one dispute, not both.")
    rows, marked = items(ws), [r for r in flagged(ws) if _is_alarming(r)]
    scope, case = "the whole mailbox", None
    if dispute:
        case = case_of(ws, dispute)
        threads = {reading.message.thread_id for reading in case.readings}
        rows = [item for item in rows if item.thread_id in threads]
        marked = [reading for reading in marked if reading.message.thread_id in threads]
        scope = f"{case.refusal.matter} with {case.item.counterpart.label}"
    elif person:
        keys = keys_of_person(ws, person.lower())
        rows = [item for item in rows if item.counterpart.address in keys]
        marked = [reading for reading in marked if reading.message.envelope.sender.address in keys]
        if not rows:
            raise RefusedError(f"The ledger has nothing with {person}; give their address.")
        scope = rows[0].counterpart.label
    rows = [item for item in rows if _is_current(ws, item) or item.id == dispute]
    whole = not (person or dispute)
    places = {item.id: place for place, item in enumerate(rows)}
    sources = {item.message_id for item in rows}
    drafts = [d for d in DRAFTS.all(ws.record).values() if d.live]
    drafts = [d for d in drafts if whole or any(map(d.covers, rows))]
    drafts.sort(key=lambda d: min((places[i] for i in d.items if i in places), default=len(rows)))
    state = status(ws)
    return Contents(
        scope=scope,
        items=tuple(rows),
        drafts=tuple(replace(draft, claims=claims_of(ws, draft)) for draft in drafts),
        plans=tuple(plan for plan in schedule(ws) if plan.item.id in places),
        questions=tuple(
            question
            for question in open_questions(ws)
            if whole or question.item_id in places or question.message_id in sources
        ),
        flagged=tuple(marked),
        gaps=tuple(filter(None, (*state.blockers, state.not_judged_sentence))),
        case=case,
    )


def _is_alarming(reading: Reading) -> bool:
    return any(flag.kind is not FlagKind.UNKNOWN_SENDER for flag in reading.flags)


def _is_current(ws: Workspace, item: Item) -> bool:
    if item.status is Status.OPEN:
        return not (item.maybe and item.kind is Kind.DECISION)
    recent = ws.clock.days_since(item.closed_at or item.last_activity) <= SETTLED_DAYS
    return recent and not item.maybe and item.status is not Status.DISMISSED
