import errno
import json
import os
import plistlib
import sqlite3
from contextlib import closing

import pytest

from app.demo.thunderbird import write_profile
from locators.access import Access, probe_apple_mail
from locators.discover import describe, find_stores
from locators.places import DeniedError, Identity, LocatorError, Role
from locators.roles import role_by_name
from tests.stores import AppleStore, append, mail, write_mbox

ROBIN = [Identity("robin@vale.example", "Robin Vale")]


def roles(path):
    return {folder.name: folder.role for folder in describe(path).folders if folder.name}


def set_prefs(root, **prefs):
    lines = (f'user_pref("mail.{k}", {json.dumps(v)});\n' for k, v in prefs.items())
    append(root / "default" / "prefs.js", "".join(lines).encode())


def deny(monkeypatch, path, code=errno.EPERM):
    scandir = os.scandir

    def refusing(where):
        if str(where).startswith(str(path)):
            raise PermissionError(code, os.strerror(code), str(where))
        return scandir(where)

    monkeypatch.setattr(os, "scandir", refusing)


@pytest.mark.parametrize(
    "place",
    [
        ".thunderbird",
        ".config/thunderbird",
        ".config/mozilla/thunderbird",
        "snap/thunderbird/common/.thunderbird",
        ".var/app/org.mozilla.Thunderbird/.thunderbird",
        ".var/app/org.mozilla.thunderbird_esr/.thunderbird",
        ".var/app/eu.betterbird.Betterbird/.thunderbird",
        "Library/Thunderbird",
        "Thunderbird",
        "Packages/MozillaThunderbird.Mzla_x/LocalCache/Roaming/Thunderbird",
    ],
)
def test_every_kind_of_install_is_found(private_user, place):
    write_profile(private_user / place, "imap.example", ROBIN)
    assert find_stores() == [(private_user / place).resolve()]


def test_a_leftover_root_without_accounts_is_not_offered(private_user):
    (private_user / ".thunderbird").mkdir()
    (private_user / ".thunderbird" / "profiles.ini").write_text("[Profile0]\nPath=old\nDefault=1\n")
    assert find_stores() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_profile_outside_the_root_and_a_decoy(tmp_path, encoding):
    write_profile(tmp_path / "100% ü", "imap.example", ROBIN)
    (tmp_path / "root" / "decoy").mkdir(parents=True)
    outside = tmp_path / "100% ü" / "default"
    ini = f"[Profile1]\nPath=decoy\nDefault=1\n[Profile0]\nIsRelative=0\nPath={outside}\n"
    (tmp_path / "root" / "profiles.ini").write_text(ini, encoding)
    assert describe(tmp_path / "root").accounts[0].identities == tuple(ROBIN)
    outside.rename(tmp_path / "elsewhere")
    with pytest.raises(LocatorError, match=r"The profile .* is out of reach"):
        describe(tmp_path / "root")


def test_aliases_and_a_signature_file(tmp_path):
    write_profile(tmp_path, "imap.example", ROBIN)
    (tmp_path / "default" / "sig.html").write_text("<b>Robin</b><br>Vale Works")
    prefs = {"catchAll": True, "catchAllHint": "*@Vale.example, x", "attach_signature": True}
    prefs["sig_file-rel"] = "[ProfD]sig.html"
    set_prefs(tmp_path, **{f"identity.id0.{name}": value for name, value in prefs.items()})
    (identity,) = describe(tmp_path).accounts[0].identities
    assert (identity.signature, identity.patterns) == ("Robin\nVale Works", ("*@vale.example",))


def test_thunderbird_folders(tmp_path):
    account = write_profile(tmp_path, "imap.example", ROBIN)
    for name in (
        "Entw&APw-rfe",
        "Punkt.msf",
        "nstmp",
        "nstmp-1",
        "A.sbd/v2.1",
        "Out",
        "X.compacting",
    ):
        write_mbox(account / name, mail("a"))
    (account / "Only headers.msf").touch()
    (account / "msgFilterRules.dat").write_text('version="9"\n')
    cache = {"C:\\Old\\ImapMail\\imap.example\\Out.msf": {"flags": 0x200}}
    (tmp_path / "default" / "folderCache.json").write_text(json.dumps(cache))
    others = dict.fromkeys(["Punkt.msf", "A/v2.1", "Only headers"], Role.OTHER)
    special = {"INBOX": Role.INBOX, "Sent": Role.SENT, "Out": Role.SENT, "Entwürfe": Role.DRAFTS}
    assert roles(tmp_path) == others | special


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("INBOX/Sent Messages", Role.SENT),
        ("INBOX.Sent", Role.SENT),
        ("2019/Sent", Role.SENT),
        ("[Google Mail]/Papierkorb", Role.TRASH),
        ("Trash/Old project", Role.TRASH),
        ("收件匣", Role.INBOX),
        ("Clients/Drafts", Role.OTHER),
        ("INBOX/Receipts", Role.OTHER),
    ],
)
def test_role_by_name(name, role):
    assert role_by_name(name) is role


def test_the_apple_folder_in_use_is_read_and_not_a_stale_one(tmp_path):
    for version in ("V2", "V9", "V10"):
        AppleStore(tmp_path, version).directory(version)
    assert list(roles(tmp_path)) == ["V10"]
    (tmp_path / "PersistenceInfo.plist").write_bytes(
        plistlib.dumps({"LastUsedVersionDirectoryName": "V9"})
    )
    assert list(roles(tmp_path)) == ["V9"]


def test_apple_roles_come_from_the_server_first(tmp_path):
    store = AppleStore(tmp_path)
    for name in ("INBOX/Lähetys", "INBOX/Junk", "Entwu\u0308rfe"):
        store.directory(name)
    children = {"x": {"MailboxPathComponent": "Lähetys", "IMAPMailboxAttributes": 0x8040}}
    cache = {"mboxes": {"INBOX": {"IMAPMailboxChildren": children}}}
    (store.account / ".mboxCache.plist").write_bytes(plistlib.dumps(cache, fmt=plistlib.FMT_BINARY))
    assert roles(tmp_path) == {
        "INBOX": Role.INBOX,
        "INBOX/Lähetys": Role.SENT,
        "INBOX/Junk": Role.JUNK,
        "Entwürfe": Role.DRAFTS,
    }


def archived(value):
    objects = ["$null"]

    def keep(item):
        if isinstance(item, dict):
            item = {"NS.keys": [*map(keep, item)], "NS.objects": [*map(keep, item.values())]}
        elif isinstance(item, list):
            item = {"NS.objects": [*map(keep, item)]}
        objects.append(item)
        return plistlib.UID(len(objects) - 1)

    archive = {"$top": {"root": keep(value)}, "$objects": objects}
    return plistlib.dumps(archive, fmt=plistlib.FMT_BINARY)


def test_an_apple_account_takes_its_name_addresses_and_signature_from_its_parent(tmp_path):
    store = AppleStore(tmp_path / "Mail")
    store.directory("Out")
    signatures = store.index.with_name("Signatures")
    signatures.mkdir()
    (signatures / "AccountsMap.plist").write_bytes(
        plistlib.dumps({store.ACCOUNT: {"Signatures": ["S"]}})
    )
    (signatures / "S.mailsignature").write_text("Content-Type: text/html\n\n<b>Robin</b>")
    (tmp_path / "Accounts").mkdir()
    with closing(sqlite3.connect(tmp_path / "Accounts" / "Accounts4.sqlite")) as db, db:
        db.execute(
            "CREATE TABLE ZACCOUNT (Z_PK, ZPARENTACCOUNT, ZIDENTIFIER, ZUSERNAME,"
            " ZACCOUNTDESCRIPTION, ZDATACLASSPROPERTIES)"
        )
        db.execute("CREATE TABLE ZACCOUNTPROPERTY (ZOWNER, ZKEY, ZVALUE)")
        classes = archived({"com.apple.Dataclass.Mail": {"SentMessagesMailboxName": "Out"}})
        rows = [
            (1, None, "P", "login@else.example", "iCloud", classes),
            (2, 1, store.ACCOUNT, None, None, None),
        ]
        db.executemany("INSERT INTO ZACCOUNT VALUES (?, ?, ?, ?, ?, ?)", rows)
        aliases = archived(
            [{"DisplayName": "Studio", "EmailAddresses": [{"EmailAddress": "b@icloud.example"}]}]
        )
        properties = [
            (2, "IdentityEmailAddress", archived("A@icloud.example")),
            (1, "EmailAliases", aliases),
        ]
        properties += [
            (1, "ACPropertyFullName", archived("Robin Vale")),
            (1, "EmailAddresses", b"bplist00?"),
        ]
        db.executemany("INSERT INTO ZACCOUNTPROPERTY VALUES (?, ?, ?)", properties)
    (account,) = describe(store.root).accounts
    assert account.label == "iCloud"
    assert account.identities == tuple(
        Identity(f"{n}@icloud.example", "Robin Vale", "Robin") for n in "ab"
    )
    assert roles(store.root) == {"Out": Role.SENT}


def test_access_tells_readable_from_not_set_up(private_user):
    assert probe_apple_mail() is Access.NOT_SET_UP
    store = AppleStore(private_user / "Library" / "Mail")
    assert probe_apple_mail() is Access.NOT_SET_UP
    store.directory("INBOX")
    assert (probe_apple_mail(), find_stores()) == (Access.READABLE, [store.root])


@pytest.mark.parametrize(
    ("code", "words"), [(errno.EPERM, "Full Disk Access"), (errno.EACCES, "permission")]
)
def test_a_denial_never_looks_like_no_mail(private_user, monkeypatch, code, words):
    store = AppleStore(private_user / "Library" / "Mail")
    deny(monkeypatch, store.root, code)
    assert (probe_apple_mail(), find_stores()) == (Access.DENIED, [store.root])
    with pytest.raises(DeniedError, match=words):
        describe(store.root)


def test_a_denial_that_looks_like_a_missing_folder(private_user, monkeypatch):
    deny(monkeypatch, private_user / "Library" / "Safari")
    assert probe_apple_mail() is Access.DENIED


def test_one_denied_account_is_named_and_not_empty(tmp_path, monkeypatch):
    store = AppleStore(tmp_path)
    deny(monkeypatch, store.directory("INBOX"))
    assert "out of reach" in describe(tmp_path).unreachable[store.ACCOUNT]


@pytest.mark.parametrize(
    ("content", "words"), [(None, "does not exist"), (b"", "is empty"), (b"\x89PNG", "no mail")]
)
def test_a_path_without_mail_gets_one_sentence(tmp_path, content, words):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(LocatorError, match=words):
        describe(tmp_path / "file")
    with pytest.raises(LocatorError, match="no mail"):
        describe(tmp_path)
