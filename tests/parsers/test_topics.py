import random

import pytest

from parsers.noun_phrases import is_plural
from parsers.topics import (
    Speech,
    action_of,
    is_qualified,
    is_worded_as,
    question_of,
    thing_of,
    turned,
)

NAMED = [
    (
        "Priya, could you send me the signed order by Friday?",
        "the signed order",
        "send me the signed order",
    ),
    (
        "Felix, please send your insurance certificate.",
        "the insurance certificate",
        "send your insurance certificate",
    ),
    ("I'll get you an estimate by Thursday.", "an estimate", "get you an estimate"),
    (
        "When you get a sec, send over the Q3 totals please",
        "the Q3 totals",
        "send over the Q3 totals",
    ),
    (
        "I'll draft the offer letter tomorrow and send it round.",
        "the offer letter",
        "draft the offer letter and send it round",
    ),
    ("Please pay the total of $1,450.00 by June 30.", "", "pay the total of $1,450.00"),
    ("Could you review the attached contract?", "", "review the contract"),
    ("Can you send the report to Tom?", "", "send the report to Tom"),
    (
        "I need the lease, the deed and the survey by Monday.",
        "the lease, the deed and the survey",
        "",
    ),
    ("A revised contract will be with you next week.", "a revised contract", ""),
    ("Any update on the payment date?", "the payment date", ""),
    ("I'll forward the spec when it lands.", "the spec", ""),
]
UNNAMED = [
    "Could you send it today?",
    "Would you like the blue one?",
    "I'll be on holiday next week.",
    "If the price holds, I'll send the contract.",
    "I shall have my telephone with me.",
    "Can you do Tuesday?",
    "Can you cover my shift tomorrow?",
    "I need the van on Friday.",
    "I need the forms signed.",
    "I'll have the floor do a recount.",
    "Will forward to you shortly.",
    "Please send the following:",
    "I'd like your thoughts.",
    "Please do not send the invoice.",
    "PLEASE SEND THE FORMS",
    "",
]


@pytest.mark.parametrize(("sentence", "thing", "action"), NAMED)
def test_what_is_named(sentence, thing, action):
    assert (thing_of(sentence), action_of(sentence)) == (thing, action)


@pytest.mark.parametrize("sentence", UNNAMED)
def test_what_is_not_certain(sentence):
    assert (thing_of(sentence), action_of(sentence)) == ("", "")


def test_one_sentence_can_ask_for_one_thing_and_promise_another():
    sentence = "Send me the timesheet and I'll forward the invoice."
    assert thing_of(sentence, Speech.REQUEST) == "the timesheet"
    assert thing_of(sentence, Speech.PROMISE) == "the invoice"


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("send you my notes on your draft", "send me your notes on my draft"),
        ("get back to you", "get back to me"),
        ("confirm you have the keys", ""),
        ("send the file I mentioned", ""),
        ("update our forecast", ""),
    ],
)
def test_a_phrase_from_the_other_side(phrase, expected):
    assert turned(phrase) == expected


def test_only_a_timeless_whole_question_is_asked_again():
    assert question_of("Also, when do the frames ship?") == "When do the frames ship?"
    stale = ["Are you in tomorrow?", "Does that work for you?", "What do you think?", "final ok?"]
    assert not any(map(question_of, stale))


@pytest.mark.parametrize(
    "sentence",
    [
        "As long as the totals match, please forward a copy to Jim.",
        "Please print the originals, have me initial and forward for signature.",
        "I will update the database accordingly.",
        "We will distribute the files as the need arises.",
        "Please confirm the dates, monthly rent and whether there were arrears.",
    ],
)
def test_nothing_is_named_where_a_part_would_be_lost(sentence):
    assert (thing_of(sentence), action_of(sentence)) == ("", "")


def test_hedges_and_conditions():
    qualified = [
        "I think I'll send the deck on Friday.",
        "I'll send the deck, hopefully by Friday.",
        "Once legal has signed I'll send the deck.",
        "$950 for two years and I'll put in a new stove.",
    ]
    firm = ["I'll send the deck as soon as I can.", "I'll let you know when the deck is ready."]
    assert all(map(is_qualified, qualified))
    assert not any(map(is_qualified, firm))


def test_a_hint_is_not_worded_as_a_request_or_a_promise():
    assert is_worded_as("Is the hall booked?", Speech.REQUEST)
    assert is_worded_as("You'll have the keys on Monday.", Speech.PROMISE)
    assert not is_worded_as("Please redraw the map.", Speech.PROMISE)
    assert not any(is_worded_as("The gutter still leaks.", speech) for speech in Speech)


def test_number():
    assert all(map(is_plural, ["the totals for May", "the bag and the apron", "two PDFs"]))
    assert not any(map(is_plural, ["the list of names", "the address", "the status", "invoice 88"]))


def test_any_jumble_gives_only_its_own_words_and_no_pronoun():
    dice = random.Random(5)
    words = " ".join([*(sentence for sentence, *_ in NAMED), *UNNAMED, "- ( , : é $"]).split()
    for _ in range(1500):
        start = dice.choice(["Could you send", "I'll get you", "I need", "Please", ""])
        sentence = " ".join([start, *dice.choices(words, k=dice.randrange(9))])
        thing = thing_of(sentence).lower().split()
        assert all(word in f"the {sentence.lower()}" for word in thing)
        assert not {"my", "your", "me", "you", "it"} & set(thing)
        assert all(word in f"{sentence.lower()}" for word in action_of(sentence).lower().split())
