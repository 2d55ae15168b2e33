"""The verdict on each factual sentence of a draft."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from app.evidence.hostile import is_instruction_like
from app.evidence.secrets import has_secret
from app.guard.facts import Facts, facts_of, holds_date, unheld, wording
from app.guard.prose import ANY_CITATION, Sentence, gist, sentences
from app.guard.sources import Source, UnfitSourceError, source_of
from app.values.anchors import Anchor
from app.values.drafts import Claim, Verdict
from app.workspace import Workspace
from parsers.cues import cue_words
from parsers.dates import Form
from parsers.language import ENGLISH, language_of
from parsers.terms import terms

LONGEST_BODY = 50_000
BORNE_OUT = Verdict.PASS, "The cited text bears it out."

type Judgement = tuple[Verdict, str]


def check(
    ws: Workspace,
    body: str,
    *,
    typed_from: str | None = None,
    confirmed: Collection[str] = (),
    subject: str = "",
) -> tuple[Claim, ...]:
    """Judge every sentence of `body` that cites a source or states a fact.

    Args:
        typed_from: The body as it was composed. What the person has added to it is theirs to
            confirm, where the same words from software would fail.
        confirmed: The sentences that the person has confirmed.
        subject: The draft's subject, whose numbers need no source.
    """
    if len(body) > LONGEST_BODY:
        reason = f"The text is longer than the {LONGEST_BODY:,} characters that can be checked."
        return (Claim(body[:80], (), Verdict.FAIL, reason),)
    checker = _Checker(ws, subject, language_of(ANY_CITATION.sub("", body)) == ENGLISH)
    composed = None if typed_from is None else {gist(s.text) for s in sentences(typed_from)}
    vouched = {gist(sentence) for sentence in confirmed}
    claims = []
    for sentence in sentences(body):
        words = gist(sentence.text)
        judgement = checker.judge(sentence, typed=composed is not None and words not in composed)
        if judgement is None:
            continue
        if judgement[0] is Verdict.NEEDS_REVIEW and words in vouched:
            judgement = Verdict.PASS, "You confirmed it."
        claims.append(Claim(sentence.text, sentence.anchors, *judgement))
    return tuple(claims)


@dataclass(frozen=True, slots=True)
class _Checker:
    ws: Workspace
    subject: str
    in_english: bool
    sources: dict[Anchor, Source] = field(default_factory=dict)

    def judge(self, sentence: Sentence, *, typed: bool) -> Judgement | None:
        text = " ".join(ANY_CITATION.sub("", sentence.text).split())
        if has_secret(text):
            return Verdict.FAIL, "It holds a key, a password or a card number."
        if not typed and is_instruction_like(text):
            return Verdict.FAIL, "It reads like an order to software."
        facts = facts_of(sentence, self.ws.clock.now())
        if not sentence.anchors:
            return self._uncited(sentence, facts, typed)
        try:
            sources = [self._source(anchor) for anchor in sentence.anchors]
        except UnfitSourceError as error:
            return Verdict.FAIL, str(error)
        return self._cited(sentence, facts, sources, typed)

    def _source(self, anchor: Anchor) -> Source:
        if anchor not in self.sources:
            self.sources[anchor] = source_of(self.ws, anchor)
        return self.sources[anchor]

    def _uncited(self, sentence: Sentence, facts: Facts, typed: bool) -> Judgement | None:
        exact = tuple(mention for mention in facts.dates if mention.form is Form.CALENDAR)
        stated = replace(facts, dates=exact)
        if fact := next(unheld(stated, (), self.subject), None):
            if typed:
                return Verdict.NEEDS_REVIEW, f"No source is cited for {fact}; confirm it yourself."
            return Verdict.FAIL, f"No source is cited for {fact}."
        if _asserts(sentence.own, "attribution"):
            verdict = Verdict.NEEDS_REVIEW if typed else Verdict.FAIL
            return verdict, "It tells what someone said or owes, and cites no source."
        if _asserts(sentence.own, "event") and not sentence.own.endswith("?"):
            return Verdict.NEEDS_REVIEW, "It says that something happened, and cites no source."
        if typed and facts.dates:
            return Verdict.NEEDS_REVIEW, f"No source is cited for the date {facts.dates[0].text}."
        return None

    def _cited(
        self, sentence: Sentence, facts: Facts, sources: Sequence[Source], typed: bool
    ) -> Judgement:
        missing = list(unheld(facts, sources, self.subject))
        proposed = [plan for plan in facts.plans if not holds_date(sources, plan, facts.text)]
        # Where the source gives a date of its own, another one misstates it.
        if not typed or any(source.stated_days for source in sources):
            missing += [f"the date {plan.text}" for plan in proposed]
        if missing:
            return Verdict.FAIL, f"The cited text does not hold {' or '.join(missing)}."
        if mistake := _wrong_speaker(sentence.own, sources):
            return Verdict.FAIL, mistake
        if proposed:
            return Verdict.NEEDS_REVIEW, f"The date {proposed[0].text} is yours, not the source's."
        return _bearing(sentence, facts, sources, typed) if self.in_english else BORNE_OUT


def _asserts(text: str, kind: str) -> bool:
    found = wording(kind).search(text)
    return found is not None and not wording("hedge").search(text, 0, found.start())


def _wrong_speaker(text: str, sources: Sequence[Source]) -> str:
    # A file may be anyone's work, whoever sent it.
    if any(source.chunk.file for source in sources):
        return ""
    mine = {source.reading.mine for source in sources}
    yours, own = wording("you_said").search(text), wording("i_said").search(text)
    if yours and not own and mine == {True}:
        return f"It says “{yours[0]}”, but the cited words are your own."
    if own and not yours and mine == {False}:
        return f"It says “{own[0]}”, but someone else wrote the cited words."
    return ""


def _bearing(sentence: Sentence, facts: Facts, sources: Sequence[Source], typed: bool) -> Judgement:
    """Whether the sources speak of what the sentence speaks of, beyond its dates and sums."""
    greeting = wording("greeting").match(facts.rest)
    topic = terms(facts.rest[greeting.end() if greeting else 0 :]) - _correspondence()
    cited = terms(" ".join(source.text for source in sources))
    around = terms(" ".join(source.surroundings for source in sources))
    stated = {day for source in sources for day in source.stated_days}
    tied = facts.quotes or facts.amounts or any(m.day in stated for m in facts.dates + facts.plans)
    strange = topic - cited - around
    if strange and not tied and not topic & cited:
        verdict = Verdict.NEEDS_REVIEW if typed else Verdict.FAIL
        return verdict, "The cited text speaks of something else."
    if len(strange) > max(len(topic) / 2, 1) and _asserts(sentence.own, "attribution"):
        return Verdict.NEEDS_REVIEW, "It says more than the cited text does."
    return BORNE_OUT


@cache
def _correspondence() -> frozenset[str]:
    return terms(" ".join(cue_words("guard", "correspondence")))
