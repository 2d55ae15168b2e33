"""Follows the loose ends of one thread, a message at a time.

The model gives likelihoods for sentences. This joins the sentences into strands, one for each
loose end, and decides which are closed and which are doubtful.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import batched

from app.ledger.addressees import addressees
from app.ledger.passage import MAX_EARLIER, Earlier, Feature, Letter, Party
from app.values.findings import Act, SentenceVerdict, Verdict

type Judge = Callable[[Letter, Sequence[Earlier]], Verdict]

# The thresholds were chosen on held-out folds; docs/model.md has the method.
WORTH_LISTING = 0.08
LIKELY = 0.5
SAME = 0.4
SAME_WITHIN = 0.25
CLOSED = 0.9
SURE = 0.75
MAY_BE_SETTLED = 0.2
BORDERLINE_WEIGHT = 0.2
# A thread that never ends must not cost more with each reply.
MOST_ASKED = 3 * MAX_EARLIER


@dataclass(frozen=True, slots=True)
class Turn:
    """A message of the thread. One that may not open a loose end can still continue one."""

    letter: Letter
    may_open: bool = True


@dataclass(frozen=True, slots=True)
class Said:
    """A sentence that belongs to a strand. `turn` and `sentence` count from 0."""

    turn: int
    sentence: int
    act: Act
    confidence: float
    dated: float
    debtors: tuple[Party, ...]
    creditors: tuple[Party, ...]


@dataclass(slots=True, eq=False)
class Strand:
    """One loose end. `settled` is the likelihood that turn `settled_in` dealt with it."""

    said: list[Said] = field(default_factory=list)
    settled: float = 0.0
    settled_in: int | None = None

    @property
    def confidence(self) -> float:
        return max(said.confidence for said in self.said)

    @property
    def closed(self) -> bool:
        return self.settled >= CLOSED

    @property
    def doubtful(self) -> bool:
        return self.confidence < SURE or MAY_BE_SETTLED <= self.settled < CLOSED

    @property
    def telling(self) -> list[Said]:
        """Its sentences, without the unlikely ones where there are better."""
        bar = min(LIKELY, self.confidence)
        return [said for said in self.said if said.confidence >= bar]


def trace(turns: Sequence[Turn], judge: Judge) -> list[Strand]:
    """The strands of a thread, in the order in which they began."""
    strands: list[Strand] = []
    live: list[Strand] = []
    for number, turn in enumerate(turns):
        asked = _to_ask(live)
        # The newest sentences go in the pass that also reads the message's own.
        groups = [group[::-1] for group in batched(reversed(asked), MAX_EARLIER, strict=False)] or [
            ()
        ]
        verdicts = [
            judge(turn.letter, [_earlier(turns, said, number) for _, said in group])
            for group in groups
        ]
        settles = {
            item: likelihood
            for group, verdict in zip(groups, verdicts, strict=True)
            for item, likelihood in zip(group, verdict.settles, strict=True)
        }
        _settle(settles, number)
        begun = _extend(turns, number, verdicts[0], [strand for strand, _ in groups[0]])
        strands += begun
        live = [s for s in live + begun if not s.closed and s.said[0].act is not Act.DECISION]
        live = sorted(live, key=lambda strand: strand.said[-1].turn)[-MOST_ASKED:]
    return strands


def likeliest_act(verdict: SentenceVerdict) -> tuple[Act, float]:
    """What a sentence most likely is, and how likely it is to belong on a list."""
    owed = verdict.promise + verdict.request
    if verdict.decision > max(owed, LIKELY):
        act, likelihood = Act.DECISION, verdict.decision
    else:
        act, likelihood = (Act.PROMISE if verdict.promise > verdict.request else Act.REQUEST), owed
    # Nobody minds much whether a borderline sentence is listed, so it counts little either way.
    weighted = likelihood * (verdict.firm + BORDERLINE_WEIGHT * (1 - verdict.firm))
    return act, round(weighted / (weighted + 1 - likelihood), 3)


def _to_ask(live: Sequence[Strand]) -> list[tuple[Strand, Said]]:
    """How each open strand began and how it stands, oldest first."""
    asked = []
    for strand in live:
        first, *rest = strand.telling
        asked += [(strand, said) for said in (first, *rest[-2:])]
    return sorted(asked, key=lambda item: (item[1].turn, item[1].sentence))[-MOST_ASKED:]


def _earlier(turns: Sequence[Turn], said: Said, number: int) -> Earlier:
    distance = Feature.PREVIOUS if said.turn == number - 1 else Feature.OLDER
    return Earlier(turns[said.turn].letter, said.sentence, distance)


def _settle(settles: dict[tuple[Strand, Said], float], number: int) -> None:
    by_strand: dict[Strand, list[float]] = defaultdict(list)
    for (strand, _), likelihood in settles.items():
        by_strand[strand].append(likelihood)
    for strand, likelihoods in by_strand.items():
        likelihood = round(sum(likelihoods) / len(likelihoods), 3)
        if likelihood > strand.settled:
            strand.settled, strand.settled_in = likelihood, number


def _extend(
    turns: Sequence[Turn], number: int, verdict: Verdict, shown: list[Strand]
) -> list[Strand]:
    """Add the message's sentences to the strands that they continue. Return the new strands."""
    begun = []
    places = dict(enumerate(shown))
    for sentence in verdict.sentences:
        said = _said(turns, number, sentence)
        if said.confidence < WORTH_LISTING:
            continue
        strand = _continued(said, sentence, places)
        if strand is None:
            if not turns[number].may_open:
                continue
            begun.append(strand := Strand())
        elif said.confidence >= LIKELY:
            # Whoever chases or promises it anew does not think that it is settled.
            strand.settled, strand.settled_in = 0.0, None
        strand.said.append(said)
        places[len(shown) + sentence.sentence] = strand
    return begun


def _said(turns: Sequence[Turn], number: int, verdict: SentenceVerdict) -> Said:
    act, confidence = likeliest_act(verdict)
    debtors: tuple[Party, ...] = ()
    creditors: tuple[Party, ...] = ()
    if act is not Act.DECISION and confidence >= WORTH_LISTING:
        letter = turns[number].letter
        answering = turns[number - 1].letter.writer if number else None
        readers = addressees(letter, verdict.sentence, answering)
        if act is Act.REQUEST:
            debtors, creditors = readers, (letter.writer,)
        else:
            # A promise made before a group is one person's to chase.
            asker = tuple(party for party in readers if answering and party.key == answering.key)
            debtors, creditors = (letter.writer,), asker or readers[:1]
    return Said(number, verdict.sentence, act, confidence, verdict.dated, debtors, creditors)


def _continued(said: Said, verdict: SentenceVerdict, places: dict[int, Strand]) -> Strand | None:
    votes: dict[Strand, float] = defaultdict(float)
    for place, likelihood in verdict.same:
        strand = places.get(place)
        if strand and not strand.closed and _same_way(said, strand.telling[-1]):
            votes[strand] += likelihood
    best = max(votes, key=lambda strand: votes[strand], default=None)
    if best is None:
        return None
    if best.said[0].turn == said.turn:
        return best if votes[best] >= SAME_WITHIN else None
    # "Yes, by Friday" either settles the request or accepts it; doubt must not leave two rows.
    unsettled = 1 - best.settled if best.settled_in == said.turn else 1
    return best if votes[best] >= SAME * unsettled else None


def _same_way(one: Said, other: Said) -> bool:
    """Whether two sentences can be one debt. A later message may hand it to someone else."""
    handed_on = one.turn != other.turn and _overlap(one.creditors, other.creditors)
    return handed_on or _overlap(one.debtors, other.debtors)


def _overlap(some: Sequence[Party], others: Sequence[Party]) -> bool:
    return not {party.key for party in some}.isdisjoint(party.key for party in others)
