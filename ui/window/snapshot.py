"""What the views show, read once after each change and only when one of them asks."""

from functools import cached_property

from app.values.drafts import Draft
from app.values.items import Item
from app.values.questions import Question
from app.values.receipts import Hold
from app.workspace import Workspace


class Snapshot:
    def __init__(self, ws: Workspace) -> None:
        self._ws = ws

    @cached_property
    def items(self) -> list[Item]:
        from app.corrections.ledger import items

        return items(self._ws)

    @cached_property
    def drafts(self) -> list[Draft]:
        """Those that wait for a decision."""
        from app.queue.drafts import to_review

        return to_review(self._ws)

    @cached_property
    def questions(self) -> list[Question]:
        from app.review import open_questions

        return open_questions(self._ws)

    @cached_property
    def hold(self) -> Hold | None:
        from app.check.hold import current

        return current(self._ws)
