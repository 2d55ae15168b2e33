"""What counts as an address that mail can be written to."""

import re

_PART = r"""[^\s@<>,;:"()\[\]\\]+"""


def is_address(text: str) -> bool:
    return re.fullmatch(f"{_PART}@{_PART}", text) is not None


def is_full_address(text: str) -> bool:
    """For one that is typed, where a domain with no dot is a slip."""
    labels = text.partition("@")[2].split(".")
    return is_address(text) and len(labels) > 1 and all(labels)
