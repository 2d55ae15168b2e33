from dataclasses import replace

import pytest

from app.corrections import changes
from app.corrections.ledger import items
from app.errors import RefusedError
from app.evidence.reader import reading
from app.queue import approval, drafts
from app.values.items import Kind
from app.values.voice import Phrases, Voice
from app.voice import choices
from app.voice.frame import name_for, signature_for
from app.voice.habits import habits_of
from parsers.mail import Address
from tests.mailbox import id_of

PEOPLE = ["Ann Bell", "Bo Chen", "Cy Dunn", "Di Egan", "Ed Fox"]
BREEZY = "Hey {first}!\n\n{text}\n\nCheers,\nR"
PROPER = "Dear Ms {last},\n\n{text}\n\nYours sincerely,\nRobin Vale"


def write(mailbox, style, texts):
    sent = []
    for name, text in zip(PEOPLE, texts, strict=False):
        first, last = name.split()
        body = style.format(first=first, last=last, text=text)
        sent.append(mailbox.sent("02-10", body, to=f"{name} <{first}@{last}.example>"))
    return sent


def drafted(mailbox, text="Could you send the signed lease?", **more):
    mail = mailbox.sent("06-02", text, **more)
    mailbox.sync()
    return next(d for d in drafts.all_drafts(mailbox.workspace) if d.parent_id == id_of(mail))


def test_a_breezy_owner(mailbox):
    chat = ["Just circling back on the venue.", "That's great.", "I'm in.", "It's booked."]
    write(mailbox, BREEZY, chat)
    assert drafted(mailbox).letter.text == (
        "Hey Priya!\n\nJust circling back on the signed lease. Any idea when I can expect it?"
        "\n\nCheers,\nR"
    )


def test_a_formal_owner_with_the_same_loose_end(mailbox):
    write(mailbox, PROPER, 4 * ["I am glad that it is settled. It was signed on 3 February."])
    assert drafted(mailbox).letter.text == (
        "Dear Priya Nair,\n\nI am writing to follow up on my message of 2 June."
        " Could you please send the signed lease?\n\nYours sincerely,\nRobin Vale"
    )


def test_one_correspondent_has_their_own_name_and_sign_off(mailbox):
    write(mailbox, PROPER, 5 * ["The papers arrived."])
    mailbox.sent("03-02", "Hi Pri,\n\nLovely evening.\n\nLove,\nRob")
    text = drafted(mailbox).letter.text
    assert text.startswith("Hi Pri,\n")
    assert text.endswith("\nLove,\nRob")


def test_an_unusual_way_to_chase_is_learned_once_it_recurs(mailbox):
    for name, thing in (("ann", "the keys"), ("bo", "the quote")):
        to = f"{name}@{name}.example"
        asked = mailbox.sent("02-02", f"Could you send {thing}?", to=to)
        mailbox.sent("02-12", f"Rattling your cage about {thing}.", to=to, reply=asked)
        mailbox.sent("02-14", "Here you go.", to=to, reply=asked)
    assert "Rattling your cage about the signed lease." in drafted(mailbox).letter.text
    assert len(choices.learned_voices(mailbox.workspace)[0].nudges) == 1


def test_an_apology_only_from_someone_who_makes_them(mailbox):
    promise = "I'll send the deck by Friday."
    assert "orry" not in drafted(mailbox, promise).letter.text
    write(mailbox, BREEZY, ["So sorry for the wait, I was in Lisbon."])
    text = drafted(mailbox, promise, to="kim@lo.example").letter.text
    assert "So sorry for the wait. I said" in text
    assert "Lisbon" not in text


def test_languages_are_kept_apart(mailbox, workspace):
    german = "Hallo Priya,\n\n{}\n\nViele Grüße\nRobin"
    for _ in range(3):
        mailbox.sent("03-02", german.format("danke, das ist eine gute Nachricht für uns."))
    asked = mailbox.sent(
        "06-01", german.format("kannst du mir bitte noch die Rechnung für den Mai schicken?")
    )
    english = drafted(mailbox).letter.text
    assert "Hallo" not in english
    assert "Grüße" not in english

    changes.track(workspace, reading(workspace, id_of(asked)).chunks[1].anchor, Kind.WAITING_ON)
    row = next(item for item in items(workspace) if item.message_id == id_of(asked))
    assert drafts.draft_now(workspace, row.id).letter.text == german.format(
        "ich komme auf meine Frage zurück:\n\n> Kannst du mir bitte noch die Rechnung für den Mai"
        " schicken?\n\nGibt es dazu schon etwas Neues?"
    )


def test_short_notes_in_another_language_stay_out_of_english(mailbox):
    write(mailbox, "Hallo {first},\n\n{text}\n\nLG\nRobin", 5 * ["Ok."])
    assert drafted(mailbox).letter.text.startswith("Hi Priya,")


def test_a_language_with_no_bundled_wording_gets_no_english(mailbox, workspace):
    question = "Kun je mij de factuur voor de maand mei sturen, want ik heb het nog niet?"
    asked = mailbox.sent("06-01", f"Hoi Priya,\n\n{question}\n\nGroetjes,\nRobin")
    mailbox.sync()
    changes.track(workspace, reading(workspace, id_of(asked)).chunks[1].anchor, Kind.WAITING_ON)
    assert drafts.draft_now(workspace, items(workspace)[0].id).letter.text == (
        f"Hoi Priya,\n\n> {question}\n\n[NEEDS_FACT: your message]\n\nGroetjes,\nRobin"
    )


def test_edits_feed_back(mailbox, workspace):
    first = drafted(mailbox)
    body = "Hi Priya,\n\nQuick nudge on the signed lease.\n\nWarmly,\nRobin"
    edited = drafts.edit(workspace, first.id, replace(first.letter, body=body))
    approval.approve(workspace, first.id, edited.letter.digest)
    text = drafted(mailbox, "Could you send the floor plan?").letter.text
    assert "Quick nudge on the floor plan." in text
    assert text.endswith("Warmly,\nRobin")


def test_pinned_samples_and_typed_phrases_win(mailbox, workspace):
    write(mailbox, PROPER, 5 * ["The papers arrived."])
    (sample,) = write(mailbox, BREEZY, ["Lovely evening."])
    draft = drafted(mailbox)
    choices.pin(workspace, id_of(sample))
    assert choices.sample_replies(workspace)[0].message.id == id_of(sample)
    assert choices.learned_voices(workspace)[0].greeting == "Hey {name}!"

    choices.set_phrases(workspace, "en", Phrases(sign_off="Ta,\nR", nudge="Any joy with {thing}?"))
    mailbox.sync()
    text = drafts.get(workspace, draft.id).letter.text
    assert text == "Hey Priya!\n\nAny joy with the signed lease?\n\nTa,\nR"
    with pytest.raises(RefusedError, match=r"only \{name\}"):
        choices.set_phrases(workspace, "en", Phrases(greeting="Hi {nmae},"))


def test_only_own_mail_is_a_sample(mailbox, workspace):
    theirs = mailbox.received("06-01", "Yo Robin!\n\nNice.\n\nPeace,\nP")
    mailbox.sync()
    with pytest.raises(RefusedError, match="you wrote"):
        choices.pin(workspace, id_of(theirs))


@pytest.mark.parametrize(
    ("text", "habit", "expected"),
    [
        ("Priya - Attached.", "greeting", "{name} - "),
        ("Priya:\nAttached.", "greeting", "{name}:"),
        ("hi priya, it's done", "greeting", "hi {name}, "),
        ("Thanks, that works.", "greeting", ""),
        ("Price, not speed, matters.", "greeting", ""),
        ("Good morning Priya,\nIt's done.", "greeting", ""),
        ("Dear Dr. Nair,\n\nIt is done.", "name", "Dr. Nair"),
        ("Hi all,\n\nIt's done.", "name", ""),
        ("It's done.\n\n-R", "sign_off", "-R"),
        ("It's done.\n\nOnwards,\nRobin\n\nP.S. Bring the keys", "sign_off", "Onwards,\nRobin"),
        ("It's done.\n\nRobin\nP.S. Bring the keys", "sign_off", "Robin"),
        ("It's done.\n\nRobin\n\nSent from my phone", "signature", ""),
        ("It's done.\nThe keys are with Robin", "sign_off", ""),
        ("Any word from procurement?", "nudge", ""),
        ("Any word on the Kessler lease?", "nudge", "Any word on {thing}?"),
        ("Bumping this, the tiler starts on Monday.", "nudge", "Bumping this."),
        ("I'll follow up on the lease.", "nudge", ""),
        ("Please follow up with the bank.", "nudge", ""),
        ("I have not had a chance.", "nudge", ""),
        ("Apologies for the slow reply - I was ill.", "apology", "Apologies for the slow reply."),
        ("Sorry to hear that the tiles are late.", "apology", ""),
    ],
)
def test_habits(text, habit, expected):
    found = habits_of(text, "Robin Vale", [Address("Priya Nair", "priya@northwind.example")])
    assert getattr(found, habit) == expected


@pytest.mark.parametrize(
    ("name", "signed", "expected"),
    [
        ("Nair, Priya", "", "Priya"),
        ("PRIYA NAIR (Northwind)", "", "Priya"),
        ("Dr. Priya Nair", "", "Dr. Nair"),
        ("Claims Desk Rob", "Regards,\nRob", "Rob"),
        ("Northwind Support", "", ""),
        ("priya@northwind.example", "", ""),
        ("", "", ""),
        (",", "", ""),
        ("Northwind Roofing", "", ""),
    ],
)
def test_what_a_stranger_is_called(name, signed, expected):
    assert name_for(Address(name, "ap@northwind.example"), Voice("en"), signed) == expected


def test_a_signature_does_not_sign_off_twice():
    voice = Voice("en", sign_off="Best,\nRobin")
    assert signature_for(voice, "Viele Grüße\nRobin") == ""
    assert signature_for(voice, "Robin Vale\nVale Works") == "Robin Vale\nVale Works"
