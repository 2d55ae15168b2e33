"""The judge here is scripted by the mail itself, so that only the tracing is under test."""

import random

from app.ledger.passage import MAX_EARLIER, Letter, Party
from app.ledger.tracing import MOST_ASKED, Turn, trace
from app.values.findings import Act, SentenceVerdict, Verdict

ANN, BEN, CAL = (Party(name, name) for name in ("Ann", "Ben", "Cal"))


def turn(writer, to, *sentences, may_open=True):
    """A sentence is `ask`, `promise`, `decide` or `settle`, then a topic and a likelihood."""
    return Turn(Letter(writer, (to,), (), "", (), sentences), may_open)


def judge(letter, earlier):
    assert len(earlier) <= MAX_EARLIER
    script = [sentence.split() for sentence in letter.sentences]
    topics = [item.letter.sentences[item.sentence].split()[1] for item in earlier]
    settled = {topic: float(sure) for verb, topic, sure in script if verb == "settle"}
    settles = tuple(settled.get(topic, 0.0) for topic in topics)
    sentences = []
    for index, (verb, topic, sure) in enumerate(script):
        acts = [float(sure) * (verb == name) for name in ("promise", "ask", "decide")]
        same = [place for place, other in enumerate(topics) if other == topic]
        links = tuple((place, 1 / len(same)) for place in same)
        sentences.append(SentenceVerdict(index, *acts, 1.0, 1.0, links))
        topics.append(topic)
    return Verdict(settles, tuple(sentences))


def test_an_accepted_and_chased_request_is_one_strand_until_it_is_delivered():
    turns = [
        turn(ANN, BEN, "ask deck 1"),
        turn(BEN, ANN, "promise deck 1"),
        turn(ANN, BEN, "ask deck 1"),
        turn(BEN, ANN, "settle deck 1"),
    ]
    (strand,) = trace(turns, judge)
    assert [said.act for said in strand.said] == [Act.REQUEST, Act.PROMISE, Act.REQUEST]
    assert {(said.debtors, said.creditors) for said in strand.said} == {((BEN,), (ANN,))}
    assert (strand.closed, strand.settled_in) == (True, 3)


def test_half_an_answer_leaves_the_other_half_open():
    turns = [turn(ANN, BEN, "ask time 1", "ask list 1"), turn(BEN, ANN, "settle time 1")]
    assert [strand.closed for strand in trace(turns, judge)] == [True, False]


def test_debts_that_run_opposite_ways_are_never_joined():
    assert len(trace([turn(ANN, BEN, "ask deck 1"), turn(BEN, ANN, "ask deck 1")], judge)) == 2


def test_a_colleague_takes_over_the_same_strand():
    assert len(trace([turn(ANN, BEN, "ask deck 1"), turn(CAL, ANN, "promise deck 1")], judge)) == 1


def test_an_uncertain_sentence_is_doubtful_and_a_very_unlikely_one_is_nothing():
    (strand,) = trace([turn(ANN, BEN, "ask deck 0.4", "ask time 0.01")], judge)
    assert strand.doubtful


def test_what_may_have_been_answered_is_doubtful_until_it_is_chased():
    turns = [turn(ANN, BEN, "ask deck 1"), turn(BEN, ANN, "settle deck 0.55")]
    (strand,) = trace(turns, judge)
    assert strand.doubtful and not strand.closed
    (strand,) = trace([*turns, turn(ANN, BEN, "ask deck 1")], judge)
    assert not strand.doubtful


def test_relayed_mail_continues_a_strand_but_starts_none():
    reply = turn(BEN, ANN, "promise deck 1", "ask survey 1", may_open=False)
    (strand,) = trace([turn(ANN, BEN, "ask deck 1"), reply], judge)
    assert len(strand.said) == 2


def test_a_decision_is_owed_by_nobody_and_never_settled():
    (strand,) = trace([turn(ANN, BEN, "decide blue 1"), turn(BEN, ANN, "settle blue 1")], judge)
    assert not strand.closed and not strand.said[0].debtors


def test_more_open_sentences_than_one_pass_holds_can_all_be_settled():
    topics = range(2 * MAX_EARLIER + 1)
    turns = [
        turn(ANN, BEN, *(f"ask {topic} 1" for topic in topics)),
        turn(BEN, ANN, *(f"settle {topic} 1" for topic in topics)),
    ]
    assert [strand.closed for strand in trace(turns, judge)] == [True] * len(topics)


def test_a_long_thread_costs_a_bounded_number_of_passes_a_message():
    calls = []
    turns = [turn(ANN, BEN, f"ask {topic} 1") for topic in range(300)]
    strands = trace(turns, lambda *question: calls.append(1) or judge(*question))
    assert len(strands) == 300
    assert len(calls) <= 300 * MOST_ASKED / MAX_EARLIER


def test_later_mail_never_changes_what_was_asked_about_earlier_mail():
    rng = random.Random(3)

    def questions(turns):
        asked = []
        trace(turns, lambda *question: asked.append(question) or judge(*question))
        return asked

    def sentence():
        return f"{rng.choice(('ask', 'promise', 'settle'))} {rng.randrange(6)} {rng.random():.2f}"

    for _ in range(50):
        turns = [turn(*rng.sample((ANN, BEN, CAL), 2), sentence(), sentence()) for _ in range(10)]
        before = questions(turns[:-1])
        assert questions(turns)[: len(before)] == before


def test_what_one_message_asks_of_different_people_is_never_joined():
    letter = Letter(ANN, (BEN, CAL), (), "", (), ("Ben, send it.", "Cal, send it."))
    first, second = SentenceVerdict(0, 0, 1, 0, 1, 1), SentenceVerdict(1, 0, 1, 0, 1, 1, ((0, 1),))
    assert len(trace([Turn(letter)], lambda *_: Verdict((), (first, second)))) == 2
