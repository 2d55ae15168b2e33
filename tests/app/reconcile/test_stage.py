import random

from app.clock import Clock
from app.corrections.ledger import items
from app.reconcile.linking import Linker
from app.run import sync
from app.values.items import Status
from app.values.settings import ManagedMailbox
from app.workspace import Workspace
from tests.mailbox import NOW, id_of

THINGS = ["floor plan", "insurance certificate", "price list", "site survey"]
PEOPLE = [
    "Ada Lund <ada@north.example>",
    "Ken Webb <ken@north.example>",
    "Bo Ito <bo@south.example>",
]


def add_something(mailbox, rng, at, threads):
    person, thing = rng.choice(PEOPLE), rng.choice(THINGS)
    number = rng.randrange(100, 103)
    mine, text = rng.choice(
        [
            (True, f"Could you send me the {thing}?"),
            (True, f"I'll send you the {thing} by Friday."),
            (True, f"Here is the {thing}."),
            (True, f"Invoice {number} for $500 is attached, net 30."),
            (False, f"I'll send the {thing} by 07/08."),
            (False, f"Here is the {thing}."),
            (False, f"We paid invoice {number} on 25/05."),
            (False, "Hola, te envío lo que pediste. Avísame si necesitas algo más."),
        ]
    )
    parent = threads.get(person) if rng.random() < 0.3 else None
    more = {"reply": parent} if parent else {"subject": f"Note {at}"}
    write = mailbox.sent if mine else mailbox.received
    threads[person] = write(at, text, person, **more)


def test_many_small_syncs_end_where_one_import_does(mailbox, tmp_path):
    rng, threads = random.Random(7), {}
    days = [f"05-{day:02}" for day in range(1, 31)]
    # Some mail is downloaded long after it was written.
    days[20:20] = [days.pop(3), days.pop(8)]
    for number, day in enumerate(days):
        add_something(mailbox, rng, day, threads)
        if number % 3 == 2:
            mailbox.sync()
    with Workspace(tmp_path / "fresh", Clock(NOW)) as fresh:
        sync(fresh, [mailbox.root])
        assert items(mailbox.workspace) == items(fresh)
        assert any(len(item.anchors) > 1 for item in items(fresh))


def test_new_mail_rebuilds_only_the_rows_that_it_bears_on(mailbox, monkeypatch):
    for thing in THINGS:
        mailbox.sent("06-01", f"Could you send me the {thing}?", subject=thing)
    mailbox.sync()
    linked, link = [], Linker.link
    monkeypatch.setattr(Linker, "link", lambda *args: linked.append(args) or link(*args))
    mailbox.received("06-03", "Here is the price list.", files={"price-list.txt": "Prices"})
    mailbox.sync()
    assert len(linked) == 1
    assert [i.thing for i in items(mailbox.workspace) if i.closed_by] == ["the price list"]


def test_deleting_an_answer_does_not_reopen_the_question(mailbox):
    asked = mailbox.sent("06-01", "Priya, could you send the site survey?")
    promised = mailbox.received("06-02", "I'll send it by Friday.", reply=asked)
    answer = mailbox.received("06-05", "Here it is.", reply=promised, files={"survey.txt": "Flat"})
    mailbox.sync()
    (mailbox.folder / "INBOX").write_bytes(b"")
    mailbox.received("06-10", "We have moved office.")
    mailbox.sync()
    (item,) = items(mailbox.workspace)
    assert (item.status, item.closed_by) == (Status.DELIVERED, id_of(answer))

    mailbox.sent("06-11", "Priya, could you send the site survey?", reply=asked)
    mailbox.sync()
    assert sum(item.active for item in items(mailbox.workspace)) == 1


def test_a_missing_sent_folder_is_named_on_the_row_and_holds_its_draft(mailbox):
    (mailbox.folder / "Sent").unlink()
    mailbox.received("06-03", "Robin, can you send me the logo?")
    mailbox.sync()
    (item,) = items(mailbox.workspace)
    assert "Sent" in item.caveat
    assert item.no_draft == item.caveat


def test_mail_to_a_managed_mailbox_stays_out_of_the_ledger(mailbox):
    desk = "studio@valeworks.example"
    mailbox.workspace.change_settings(managed=(ManagedMailbox(desk, "Bookings", ("*",), (desk,)),))
    mailbox.received("06-03", "Can you send me the price list?", to=desk)
    mailbox.received("06-03", "Robin, can you send me the logo?", cc=desk)
    mailbox.sync()
    assert [item.thing for item in items(mailbox.workspace)] == ["the logo"]


def test_a_colleague_in_a_shared_account_closes_my_row_and_promises_nothing_for_me(mailbox):
    asked = mailbox.received("06-03", "Robin, can you send me the price list?")
    jo = "Jo Park <jo@vale.example>"
    mailbox.sent("06-04", "Here it is.", sender=jo, reply=asked, files={"prices.txt": "1"})
    mailbox.sent("06-05", "Priya, I'll send the brochure tomorrow.", sender=jo)
    mailbox.sync()
    (item,) = items(mailbox.workspace)
    assert item.why == "Jo sent it on June 4."
