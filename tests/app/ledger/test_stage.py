"""The shipped model, on mail that has gone through a whole run."""

import subprocess
import sys

import pytest

from app.evidence.reader import reading
from app.ledger import judging
from app.ledger.bearing import bearings
from app.store import findings
from app.values.findings import Act
from tests.mailbox import ALIAS, id_of


@pytest.fixture
def judged(monkeypatch):
    """The first sentence of each message that reaches the model."""
    model, seen = judging._model(), []

    def spy(letter, earlier):
        seen.append(letter.sentences[0])
        return model(letter, earlier)

    monkeypatch.setattr(judging, "_model", lambda: spy)
    return seen


def found(mailbox):
    mailbox.sync()
    return findings.every(mailbox.workspace.index)


def test_a_request_is_followed_through_its_acceptance_to_its_delivery(mailbox):
    asked = mailbox.sent("06-01", "Hi Priya,\n\nCould you send me the soil report by Friday?")
    held = mailbox.received("06-02", "Sure, I'll get it to you on Monday.", reply=asked)
    (finding,) = found(mailbox)
    assert [mention.act for mention in finding.mentions] == [Act.REQUEST, Act.PROMISE]
    assert {m.debtors[0].address for m in finding.mentions} == {"priya@northwind.example"}
    assert finding.closed_by is None and not finding.doubtful
    sent = mailbox.received("06-08", "Here it is.", reply=held, files={"soil.txt": "Clay"})
    (finding,) = found(mailbox)
    assert finding.closed_by == id_of(sent)


def test_courtesies_are_not_loose_ends(mailbox):
    mailbox.sent("06-01", "I'll be away on Monday. Let me know if you have any questions.")
    assert all(finding.doubtful for finding in found(mailbox))


def test_a_chaser_from_an_alias_is_the_same_loose_end(mailbox):
    asked = mailbox.sent("06-01", "Could you send me the floor plan?")
    mailbox.sent("06-08", "Any news on the floor plan?", sender=ALIAS, reply=asked)
    (finding,) = found(mailbox)
    assert len(finding.mentions) == 2 and finding.closed_by is None


def test_an_absence_notice_never_reaches_the_model(mailbox, judged):
    asked = mailbox.sent("06-01", "Could you send me the floor plan?")
    headers = {"Auto-Submitted": "auto-replied"}
    mailbox.received("06-01", "I am away until June 8.", reply=asked, headers=headers)
    found(mailbox)
    assert judged == ["Could you send me the floor plan?"]


def test_each_message_is_judged_once(mailbox, judged):
    asked = mailbox.sent("06-01", "Which gate should the van use?")
    found(mailbox)
    mailbox.received("06-02", "The one on Mill Lane.", reply=asked)
    found(mailbox)
    assert judged == ["Which gate should the van use?", "The one on Mill Lane."]


def test_a_new_model_judges_old_threads_again(mailbox, judged):
    mailbox.sent("06-01", "Which gate should the van use?")
    found(mailbox)
    findings.JUDGED_BY.put(mailbox.workspace.index, "an older model")
    mailbox.sent("06-02", "Lovely weather.", to="Lee <lee@elsewhere.example>")
    assert len(found(mailbox)) == 1
    assert judged.count("Which gate should the van use?") == 2


def test_findings_leave_with_their_mail(mailbox):
    mailbox.sent("06-01", "Could you send me the floor plan?")
    mailbox.received("06-02", "Lovely weather.", sender="Lee <lee@elsewhere.example>")
    assert found(mailbox)
    (mailbox.folder / "Sent").write_bytes(b"")
    assert not found(mailbox)


def test_mail_in_another_thread_settles_restates_or_is_unrelated(mailbox):
    promised = mailbox.sent("06-01", "I'll send you the planting scheme by Wednesday.")
    later = [
        mailbox.sent("06-02", "The bees have swarmed again.", subject="Bees"),
        mailbox.sent("06-03", "I will send the planting scheme on June 10.", subject="Late"),
        mailbox.sent("06-09", "Here is the planting scheme.", files={"scheme.txt": "Yew"}),
    ]
    (finding,) = (f for f in found(mailbox) if f.mentions[0].message_id == id_of(promised))
    pairs = [(finding, reading(mailbox.workspace, id_of(mail))) for mail in later]
    unrelated, restated, delivered = bearings(mailbox.workspace, pairs)
    assert max(unrelated.settles, unrelated.restates) < 0.5
    assert restated.restates > 0.5 > restated.settles
    assert restated.restated_by == pairs[1][1].chunks[0].anchor
    assert delivered.settles > 0.5


def test_the_runtime_is_loaded_late_and_with_telemetry_off(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    script = """if True:
        import os, sys
        import app.ledger.bearing, app.ledger.stage
        assert not {"onnxruntime", "tokenizers", "numpy"} & set(sys.modules)
        class Watcher:
            def find_spec(self, name, *_):
                if name == "onnxruntime":
                    os._exit(0 if os.environ.get("ORT_DISABLE_TELEMETRY") == "1" else 2)
        sys.meta_path.insert(0, Watcher())
        import app.ledger.model
        sys.exit(3)
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_model_is_small_enough_to_ship():
    assert sum(path.stat().st_size for path in judging.FOLDER.iterdir()) < 40_000_000
