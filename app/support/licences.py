"""The work of others that the app is made with.

Packages carry their own licences. The rest are in resources/licences, each named on its first line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata, resources

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
SHORT_NAME = 60
KEPT_HERE = resources.files("resources") / "licences"


@dataclass(frozen=True, slots=True)
class Library:
    name: str
    licence: str
    version: str = ""


def libraries() -> list[Library]:
    others = [
        Library(file.name.removesuffix(".txt"), file.read_text("utf-8").partition("\n")[0])
        for file in KEPT_HERE.iterdir()
    ]
    return sorted(others + _packages(), key=lambda library: library.name.lower())


def licence_text(library: Library) -> str:
    if not library.version:
        return (KEPT_HERE / f"{library.name}.txt").read_text("utf-8")
    package = metadata.distribution(library.name)
    files = [
        file
        for file in package.files or ()
        if LICENCE_FILE.search(str(file)) and not file.suffix.startswith(".py")
    ]
    texts = [file.read_binary().decode(errors="replace") for file in files]
    return "\n\n".join(texts) or library.licence


def _packages() -> list[Library]:
    """All that the app requires, directly or not, and that is installed."""
    found: dict[str, Library] = {}
    wanted = list(_required(metadata.distribution("loose-ends"), with_extras=True))
    while wanted:
        package = wanted.pop()
        if package.name not in found:
            found[package.name] = Library(package.name, _licence_name(package), package.version)
            wanted += _required(package, with_extras=False)
    return list(found.values())


def _required(package: metadata.Distribution, with_extras: bool) -> Iterator[metadata.Distribution]:
    for requirement in package.requires or ():
        if with_extras or "extra ==" not in requirement:
            yield from metadata.distributions(name=re.split(r"[^\w.-]", requirement)[0])


def _licence_name(package: metadata.Distribution) -> str:
    fields = package.metadata
    stated = fields.get("License-Expression") or fields.get("License") or ""
    if 0 < len(stated) <= SHORT_NAME:
        return stated
    kinds = [kind for kind in fields.get_all("Classifier") or () if kind.startswith("License ::")]
    return ", ".join(kind.rpartition(":: ")[2] for kind in kinds) or "See its text"
