from datetime import date
from pathlib import Path

import pytest

from app.corrections.ledger import items
from app.review import answer, open_questions
from app.values.questions import QuestionKind
from tests.stories import read_stories, told

STORIES = read_stories(Path(__file__).with_name("figures.toml"))
CONFLICTS = (QuestionKind.AMOUNT_CONFLICT, QuestionKind.DATE_CONFLICT)


@pytest.fixture(scope="module")
def raised(tmp_path_factory):
    with told(STORIES, tmp_path_factory.mktemp("conflicts")) as (workspace, ids):
        asked = [question for question in open_questions(workspace) if question.kind in CONFLICTS]
        return {name: [q.text for q in asked if q.message_id in ids[name]] for name in ids}


@pytest.mark.parametrize("name", STORIES)
def test_only_a_real_disagreement_is_raised(raised, name):
    if "says" not in STORIES[name]:
        assert raised[name] == []
        return
    [text] = raised[name]
    assert [words for words in STORIES[name]["says"] if words not in text] == [], text


def test_choosing_a_date_moves_the_row_and_is_not_asked_again(mailbox, workspace):
    text = "Robin, could you please pay the deposit by June 26?"
    mailbox.received("06-08", text, files={"terms.txt": "Deposit due: June 19, 2026"})
    mailbox.sync()
    [question] = open_questions(workspace)
    answer(workspace, question.id, "governing")
    mailbox.sync()
    assert [item.due for item in items(workspace)] == [date(2026, 6, 19)]
    assert open_questions(workspace) == []


def test_files_that_cannot_be_read_go_to_review_by_name(mailbox, workspace):
    files = {"form.pdf": b"%PDF-1.4 broken", "setup.exe": b"MZ", "card.vcf": "BEGIN:VCARD"}
    mailbox.received("06-08", "Robin, could you sign the form and send it back?", files=files)
    mailbox.received("06-09", "Lovely day at the lake.", subject="Lake", files={"lake.jpg": b"x"})
    mailbox.sync()
    [question] = open_questions(workspace)
    assert question.kind is QuestionKind.UNREAD_ATTACHMENT
    assert "form.pdf, as it is damaged" in question.text
    assert "setup.exe, as it is a program" in question.text
    assert "card.vcf" not in question.text
