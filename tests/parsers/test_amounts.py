import random
from decimal import Decimal

import pytest

from parsers.amounts import find_amounts


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("the total of $1,450.00 by June 30", "1450", "USD"),
        ("€1,540.", "1540", "EUR"),
        ("1.540,00 €", "1540", "EUR"),
        ("EUR 1 540,50", "1540.5", "EUR"),
        ("CHF 1'540.00", "1540", "CHF"),
        ("£950, 30 days", "950", "GBP"),
        ("$5 CAD", "5", "CAD"),
        ("about $4.2k", "4200", "USD"),
        ("Rs. 1,20,000", "120000", "INR"),
        ("invoice 88 $40", "40", "USD"),
        ("$0.125 each", "0.125", "USD"),
    ],
)
def test_a_sum_is_read_in_any_spelling(text, amount, currency):
    assert [(f.amount, f.currency) for f in find_amounts(text)] == [(Decimal(amount), currency)]


def test_a_figure_with_no_currency_counts_only_on_request():
    assert find_amounts("Total;1.540,00") == []
    assert [found.amount for found in find_amounts("Total;1.540,00", bare=True)] == [1540]


def test_any_sum_is_read_back_whatever_its_marks():
    rng = random.Random(2)
    for _ in range(300):
        amount = Decimal(rng.randrange(10 ** rng.randrange(1, 11))) / 100
        group, point = rng.choice([",.", ".,", " ,", "'.", ("", ".")])
        figure = f"{amount:,.2f}".translate({ord(","): group, ord("."): point})
        text = rng.choice(["Pay €{} today.", "Pay {} EUR today."]).format(figure)
        assert [found.amount for found in find_amounts(text)] == [amount], text
