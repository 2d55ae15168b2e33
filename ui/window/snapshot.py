"""What the views show, read once after each change and only when one of them asks."""

from functools import cached_property
from typing import TYPE_CHECKING

from app.values.drafts import Draft
from app.values.items import Item, Kind, Status
from app.values.questions import Question
from app.values.receipts import Hold
from app.workspace import Workspace

if TYPE_CHECKING:
    from app.drafting.schedule import Timetable
    from app.people.pages import Person
    from app.status import Status as Standing


class Snapshot:
    def __init__(self, ws: Workspace) -> None:
        self._ws = ws

    @cached_property
    def items(self) -> list[Item]:
        from app.corrections.ledger import items

        return items(self._ws)

    def active(self, *kinds: Kind) -> list[Item]:
        return [item for item in self.items if item.kind in kinds and item.active]

    @cached_property
    def maybe(self) -> list[Item]:
        awake = (item for item in self.items if item.maybe and not item.snoozed_until)
        return [item for item in awake if item.status is Status.OPEN and not item.gone_quiet]

    @cached_property
    def drafts(self) -> list[Draft]:
        """Those that wait for a decision."""
        from app.queue.drafts import to_review

        return to_review(self._ws, self.items)

    def draft_for(self, item: Item) -> Draft | None:
        found = (self._drafts_by_key.get(key) for key in (item.id, *item.anchors))
        return next(filter(None, found), None)

    @cached_property
    def _drafts_by_key(self) -> dict[str, Draft]:
        return {key: draft for draft in self.drafts for key in (*draft.items, *draft.anchors)}

    @cached_property
    def questions(self) -> list[Question]:
        from app.review import open_questions

        return open_questions(self._ws, self.items)

    def question_about(self, item: Item) -> Question | None:
        return next((question for question in self.questions if question.item_id == item.id), None)

    @cached_property
    def timetable(self) -> Timetable:
        from app.drafting.schedule import Timetable

        return Timetable(self._ws)

    @cached_property
    def people(self) -> list[Person]:
        from app.people.pages import people

        return people(self._ws, self.items)

    @cached_property
    def status(self) -> Standing:
        from app.status import status

        return status(self._ws)

    @property
    def all_read(self) -> bool:
        """Only then may an empty list be called good news."""
        return not (self.status.hold or self.status.blockers or self.status.not_judged)

    @cached_property
    def hold(self) -> Hold | None:
        from app.check.hold import current

        return current(self._ws)
