import random
from datetime import date

import pytest

from app.store import messages
from app.store.search import search
from tests.mailbox import ME, THEM
from tests.stores import mail, read, write_mbox

PRIYA, ROBIN = "priya@northwind.example", "robin@vale.example"


@pytest.fixture
def index(workspace, mailbox):
    write_mbox(
        mailbox.folder / "INBOX",
        mail("order", "Filler. " * 40 + "The purchase order for the café is attached.", days=40),
        mail("loose", "In order to purchase it, call O'Neil about INV-2041.", days=5),
    )
    write_mbox(
        mailbox.folder / "Sent", mail("mine", "Thanks", sender=ME, to=THEM, Subject="Purchase")
    )
    write_mbox(mailbox.folder / "Drafts", mail("draft", sender=ME, to="new@else.example", days=90))
    read(workspace, mailbox.root)
    return workspace.index


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("order purchase", "loose order"),
        ('"purchase order"', "order"),
        ("CAFE", "order"),
        ("attac", "order"),
        ("attac ", ""),
        ("inv-2041", "loose"),
        ("o'neil", "loose"),
        ("purchase from:robin", "mine"),
        (f"from:{PRIYA} -attached", "loose"),
        ('to:"Priya Nair"', "mine"),
        ("purchase after:2026-06-01 before:2026-06-14", "loose"),
        ("on:2026-05", "order"),
        ("on:2026-13", ""),
        ("", ""),
    ],
)
def test_queries(index, text, found):
    assert sorted(hit.message.id[:-2] for hit in search(index, text, 10)) == found.split()


def test_a_subject_ranks_first_unless_the_word_is_everywhere(index, monkeypatch):
    assert search(index, "order", 10)[0].message.id == "order@x"
    monkeypatch.setattr("app.store.search.MAX_RANKED", 1)
    assert [hit.message.id for hit in search(index, "order", 10)] == ["loose@x", "order@x"]


def test_the_snippet_shows_the_words(index):
    (hit,) = search(index, '"purchase order"', 10)
    assert hit.snippet.startswith("… ") and "The purchase order for" in hit.snippet


def test_any_text_is_a_query(index):
    rng = random.Random(1)
    pieces = [
        *"\"'*^:-()+{}\0 _",
        "NOT",
        "OR",
        "NEAR(",
        "from:",
        "on:9999",
        "purchase",
        "\ud800",
        "²",
    ]
    assert sum(len(search(index, "".join(rng.choices(pieces, k=4)), 5)) for _ in range(500))


def test_mail_by_person_and_scope(index):
    assert [m.id for m in messages.with_person(index, PRIYA, date(2026, 6, 1))] == [
        "mine@x",
        "loose@x",
    ]
    assert [m.id for m in messages.from_addresses(index, [ROBIN, PRIYA], 1)] == ["mine@x"]
    assert messages.has_written_to(index, [ROBIN], PRIYA)
    assert not messages.has_written_to(index, [ROBIN], "new@else.example")
    scope = messages.in_scope(index, messages.thread_ids(index), date(2026, 6, 12), ["order@x"])
    assert set(scope) == {messages.get(index, id).thread_id for id in ("mine@x", "order@x")}
