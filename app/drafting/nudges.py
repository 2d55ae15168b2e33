"""The words of a follow-up on what the person waits for."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from app.drafting.points import Point, Said
from app.drafting.sheet import Sheet
from app.values.drafts import Blank, Tone
from app.values.voice import THING
from parsers.cues import cue
from parsers.noun_phrases import definite, is_plural
from parsers.topics import Speech, is_qualified


class Way(IntEnum):
    """How a point is raised, in the order in which they read best together."""

    NAME_IT = 1
    RECALL_PROMISE = 2
    QUOTE = 3
    ASK_AGAIN = 4


def write_nudge(sheet: Sheet, points: Sequence[Point], *, further: bool) -> None:
    """`further` says that the draft has dealt with something else already."""
    if not further:
        sheet.say("before")
    nudge = _Nudge(sheet, points, further)
    if len(points) == 1 and _a_time_has_passed(sheet, points[0]):
        nudge.offer_a_new_time(points[0].said)
    else:
        nudge.write()


@dataclass(slots=True)
class _Nudge:
    sheet: Sheet
    points: Sequence[Point]
    further: bool
    has_asked: bool = False

    def write(self) -> None:
        ordered = sorted(self.points, key=lambda point: (self._way(point), point.place))
        for before, point in zip([None, *ordered], ordered, strict=False):
            match self._way(point):
                case Way.NAME_IT:
                    self._name(point)
                case Way.RECALL_PROMISE:
                    self._recall(point)
                case Way.QUOTE:
                    self._quote(point, before)
                case Way.ASK_AGAIN:
                    self._ask(point)
            self.further = True
        self._close(ordered[-1])

    def offer_a_new_time(self, said: Said) -> None:
        sheet = self.sheet
        self._open(sheet.book.say("finding_a_time"))
        blank = Blank(
            "new time",
            searched="What you offered has passed, or part of it has.",
            suggestions=sheet.days_ahead(said),
        )
        sheet.say("offer_time", blank=sheet.blank(blank))

    def _way(self, point: Point) -> Way:
        said = point.said
        if said.action and said.speech is Speech.REQUEST:
            is_known = point.promise or self.sheet.book.number > 1 or THING in self._own_opening
            is_alone = len(self.points) == 1
            return Way.NAME_IT if said.thing and is_known and is_alone else Way.ASK_AGAIN
        if said.thing or said.question:
            return Way.NAME_IT if said.thing else Way.ASK_AGAIN
        return Way.RECALL_PROMISE if said.action else Way.QUOTE

    def _name(self, point: Point) -> None:
        sheet, said, thing = self.sheet, point.said, definite(point.said.thing)
        if self.further:
            sheet.say("also_thing", citing=(said,), thing=thing)
        elif not self._open(thing, said):
            sheet.say("still_need", citing=(said,), thing=thing)
        if not self._give_date(point) and point.first.mine and sheet.book.number > 1:
            sheet.say("first_asked", citing=(point.first,), day=sheet.day(point.first.day))

    def _recall(self, point: Point) -> None:
        sheet, said, due = self.sheet, point.said, point.item.due
        if not self.further and (self._own_opening or sheet.book.number > 1):
            self._open(sheet.book.say("this"))
        if due and point.dated and point.dated.chunk == said.chunk:
            sheet.say("you_said_by", citing=(said,), action=said.action, due=sheet.day(due))
        else:
            sheet.say("you_said", citing=(said,), action=said.action, day=sheet.day(said.day))
            self._give_date(point)

    def _quote(self, point: Point, before: Point | None) -> None:
        sheet, said = self.sheet, point.said
        if before and self._way(before) is Way.QUOTE and before.said.reading is said.reading:
            sheet.quote(said, alone=True)
            return
        if not self.further and self._own_opening:
            self._open(sheet.book.say("this"))
            key = "i_wrote" if said.mine else "you_wrote" if said.by_counterpart else "return_to"
            lead = sheet.book.say(key, day=sheet.day(said.day), thing=sheet.message_of(said))
            sheet.write(lead if said.is_worth_quoting else "", said)
        else:
            keys = ("also_opening", "opening") if self.further else ("opening",)
            lead = sheet.book.say(*keys, thing=self._what_was_written(said))
            sheet.write(f"{lead[:-1]}:" if lead and said.is_worth_quoting else lead, said)
        if said.is_worth_quoting:
            sheet.quote(said)
        if point.dated and point.dated.chunk != said.chunk:
            self._give_date(point)

    def _what_was_written(self, said: Said) -> str:
        beside = [point.said for point in self.points if point.said.reading is said.reading]
        if not said.mine or not all(other.is_question for other in beside):
            return self.sheet.message_of(said)
        key = "my_questions" if len(beside) > 1 else "my_question"
        return self.sheet.book.say(key, day=self.sheet.day(said.day))

    def _ask(self, point: Point) -> None:
        sheet, latest = self.sheet, point.promise or point.said
        if not self.further:
            if point.is_scheduling or self._own_opening:
                self._open(sheet.book.say("finding_a_time" if point.is_scheduling else "this"))
            else:
                self._open(sheet.message_of(latest), latest)
            key = "ask_after_promise" if point.promise and sheet.book.number == 1 else "ask"
        else:
            asks = [other for other in self.points if self._way(other) is Way.ASK_AGAIN]
            key = "ask_too" if asks.index(point) > 1 else "ask_also"
        sheet.write(
            point.said.question or sheet.book.say(key, action=point.said.action), point.said
        )
        self._give_date(point)

    def _close(self, last: Point) -> None:
        sheet, way = self.sheet, self._way(last)
        is_usual = sheet.book.number == 1 and sheet.book.tone is Tone.PLAINER
        own = next((p for p in sheet.book.voice.nudges if p.endswith("?") and THING not in p), "")
        if way is Way.ASK_AGAIN:
            sheet.say("after_question" if last.said.question else "after_ask")
        elif is_usual and not last.is_bill and (self.has_asked or own):
            sheet.write("" if self.has_asked else own)
        else:
            sheet.say(*self._closing_keys(last, way), "close")

    def _closing_keys(self, point: Point, way: Way) -> list[str]:
        said = point.said
        if way is Way.QUOTE and all(p.said.is_question and p.said.mine for p in self.points):
            is_plain = said.is_worth_quoting and not cue("topics", "asking").search(said.chunk.text)
            return ["close_question"] if is_plain and not point.promise else []
        if len(self.points) > 1:
            return []
        if point.is_bill or (point.item.money and cue("drafts", "payment").search(said.chunk.text)):
            return ["close_payment"]
        is_sent = said.speech is Speech.PROMISE or cue("topics", "giving").search(said.action)
        if way is Way.NAME_IT and is_sent:
            return ["close_thing_these" if is_plural(said.thing) else "close_thing"]
        return []

    @property
    def _own_opening(self) -> str:
        """The person's way to start. A third follow-up needs firmer words than any habit gives."""
        book = self.sheet.book
        own = [
            phrase for phrase in book.voice.nudges if THING in phrase or not phrase.endswith("?")
        ]
        return own[book.number - 1] if book.number <= min(len(own), 2) else ""

    def _open(self, subject: str, said: Said | None = None) -> bool:
        """Return whether the opening had room to name the subject."""
        own = self._own_opening
        if own and THING not in own:
            self.sheet.write(own)
            return False
        opening = own.replace(THING, subject) or self.sheet.book.say("opening", thing=subject)
        self.sheet.write(opening, *filter(None, [said]))
        self.has_asked = opening.endswith("?")
        return True

    def _give_date(self, point: Point) -> bool:
        due, sheet = point.item.due, self.sheet
        if not (point.dated and due and point.dated.day < due < sheet.today):
            return False
        # A day that they only hoped for is not held against them.
        if not point.dated.mine and is_qualified(point.dated.chunk.text):
            return False
        key = "bill_due" if point.is_bill and point.dated.mine else "due"
        sheet.say(key, citing=(point.dated,), due=sheet.day(due))
        return True


def _a_time_has_passed(sheet: Sheet, point: Point) -> bool:
    offered = point.said.dates if point.is_scheduling and point.said.mine else []
    has_passed = any(mention.day < sheet.today for mention in offered)
    return has_passed and not point.promise and sheet.book.has("finding_a_time")
