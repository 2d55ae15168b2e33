"""The questions that wait for the person, and their answers."""

from dataclasses import dataclass

from app.corrections import changes
from app.corrections.ledger import items
from app.errors import RefusedError
from app.store.questions import ANSWERS, ASKED, RAISED
from app.values.items import Item, Status
from app.values.questions import Answer, Question
from app.values.receipts import Actor
from app.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Answered:
    """What `undo_answer` needs."""

    question_id: str
    correction: changes.Undo | None


def all_questions(ws: Workspace) -> list[Question]:
    raised = [question for group in RAISED.all(ws.index).values() for question in group]
    return list({q.id: q for q in [*ASKED.all(ws.record).values(), *raised]}.values())


def open_questions(ws: Workspace, ledger: list[Item] | None = None) -> list[Question]:
    """Those with no answer, unless their row has been closed meanwhile."""
    answered = ANSWERS.all(ws.record)
    waiting = [question for question in all_questions(ws) if question.id not in answered]
    if not any(question.item_id for question in waiting):
        return waiting
    closed = {item.id for item in ledger or items(ws) if item.status is not Status.OPEN}
    return [question for question in waiting if question.item_id not in closed]


def ask(ws: Workspace, question: Question, actor: Actor = Actor.APP) -> None:
    with ws.record.atomic():
        if ASKED.put_many(ws.record, {question.id: question}):
            ws.log(actor, f"question:{question.id}", "none", "asked", question.kind)


def answer(ws: Workspace, question_id: str, choice_key: str) -> Answered:
    """No answer approves a draft."""
    question = next((q for q in all_questions(ws) if q.id == question_id), None)
    if not question:
        raise RefusedError("That question is no longer open.")
    choice = next((choice for choice in question.choices if choice.key == choice_key), None)
    if not choice:
        raise RefusedError("That is not one of the question's answers.")
    with ws.record.atomic():
        correction = None
        if choice.change and question.item_id:
            correction = changes.correct(ws, [question.item_id], choice.change)
        ANSWERS.put(ws.record, question.id, Answer(question.id, choice.key, ws.clock.now()))
        ws.log(Actor.PERSON, f"question:{question.id}", "asked", "answered", question.kind)
    return Answered(question.id, correction)


def undo_answer(ws: Workspace, answered: Answered) -> None:
    with ws.record.atomic():
        if answered.correction:
            changes.undo(ws, answered.correction)
        ANSWERS.remove(ws.record, [answered.question_id])
        ws.log(Actor.PERSON, f"question:{answered.question_id}", "answered", "asked", "undone")
