"""Thunderbird's `prefs.js`."""

import json
import re
from contextlib import suppress

PREF = re.compile(r'^user_pref\("(mail\.[^"]+)",\s*(.*)\);\s*?$', re.MULTILINE)

type Prefs = dict[str, str | int]


def parse_prefs(text: str) -> Prefs:
    """The ones about mail. A line that cannot be read costs that line alone."""
    decode = json.JSONDecoder(strict=False).decode
    prefs: Prefs = {}
    for name, value in PREF.findall(text):
        with suppress(ValueError):
            if b"\0" not in str(decoded := decode(value)).encode():
                prefs[name] = decoded
    return prefs
