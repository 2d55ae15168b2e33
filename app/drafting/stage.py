"""The draft stage: notice what was sent, withdraw what is needless, and write what is due."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from app.corrections.ledger import items
from app.drafting.addresses import AmbiguousFromError, may_share
from app.drafting.compose import Brief, Composer
from app.drafting.identity import placed, reworded
from app.drafting.schedule import LET_GO, Timetable
from app.errors import RefusedError
from app.evidence.reader import unaccounted
from app.queue import sent
from app.queue.changes import save_unless_changed
from app.review import all_questions
from app.store.drafts import DRAFTS
from app.store.questions import ANSWERS, RAISED
from app.values.anchors import digest, message_of
from app.values.drafts import APP, Approval, Draft, Planned, State
from app.values.items import Action, Change, Item, Kind, Status
from app.values.progress import Listener, Progress
from app.values.questions import Choice, Question, QuestionKind
from app.values.receipts import Tally
from app.workspace import Workspace

MOST_NAMED = 5
OUTDATED = "Part of what this is about has been settled since; read it again before you approve."


def run(ws: Workspace, listen: Listener) -> Tally:
    changed = sent.notice_sends(ws)
    desk = _Desk(ws)
    live = [draft for draft in DRAFTS.all(ws.record).values() if draft.live]
    total = len(live) + len(desk.due)
    for done, draft in enumerate(live):
        listen(Progress("Checking drafts", done, total))
        changed += desk.review(draft)
    made = 0
    for done, thread_id in enumerate(list(desk.due), len(live)):
        listen(Progress("Writing drafts", done, total))
        while due := desk.due[thread_id]:
            made += desk.write(desk.take(thread_id, [due[0].item]))
    questions = (*desk.questions, *sent.questions(ws))
    known = {question.id for question in RAISED.get(ws.index, "draft") or ()}
    RAISED.put(ws.index, "draft", questions)
    raised = sum(question.id not in known for question in questions)
    return Tally(len(desk.plans), changed, made, raised, tuple(desk.notes))


class _Desk:
    """`due` holds, by thread, the plans that no live draft has taken yet."""

    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.timetable = Timetable(ws)
        self.composer = Composer(ws, self.timetable.thread)
        self.gate = _gate(unaccounted(ws))
        self.rows: dict[str, list[Item]] = defaultdict(list)
        self.plans: dict[str, Planned] = {}
        self.due: dict[str, list[Planned]] = defaultdict(list)
        self.questions: list[Question] = []
        self.notes = dict.fromkeys(filter(None, [self.gate]))
        for item in items(ws):
            drafts = [draft for draft in self.timetable.drafts_of(item) if draft.live]
            for draft in drafts:
                self.rows[draft.id].append(item)
            if item.active or (drafts and item.status is Status.OPEN):
                self._plan(item, is_taken=bool(drafts))

    def review(self, draft: Draft) -> bool:
        rows = self.rows[draft.id]
        needed = [self.plans[item.id] for item in rows if self._is_needed(draft, item)]
        if draft.items and not needed:
            return self._withdraw(draft, rows)
        about = [plan.item for plan in needed]
        waiting = self.take(about[0].thread_id if about else draft.thread_id, about)
        unseen = self.gate or next(filter(None, map(self.timetable.blind_spot, about)), "")
        updated = draft
        if draft.untouched and needed and not unseen:
            brief = _brief([*needed, *waiting], draft)
            if self.composer.basis(brief, draft.purpose) != draft.basis:
                if not (composed := self._compose(brief)):
                    return self._withdraw(draft, [])
                updated = reworded(draft, composed)
        elif needed and len(needed) < len(rows) and OUTDATED not in draft.notes:
            updated = replace(updated, notes=(*draft.notes, OUTDATED), approval=Approval.PENDING)
        updated = replace(updated, held=unseen or self._doubt(about))
        return save_unless_changed(self.ws, draft, updated, "the mail has changed")

    def write(self, plans: Sequence[Planned]) -> bool:
        if not (composed := self._compose(_brief(plans))):
            return False
        earlier = [draft for plan in plans for draft in self.timetable.drafts_of(plan.item)]
        before, draft = placed(self.ws, composed, earlier)
        draft = replace(draft, held=self._doubt([plan.item for plan in plans]))
        return save_unless_changed(self.ws, before, draft, "a follow-up is due")

    def take(self, thread_id: str, beside: Sequence[Item]) -> list[Planned]:
        """The due plans that can go into one draft with these items."""
        taken: list[Planned] = []
        left: list[Planned] = []
        for plan in self.due[thread_id]:
            others = (*beside, *(other.item for other in taken))
            thread = self.timetable.thread(thread_id)
            fits = all(may_share(thread, plan.item, other) for other in others)
            (taken if fits else left).append(plan)
        self.due[thread_id] = left
        return taken

    def _doubt(self, about: Sequence[Item]) -> str:
        """Two sources disagree on a figure, and the draft may repeat the wrong one."""
        cited = {message_of(anchor) for item in about for anchor in item.anchors}
        ids = {item.id for item in about}
        doubts = (q for q in self._conflicts if q.item_id in ids or q.message_id in cited)
        return next((f"Answer this in Review first. {question.text}" for question in doubts), "")

    @cached_property
    def _conflicts(self) -> list[Question]:
        kinds = (QuestionKind.AMOUNT_CONFLICT, QuestionKind.DATE_CONFLICT)
        answered = ANSWERS.all(self.ws.record)
        return [q for q in all_questions(self.ws) if q.kind in kinds and q.id not in answered]

    def _plan(self, item: Item, *, is_taken: bool) -> None:
        plan = self.plans[item.id] = self.timetable.plan(item)
        if spot := self.timetable.blind_spot(item):
            self.notes[f"Some follow-ups were not drafted. {spot}"] = None
        elif plan.reason == LET_GO and item.active:
            self.questions.append(_let_go(plan))
        elif self._is_due(plan) and item.active and not is_taken and not self.gate:
            self.due[item.thread_id].append(plan)

    def _is_due(self, plan: Planned) -> bool:
        return bool(plan.day and plan.day <= self.ws.clock.today())

    def _is_needed(self, draft: Draft, item: Item) -> bool:
        if item.status is not Status.OPEN or (item.no_draft and item.message_id):
            return False
        plan = self.plans[item.id]
        if self.timetable.blind_spot(item):
            return True
        if draft.requested or draft.author != APP:
            return plan.number <= draft.number
        return self._is_due(plan) and (item.active or not draft.untouched)

    def _withdraw(self, draft: Draft, rows: Sequence[Item]) -> bool:
        closed = next((item for item in rows if item.status is not Status.OPEN), None)
        if closed:
            ending, reason = closed.why, f"its loose end is {closed.status}"
        elif rows:
            plan = self.plans[rows[0].id]
            aside = self._is_due(plan) and "Its loose end has left the main lists."
            ending, reason = aside or plan.reason, "no follow-up is due"
        else:
            ending, reason = "The mail that it rested on has changed.", "its mail has changed"
        thread = self.timetable.thread(rows[0].thread_id) if rows else []
        news = [r.message for r in thread if not r.mine and r.message.date > draft.created_at]
        answered_by = (closed.closed_by or "") if closed else news[-1].id if news else ""
        withdrawn = replace(draft, state=State.WITHDRAWN, ending=ending, answered_by=answered_by)
        return save_unless_changed(self.ws, draft, withdrawn, reason)

    def _compose(self, brief: Brief) -> Draft | None:
        try:
            return self.composer.compose(brief)
        except AmbiguousFromError as error:
            self.questions.append(replace(error.question, item_id=brief.items[0].id))
        except RefusedError as error:
            self.notes[f"A follow-up was not drafted. {error}"] = None
        return None


def _brief(plans: Sequence[Planned], draft: Draft | None = None) -> Brief:
    nudges = [plan for plan in plans if plan.item.kind is Kind.WAITING_ON]
    brief = Brief([plan.item for plan in plans], max(plan.number for plan in nudges or plans))
    return replace(brief, tone=draft.tone, variant=draft.variant) if draft else brief


def _gate(missing: Sequence[str]) -> str:
    if not missing:
        return ""
    more = f" and {len(missing) - MOST_NAMED} more" if len(missing) > MOST_NAMED else ""
    named = ", ".join(missing[:MOST_NAMED])
    return f"Nothing is drafted until these messages have been read: {named}{more}."


def _let_go(plan: Planned) -> Question:
    item = plan.item
    return Question(
        digest("let go", item.id, str(plan.number), length=12),
        QuestionKind.LET_GO,
        f"{item.description.rstrip('.')}. {LET_GO}",
        message_id=item.message_id,
        item_id=item.id,
        anchors=item.anchors[:1],
        choices=(
            Choice("another_route", "I'll try another route", Change(Action.KEEP)),
            Choice("let_go", "Let it go", Change(Action.DONE)),
        ),
    )
