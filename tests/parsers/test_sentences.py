import random
import textwrap

import pytest

from parsers.language import language_of
from parsers.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Ask Dr. Lee or Mary T. Jones, e.g. on Jan. 5 at 9 a.m. sharp.", "Is $3.50 enough?"],
        ["We chose Acme Inc.", "They start in May."],
        ['She said "go."', "So we went!"],
        ["1. Send the plan.", "40 copies will do."],
        ["he's right.", "just pay it"],
        ["Well... maybe later."],
    ],
)
def test_sentences_on_one_line(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_greetings_list_items_and_names_stand_alone():
    lines = ["Hi Ann,", "please bring:", "- the keys", "- the lease", "Thanks", "Robin"]
    assert split_sentences("\n".join(lines)) == lines


@pytest.mark.parametrize("width", range(66, 81, 2))
def test_hard_wrapping_changes_nothing(width):
    sentences = [
        "Could you send the signed purchase order to Priya Nair at Northwind Traders by Friday?",
        "I will then book the freight with Mr. Okafor and pay the $1,450 deposit on 12 June.",
        "Nothing else is needed.",
    ]
    assert split_sentences(textwrap.fill(" ".join(sentences), width)) == sentences


def test_every_word_is_kept_in_order():
    rng = random.Random(1)
    pieces = [
        "word",
        "Word",
        ". ",
        "? ",
        "...",
        " ",
        "\n",
        "\n\n",
        "1.",
        "- ",
        '"',
        "\t",
        "。",
        "\r",
    ]
    for _ in range(500):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 40)))
        assert " ".join(split_sentences(text)).split() == text.split()


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Will do.", "en"),
        ("Approved", "en"),
        ("Danke! I will send the Rechnung to you tomorrow.", "en"),
        ("De la Cruz, Van der Berg, Di Maria", "en"),
        ("Los Angeles, Las Vegas, El Paso", "en"),
        ("Invoice for 王伟 is attached, please check the total.", "en"),
        ("Hallo Robin,\n\nanbei die Rechnung.\n\nViele Grüße", "de"),
        ("Bonjour, je vous envoie le contrat demain.", "fr"),
        ("Sí, te lo mando mañana.", "es"),
        ("Ti mando il contratto domani, grazie.", "it"),
        ("Ik stuur het morgen naar je toe.", "nl"),
        ("Отправлю завтра.", "ru"),
        ("Robin様、明日お送りします。", "ja"),
        ("好的", "zh"),
    ],
)
def test_language(text, language):
    assert language_of(text) == language
