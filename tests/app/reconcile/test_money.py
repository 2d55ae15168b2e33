import pytest

from app.reconcile.money import references_in, says_paid


@pytest.mark.parametrize(
    "sentence",
    [
        "Paid in full, let me know if it doesn't arrive.",
        "I can confirm that the invoice has been paid.",
        "The £640 left our account this morning.",
        "It went out in Friday's payment run.",
        "Please find the remittance advice attached.",
        "Got the payment, thanks!",
    ],
)
def test_word_of_payment(sentence):
    assert says_paid(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Approved and sent to finance for payment.",
        "It will be paid on Friday.",
        "ill have a check in the mail fri",
        "It hasn't been paid yet.",
        "Payment request sent to our bookkeeper.",
        "I thought this was paid.",
        "Our client paid us late.",
    ],
)
def test_no_word_of_payment(sentence):
    assert not says_paid(sentence)


def test_invoice_numbers_compare_equal_however_they_are_written():
    assert references_in("INV-0042") == references_in("invoice no. 42") == ("42",)
    assert references_in("invoices 750 and 751") == ("750", "751")
    assert references_in("I invoice 30 days after delivery") == ()
