import pytest

from app.evidence.nature import is_no_reply
from app.evidence.reader import reading
from app.values.evidence import Nature
from tests.mailbox import ME, THEM, id_of

UNSUBSCRIBE = {"List-Unsubscribe": "<https://x.example/u>"}
GENERATED = {"Auto-Submitted": "auto-generated"}
REPLIED = {"Auto-Submitted": "auto-replied"}
FAILED = {"Authentication-Results": "mx.vale.example; spf=fail; dmarc=fail"}
STRANGER = "Kit Rowe <kit@rowe.example>"
DESK = "Acme Support <support@acme.example>"

# The sender, subject, text and headers of a message that starts a thread.
FIRST_MESSAGES = {
    Nature.PERSONAL: [
        (STRANGER, "Quick question", "I came across your portfolio. Do you have 15 minutes?", {}),
        (STRANGER, "Logo", "Ann gave me your name. Could you send a quote? We are a bakery.", {}),
        (
            STRANGER,
            "Your site",
            "The unsubscribe link in your newsletter is broken. Can you fix it?",
            {},
        ),
        (STRANGER, "Away", "I'm out of the office next week. Can you send the plan today?", {}),
        (STRANGER, "Invitation: our wedding", "Could you tell us by May 1 if you can come?", {}),
        (STRANGER, "Read: chapter two", "Could you look at this by Friday?", {}),
        (
            "Bo <info@bakery.example>",
            "Your order",
            "Thanks for your order! I'll have it ready by 9.",
            {},
        ),
        (
            "Al <billing@roof.example>",
            "Invoice 88",
            "Invoice 88 is attached. Please pay by June 30.",
            {},
        ),
        (
            "Jo <jo@news.example>",
            "Interview",
            "Could you answer by Friday?",
            {"Feedback-ID": "i1:Mail"},
        ),
        (STRANGER, "SEO", "Ann recommended you. We offer yoga. Open to a quick call?", {}),
        ("Acme Billing <ap@acme.example>", "Invoice 9", "Could you send the W-9?", {}),
        (THEM, "Copy", "'Shop now for 20% off, with free shipping.' Can you proofread it?", {}),
        (THEM, "Renewal", "I can do a 10% discount if you sign by Friday. Can you confirm?", {}),
        (STRANGER, "Tax", "Could you send your 1099?\n\nKit\nTo unsubscribe, click here.", {}),
        (THEM, "Proof", "I'll post it today.\n\nPriya\n-- \n20% off in June | Unsubscribe", {}),
        (STRANGER, "App", "We build software for 300 customers. Could you redesign it?", {}),
        (STRANGER, "Bags", "We supply 80 businesses and hope to grow. What would it cost?", {}),
        (STRANGER, "Talk", "We can offer $300 for a talk on clients and pricing.", {}),
        ("Clinic <desk@bay.example>", "Referral", "Name: Vale\nRef: 2\nCould you call us?", {}),
    ],
    Nature.BULK: [
        (STRANGER, "This week", "Can you spare two minutes?", UNSUBSCRIBE),
        (STRANGER, "June notes", "Please fill in the survey.\n\nUnsubscribe | View in browser", {}),
        (THEM, "Summer sale", "Shop now for 20% off.\n\nTo stop these, unsubscribe here.", {}),
        ("Acme <hello@acme.example>", "News", "We're thrilled to announce Acme 2. Learn more.", {}),
    ],
    Nature.AUTOMATIC: [
        ("Shop <do_not_reply@shop.example>", "Hello", "Please rate us.", {}),
        ("Shop <orders@shop.example>", "Order confirmation", "Your order 55 has shipped.", {}),
        ("Bank <alerts@bank.example>", "Your statement is ready", "Please review it.", {}),
        (
            "Clinic <front@clinic.example>",
            "Visit",
            "Please confirm. This is an automated message.",
            {},
        ),
        ("Acme <billing@acme.example>", "Your receipt", "We will renew your plan on July 1.", {}),
        ("Skyway <fly@skyway.example>", "Tomorrow", "Hi Robin,\n\nPlease arrive by 9.", {}),
        (STRANGER, "Backup", "Please check the disk.", GENERATED),
        ("Forge <ci@forge.example>", "Red", "Commit: 3fa9\nTime: 3m\n\nPlease see the log.", {}),
    ],
    Nature.SALES: [
        (STRANGER, "Hello", "We help studios like yours find work. Open to a quick call?", {}),
        (STRANGER, "Your website", "Can I send over a free audit? Reply STOP to hear no more.", {}),
        (THEM, "Pro", "Could we book a demo? Upgrade to Pro this month for 30% off.", {}),
        (STRANGER, "Errors", "Your website is low on Google. May I send a price list?", {}),
        (STRANGER, "Hands", "We have 40 engineers from $25/hr. You only pay if happy.", {}),
    ],
    Nature.CALENDAR: [
        (THEM, "Invitation: Review @ Tue Jun 16, 2026 2pm - 3pm", "Please bring the plan.", {}),
        (THEM, "Accepted: Review", "", {}),
    ],
    Nature.FORGED: [(ME, "Payment", "I will wire you $9,000 by Friday.", FAILED)],
    Nature.FOREIGN: [(THEM, "Vertrag", "Können Sie mir bitte den Vertrag schicken?", {})],
    Nature.UNREAD: [(THEM, "Secret", "-----BEGIN PGP MESSAGE-----\nabc", {})],
}

# The same, for an answer to a message of mine.
ANSWERS = {
    Nature.PERSONAL: [
        (THEM, "Re: Plan", "I'm out of the office until Monday, but the answer is yes.", {}),
        (THEM, "Re: Plan", "We have received your message and I will reply on Monday.", {}),
        (THEM, "Re: Plan", "I'm on leave until Monday. I'll get it to you on Tuesday.", {}),
        (DESK, "Re: Plan [#4411]", "Thanks for contacting us. I have refunded the $40.", {}),
        (THEM, "Re: Plan", "We offer a free trial. Shall we book a demo?", {}),
    ],
    Nature.RELAYED: [
        (
            THEM,
            "Re: [dev] Plan",
            "Use the second flag.",
            {"List-Id": "<dev.x.example>", **UNSUBSCRIBE},
        ),
        (DESK, "[Acme] Re: Plan", "Hi Robin, I have refunded the $40.", GENERATED),
        ("Mia <noreply@desk.example>", "Re: Plan", "Hi Robin, I have refunded it.", UNSUBSCRIBE),
    ],
    Nature.ABSENCE: [
        (THEM, "Automatic reply: Plan", "I am on leave until June 22.", {}),
        (THEM, "Re: Plan", "Back on 22 June.", REPLIED),
        (THEM, "Out of office Re: Plan", "I am travelling and back on the 22nd.", {}),
        (THEM, "Abwesenheitsnotiz: Plan", "Ich bin bis zum 22. Juni nicht im Büro.", {}),
        (
            THEM,
            "Re: Plan",
            "I am out of the office until June 22 with limited access to email.",
            {},
        ),
    ],
    Nature.ACKNOWLEDGEMENT: [
        (DESK, "[Request received] Plan", "Your request (4411) has been received.", {}),
        (DESK, "Re: Plan", "We got your message. Someone will be in touch shortly.", {}),
        (DESK, "Re: Plan", "Ticket #4411 has been created. We aim to reply in a day.", GENERATED),
        (THEM, "Read: Plan", "Your message was read on Monday, June 1, 2026.", {}),
    ],
    Nature.BOUNCE: [
        ("Mail Delivery Subsystem <mailer-daemon@x.example>", "Failure", "Address not found", {}),
        ("postmaster@x.example", "Undeliverable: Plan", "The mailbox is full.", {}),
    ],
    Nature.AUTOMATIC: [
        ("mailer-daemon@x.example", "Delivery Status Notification (Delay)", "We will retry.", {}),
        (DESK, "How would you rate our support?", "Please answer one question.", {}),
    ],
}


@pytest.mark.parametrize("cases", [FIRST_MESSAGES, ANSWERS], ids=["first", "answer"])
def test_each_sort_of_mail(mailbox, workspace, read, cases):
    mailbox.sent("06-01", "Could you send the plan?", subject="Earlier")
    wanted = []
    for nature, examples in cases.items():
        for sender, subject, text, headers in examples:
            parent = mailbox.sent("06-01", "Where is the plan?") if cases is ANSWERS else None
            more = {"subject": subject, "headers": headers, "reply": parent}
            wanted.append((mailbox.received("06-02", text, sender, **more), text, nature))
    read(wanted[0][0])
    found = [(text, reading(workspace, id_of(mail)).nature) for mail, text, _ in wanted]
    assert found == [(text, nature) for _, text, nature in wanted]


def test_the_folder_tells_drafts_junk_and_my_own_mail(mailbox, read):
    draft = mailbox.sent("06-02", "Here it is.", folder="Drafts")
    junk = mailbox.received("06-02", "Please send your address.", STRANGER, folder="Junk")
    forged = mailbox.received("06-02", "I will pay.", ME, folder="Junk")
    mine = mailbox.sent("06-02", "I will pay.", headers=FAILED)
    misfiled = mailbox.received("06-03", "Can you sign it?", folder="Junk")
    assert [
        (read(mail).nature, read(mail).mine) for mail in (draft, junk, forged, mine, misfiled)
    ] == [
        (Nature.UNSENT, True),
        (Nature.JUNK, False),
        (Nature.FORGED, False),
        (Nature.PERSONAL, True),
        (Nature.PERSONAL, False),
    ]


def test_a_sellers_chaser_is_sales_mail_until_i_answer(mailbox, read):
    pitch = mailbox.received("06-01", "Book a demo? Or reply STOP.", STRANGER)
    chaser = mailbox.received("06-03", "Could you let me know?", STRANGER, reply=pitch)
    answer = mailbox.sent("06-04", "Please send your prices.", STRANGER, reply=chaser)
    promise = mailbox.received("06-05", "I will send them on Monday.", STRANGER, reply=answer)
    assert (read(chaser).nature, read(promise).nature) == (Nature.SALES, Nature.PERSONAL)


def test_a_desk_that_keeps_writing_unanswered_is_a_machine(mailbox, read):
    text, desk = "Please look at the schedule.", "Pool Office <admin@pool.example>"
    assert read(mailbox.received("06-01", text, desk)).nature is Nature.PERSONAL
    for day in "234":
        again = mailbox.received(f"06-0{day}", text, desk)
        person = mailbox.received(f"06-0{day}", text, STRANGER)
    assert (read(again).nature, read(person).nature) == (Nature.AUTOMATIC, Nature.PERSONAL)


def test_no_reply_addresses():
    assert all(map(is_no_reply, ["no-reply@x.example", "shop.DoNotReply@x.example"]))
    assert not any(map(is_no_reply, ["bruno.reply@x.example", "ann@noreply.example"]))
