"""The commands and their options. There is no command that approves."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path

from app.version import VERSION
from parsers.addresses import is_address

LISTINGS = {
    "ledger": "list what you owe and what you are waiting for",
    "drafts": "list the follow-ups that wait for you",
    "questions": "list what only you can decide",
    "messages": "list each message that was read",
    "schedule": "list the proposed follow-up dates",
}


def parse(arguments: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(
        prog="loose-ends",
        description="What you promised and what you are waiting for, from the mail on this"
        " computer. With no command it opens the window. It never sends.",
    )
    _add_common_options(parser)
    parser.add_argument("--tray", action="store_true", help="start in the tray, with no window")
    parser.add_argument("--version", action="version", version=f"Loose Ends {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *, json: bool = True) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        _add_common_options(sub)
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON Lines")
        return sub

    def listing(name: str, summary: str) -> ArgumentParser:
        sub = command(name, summary)
        sub.add_argument("--all", action="store_true", help="add closed, old and doubtful rows")
        return sub

    sync = command("sync", "read new mail, and bring the ledger and drafts up to date")
    sync.add_argument("paths", nargs="*", type=_path, metavar="PATH", help="a store or an export")
    sync.add_argument(
        "--me", action="append", default=[], type=_address, metavar="ADDRESS", help="an own address"
    )
    sync.add_argument("--since", type=_day, metavar="DATE", help="where the ledger starts")
    sync.add_argument("--full", action="store_true", help="go over all of the look-back again")
    for name, summary in LISTINGS.items():
        listing(name, summary)
    listing("search", "find messages, best first").add_argument("words", nargs="+", metavar="WORDS")
    listing("status", "show sources, coverage, freshness, the last runs and any hold")
    inspect = listing("inspect", "read a file or folder of mail without storing it")
    inspect.add_argument("path", type=_path, metavar="PATH")
    export = command("export", "write the packet into a folder", json=False)
    export.add_argument("folder", type=_path, metavar="DIR")
    only = export.add_mutually_exclusive_group()
    only.add_argument("--person", type=_address, metavar="ADDRESS", help="for one person only")
    only.add_argument("--dispute", metavar="ID", help="for one dispute only")
    calendar = command("calendar", "write the due dates as an .ics file", json=False)
    calendar.add_argument("file", type=_path, metavar="FILE")
    guard = command("guard", "check a packet folder or a draft file against your mail")
    guard.add_argument("path", type=_path, metavar="PATH")
    command("mcp", "serve an assistant on standard input and output", json=False)
    return parser.parse_args(arguments, Namespace(home=None, now=None, demo=False))


def _add_common_options(parser: ArgumentParser) -> None:
    """They may stand before or after the command."""
    add = parser.add_argument
    add("--home", type=_path, default=SUPPRESS, metavar="DIR", help="keep the app's data here")
    add("--now", type=_moment, default=SUPPRESS, metavar="ISO", help="pin the clock and time zone")
    add("--demo", action="store_true", default=SUPPRESS, help="use the invented mailbox")


def _path(text: str) -> Path:
    if not text:
        raise ArgumentTypeError("the path is empty")
    return Path(text).expanduser().absolute()


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a time like 2026-06-15T10:00-04:00") from None
    return moment if moment.tzinfo else moment.astimezone()


def _day(text: str) -> date:
    try:
        return datetime.fromisoformat(text).date()
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date like 2026-06-15") from None


def _address(text: str) -> str:
    """A bare address, or one pasted with its name."""
    if is_address(bare := text.strip().rpartition("<")[2].removesuffix(">")):
        return bare.lower()
    raise ArgumentTypeError(f"{text!r} is not one mail address")
