"""Write a new Thunderbird store. It is for invented mail only, never for a person's own store."""

import json
import re
from collections.abc import Sequence
from email.message import EmailMessage
from pathlib import Path

from locators.places import Identity


def write_profile(root: Path, host: str, identities: Sequence[Identity]) -> Path:
    """Return the folder that holds the one account's mbox files."""
    account = root / "default" / "ImapMail" / host
    account.mkdir(parents=True)
    (root / "profiles.ini").write_text(
        "[Profile0]\nName=default\nIsRelative=1\nPath=default\nDefault=1\n", "utf-8"
    )
    login = identities[0].address.partition("@")[0]
    prefs = {
        "mail.accountmanager.accounts": "account1",
        "mail.account.account1.server": "server1",
        "mail.account.account1.identities": ",".join(f"id{n}" for n in range(len(identities))),
        "mail.server.server1.type": "imap",
        "mail.server.server1.name": identities[0].address,
        "mail.server.server1.hostname": host,
        "mail.server.server1.userName": login,
        "mail.server.server1.directory-rel": f"[ProfD]ImapMail/{host}",
    }
    for number, identity in enumerate(identities):
        prefs |= {
            f"mail.identity.id{number}.useremail": identity.address,
            f"mail.identity.id{number}.fullName": identity.name,
            f"mail.identity.id{number}.htmlSigText": identity.signature,
            f"mail.identity.id{number}.fcc_folder": f"imap://{login}@{host}/Sent",
        }
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in prefs.items())
    (root / "default" / "prefs.js").write_text("".join(lines), "utf-8")
    for folder in ("INBOX", "Sent"):
        (account / folder).touch()
    return account


def append_message(mbox: Path, mail: EmailMessage) -> None:
    escaped = re.sub(rb"(?m)^(>*From )", rb">\1", bytes(mail))
    with mbox.open("ab") as file:
        file.write(f"From - {mail['Date'].datetime.ctime()}\n".encode() + escaped + b"\n")
