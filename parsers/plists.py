"""Property lists, and the object graphs that NSKeyedArchiver keeps in them."""

from pathlib import Path
from typing import Any

from parsers.files import read_shared

MAX_DEPTH = 8


def parse_plist(data: bytes) -> Any:
    """None for one that is damaged: each has a fallback, and none is worth stopping for."""
    import plistlib

    import biplist

    try:
        if data.startswith(b"bplist00"):
            return biplist.readPlistFromString(data)
        return plistlib.loads(data.lstrip())
    except Exception:  # Neither library keeps to a set of errors on bad input.
        return None


def read_dictionary(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or holds something else."""
    try:
        return as_dictionary(parse_plist(read_shared(path)))
    except FileNotFoundError:
        return {}


def as_dictionary(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def unarchive(data: bytes) -> Any:
    archive = parse_plist(data)
    if "$objects" not in as_dictionary(archive):
        return archive
    try:
        return _resolve(archive["$top"]["root"], archive["$objects"], MAX_DEPTH)
    except LookupError, TypeError, ValueError:
        return None


def _resolve(value: Any, objects: list[Any], depth: int) -> Any:
    if not depth:
        raise ValueError("the archive refers to itself")
    if hasattr(value, "integer"):
        value = objects[value.integer]
    if not isinstance(value, dict):
        return None if value == "$null" else value
    if "NS.string" in value:
        return value["NS.string"]
    members = [_resolve(member, objects, depth - 1) for member in value.get("NS.objects", ())]
    if "NS.keys" not in value:
        return members
    keys = [_resolve(key, objects, depth - 1) for key in value["NS.keys"]]
    return dict(zip(keys, members, strict=True))
