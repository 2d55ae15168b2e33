"""The text of a draft while it is being written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from app.drafting.points import Point, Said
from app.values.drafts import Blank
from app.voice.frame import run_on
from app.voice.phrasebook import Phrasebook
from app.wording import spoken
from parsers.dates import Form


@dataclass(slots=True)
class Sheet:
    """`names` holds what to call each recipient, and `searched` where facts were looked for."""

    book: Phrasebook
    points: Sequence[Point]
    today: date
    names: Mapping[str, str]
    parent_id: str
    searched: str
    paragraphs: list[str] = field(default_factory=list)
    blanks: list[Blank] = field(default_factory=list)
    _is_open: bool = False
    _vocative: str = ""
    _quoted_from: str = ""

    def say(self, *keys: str, citing: tuple[Said, ...] = (), **values: str) -> None:
        self.write(self.book.say(*keys, **values), *citing)

    def write(self, sentence: str, *sources: Said) -> None:
        if not sentence:
            return
        text = sentence + "".join(dict.fromkeys(said.citation for said in sources))
        if self._vocative:
            text, self._vocative = f"{self._vocative}, {run_on(text)}", ""
        if self._is_open:
            self.paragraphs[-1] += f" {text}"
        else:
            self.paragraphs.append(text)
        self._is_open = True

    def end_paragraph(self) -> None:
        self._is_open = False

    def turn_to(self, point: Point) -> None:
        """Among several recipients, "you" needs a name."""
        self.end_paragraph()
        self._vocative = self.names.get(point.item.counterpart.address, "")

    def is_at_hand(self, said: Said) -> bool:
        """Whether it can be answered line by line, with no word on where it is from."""
        return not said.mine and said.reading.message.id == self.parent_id and not self._vocative

    def is_quoting(self, said: Said) -> bool:
        """Whether the last quotation was from its message, which need not be named again."""
        return said.reading.message.id == self._quoted_from and not self._vocative

    def quote(self, said: Said, *, alone: bool = False) -> None:
        if any(text.startswith(">") and said.citation in text for text in self.paragraphs):
            return
        alone = alone or any(said.repeats(point.said) for point in self.points)
        self._quoted_from = said.reading.message.id
        self.paragraphs.append(said.quoted(alone=alone, addressed=len(self.names) > 1))
        self.end_paragraph()

    def message_of(self, said: Said) -> str:
        """Such as "my message of June 3"."""
        author, day = said.reading.message.envelope.sender, self.day(said.day)
        if said.mine or author.address in self.names or said.by_counterpart:
            return self.book.say("my_message" if said.mine else "your_message", day=day)
        return self.book.say("their_message", "your_message", day=day, name=said.author)

    def blank(self, blank: Blank) -> str:
        """Its marker, under a name that no other blank of the draft has."""
        alike = sum(other.name.startswith(blank.name) for other in self.blanks)
        name = f"{blank.name} {alike + 1}" if alike else blank.name
        self.blanks.append(replace(blank, name=name, searched=f"{self.searched} {blank.searched}"))
        return self.blanks[-1].marker

    def days_ahead(self, said: Said) -> tuple[str, ...]:
        """The days that a sentence offers, as far as they are still to come."""
        named = (found.day for found in said.dates if found.form in (Form.CALENDAR, Form.DAY))
        return tuple(dict.fromkeys(self.day(day) for day in named if day >= self.today))

    def day(self, day: date) -> str:
        return spoken(day, self.today, self.book.voice.day_first)
