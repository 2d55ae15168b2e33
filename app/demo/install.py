"""Put the demo mailbox into a home, dated from the day on which it is first opened."""

import html
import re
import shutil
import tomllib
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from email.message import EmailMessage
from email.utils import format_datetime, parseaddr
from importlib.resources import files
from pathlib import Path
from typing import Any

from app.demo.thunderbird import append_message, write_profile
from app.errors import RefusedError
from app.importing.sources import add_sources
from app.lock import run_lock
from app.workspace import Workspace, default_home
from locators.places import Identity

STORE = "demo-mail"
OWN = ("me", "studio")


def demo_home() -> Path:
    return default_home().with_name("Loose Ends Demo")


def install_demo(ws: Workspace) -> None:
    """Does nothing in a home that has the demo already."""
    if ws.settings.demo and ws.settings.sources:
        return
    with run_lock(ws.home, wait=30):
        if ws.settings.sources and not ws.settings.demo:
            raise RefusedError(f"{ws.home} holds real mail, so the demo needs another home.")
        store = ws.home / STORE
        if not store.exists():
            partial = store.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            _write_store(partial, ws.clock.now())
            partial.rename(store)
        with ws.record.atomic():
            ws.change_settings(demo=True)
            add_sources(ws, [store])


def _write_store(root: Path, now: datetime) -> None:
    script = tomllib.loads((files("resources") / "demo" / "mailbox.toml").read_text("utf-8"))
    own = [parseaddr(script["people"][key]) for key in OWN]
    identities = [Identity(address, name, script["owner"]["signature"]) for name, address in own]
    account = write_profile(root, "imap.lindgren-studio.example", identities)
    for folder, mail in sorted(_messages(script, now), key=lambda pair: pair[1]["Date"].datetime):
        append_message(account / folder, mail)


def _messages(script: dict[str, Any], now: datetime) -> Iterator[tuple[str, EmailMessage]]:
    def dated(text: str) -> str:
        def spell(offset: re.Match[str]) -> str:
            day = now + timedelta(days=int(offset[1]))
            return f"{day:%B} {day.day}"

        return re.sub(r"\{(-?\d+)\}", spell, text)

    parent, parent_text = EmailMessage(), ""
    for number, entry in enumerate(script["mail"], 1):
        mine = entry["from"] in OWN
        day = now.date() - timedelta(days=entry["days"])
        mail = EmailMessage()
        mail["From"], mail["To"] = script["people"][entry["from"]], script["people"][entry["to"]]
        written = datetime.combine(day, time.fromisoformat(entry["at"]), now.tzinfo)
        mail["Date"] = format_datetime(written)
        mail["Message-ID"] = f"<demo{number}@{mail['From'].addresses[0].domain}>"
        for name, value in entry.get("headers", {}).items():
            mail[name] = value
        text = dated(entry["text"]) + (f"\n\n-- \n{script['owner']['signature']}" if mine else "")
        said, history = "", ""
        if "subject" in entry:
            mail["Subject"] = entry["subject"]
        else:
            mail["Subject"] = f"Re: {parent['Subject'].removeprefix('Re: ')}"
            mail["In-Reply-To"] = parent["Message-ID"]
            mail["References"] = f"{parent['References'] or ''} {parent['Message-ID']}".strip()
            said = f"On {parent['Date'].datetime:%a, %d %b %Y at %H:%M}, {parent['From']} wrote:"
            history = parent_text
        quoted = "".join(f"\n> {line}" for line in history.splitlines())
        parent, parent_text = mail, f"{text}\n\n{said}{quoted}".strip()
        if entry.get("html"):
            quote = f"{_div(said)}<blockquote>{_div(history)}</blockquote>" if history else ""
            mail.set_content(_div(text) + quote, subtype="html")
        else:
            mail.set_content(parent_text)
        for name, content in entry.get("files", {}).items():
            subtype = "csv" if name.endswith(".csv") else "plain"
            mail.add_attachment(dated(content), subtype=subtype, filename=name)
        yield "Sent" if mine else "INBOX", mail


def _div(text: str) -> str:
    return "<div>" + html.escape(text).replace("\n", "<br>\n") + "</div>"
