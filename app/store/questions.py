"""Questions that stages raise, questions that were put directly, and the answers to both."""

from app.store.shelf import Shelf
from app.values.questions import Answer, Question

RAISED = Shelf("questions", tuple[Question, ...])
ASKED = Shelf("asked", Question)
ANSWERS = Shelf("answers", Answer)
