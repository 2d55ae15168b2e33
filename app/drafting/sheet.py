"""The text of a draft while it is being written."""

from dataclasses import dataclass, field, replace
from datetime import date

from app.drafting.points import Said
from app.values.drafts import Blank
from app.voice.dates import spoken
from app.voice.phrasebook import Phrasebook


@dataclass(slots=True)
class Sheet:
    """`to` holds the recipients' addresses, and `searched` says where facts were looked for."""

    book: Phrasebook
    today: date
    to: frozenset[str]
    searched: str
    paragraphs: list[str] = field(default_factory=list)
    blanks: list[Blank] = field(default_factory=list)
    _is_open: bool = False

    def write(self, sentence: str, *sources: Said) -> None:
        if not sentence:
            return
        text = sentence + "".join(dict.fromkeys(said.citation for said in sources))
        if self._is_open:
            self.paragraphs[-1] += f" {text}"
        else:
            self.paragraphs.append(text)
        self._is_open = True

    def end_paragraph(self) -> None:
        self._is_open = False

    def set_apart(self, text: str) -> None:
        self.paragraphs.append(text)
        self.end_paragraph()

    def quote(self, said: Said, *leads: str) -> None:
        """Say who wrote it and when, unless the language has one of `leads`, and then quote it."""
        author = said.reading.message.envelope.sender
        if said.mine:
            lead = "i_wrote"
        else:
            lead = "you_wrote" if author.address in self.to else "they_wrote"
        keys = (*leads, lead) if lead != "they_wrote" else (lead,)
        self.write(self.book.say(*keys, day=self.day(said.day), name=author.label), said)
        self.set_apart(said.quoted())

    def blank(self, blank: Blank) -> str:
        """Its marker, under a name that no other blank of the draft has."""
        alike = sum(other.name.startswith(blank.name) for other in self.blanks)
        name = f"{blank.name} {alike + 1}" if alike else blank.name
        self.blanks.append(replace(blank, name=name, searched=f"{self.searched} {blank.searched}"))
        return self.blanks[-1].marker

    def day(self, day: date) -> str:
        return spoken(day, self.today, self.book.voice.day_first)
