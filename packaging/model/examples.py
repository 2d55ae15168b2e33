"""Training examples: passages with a target and a weight for every output of the network."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from corpus import Conversation, Label, letters

from app.ledger.passage import MAX_EARLIER, Earlier, Feature, Letter, Passage, PassageBuilder

type Place = tuple[int, int]

KINDS = {"promise": 1, "request": 2, "decision": 3}
UNRELATED, CONTINUED, SETTLED = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
UNSURE, PROBABLY_UNRELATED, UNKNOWN = (0.15, 0.0, 0.15), (0.8, 0.0, 0.0), (0.0, 0.0, 0.0)
# How often a short message is also shown as if it were in another thread.
_ACROSS = {"enron-train": 0.04, "modern-train": 0.12, "varied-train": 0.12, "written": 0.12}
_VAGUE_SUBJECTS = ("", "Update", "Hi", "Docs", "Quick one", "Following up", "As discussed", "FYI")
_COMMON = """
    about after again also attached been before best both call could does done friday from getting
    give going good great have hello here just know like look make monday more much need next once
    only over please regards send sending sent should some soon sorry still sure take than thank
    thanks that them then there these they think this those thursday time today tomorrow tuesday
    very want wednesday week well were what when where which will with would your
"""


@dataclass(slots=True)
class Example:
    """Each target has a row for every span. A row sums to its weight, so zeros teach nothing."""

    passage: Passage
    kind: np.ndarray
    firm: np.ndarray
    due: np.ndarray
    fate: np.ndarray
    same: np.ndarray

    @classmethod
    def blank(cls, passage: Passage) -> Example:
        spans = len(passage.spans)
        return cls(passage, *(np.zeros((spans, n), np.float32) for n in (4, 2, 2, 3, spans)))


@dataclass(frozen=True, slots=True)
class _Asked:
    """An earlier sentence, and what the message does to it. A stranger has no place or root."""

    earlier: Earlier
    fate: tuple[float, float, float]
    at: Place = (0, 0)
    root: Place | None = None


def epoch(
    conversations: Sequence[Conversation], builder: PassageBuilder, rng: random.Random
) -> list[Example]:
    """One pass over the conversations, with augmentation drawn afresh."""
    strangers: dict[str, list[tuple[Letter, int]]] = defaultdict(list)
    threads = [_Thread(c, builder, rng, strangers[c["source"]]) for c in conversations]
    for thread in threads:
        thread.strangers += (
            (thread.letters[number - 1], sentence - 1)
            for (number, sentence), label in thread.labels.items()
            if label["kind"] != "decision" and not label["borderline"] and not label["same"]
        )
    return [example for thread in threads for example in thread.examples()]


def _topics(*texts: str) -> set[str]:
    return set(re.findall(r"[a-z]{4,}", " ".join(texts).lower())).difference(_COMMON.split())


def _without_prefix(subject: str) -> str:
    return re.sub(r"(?i)^((re|fwd?): *)+", "", subject)


def _first_name(name: str) -> str:
    return name.split()[0]


def _from_afar(asked: list[_Asked], root: Place | None) -> list[_Asked]:
    """The first and last sentence of one loose end, as the app shows them across threads."""
    chain = [item for item in asked if item.root == root]
    return [
        replace(item, earlier=item.earlier._replace(distance=Feature.OTHER_THREAD))
        for item in chain[:1] + chain[1:][-1:]
    ]


class _Thread:
    """`strangers` are the first sentences of the loose ends of like conversations."""

    def __init__(
        self,
        conversation: Conversation,
        builder: PassageBuilder,
        rng: random.Random,
        strangers: list[tuple[Letter, int]],
    ) -> None:
        self.conversation = conversation
        self.source = conversation["source"]
        self.letters = letters(conversation)
        self.builder = builder
        self.rng = rng
        self.strangers = strangers
        ordered = sorted(conversation["labels"], key=lambda label: label["at"])
        self.labels: dict[Place, Label] = {tuple(label["at"]): label for label in ordered}
        self.root: dict[Place, Place] = {}
        for at, label in self.labels.items():
            self.root[at] = self.root.get(tuple(label.get("same") or ()), at)

    def examples(self) -> Iterator[Example]:
        first = self.conversation.get("taught_from", 1)
        for number, letter in enumerate(self.letters[first - 1 :], first):
            asked = self._open_before(number)
            if self.conversation["messages"][number - 1].get("new_thread"):
                for root in dict.fromkeys(item.root for item in asked):
                    yield from self._teach(number, letter, _from_afar(asked, root))
                continue
            if asked or any(at[0] == number for at in self.labels) or self.rng.random() < 0.6:
                yield from self._teach(number, letter, self._with_noise(number, asked))
            if first == 1 and self.source in _ACROSS:
                yield from self._variants(number, letter, asked)

    def _variants(self, number: int, letter: Letter, asked: list[_Asked]) -> Iterator[Example]:
        """Replies are few, and what they settle is the hardest thing to learn."""
        if asked and self.rng.random() < 0.7:
            yield from self._teach(number, letter, self._with_decoy(letter, asked))
        if sum(len(sentence.split()) for sentence in letter.sentences) <= 60:
            rate = _ACROSS[self.source]
            if asked and self.rng.random() < 2 * rate:
                yield from self._in_new_thread(number, letter, asked)
            if letter.to and self.rng.random() < (rate if number > 1 else rate / 2):
                yield from self._after_stranger(number, letter)

    def _earlier(self, at: Place, number: int) -> Earlier:
        distance = Feature.PREVIOUS if at[0] == number - 1 else Feature.OLDER
        return Earlier(self.letters[at[0] - 1], at[1] - 1, distance)

    def _open_before(self, number: int) -> list[_Asked]:
        continued = {root for at, root in self.root.items() if at[0] == number}
        asked = []
        for at, label in self.labels.items():
            closed = label.get("closed")
            if at[0] >= number or label["kind"] == "decision" or closed in range(number):
                continue
            if closed == number:
                fate = SETTLED
            elif self.root[at] in continued:
                fate = CONTINUED
            else:
                fate = UNSURE if closed == "unsure" else UNRELATED
            asked.append(_Asked(self._earlier(at, number), fate, at, self.root[at]))
        return asked[-MAX_EARLIER:]

    def _with_noise(self, number: int, asked: list[_Asked]) -> list[_Asked]:
        """In the app the earlier sentences are the model's own finds, so some are wrong."""
        shown = {item.at for item in asked}
        spare = [
            (n, s)
            for n, letter in enumerate(self.letters[: number - 1], 1)
            for s, text in enumerate(letter.sentences, 1)
            if (n, s) not in shown and re.search(r"(?i)\?|please|will|'ll|let me|need", text)
        ]
        if not spare or self.rng.random() > 0.2:
            return asked
        at = self.rng.choice(spare)
        noise = _Asked(self._earlier(at, number), UNKNOWN, at, self.root.get(at))
        return sorted([*asked, noise], key=lambda item: item.at)[-MAX_EARLIER:]

    def _with_decoy(self, letter: Letter, asked: list[_Asked]) -> list[_Asked]:
        """Slip in a loose end from elsewhere, as if the reply had dealt with half of a message."""
        asked = [item for item in asked if self.rng.random() < 0.85] or [*asked]
        source, index = self.rng.choice(self.strangers)
        text = source.sentences[index]
        named = any(_first_name(party.name) in text for party in (source.writer, *source.to))
        specific = len(_topics(*letter.sentences)) > 3 and len(_topics(text)) > 1
        if specific and not named and source not in self.letters:
            place = self.rng.randrange(len(asked))
            beside = asked[place].earlier
            decoy = Earlier(replace(beside.letter, sentences=(text,)), 0, beside.distance)
            asked.insert(place + self.rng.randrange(2), _Asked(decoy, PROBABLY_UNRELATED))
        return asked[-MAX_EARLIER:]

    def _in_new_thread(self, number: int, letter: Letter, asked: list[_Asked]) -> Iterator[Example]:
        """A reply, as if it had been sent as a new message. It must say what it is about."""
        chain = _from_afar(asked, self.rng.choice(asked).root)
        source, index, _ = chain[0].earlier
        text, names = source.sentences[index], (p.name for p in (source.writer, *source.to))
        subjects = [_without_prefix(letter.subject)]
        if (_topics(text) - _topics(*names)) & _topics(*letter.sentences, *letter.attachments):
            subjects += self.rng.sample(_VAGUE_SUBJECTS, 2)
        if words := re.findall(r"\b(?:the|your|a|an|our) (\w{4,}(?: \w{5,})?)", text):
            subjects += [words[0].capitalize()] * 2
        yield from self._teach(number, replace(letter, subject=self.rng.choice(subjects)), chain)

    def _after_stranger(self, number: int, letter: Letter) -> Iterator[Example]:
        """A message after a loose end of another conversation, recast between the same people."""
        topics = _topics(letter.subject, *letter.sentences)
        drawn = self.rng.choices(self.strangers, k=self.rng.choice((1, 1, 12)))
        source, index = max(drawn, key=lambda x: len(topics & _topics(x[0].sentences[x[1]])))
        if source in self.letters:
            return
        promised = not re.search(r"(?i)\?|please|\byou\b.*\bme\b", source.sentences[index])
        own = promised == (self.rng.random() < 0.8)
        writer, reader = (letter.writer, letter.to[0]) if own else (letter.to[0], letter.writer)
        texts = source.sentences
        for old, new in zip((source.writer, *source.to[:1]), (writer, reader), strict=False):
            texts = tuple(t.replace(_first_name(old.name), _first_name(new.name)) for t in texts)
        source = replace(source, writer=writer, to=(reader,), cc=(), sentences=texts)
        if self.rng.random() < 0.8:
            subjects = [_without_prefix(letter.subject)] * 30 + [*_VAGUE_SUBJECTS]
            letter = replace(letter, subject=self.rng.choice(subjects))
        stranger = Earlier(source, index, Feature.OTHER_THREAD)
        yield from self._teach(number, letter, [_Asked(stranger, UNRELATED)])

    def _kept(self, number: int, letter: Letter) -> list[int]:
        """Which sentences to show. Dropping idle ones of long mail saves time, and adds variety."""
        count = len(letter.sentences)
        return [
            n
            for n in range(1, count + 1)
            if n <= 3
            or (number, n) in self.labels
            or (number, n + 1) in self.labels
            or self.rng.random() < 3 / (count - 3)
        ]

    def _teach(self, number: int, letter: Letter, asked: list[_Asked]) -> Iterator[Example]:
        kept = self._kept(number, letter)
        letter = replace(letter, sentences=tuple(letter.sentences[n - 1] for n in kept))
        afar = any(item.earlier.distance is Feature.OTHER_THREAD for item in asked)
        for passage in self.builder.build(letter, [item.earlier for item in asked]):
            example = Example.blank(passage)
            roots = [item.root for item in asked[: passage.earlier]]
            for row, item in enumerate(asked[: passage.earlier]):
                example.fate[row] = item.fate
            for row in range(passage.earlier, len(passage.spans)):
                at = (number, kept[passage.first + row - passage.earlier])
                self._teach_sentence(example, at, roots)
                roots.append(self.root.get(at))
            # Idle sentences were thinned out, so those that are left stand for more.
            example.kind[:, 0] *= 1.4 if self.source == "enron-train" else 1
            example.kind *= 0.3 if afar or self.source == "composed" else 1
            # Later windows of long mail are mostly pasted documents, with little to learn.
            if not passage.first or example.firm.any() or self.rng.random() < 0.25:
                yield example

    def _teach_sentence(self, example: Example, at: Place, roots: list[Place | None]) -> None:
        row, label, known = len(roots), self.labels.get(at), self.conversation.get("known")
        if known is not None and at[1] not in known:
            return
        example.kind[row, KINDS[label["kind"]] if label else 0] = 1
        if not label:
            return
        example.firm[row, int(not label["borderline"])] = 1
        if label["kind"] != "decision" and known is None:
            example.due[row, int(bool(label["due"]))] = 1
            # A sentence that starts a loose end points at itself.
            links = [n for n, root in enumerate(roots) if root == self.root[at]] or [row]
            example.same[row, links] = 1 / len(links)
