"""The numbers by which firms know a claim, an order or an invoice."""

import re
from collections.abc import Iterable

from parsers.cues import cue, cue_file

NUMBER_AFTER_LABEL = r"""(?ix)
    \.? (?:\ (?:number|no\.?|nr\.?|id|reference|ref\.?|request))? (?:\ is)? [\ :\#(]{1,4}
    (?P<number> (?=[A-Z/-]{0,12}\d) [A-Z0-9]+ (?:[/-][A-Z0-9]+)* )
    (?! [\w%/-] | [.,]\d | \ (?:days|hours|weeks|months|of)\b )
"""


def references(text: str) -> list[tuple[str, str]]:
    """Each label, in lower case, with its number: ("claim", "HC-55120")."""
    labels = cue("references", "label").finditer(text)
    numbered = ((m[0], re.compile(NUMBER_AFTER_LABEL).match(text, m.end())) for m in labels)
    return [
        (label.lower(), found["number"])
        for label, found in numbered
        if found and len(found["number"]) > 1
    ]


def best_reference(texts: Iterable[str]) -> tuple[str, str]:
    """The one that names the matter best, such as a claim's before a ticket's. It may be empty."""
    order = cue_file("references")["label"]
    found = (pair for text in texts for pair in references(text))
    label, number = min(found, key=lambda pair: order.index(pair[0]), default=("", ""))
    return {"ref": "reference", "rma": "RMA"}.get(label, label), number
