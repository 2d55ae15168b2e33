"""Every piece of text from mail is screened here before an assistant sees it."""

import re
import unicodedata

from app.evidence.hostile import is_instruction_like
from app.evidence.secrets import has_secret, redact
from app.values.anchors import Anchor, message_of
from app.values.door import Party
from parsers.mail import Address

WITHHELD = "[withheld]"
LONGEST_NAME, MOST_NAME_WORDS = 60, 5
LONGEST_ID = 200
NAME = re.compile(r"[^\W_](?:[^\W_]|[ .,'’&()-])*")
ADDRESS = re.compile(r"[\w.+'=-]{1,64}@[\w.-]{1,80}")
IDENTIFIER = re.compile(r"[\x21-\x7e]+")


def screen(text: str, limit: int) -> str:
    visible = "".join(c for c in text if c.isspace() or unicodedata.category(c)[0] != "C")
    if is_instruction_like(visible):
        return WITHHELD
    shown = redact(visible)
    return shown if len(shown) <= limit else f"{shown[: limit - 1]}…"


def party(person: Address) -> Party:
    """Anything that is not shaped like a name or an address is withheld whole."""
    name, address = " ".join(person.name.split()), person.address
    is_short = len(name) <= LONGEST_NAME and name.count(" ") < MOST_NAME_WORDS
    is_name = not name or (is_short and NAME.fullmatch(name) and _is_harmless(name))
    is_address = not address or (ADDRESS.fullmatch(address) and _is_harmless(address))
    return Party(name if is_name else WITHHELD, address if is_address else WITHHELD)


def identifier(message_id: str) -> str:
    """The sender chooses a Message-ID too."""
    fits = len(message_id) <= LONGEST_ID and IDENTIFIER.fullmatch(message_id)
    return message_id if not message_id or (fits and _is_harmless(message_id)) else WITHHELD


def anchor(source: Anchor) -> str:
    """That of an attachment holds the file's name."""
    is_fit = identifier(message_of(source)) != WITHHELD and len(source) <= 2 * LONGEST_ID
    return source if is_fit and _is_harmless(source) else WITHHELD


def _is_harmless(token: str) -> bool:
    spaced = re.sub(r"%20|[\W_]+|(?<=[a-z])(?=[A-Z])", " ", token)
    return not (is_instruction_like(token) or is_instruction_like(spaced) or has_secret(token))
