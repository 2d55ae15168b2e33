"""Keys, passwords and card numbers, which never enter a draft or a packet."""

import re

REDACTED = "[redacted]"

KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?s:.*?)(?:-----END [A-Z ]++-----|\Z)"
    r"|(?<![\w-])(?:(?:AKIA|ASIA)[A-Z0-9]{16}"
    r"|(?:gh[pousr]|github_pat|npm|hf|whsec|shpat|dop_v1|[sr]k_(?:live|test))_\w{16,}"
    r"|(?:sk|glpat|pypi|xox[a-z]|xapp)-(?=[\w-]{0,80}\d)[\w-]{16,}"
    r"|AIza[\w-]{30,}|SG\.[\w-]{16,}\.[\w-]{16,}|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*"
    r"|\d{3}-\d\d-\d{4}(?![\w-]))"  # a US social security number
)
IN_ADDRESS = re.compile(
    r"://[^\s/:@]{1,80}:(?P<secret>[^\s/@]{1,200})(?=@)"
    r"|[?&](?:\w{0,20}(?:token|secret|password|api_?key)|pwd|key|sig)=(?P<value>[^\s&>\[\]]{6,})",
    re.IGNORECASE,
)
LABELLED = re.compile(
    r"(?<![a-z])(?P<label>pass(?:word|code|phrase|wd)|pwd?|pin|cv[vc]2?|token|secret|bearer"
    r"|(?:api|access|secret|private|licen[cs]e|recovery)[ _-]?key"
    r"|(?:security|verification|one-time|2fa|recovery|door|gate|alarm|access) code)"
    r"(?![a-z])(?: code| number)?"
    r"(?P<link>[\"']?\s?[:=]\s*+|(?: (?:for|to|on|of)(?: [\w.'-]{1,30}){1,4}?)?"
    r"(?: (?:is|was|to|will be)(?: now| still)?:?\s++|:\s++)"
    r"| \(?(?:still |now |currently )?\(?)"
    r"(?P<secret>\"[^\"\n]{3,80}\"|“[^”\n]{3,80}”|[^\s]{3,200}?)(?=[.,;?)]*(?:\s|$))",
    re.IGNORECASE,
)
SIGNING_IN = re.compile(
    r"(?i)\b(?:log-?[io]ns?|credentials?|creds|user ?name|pass(?:word|code)s?|pwd?)\b"
)
# A word with a digit in or after it. An address, a file name or a code in capitals is none.
PASSWORD_SHAPED = re.compile(
    r"(?<![^\s/(\"“])(?=\S{0,40}[a-z]{2})(?=[A-Za-z!#$%&*]{3,40}\d|\w{0,40}\d[a-z]+\d)"
    r"[A-Za-z\d!#$%&*^+]{8,64}+(?=[.,;?)\"”]*(?:\s|$))"
)
NAME_AND_PASSWORD = re.compile(
    r"(?i)\b(?:log-?[io]n|credentials|creds|user(?:name)? ?/ ?pass(?:word)?)(?: details)?"
    r"(?::| is| are) ?[\w.@+-]{2,60} / (?P<secret>\S{4,64}?)(?=[.,;?)]*(?:\s|$))"
)
# How far after talk of signing in a password may stand with no label of its own.
NEAR_CHARACTERS = 60
CARD = re.compile(r"(?<![\w.-])[2-6]\d{3}(?:[ -]?\d{4}){3}(?!\w)|\b3\d{3}[ -]?\d{6}[ -]?\d{4,5}\b")
# What follows "the password is" when it is not the password.
NOT_A_VALUE = re.compile(
    r"(?:\w+(?:ed|ing|ly)|the|not|now|still|same|wrong|correct|incorrect|invalid|valid|below|above"
    r"|case-sensitive|different|fine|good|weak|due|too|your|our|here|out|that|this|sent|set|reset"
    r"|safe|secure|ready|none|see|what|unknown|optional|necessary|temporary)",
    re.IGNORECASE,
)


def redact(text: str) -> str:
    text = KEY.sub(REDACTED, text)
    text = IN_ADDRESS.sub(lambda found: _without(found, found.lastgroup or ""), text)
    text = CARD.sub(lambda found: REDACTED if _passes_luhn(found[0]) else found[0], text)
    text = NAME_AND_PASSWORD.sub(lambda found: _without(found, "secret"), text)
    text = LABELLED.sub(_without_value, text)
    return PASSWORD_SHAPED.sub(_unless_ordinary, text) if SIGNING_IN.search(text) else text


def has_secret(text: str) -> bool:
    return redact(text) != text


def _unless_ordinary(found: re.Match[str]) -> str:
    before = found.string[max(found.start() - NEAR_CHARACTERS, 0) : found.start()]
    return REDACTED if SIGNING_IN.search(before) else found[0]


def _without(found: re.Match[str], group: str) -> str:
    return found.string[found.start() : found.start(group)] + REDACTED


def _without_value(found: re.Match[str]) -> str:
    label, link, value = found["label"].lower(), found["link"], found["secret"]
    if value.startswith(REDACTED):
        return found[0]
    if not label.startswith("p") or label.startswith("private"):
        is_value = bool(re.search(r"\d", value)) and (len(value) >= 8 or label[0] == "c")
        is_value |= label.endswith("code") and value.strip("#*").isdigit()
    elif label == "pin":
        is_value = value.strip('"“”').isdigit()
    elif re.search(r"[\d\"“!@#$%^&*_]|[a-z][A-Z]", value):
        is_value = not re.fullmatch(r"\d\d?(?:st|nd|rd|th|[ap]m)|[A-Za-z]+!|\S+@\S+\.\w+", value)
        is_value |= ":" in link or "=" in link
    else:
        ends_clause = re.match(r"[.,;)]|\s*$|\n| and ", found.string[found.end() :][:20])
        stated = link.strip().endswith((":", "=")) or (" is" in link and ends_clause)
        is_value = bool(stated) and not NOT_A_VALUE.fullmatch(value)
    return _without(found, "secret") if is_value else found[0]


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0
