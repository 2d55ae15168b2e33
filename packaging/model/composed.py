"""Conversations put together at random from phrases.toml, in the notation of written.py.

Their wording is narrow, but they vary exactly what labelled mail is too scarce to teach: whether a
later message is about this thing or a similar one, and which half of a message was answered.
"""

import random
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

_PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


def _choices(text: str) -> list[str]:
    return [choice.strip() for choice in text.strip().replace("\n", ";").split(";")]


_FAMILIES = [_choices(line) for line in _PHRASES["things"].strip().splitlines()]
_QUESTIONS = [line.split(" > ") for line in _PHRASES["questions"].strip().splitlines()]


@dataclass(frozen=True)
class _Matter:
    """A thing to send, a task to do or a question. A owes it if `promised`, and else B does."""

    number: int
    form: str
    names: list[str]
    promised: bool


@dataclass
class _Message:
    from_a: bool
    far: bool = False
    sentences: list[str] = field(default_factory=list)
    file: str = ""
    closes: str = ""


class _Composer:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.things = self._shuffled(rng.choice(_FAMILIES)) + self._shuffled(rng.choice(_FAMILIES))
        if rng.random() < 0.5:
            rng.shuffle(self.things)
        self.things = list(dict.fromkeys(self.things + rng.choice(_FAMILIES)))
        self.tasks = self._shuffled(_choices(_PHRASES["tasks"]))
        self.questions = self._shuffled(_QUESTIONS)
        self.count = 0

    def _shuffled[T](self, items: list[T]) -> list[T]:
        return self.rng.sample(items, len(items))

    def compose(self) -> list[str]:
        rng = self.rng
        promised = rng.random() < 0.35
        live = [
            self._matter(promised if rng.random() < 0.85 else not promised)
            for _ in range(rng.choice((1, 1, 2, 2, 3)))
        ]
        first = _Message(
            True, sentences=[text for matter in live for text in self._opening(matter)]
        )
        lines = [self._subject(live[0] if len(live) == 1 else None), self._line(first, "A>B", None)]
        far, several = rng.random() < 0.45, len(live) > 1
        for _ in range(rng.choice((1, 2, 2))):
            if not live:
                break
            matter = rng.choice(live)
            other = rng.random() < (0.35 if far else 0.12)
            if other:
                matter = self._matter(
                    matter.promised, matter.form if matter.form != "question" else "thing"
                )
            message = self._follow(matter, far, named=far or several or other)
            if other:
                message.closes = ""
            if message.closes and rng.random() < 0.25:
                fresh = self._matter(promised=True)
                message.sentences.append(self._say(f"promise_{fresh.form}", fresh, "p"))
                several = True
            route = "A>B" if message.from_a else "B>A"
            if (
                not (far or several or other or matter.promised or message.from_a)
                and rng.random() < 0.15
            ):
                lines.append(f"B>A+C: {self._say('hand_over', matter)}")
                route = "C>A+B"
            several = several or other
            lines.append(self._line(message, route, matter))
            live = [matter for matter in live if str(matter.number) not in message.closes]
        return lines

    def _matter(self, promised: bool, form: str = "") -> _Matter:
        self.count += 1
        form = form or self.rng.choice(
            ["thing", "thing", "task"] + ([] if promised else ["question"] * 2)
        )
        if form == "thing" and not self.things:
            form = "task"
        match form:
            case "thing":
                names = self.things.pop(0).split("/")
            case "task":
                names = self.tasks.pop().split("/")
            case _:
                names = self.questions.pop()
        return _Matter(self.count, form, names, promised)

    def _say(
        self, bank: str, matter: _Matter | None = None, label: str = "", short: bool = False
    ) -> str:
        text = self.rng.choice(_choices(_PHRASES[bank]))
        day = self.rng.choice(_choices(_PHRASES["days"]))
        dated = "{day}" in text or (
            "{by}" in text and (bank == "put_off" or self.rng.random() < 0.6)
        )
        long, brief = matter.names if matter else ("", "")
        thing = brief if short else long
        by = f" {self.rng.choice(('by', 'by', 'by', 'before'))} {day}" if dated else ""
        if by and day[0].isupper() and self.rng.random() < 0.3:
            by = f" on {day}"
        words = {
            "x": thing,
            "X": thing[:1].upper() + thing[1:],
            "t": long,
            "d": brief,
            "D": brief.capitalize(),
        }
        text = text.format(**words, by=by, day=day, o="{o}", C="{C}")
        return f"[{label}{matter.number}{'*' * dated}] {text}" if label and matter else text

    def _opening(self, matter: _Matter) -> list[str]:
        if matter.form == "question":
            return [f"[r{matter.number}] {matter.names[0]}"]
        if matter.promised:
            return [self._say(f"promise_{matter.form}", matter, "p")]
        if matter.form == "thing" and self.rng.random() < 0.15:
            return [self._say("lacking", matter, "r"), self._say("ask_it", matter, "r")]
        asked = self._say(f"ask_{matter.form}", matter, "r")
        if "*" not in asked and self.rng.random() < 0.3:
            return [asked, self._say("deadline", matter, "r")]
        return [asked]

    def _follow(self, matter: _Matter, far: bool, named: bool) -> _Message:
        """What happens next. Among several things, or in a new thread, it has to say which."""
        rng, thing = self.rng, matter.form == "thing"
        debtor, creditor = _Message(matter.promised, far), _Message(not matter.promised, far)
        short = not named and rng.random() < 0.5
        bare = not named and rng.random() < 0.65
        move = rng.choices(
            ("settle", "hold", "chase", "idle", "end", "not yet"), (8, 5, 3, 3, 2, 1)
        )[0]
        if matter.form == "question" and move in {"hold", "end", "not yet"}:
            move = "hold" if bare and move == "hold" else "settle"
        if not thing and (move == "not yet" or (move == "end" and not bare)):
            move = "settle"
        match move:
            case "settle":
                debtor.closes = str(matter.number)
                if matter.form == "question":
                    debtor.sentences = [rng.choice(_choices(matter.names[1]))]
                elif thing:
                    bare = bare or rng.random() < 0.25
                    debtor.sentences = [
                        self._say("deliver" if bare else "deliver_thing", matter, short=short)
                    ]
                    if bare or rng.random() < 0.6:
                        stem = (
                            "scan"
                            if not named and rng.random() < 0.3
                            else matter.names[0].split(" ", 1)[-1]
                        )
                        debtor.file = stem.replace(" ", rng.choice("-_")) + rng.choice(
                            (".pdf", ".docx", "_v2.pdf", ".txt")
                        )
                else:
                    debtor.sentences = [self._say("done" if bare else "done_task", matter)]
            case "hold":
                bank = (
                    ("put_off" if matter.promised else "accept")
                    if bare
                    else f"promise_{matter.form}"
                )
                debtor.sentences = [self._say(bank, matter, "p", short)]
            case "chase":
                if bare:
                    creditor.sentences = [
                        self._say(rng.choice(("chase", "chase", "chase", "relax")), matter, "r")
                    ]
                elif matter.form == "question":
                    creditor.sentences = [f"[r{matter.number}] {matter.names[0]}"]
                else:
                    creditor.sentences = [
                        self._say(
                            f"{rng.choice(('chase', 'ask'))}_{matter.form}", matter, "r", short
                        )
                    ]
                return creditor
            case "end":
                side = rng.choice((debtor, creditor, creditor))
                bank = "refuse" if side is debtor else "withdraw"
                bank = (
                    bank
                    if bare
                    else rng.choice(
                        (f"{bank}_thing", "received" if side is creditor else "refuse_thing")
                    )
                )
                side.sentences, side.closes = (
                    [self._say(bank, matter, short=short)],
                    str(matter.number),
                )
                return side
            case "not yet":
                debtor.sentences = [self._say("not_yet", matter, short=short)]
            case _:
                side = rng.choice((debtor, creditor))
                side.sentences = [self._say(rng.choice(("thanks", "idle")))]
                return side
        return debtor

    def _subject(self, matter: _Matter | None) -> str:
        if matter and matter.form == "thing" and self.rng.random() < 0.5:
            return matter.names[0].removeprefix("the ").capitalize()
        return self._say("subjects")

    def _line(self, message: _Message, route: str, matter: _Matter | None) -> str:
        before = [self._say("idle")] if self.rng.random() < 0.25 else []
        after = [self._say("closers")] if self.rng.random() < 0.15 else []
        subject = f" ~{self._subject(matter)}~" if message.far else ""
        file = f" @{message.file}" if message.file else ""
        closes = f" -{message.closes}" if message.closes else ""
        text = " | ".join(before + message.sentences + after).replace("{o}", f"{{{route[2]}}}")
        return f"{route}{subject}{file}{closes}: {text}"


def block(rng: random.Random) -> list[str]:
    """The lines of one conversation."""
    return _Composer(rng).compose()
