import pytest

from app.ledger.addressees import addressees
from app.ledger.passage import Letter, Party

WRITER, ROBERT, ZOE, KEVIN = (
    Party(name.lower(), name) for name in ("Ida Marsh", "Robert Okoye", "Lind, Zoë", "Kevin Day")
)


def letter(*sentences, to=(ROBERT, ZOE), cc=(KEVIN,)):
    return Letter(WRITER, to, cc, "Plans", (), sentences)


@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (["Can you send it?"], {ROBERT, ZOE}),
        (["Robert, can you send it?"], {ROBERT}),
        (["Hi Zoe,", "It rained.", "Can you send it?"], {ZOE}),
        (["Bob:", "Please sign."], {ROBERT}),
        (["Kev - please sign."], {KEVIN}),
        (["Hi Robert and Kevin,", "Please sign."], {ROBERT, KEVIN}),
        (["Hi Robert,", "Here it is.", "Kevin, could you check it?"], {KEVIN}),
        (["It is late, so Zoë, can you ring them?"], {ZOE}),
        (["Could you sign it, Robert?"], {ROBERT}),
        (["@Kevin can you look?"], {KEVIN}),
        (["Robert, thanks.", "All, please reply by noon."], {ROBERT, ZOE}),
        (["Can you send it to Kevin?"], {ROBERT, ZOE}),
        (["Kevin said that it is late.", "Can you check?"], {ROBERT, ZOE}),
        (["Kevin's copy is late, can you check?"], {ROBERT, ZOE}),
    ],
)
def test_a_name_in_the_text_wins_over_the_to_line(sentences, expected):
    assert set(addressees(letter(*sentences), len(sentences) - 1)) == expected


def test_a_later_name_does_not_reach_back():
    mail = letter("Robert, please sign.", "Kevin, please file it.")
    assert addressees(mail, 0) == (ROBERT,)


def test_a_reply_to_all_is_put_to_whoever_it_answers():
    assert addressees(letter("Which one?"), 0, answering=ROBERT) == (ROBERT,)


def test_nobody_asks_themselves():
    assert addressees(letter("Please sign.", to=(WRITER,), cc=(ZOE,)), 0) == (ZOE,)
    assert addressees(letter("Please sign.", to=(WRITER,), cc=()), 0) == ()
