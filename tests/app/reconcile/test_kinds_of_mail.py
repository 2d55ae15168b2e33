"""One mailbox holds every case, each with a correspondent of its own, and is synced once."""

import tomllib
from pathlib import Path

import pytest

from app.clock import Clock
from app.corrections.ledger import items
from app.review import open_questions
from app.values.items import Kind, Status
from app.workspace import Workspace
from tests.mailbox import ME, NOW, Mailbox, id_of

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))


def write(mailbox, number, case):
    domain = f"firm{number}.example"
    names = {"me": ME, "them": f"Ada {'Lo' * (number + 1)} <ada@{domain}>"}
    names["colleague"] = f"Ken Webb{'y' * number} <ken@{domain}>"
    written = []
    for who, at, text, *more in case["mail"]:
        options = dict(*more)
        sender = names.get(who, who).format(domain=domain)
        to = options.pop("to", names["them"] if who == "me" else ME).format(domain=domain)
        folder = options.pop("folder", "Sent" if who == "me" else "INBOX")
        if subject := options.pop("new", None) or (not written and case.get("subject")):
            options["subject"] = subject
        elif written:
            options["reply"] = written[-1]
        if name := options.pop("file", None):
            options["files"] = {name: options.pop("holds", "Contents")}
        if options.pop("auto", False):
            options["headers"] = {"Auto-Submitted": "auto-replied"}
        if options.pop("for_them", False):
            options["headers"] = {"Reply-To": names["them"]}
        written.append(mailbox.add(at, text.format(domain=domain), sender, to, folder, **options))
    return [id_of(mail) for mail in written]


@pytest.fixture(scope="module")
def synced(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    with Workspace(folder / "home", Clock(NOW)) as workspace:
        mailbox = Mailbox(folder / "mail", workspace)
        ids = {name: write(mailbox, n, case) for n, (name, case) in enumerate(CASES.items())}
        mailbox.sync()
        return ids, items(workspace), open_questions(workspace)


@pytest.mark.parametrize("name", CASES)
def test_case(name, synced):
    case, (ids, ledger, questions) = CASES[name], synced
    rows = [row for row in ledger if row.message_id in ids[name] and row.kind is not Kind.DECISION]
    shown = [row for row in rows if row.status is Status.OPEN and not row.maybe]
    assert sorted(f"{row.kind} {row.due or ''}".strip() for row in shown) == sorted(case["open"])
    asked = [question.kind for question in questions if question.message_id in ids[name]]
    assert asked == case.get("asks", []) or case.get("may_ask")
    assert all(row.why.endswith(".") for row in rows)
    if "held" in case:
        assert bool(rows[0].no_draft) is case["held"]
    for field, value in case.get("row", {}).items():
        assert getattr(rows[0], field) == value
