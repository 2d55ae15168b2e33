from app.people import pages
from app.people.brief import brief

WORK, HOME = "priya@northwind.example", "priya@home.example"


def test_merged_addresses_share_a_page_until_they_are_split(mailbox, workspace):
    mailbox.sent("06-03", "Could you send me the signed purchase order?")
    mailbox.received("06-09", "Can you send me the logo?", sender=f"Pri <{HOME}>", subject="Logo")
    mailbox.sync()
    assert {person.key for person in pages.people(workspace)} == {WORK, HOME}
    before = pages.merge(workspace, [WORK, HOME])
    [person] = pages.people(workspace)
    assert (person.name, person.addresses) == ("Priya Nair", (WORK, HOME))
    assert (person.i_owe, person.they_owe, person.last_contact.day) == (1, 1, 9)
    text = brief(workspace, HOME)
    assert text.index("You owe") < text.index("the logo") < text.index("purchase order")
    merged = pages.split(workspace, HOME)
    assert len(pages.people(workspace)) == 2
    assert pages.regroup(workspace, merged) == before


def test_usual_time_to_answer_counts_working_days_and_no_robots(mailbox, workspace):
    for asked, answered in (("05-01", "05-05"), ("05-11", "05-13"), ("05-18", "05-29")):
        mail = mailbox.sent(asked, "Which room is it?")
        mailbox.received(asked, "Away.", reply=mail, headers={"Auto-Submitted": "auto-replied"})
        mailbox.received(answered, "The blue one.", reply=mail)
    mailbox.sync()
    assert pages.page(workspace, WORK).usual_answer_days == 2


def test_a_brief_says_when_mail_could_not_be_read(mailbox, workspace):
    mailbox.sent("06-03", "Thanks for lunch.")
    mailbox.sync()
    assert "newer mail is unseen" not in brief(workspace, WORK)
    mailbox.root.rename(mailbox.root.with_name("unplugged"))
    mailbox.sync()
    assert "newer mail is unseen" in brief(workspace, WORK)
