import random

import pytest

from parsers.zones import quoted_parent, split, squeeze

NEW = "Hi Robin,\n\nI can send it on Friday.\n\nBest,\nAnn"
OLD = "Could you send the plan?"
WHO = "Robin Vale <robin@vale.example>"

HISTORIES = {
    "gmail": f"On Mon, Jun 1, 2026 at 9:00 AM {WHO} wrote:\n\n> {OLD}",
    "gmail, wrapped": f"On Mon, Jun 1, 2026 at 9:00 AM Robin Vale <\n"
    f"robin@vale.example> wrote:\n> {OLD}",
    "gmail, no verb": f"2026-06-01 9:00 GMT+02:00 {WHO}:\n> {OLD}",
    "apple": f"> On 1 Jun 2026, at 09:00, {WHO} wrote:\n> \n> {OLD}",
    "thunderbird, german": f"Am 01.06.26 um 09:00 schrieb Robin Vale:\n> {OLD}",
    "french": f"Le lun. 1 juin 2026 à 09:00, {WHO} a écrit :\n> {OLD}",
    "japanese": f"2026年6月1日(月) 9:00 {WHO}:\n> {OLD}",
    "chinese": f"{WHO} 于2026年6月1日周一 09:00写道：\n> {OLD}",
    "outlook for mac": f'On 6/1/26, 9:00 AM, "Robin Vale" <robin@vale.example> wrote:\n\n    {OLD}',
    "outlook": f"{'_' * 32}\nFrom: {WHO}\nSent: Monday, June 1, 2026 9:00 AM\n"
    f"To: Ann\nSubject: Plan\n\n{OLD}",
    "outlook, bold": f"*From:* Robin Vale\n*Sent:* 01 June 2026 09:00\n"
    f"*To:* Ann\n*Subject:* Plan\n\n{OLD}",
    "outlook, spanish": f"De: {WHO}\nEnviado el: 1 de junio de 2026 9:00\n"
    f"Para: Ann\nAsunto: Plan\n\n{OLD}",
    "lotus": f"\tRobin Vale\n\t06/01/2026 09:00 AM\n\n\t\tTo: Ann Lee/HQ\n"
    f"\t\tcc: \n\t\tSubject: Plan\n\n{OLD}",
    "groupwise": f">>> {WHO} 06/01/26 09:00AM >>>\n{OLD}",
    "forward": f"---------- Forwarded message ---------\nFrom: {WHO}\nSubject: Plan\n\n{OLD}",
    "apple forward": f"Begin forwarded message:\n\nFrom: {WHO}\nSubject: Plan\nTo: Ann\n\n{OLD}",
}


@pytest.mark.parametrize("history", HISTORIES.values(), ids=HISTORIES)
def test_history_in_each_layout(history):
    zones = split(f"{NEW}\n\n{history}", "Ann Lee")
    assert zones.authored == NEW
    assert quoted_parent(zones.history) == OLD


@pytest.mark.parametrize(
    "ending",
    [
        "-- \nAnn Lee\nNeed a quote? Please book a call.",
        "Ann Lee | Senior Designer\nLee & Co\n+44 20 7946 0000\nwww.lee.example",
        "Ann Lee\nDirector, Lee Studio\n555-010-0199\n\nGood design is good business, we say.",
        "Sent from my iPhone",
        "Get Outlook for Android",
        "This email is confidential. If you are not the intended recipient, please\ndelete it.",
        "______________\ndev mailing list\ndev@lists.example",
    ],
)
def test_signatures_and_footers(ending):
    zones = split(f"{NEW}\n\n{ending}", "Ann Lee")
    assert zones.authored == NEW
    assert ending.splitlines()[-1] in zones.signature


@pytest.mark.parametrize(
    "text",
    [
        "Please post it to:\n\nAnn Lee\n12 Elm Street\nBoston, MA 02110",
        "555-010-0199",
        "Your trip:\nFrom: Boston\nTo: Denver\nDate: June 3, 2026\n\nPlease confirm it.",
        "On June 3, 2026 I wrote:\nthe roof leaks. Can you come?",
        "Thanks,\nAnn\n\nAlso, could you bring the keys?",
        "Two things.\n--\nThe second is that I need you to sign the lease before we can go on.",
        "Sent the invoice from my phone just now.",
        "This is confidential, so please don't forward it. I'll send the offer on Monday.",
        "Which do you want?\n\nOak\nWalnut\nBirch",
        "We need stock for\n>5 days",
        "Thanks!\n\nInvoice 1042\nTotal: $3,800\nDue June 30",
        "Hi Robin,\nThanks!\nTuesday 3pm",
        "Thanks!\nConfirmed.\nSigned.\nAnn",
        "Done.\nSent from my phone, will call tomorrow",
        "To do:\n\nUpdate mailing list\nI will print the labels.",
        "I was not the intended recipient, and I received this message in error. Can you resend?",
        "Here you go\n\nhttps://files.example/plan",
    ],
)
def test_text_that_only_looks_like_an_ending_is_kept(text):
    assert split(text, "Ann Lee").authored == text


def test_answers_between_quotes():
    text = (
        f"{HISTORIES['gmail']}\nYes, on Friday.\n\n> And the keys?\n\nThey are with Bo.\n\n-- \nAnn"
    )
    assert split(text).authored == "Yes, on Friday.\n\nThey are with Bo."


def test_the_end_of_a_rewrapped_quote_is_no_answer():
    text = "> Could you send the plan and a list of all those who will be at the\nfair?\n\nYes."
    assert split(text).authored == "Yes."


def test_answers_typed_into_the_copy_of_the_parent():
    parent = "Could you send the plan?\nCan you also book the room?"
    copy = "Could you send the plan? Attached.\nCan you also book the room? I will do it on Monday."
    text = "Answers in red below.\n\n" + HISTORIES["outlook"].replace(OLD, copy)
    found = split(text, said_before=squeeze(parent)).authored
    assert found.split("\n\n") == ["Answers in red below.", "Attached.", "I will do it on Monday."]


def test_a_forward_of_something_else_holds_no_answers():
    text = "See below.\n\n" + HISTORIES["forward"].replace(OLD, "Hi,\nI will pay today.\nThanks,")
    assert split(text, said_before=squeeze(f"Hi,\n{OLD}\nThanks,")).authored == "See below."


def test_a_postscript_under_the_signature_is_kept():
    text = f"{NEW}\n\n-- \nAnn Lee\nLee Studio\n\nP.S. Can you bring the keys?"
    assert split(text).authored == f"{NEW}\n\nP.S. Can you bring the keys?"


@pytest.mark.parametrize(
    "banner",
    [
        "CAUTION: This email originated from outside the firm. Do not click links.",
        "PRIVILEGED AND CONFIDENTIAL. This message is intended only for the named recipient.",
        "Sent from my iPad",
    ],
)
def test_a_notice_above_the_text_does_not_end_it(banner):
    assert split(f"{banner}\n\n{NEW}").authored == NEW


def test_a_warning_takes_no_more_than_its_own_lines():
    assert split(f"[EXTERNAL EMAIL]\nDo not click on links.\n{NEW}").authored == NEW


def test_each_word_lands_in_exactly_one_zone():
    rng = random.Random(1)
    lines = "\n".join([*HISTORIES.values(), NEW, "--\n-- \n\n \n>\nP.S. Hi\n555-010-0199"]).split(
        "\n"
    )
    for _ in range(1000):
        text = "\n".join(rng.choices(lines, k=rng.randint(0, 10)))
        zones = split(text, "Ann Lee")
        found = f"{zones.authored} {zones.signature} {zones.history}"
        assert sorted(found.split()) == sorted(text.split())
        assert set(squeeze(quoted_parent(zones.history))) <= set(text)
