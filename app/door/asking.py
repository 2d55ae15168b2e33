"""An assistant's questions, which the person answers with one click in Review."""

from collections.abc import Sequence

from app.door.screening import WITHHELD, screen
from app.door.sight import Sight
from app.errors import RefusedError
from app.review import ask
from app.store.questions import ANSWERS, ASKED
from app.values.anchors import digest
from app.values.door import Asked
from app.values.questions import Choice, Question, QuestionKind
from app.values.receipts import Actor
from app.workspace import Workspace

LONGEST_QUESTION, LONGEST_CHOICE = 400, 60
FEWEST_CHOICES, MOST_CHOICES = 2, 5


def ask_person(
    ws: Workspace, caller: str, text: str, choices: Sequence[str], item_id: str | None
) -> Asked:
    """A choice only records itself: it changes no row and approves nothing."""
    labels = list(dict.fromkeys(_line(choice, LONGEST_CHOICE, "A choice") for choice in choices))
    if not FEWEST_CHOICES <= len(labels) <= MOST_CHOICES:
        raise RefusedError(f"Give {FEWEST_CHOICES} to {MOST_CHOICES} different choices.")
    text = _line(text, LONGEST_QUESTION, "The question")
    item = Sight(ws).item(item_id) if item_id else None
    question = Question(
        digest(caller, text, *labels, item_id or "", str(ws.clock.today()), length=12),
        QuestionKind.FROM_ASSISTANT,
        f"{caller} asks: {text}",
        message_id=item.message_id if item else "",
        item_id=item.id if item else "",
        choices=tuple(Choice(str(number), label) for number, label in enumerate(labels)),
    )
    trial = ws.settings.assistant_trial
    if not trial:
        ask(ws, question, Actor.ASSISTANT)
    return _view(ws, question, trial)


def answers(ws: Workspace) -> list[Asked]:
    """Newest first."""
    asked = reversed(ASKED.all(ws.record).values())
    return [_view(ws, q) for q in asked if q.kind is QuestionKind.FROM_ASSISTANT]


def _view(ws: Workspace, question: Question, trial: bool = False) -> Asked:
    labels = {choice.key: choice.label for choice in question.choices}
    answer = ANSWERS.get(ws.record, question.id)
    chosen = labels[answer.choice] if answer else None
    return Asked(question.id, question.text, tuple(labels.values()), chosen, trial)


def _line(text: str, limit: int, what: str) -> str:
    if not 0 < len(line := " ".join(text.split())) <= limit:
        raise RefusedError(f"{what} must have 1 to {limit} characters.")
    if (shown := screen(line, limit)) == WITHHELD:
        raise RefusedError(f"{what} reads like an order to software; word it for the person.")
    return shown
