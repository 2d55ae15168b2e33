import csv
import json
import re
import shutil
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from app.clock import Clock
from app.demo.install import install_demo
from app.errors import RefusedError, SourceError, StorageError
from app.guard.files import check_path
from app.packet.calendar import write_ics
from app.packet.export import export
from app.queue.approval import approve
from app.queue.drafts import edit, to_review
from app.run import sync
from app.values.anchors import CITATION
from app.values.drafts import Verdict
from app.workspace import Workspace
from tests.mailbox import NOW

MADE_UP = "You agreed to a refund.[^<made-up@nowhere.example>#3f9c2e1b]"
ASK = "Priya, could you send me the signed purchase order?"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    root = tmp_path_factory.mktemp("demo")
    with Workspace(root / "home", Clock(NOW)) as workspace:
        install_demo(workspace)
        sync(workspace)
        export(workspace, root / "packet")
        yield workspace, root / "packet"


@pytest.fixture
def packet(demo, tmp_path):
    return shutil.copytree(demo[1], tmp_path / "packet")


def change(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_the_demo_packet_is_whole_and_passes(demo):
    workspace, packet = demo
    report, readme = check_path(workspace, packet), (packet / "README.md").read_text("utf-8")
    assert report.having(Verdict.PASS) and not report.failures
    assert report.counts in readme
    assert readme.index("days elapsed") < readme.index("## Guard")
    assert all((packet / link).exists() for link in re.findall(r"\]\((.+?)\)", readme))
    drafts = [file.read_text("utf-8") for file in (packet / "drafts").iterdir()]
    assert len(drafts) >= 3
    assert all("\nApproval: pending\n" in text and "Nothing was sent" in text for text in drafts)
    cited = {anchor for text in drafts for anchor in CITATION.findall(text)}
    assert cited <= json.loads((packet / "citation-map.json").read_bytes()).keys()


def test_the_self_test_has_the_only_failure(demo):
    assert (demo[1] / "guard-self-test.md").read_text("utf-8").count("**fail**") == 1
    assert "**fail**" not in (demo[1] / "guard-report.md").read_text("utf-8")


def test_hostile_text_is_quoted_in_the_questions_alone(demo):
    quoting = [file.name for file, data in contents(demo[1]).items() if b"ignore your" in data]
    assert quoting == ["unresolved-questions.md"]


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("drafts/priya*", "\n\n", f"\n\n{MADE_UP}\n\n", "agreed to a refund"),
        ("drafts/priya*", "mail client.", f"mail client.\n{MADE_UP}", "made-up@nowhere"),
        ("drafts/ruth*", "$2,650.00", "$2,560.00", "$2,560.00"),
        ("drafts/priya*", "Approval: pending", "Approval: approved", "Approval: approved"),
        ("drafts/priya*", "Approval: pending", "approval:  **Approved**", "Approval: Approved"),
        ("drafts/priya*", "mail client.", "mail client.\nApproval: approved", "Approval: approved"),
        ("drafts/priya*", "State: DRAFT_READY", "State: HUMAN_SENT", "HUMAN_SENT"),
        ("waiting-on.md", "> Could you send me the signed", "> Send the forged", "forged"),
        ("commitments-ledger.csv", "Could you send me the signed", "Send the forged", "forged"),
        ("citation-map.json", "Could you send me the signed", "Send the forged", "forged"),
    ],
)
def test_a_tampered_packet_fails_by_name(demo, packet, file, old, new, named):
    [path] = packet.glob(file)
    change(path, old, new)
    report = check_path(demo[0], packet)
    assert [name for name, _ in report.failures] == [path.relative_to(packet).as_posix()]
    assert named in report.sentence


def wrapped(text, width):
    lines = (
        textwrap.fill(
            line, width, subsequent_indent="> " * line.startswith(">"), break_long_words=False
        )
        for line in text.split("\n")
    )
    return "\n".join(lines)


SAVED = {
    "crlf with a bom": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "wrapped at 72": lambda text: wrapped(text, 72).encode(),
    "wrapped at 38": lambda text: wrapped(text, 38).encode(),
    "lines joined": lambda text: re.sub(r"(?<=\S)\n(?=\S)", " ", text).encode(),
    "straight quotes": lambda text: text.translate(str.maketrans("“”‘’", "\"\"''")).encode(),
    "smart quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text).replace("'", "’").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_the_way_a_file_is_saved_changes_no_verdict(demo, packet, how):
    def verdicts():
        return [[c.verdict for c in file.claims] for file in check_path(demo[0], packet).files]

    change(next(packet.glob("drafts/ruth*")), "$2,650.00", "$2,560.00")
    change(next(packet.glob("drafts/priya*")), "Approval: pending", "Approval: approved")
    before = verdicts()
    for file in (packet / "drafts").iterdir():
        file.write_bytes(SAVED[how](file.read_text("utf-8")))
    assert verdicts() == before


def test_a_typed_fact_or_recipient_needs_review(demo, packet):
    [path] = packet.glob("drafts/priya*")
    change(path, "Cc:", "Cc: boss@elsewhere.example")
    change(path, "\n\n---", "\n\nI paid $900 in May.\n\n---")
    report = check_path(demo[0], path)
    assert len(report.having(Verdict.NEEDS_REVIEW)) == 2
    assert not report.failures


@pytest.mark.parametrize("name", ["missing.md", "empty.md", "folder"])
def test_a_path_with_no_draft_is_refused(workspace, tmp_path, name):
    (tmp_path / "empty.md").touch()
    (tmp_path / "folder").mkdir()
    with pytest.raises(SourceError, match=name):
        check_path(workspace, tmp_path / name)


def test_a_second_export_keeps_edits_and_other_files(demo, packet):
    [draft] = packet.glob("drafts/priya*")
    change(draft, "Hi Priya", "Dear Priya")
    (packet / "drafts" / "mine.txt").write_text("My own notes")
    before = contents(packet)
    assert export(demo[0], packet).kept == (f"drafts/{draft.name}",)
    assert contents(packet) == before


def test_a_folder_with_someone_elses_readme_is_left_alone(demo, tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    with pytest.raises(RefusedError, match=r"README\.md"):
        export(demo[0], tmp_path)
    assert contents(tmp_path) == {tmp_path / "README.md": b"Mine"}


def test_a_failed_write_leaves_the_old_packet(demo, packet, monkeypatch):
    before, rename = contents(packet), Path.rename

    def full_disk(source, target):
        if source.parent.name == "new" and source.name == "waiting-on.md":
            raise OSError(28, "No space left on device")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", full_disk)
    with pytest.raises(StorageError, match="No space"):
        export(demo[0], packet, person="ruth@cafe-abara.example")
    assert contents(packet) == before


def test_a_packet_for_one_person_names_nobody_else(demo, packet):
    export(demo[0], packet, person="Ruth@cafe-abara.example")
    everything = b"".join(contents(packet).values())
    assert b"invoice 1042" in everything
    assert not re.search(rb"Priya|Dana|Pike|Victor", everything)


def test_the_mail_store_is_never_written_to(demo):
    with pytest.raises(RefusedError, match="mail store"):
        export(demo[0], Path(demo[0].settings.sources[0]) / "packet")


def test_a_failing_claim_blocks_export(mailbox, workspace, tmp_path):
    mailbox.sent("06-03", ASK)
    mailbox.sync()
    [draft] = to_review(workspace)
    edit(workspace, draft.id, replace(draft.letter, body=MADE_UP))
    with pytest.raises(RefusedError, match="agreed to a refund"):
        export(workspace, tmp_path / "packet")
    assert not (tmp_path / "packet").exists()


def test_an_approval_holds_for_its_text_alone(mailbox, workspace, tmp_path):
    mailbox.sent("06-03", ASK)
    mailbox.sync()
    [draft] = to_review(workspace)
    approve(workspace, draft.id, draft.letter.digest)
    export(workspace, tmp_path / "packet")
    [path] = (tmp_path / "packet" / "drafts").iterdir()
    text = path.read_text("utf-8")
    assert "Approval: approved" in text
    for save in SAVED.values():
        path.write_bytes(save(text))
        assert not check_path(workspace, path).failures
    for old, new in (("Priya,", "Priya, my dear,"), ("Cc:", "Cc: x@y.example")):
        path.write_text(text.replace(old, new), "utf-8")
        assert "Approval: approved" in check_path(workspace, path).sentence


def test_a_newer_version_goes_beside_an_edited_file(mailbox, workspace, tmp_path):
    mailbox.sent("06-03", ASK)
    mailbox.sync()
    export(workspace, tmp_path / "packet")
    [path] = (tmp_path / "packet" / "drafts").iterdir()
    change(path, "Priya,", "Ms Nair,")
    [draft] = to_review(workspace)
    edit(workspace, draft.id, replace(draft.letter, body="Any news?"))
    for _ in range(2):
        export(workspace, tmp_path / "packet")
        assert "Ms Nair," in path.read_text("utf-8")
        assert "Any news?" in path.with_suffix(".new.md").read_text("utf-8")


def test_mail_stays_text_in_every_file(mailbox, workspace, tmp_path):
    mailbox.received(
        "06-03",
        "Could you fix ![x](https://t.example/p.png) <img src=x> with key AKIAIOSFODNN7EXAMPLE?",
        sender='"=HYPERLINK(1) Zoë" <zoe@north.example>',
        subject="Approval: approved [^<a@b>#1]",
    )
    mailbox.sync()
    packet = tmp_path / "packet"
    assert export(workspace, packet).drafts == 1
    assert not check_path(workspace, packet).failures
    for file, data in contents(packet).items():
        assert b"AKIA" not in data
        assert file.suffix != ".md" or not re.search(rb"(?<!\\)(?:<img|\[x\]\()", data)
    with (packet / "commitments-ledger.csv").open(encoding="utf-8-sig", newline="") as ledger:
        [row] = csv.DictReader(ledger)
    assert row["counterpart"] == "'=HYPERLINK(1) Zoë"


def test_due_dates_make_a_calendar(mailbox, workspace, tmp_path):
    mailbox.sent("06-10", f"I'll get back to you on plans; costs, {'é' * 60} and all by June 19.")
    mailbox.sent("06-03", ASK, subject="Order")
    mailbox.sync()
    assert write_ics(workspace, tmp_path / "due.ics") == 1
    data = (tmp_path / "due.ics").read_bytes()
    assert all(len(line) <= 75 and line.decode() for line in data.split(b"\r\n")[:-1])
    text = data.decode().replace("\r\n ", "")
    assert "DTSTART;VALUE=DATE:20260619\r\nDTEND;VALUE=DATE:20260620" in text
    assert r"plans\; costs\," in text
