import hashlib
import re
from datetime import date

import pytest

from app.corrections.changes import add_note
from app.corrections.ledger import items
from app.disputes.answer import answer
from app.disputes.cases import add_file, case_of, remove_file, start_case
from app.errors import RefusedError
from app.packet.chronology import export_chronology
from app.packet.export import export
from app.queue.drafts import to_review
from app.values.items import Kind, Status
from tests.mailbox import id_of

INSURER = "Ada Stone <ada@claims.harbor.example>"
REFUSAL = (
    "We are declining claim 6620:\n\n1. The leak was gradual.\n2. No photographs were supplied.\n\n"
    "You may appeal by July 8."
)


def dispute(mailbox):
    mailbox.sync()
    [item] = [item for item in items(mailbox.workspace) if item.kind is Kind.DISPUTE]
    return item


@pytest.fixture
def refusal(mailbox):
    return mailbox.received("06-01", REFUSAL, INSURER, subject="Claim 6620")


@pytest.mark.parametrize(
    ("mine", "text", "status", "drafts"),
    [
        (False, "On review, we have approved claim 6620.", Status.ANSWERED, 0),
        (False, "We will pay claim 6620 if the photographs show the leak.", Status.OPEN, 1),
        (True, "I accept your decision on claim 6620.", Status.WITHDRAWN, 0),
        (True, "I am appealing claim 6620, as the leak was sudden.", Status.OPEN, 0),
        (True, "Noted. I may appeal claim 6620.", Status.OPEN, 1),
    ],
)
def test_later_mail_in_any_thread_moves_the_dispute(mailbox, refusal, mine, text, status, drafts):
    send = mailbox.sent if mine else mailbox.received
    send("06-12", text, "Lee <appeals@harbor.example>", subject="Further")
    item = dispute(mailbox)
    assert item.status is status
    assert sum(draft.covers(item) for draft in to_review(mailbox.workspace)) == drafts


def test_a_second_refusal_is_the_same_row(mailbox, refusal):
    first = dispute(mailbox)
    mailbox.sent("06-03", "I am appealing.", INSURER, reply=refusal)
    text = "We are upholding our decision on claim 6620. You may ask for a review by August 3."
    second = mailbox.received("06-10", text, "Lee <lee@review.example>", subject="Outcome")
    item = dispute(mailbox)
    assert (item.id, item.message_id, item.due) == (first.id, id_of(second), date(2026, 8, 3))
    assert not item.no_draft


def test_a_case_is_gathered_by_its_number_from_before_the_look_back(mailbox, workspace, refusal):
    old = mailbox.received("01-09", "For claim 6620: a pipe burst.", subject="Findings")
    mailbox.received("05-02", "We have moved to 6620 Elm Street.", subject="Moving")
    case = case_of(workspace, dispute(mailbox).id)
    assert [reading.message.id for reading in case.readings] == [id_of(old), id_of(refusal)]


def test_a_case_can_start_from_any_message(mailbox, workspace):
    text = "Hello,\n\nOur answer is no, because the sofa was assembled. Please reply by June 30."
    mail = mailbox.received("06-08", text, subject="Sofa")
    mailbox.sync()
    start_case(workspace, id_of(mail))
    item = dispute(mailbox)
    assert item.due == date(2026, 6, 30)
    assert "“the sofa was assembled" in "".join(answer(workspace, item).paragraphs)


def test_the_persons_files_and_notes_are_offered(mailbox, workspace, refusal, tmp_path):
    item = dispute(mailbox)
    (tmp_path / "ceiling.jpg").write_bytes(b"picture")
    (tmp_path / "survey.txt").write_text("Visit of May 2.\nThe leak was not gradual.\n")
    added = add_file(workspace, item.id, tmp_path / "ceiling.jpg")
    add_file(workspace, item.id, tmp_path / "survey.txt")
    add_note(workspace, "Ada said by phone that the leak looked sudden.", item_id=item.id)
    reply = answer(workspace, item)
    leak, photographs = (" ".join(blank.suggestions) for blank in reply.blanks)
    assert "by phone" in leak and "“The leak was not gradual.”" in leak
    assert "ceiling.jpg" in photographs
    assert [file.name for file in reply.files] == ["ceiling.jpg", "survey.txt"]
    remove_file(workspace, item.id, added.sha256)
    assert [file.name for file in case_of(workspace, item.id).files] == ["survey.txt"]
    with pytest.raises(RefusedError, match=r"gone\.pdf cannot be read"):
        add_file(workspace, item.id, tmp_path / "gone.pdf")


def test_the_chronology_has_the_case_in_order_with_its_originals(mailbox, workspace, tmp_path):
    files = {"../survey.txt": "No gradual leak was found.", "run.exe": b"MZ"}
    report = mailbox.sent("05-04", "<b>Survey</b> attached.", INSURER, subject="Leak", files=files)
    mailbox.received("06-01", REFUSAL, INSURER, reply=report)
    mailbox.sent("06-02", "Any advice on claim 6620?", subject="Help")
    item = dispute(mailbox)
    add_note(workspace, "Rang Ada.", item_id=item.id, day=date(2026, 5, 20))
    written = export_chronology(workspace, tmp_path / "case", item.id)
    page = (tmp_path / "case" / "chronology.html").read_text("utf-8")
    assert page.index("&lt;b&gt;Survey") < page.index("Rang Ada.") < page.index("Any advice")
    assert "20&nbsp;May&nbsp;2026" in page
    assert "Priya Nair" in written.warning
    exhibits = {file.name: file.read_bytes() for file in (tmp_path / "case/exhibits").iterdir()}
    assert exhibits["01-1-survey.txt"] == b"No gradual leak was found."
    assert "01-2-run.exe.bin" in exhibits
    assert all(hashlib.sha256(data).hexdigest() in page for data in exhibits.values())
    assert set(re.findall(r'href="exhibits/(.+?)"', page)) == exhibits.keys()
    export(workspace, tmp_path / "packet", dispute=item.id)
    assert (tmp_path / "packet/chronology/chronology.html").read_text("utf-8") == page
    assert not re.search("self-test|fabricat|987,654", page, re.IGNORECASE)
