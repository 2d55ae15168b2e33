"""Where Thunderbird and Betterbird keep their profiles."""

import configparser
import os
from contextlib import suppress
from pathlib import Path

from parsers.charsets import to_text
from parsers.files import read_shared

IN_HOME = (
    ".thunderbird",
    ".icedove",
    ".mozilla-thunderbird",
    "snap/thunderbird/common/.thunderbird",
    ".var/app/org.mozilla.[Tt]hunderbird*/.thunderbird",
    ".var/app/net.thunderbird.Thunderbird/.thunderbird",
    ".var/app/eu.betterbird.Betterbird/.thunderbird",
    "Library/Thunderbird",
)
IN_STORE_APP = "Packages/MozillaThunderbird.*/LocalCache/Roaming/Thunderbird"


def find_roots() -> list[Path]:
    """Each folder on this computer that holds a `profiles.ini`, once."""
    home = Path.home()
    config = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
    roots = [root for pattern in IN_HOME for root in sorted(home.glob(pattern))]
    roots += [config / "thunderbird", config / "mozilla" / "thunderbird"]
    if roaming := os.environ.get("APPDATA"):
        roots.append(Path(roaming, "Thunderbird"))
    if local := os.environ.get("LOCALAPPDATA"):
        roots += sorted(Path(local).glob(IN_STORE_APP))
    return list(dict.fromkeys(root.resolve() for root in roots if is_root(root)))


def is_root(path: Path) -> bool:
    return (path / "profiles.ini").is_file()


def is_profile(path: Path) -> bool:
    return (path / "prefs.js").is_file()


def profiles_of(root: Path) -> list[Path]:
    """Every profile that the root names, present or not, with those in use first.

    `Default=1` is passed over, as on a new install it marks a profile that is never used.
    """
    sections = [*_sections(root / "installs.ini"), *_sections(root / "profiles.ini")]
    in_use = [section.get("default", "") for section in sections if "path" not in section]
    named = [section.get("path", "") for section in sections]
    return list(dict.fromkeys(root / path for path in (*in_use, *named) if path))


def _sections(path: Path) -> list[configparser.SectionProxy]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    # After a line that it cannot read, the parser still holds all the others.
    with suppress(FileNotFoundError, configparser.Error):
        parser.read_string(to_text(read_shared(path)))
    return [parser[name] for name in parser.sections()]
