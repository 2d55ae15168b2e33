import os
import sys

import pytest

from app.errors import SourceError
from app.importing.inspect import read_path
from app.importing.originals import raw_message
from app.importing.owner import owner_of
from app.importing.sources import add_sources, remove_source, suggested_addresses, survey
from app.store import messages
from app.store.questions import ANSWERS, RAISED
from app.values.questions import Answer
from app.values.settings import AccountSettings
from tests.mailbox import ME, NOW, THEM
from tests.stores import (
    folders_by_name,
    mail,
    names,
    parties_of,
    read,
    text_of,
    touch_later,
    write_mbox,
)


def write(path, raw):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(raw)
    return path


def own_addresses(workspace):
    return [identity.address for identity in owner_of(workspace).identities]


def test_an_exported_mailbox_is_a_folder(workspace, tmp_path):
    write_mbox(tmp_path / "Sent Messages.mbox" / "mbox", raw := mail("a", "From me\n>From you"))
    write(tmp_path / "Sent Messages.mbox" / "table_of_contents", b"\0\r\xbb\xa0")
    read(workspace, tmp_path / "Sent Messages.mbox")
    assert folders_by_name(workspace) == {"a": ["Sent Messages"]}
    assert raw_message(workspace, "a@x") == raw


def test_takeout_labels_are_folders(workspace, tmp_path):
    write_mbox(
        takeout := tmp_path / "All mail Including Spam and Trash.mbox",
        mail("a", X_Gmail_Labels='Inbox,Opened,Category Personal,"Smith, J"'),
        mail("b", sender=ME, to=THEM, X_Gmail_Labels="Sent"),
        mail("c", X_Gmail_Labels="=?UTF-8?Q?Entw=C3=BCrfe?="),
    )
    assert survey([takeout])[0].inferred_addresses == ("robin@vale.example",)
    read(workspace, takeout)
    assert folders_by_name(workspace) == {
        "a": ["Inbox", "Smith, J"],
        "b": ["Sent"],
        "c": ["Entwürfe"],
    }
    assert messages.get(workspace.index, "c@x").unsent


def test_a_maildir_with_its_flags_and_subfolders(workspace, tmp_path):
    root = tmp_path / "Maildir"
    new = write(root / "new" / "1.host", mail("a", ">From here"))
    for place in ("cur/2.host;2,ST", "tmp/3.host", ".Sent/cur/4.host;2,S", ".A.B/cur/5.host;2,D"):
        write(root / place, mail(place.partition(".host")[0][-1]))
    read(workspace, root)
    assert folders_by_name(workspace) == {"a": ["INBOX"], "4": ["Sent"], "5": ["A/B"]}
    assert (text_of(workspace, "a"), messages.get(workspace.index, "5@x").unsent) == (
        ">From here",
        True,
    )
    new.rename(root / "cur" / "1.host;2,S")
    assert read(workspace, root).changed == 0


def test_a_folder_of_eml_files(workspace, tmp_path):
    first = write(tmp_path / "mail" / "one.EML", mail("a"))
    write(tmp_path / "mail" / "new" / "two.eml", b"From x Mon Jun  1 09:00:00 2026\n" + mail("b"))
    write(tmp_path / "mail" / "notes.txt", b"Not mail")
    write(tmp_path / "mail" / "._one.eml", b"\0\5\x16\7")
    read(workspace, tmp_path / "mail")
    assert names(workspace) == ["a", "b"]
    touch_later(write(first, mail("c")), first)
    read(workspace, tmp_path / "mail")
    assert names(workspace) == ["b", "c"]
    assert {file for file, *_ in read_path(tmp_path / "mail")} == {"one.EML", "new/two.eml"}
    assert [file for file, *_ in read_path(first)] == ["one.EML"]


def test_a_bad_path_is_refused_and_nothing_is_remembered(workspace, mailbox, tmp_path):
    with pytest.raises(SourceError, match="does not exist"):
        add_sources(workspace, [mailbox.root, tmp_path / "missing"])
    assert workspace.settings.sources == ()
    assert "does not exist" in survey([tmp_path / "missing"])[0].problem


def test_mail_leaves_with_its_source_or_account(workspace, mailbox, tmp_path):
    write_mbox(mailbox.folder / "INBOX", mail("a"))
    write_mbox(tmp_path / "old.mbox", mail("b"))
    read(workspace, mailbox.root, tmp_path / "old.mbox")
    remove_source(workspace, tmp_path / "old.mbox")
    read(workspace)
    assert names(workspace) == ["a"]
    workspace.change_settings(accounts={"robin@imap.vale.example": AccountSettings(included=False)})
    read(workspace)
    assert (names(workspace), parties_of(workspace)) == ([], [])


def test_the_owner_is_inferred_from_sent_and_asked_about(workspace, tmp_path):
    write_mbox(tmp_path / "mail" / "Sent.mbox", mail("a", sender=ME, to=THEM))
    read(workspace, tmp_path / "mail")
    assert own_addresses(workspace) == suggested_addresses(workspace) == ["robin@vale.example"]
    (question,) = RAISED.get(workspace.index, "import")
    ANSWERS.put(workspace.record, question.id, Answer(question.id, "not_mine", NOW))
    assert own_addresses(workspace) == []


def test_with_no_sent_mail_the_usual_recipient_is_only_asked_about(workspace, tmp_path):
    write_mbox(tmp_path / "mail.mbox", mail("a"), mail("b"))
    read(workspace, tmp_path / "mail.mbox")
    (question,) = RAISED.get(workspace.index, "import")
    assert own_addresses(workspace) == []
    ANSWERS.put(workspace.record, question.id, Answer(question.id, "mine", NOW))
    assert own_addresses(workspace) == ["robin@vale.example"]


def test_a_shared_account_is_not_me_unless_i_say_so(workspace, mailbox):
    read(workspace, mailbox.root)
    workspace.change_settings(not_own_addresses=("studio@valeworks.example",))
    assert own_addresses(workspace) == ["robin@vale.example"]
    workspace.change_settings(accounts={"robin@imap.vale.example": AccountSettings(shared=True)})
    assert own_addresses(workspace) == []
    workspace.change_settings(own_addresses=("robin@vale.example",))
    assert owner_of(workspace).identities[0].name == "Robin Vale"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such names")
def test_names_that_are_not_utf8(workspace, tmp_path):
    write(tmp_path / "mail" / os.fsdecode(b"B\xfcro/Gr\xfc\xdfe.eml"), mail("a"))
    read(workspace, tmp_path / "mail")
    assert (folders_by_name(workspace), raw_message(workspace, "a@x")) == (
        {"a": ["B?ro"]},
        mail("a"),
    )
