from dataclasses import replace
from types import SimpleNamespace

import pytest

from app.drafting.grounds import PASSED, STANDING, UNCLEAR, why_no_draft
from app.values.findings import Act, Finding, Mention
from app.values.items import Item, Kind
from parsers.mail import Address
from tests.mailbox import NOW

ALEX = Address("Alex", "alex@firm.example")
WRITTEN = NOW.replace(day=1)
ROW = Item("row", Kind.WAITING_ON, ALEX, "", WRITTEN, WRITTEN, anchors=("anchor",))


def reason(text, act, confidence, row=ROW, language="en"):
    mention = Mention("anchor", text, "message", WRITTEN, act, confidence, ALEX)
    reading = SimpleNamespace(language=language, message=SimpleNamespace(id="message"))
    return why_no_draft(row, [reading], [Finding("thread", (mention,))], NOW.date())


@pytest.mark.parametrize(
    ("text", "act", "confidence", "expected"),
    [
        ("Could you send the lease?", Act.REQUEST, 0.76, ""),
        ("I'll book the hall.", Act.PROMISE, 0.76, ""),
        ("Please let it flow through.", Act.REQUEST, 0.8, UNCLEAR),
        ("Is the hall booked?", Act.REQUEST, 0.92, ""),
        ("The gutter still leaks.", Act.REQUEST, 0.92, UNCLEAR),
        ("The gutter still leaks.", Act.REQUEST, 0.99, ""),
        ("Please redraw the map.", Act.PROMISE, 1, UNCLEAR),
        ("I'll keep you posted.", Act.PROMISE, 1, STANDING),
        ("I'll send the plan and keep you posted.", Act.PROMISE, 1, ""),
        ("How about 2 in my office?", Act.REQUEST, 1, PASSED),
        ("Can you attend the hearing on June 3?", Act.REQUEST, 1, PASSED),
        ("Can you attend the hearing on June 30?", Act.REQUEST, 1, ""),
    ],
)
def test_grounds(text, act, confidence, expected):
    assert reason(text, act, confidence) == expected


def test_a_day_another_language_or_the_persons_word_is_ground_enough():
    assert not reason("I'll do it Friday.", Act.PROMISE, 0.8, replace(ROW, due_anchor="anchor"))
    assert not reason("Die Rinne tropft noch.", Act.REQUEST, 0.8, language="de")
    assert not reason("The gutter still leaks.", Act.REQUEST, 0.8, replace(ROW, touched=True))
