"""A message's headers as an Envelope."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from functools import lru_cache

from parsers.fields import (
    decode_words,
    field_finder,
    header_end,
    read_fields,
    split_parameters,
    unfold,
)
from parsers.mail import Address, Envelope

# Headers that name a tool. Each becomes one signal with no value, such as `campaign`.
TOOLS = {
    "list-unsubscribe": "list-unsubscribe",
    "automatic-reply": "x-autoreply x-autorespond",
    "campaign": "x-campaign x-campaignid x-campaign-id x-mailchimp-campaign x-mc-user x-hs-cid"
    " x-csa-complaints x-marketoid x-sfmc-stack x-klaviyo-id",
    "mailing-service": "feedback-id x-sg-eid x-ses-outgoing x-mailgun-sid x-pm-message-id"
    " x-mandrill-user x-msfbl",
    "help-desk": "x-zendesk-from-account-id x-freshdesk-id x-helpscout-id x-rt-ticket"
    " x-jira-fingerprint x-github-sender x-gitlab-project",
}
MARKS = {name.encode(): tool for tool, names in TOOLS.items() for name in names.split()}
VALUES = (
    "auto-submitted precedence list-id list-post sender x-failed-recipients x-gmail-labels"
    " content-class"
)
KEPT = frozenset(VALUES.encode().split())
ENVELOPE_FIELDS = field_finder(
    "message-id from to cc bcc reply-to subject date references in-reply-to delivered-to"
    f" x-original-to return-path content-type authentication-results {VALUES} "
    + " ".join(TOOLS.values())
)
IDENTITY_FIELDS = field_finder("message-id from date subject")

BRACKETED = re.compile(r"<([^<>]+)>")
VERDICT = re.compile(rb"[;\s]((?:spf|dkim|dmarc|compauth)=\w+)")
ADDRESS_TOKEN = re.compile(
    r'"(?:[^"\\]|\\.)*+"|<[^<>]*+>?|\((?:[^()]|\([^()]*+\))*+\)|[,;:]'
    r'|(?:=\?[^?\s]*+\?.\?[^?]*+\?=|[^"<(,;:])++|.'
)
BARE_ADDRESS = re.compile(r"""(?<![^\s<>,;:'"])[^\s<>,;:@'"][^\s<>,;:@"]{0,200}+@[^\s<>,;'"]++""")
USUAL_DATE = re.compile(
    r"(?:\w+, ?)?(\d\d?) ([A-Z][a-z]{2}) (\d{4}) (\d\d):(\d\d):(\d\d) ([+-]\d{4})(?: |$)"
)
MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"


def parse_envelope(raw: bytes) -> Envelope:
    block = raw[: header_end(raw)[0]]
    fields = read_fields(ENVELOPE_FIELDS, block)
    get = fields.get
    # Raw 8-bit headers are most likely in the character set of the body.
    charset = None if block.isascii() else _first_charset(raw)
    senders = parse_addresses(get(b"from") or get(b"sender", b""), charset)
    own_id = _message_id(get(b"message-id", b""))
    delivered = get(b"delivered-to", b"") + b"," + get(b"x-original-to", b"")
    return Envelope(
        message_id=own_id,
        sender=senders[0] if senders else Address(),
        to=parse_addresses(get(b"to", b""), charset),
        cc=parse_addresses(get(b"cc", b""), charset),
        bcc=parse_addresses(get(b"bcc", b""), charset),
        reply_to=parse_addresses(get(b"reply-to", b""), charset),
        delivered_to=tuple(dict.fromkeys(to.address for to in parse_addresses(delivered))),
        subject=" ".join(decode_words(unfold(get(b"subject", b""), charset)).split()),
        date=parse_date(unfold(get(b"date", b""))),
        references=_ancestors(get(b"references", b""), get(b"in-reply-to", b""), own_id),
        signals=_signals(fields),
    )


def peek_identity(raw: bytes) -> tuple[bytes, bytes, bytes, bytes]:
    """Message-ID, From, Date and Subject, undecoded, and the same however they were folded."""
    get = read_fields(IDENTITY_FIELDS, raw[: header_end(raw)[0]]).get
    return (
        b"".join(get(b"message-id", b"").split()),
        b" ".join(get(b"from", b"").split()),
        b" ".join(get(b"date", b"").split()),
        b" ".join(get(b"subject", b"").split()),
    )


@lru_cache(maxsize=4096)
def parse_addresses(value: bytes, charset: str | None = None) -> tuple[Address, ...]:
    """The people in an address field. Groups are flattened."""
    found: list[Address] = []
    tokens: list[str] = []
    has_address = False
    for token in (*ADDRESS_TOKEN.findall(unfold(value, charset)), ";"):
        if token == ":" and not has_address:
            tokens = []
        elif token == ";" or (token == "," and has_address):
            found.append(_address(tokens))
            tokens, has_address = [], False
        else:
            # A comma before any address is part of a name, as in `Nair, Priya <...>`.
            tokens.append(token)
            has_address |= token[0] == "<" or ("@" in token and token[0] not in '"(')
    return tuple(person for person in found if person.label)


def parse_date(text: str) -> datetime | None:
    """A date with no known zone is taken as UTC."""
    if (usual := USUAL_DATE.match(text)) and usual[2] in MONTHS:
        day, month, year, hour, minute, second, zone = usual.groups()
        with suppress(ValueError):
            number = MONTHS.index(month) // 3 + 1
            stamp = f"{year}-{number:02}-{day:0>2}T{hour}:{minute}:{second}{zone}"
            return _plausible(datetime.fromisoformat(stamp))
    return _odd_date(text[:100]) if text else None


def _odd_date(text: str) -> datetime | None:
    from email.utils import parsedate_tz

    with suppress(ValueError, OverflowError, IndexError):
        tidy = re.sub(r"\([^()]*\)", " ", text)
        tidy = re.sub(r"(?:GMT|UTC?|(?<=\d))([+-]\d\d):?(\d\d)\b(?![-:])", r" \1\2", tidy)
        if not re.search(r"\d ?[AP]M\b", tidy, re.IGNORECASE) and (parts := parsedate_tz(tidy)):
            offset = parts[9] if parts[9] and abs(parts[9]) < 86_400 else 0
            year = parts[0] + 1900 if 100 <= parts[0] < 200 else parts[0]
            zone = timezone(timedelta(seconds=offset))
            return _plausible(datetime(year, *parts[1:5], min(parts[5], 59), tzinfo=zone))
    if not re.search(r"\d{4}", text):
        return None
    from dateutil import parser

    with suppress(ValueError, ArithmeticError):
        moment = parser.parse(text, default=datetime(1, 1, 1, tzinfo=UTC), tzinfos=_known_zone)
        return _plausible(moment)
    return None


def _known_zone(name: str | None, offset: int | None) -> int:
    return offset or 0


def _plausible(moment: datetime) -> datetime | None:
    return moment if 1900 <= moment.year < 2200 and moment.utcoffset() is not None else None


def _address(tokens: list[str]) -> Address:
    bracketed = [token for token in tokens if token[0] == "<"]
    comments = [token[1:-1] for token in tokens if token[0] == "("]
    phrase = [token for token in tokens if token[0] not in "<("]
    name = "".join(re.sub(r"\\(.)", r"\1", t[1:-1]) if t[0] == '"' else t for t in phrase)
    name = decode_words(name)
    if bracketed:
        # What precedes a colon is a source route, or `mailto`.
        address = re.sub(r"\([^()]*\)|[\s<>]", "", bracketed[-1]).rpartition(":")[2]
    elif bare := BARE_ADDRESS.findall(name.replace(" @", "@").replace("@ ", "@")):
        address = bare[-1]
        name = name.replace(address, "").strip(" <>")
    else:
        address = ""
    name = " ".join((name.strip() or decode_words(" ".join(comments))).strip(" '\",").split())
    return Address("" if name.lower() == address.lower() else name, address.lower())


def _message_id(value: bytes) -> str | None:
    text = unfold(value)
    found = BRACKETED.search(text)
    return (found[1].replace(" ", "") if found else text.strip("<> ").partition(" ")[0]) or None


def _ancestors(references: bytes, in_reply_to: bytes, own_id: str | None) -> tuple[str, ...]:
    if not references and not in_reply_to:
        return ()
    found = _ids(references)
    # Some programs add the parent's author to In-Reply-To, so References has the last word.
    if (parents := _ids(in_reply_to)) and not set(parents) & set(found):
        found.append(parents[0])
    return tuple(ancestor for ancestor in dict.fromkeys(found) if ancestor != own_id)


def _ids(value: bytes) -> list[str]:
    text = decode_words(unfold(value))
    return BRACKETED.findall(text.replace(" ", "")) or BARE_ADDRESS.findall(text)


def _signals(fields: dict[bytes, bytes]) -> dict[str, str]:
    signals = {MARKS[name]: "" for name in fields if name in MARKS}
    signals |= {
        name.decode(): decode_words(unfold(fields[name])) for name in fields if name in KEPT
    }
    # Only the topmost result is the receiving server's own.
    if verdicts := VERDICT.findall(fields.get(b"authentication-results", b"").lower()):
        signals["authentication-results"] = b" ".join(verdicts).decode()
    if fields.get(b"return-path", b"").strip() == b"<>":
        signals["return-path"] = "<>"
    if b"report" in (content_type := fields.get(b"content-type", b"")).lower():
        media_type, parameters = split_parameters(content_type)
        if media_type == "multipart/report":
            signals["report-type"] = parameters.get("report-type", "").lower()
    return signals


def _first_charset(raw: bytes) -> str | None:
    found = re.search(rb"""(?i)charset\s?=\s?["']?([\w:.-]+)""", raw[:65_536])
    return found[1].decode() if found else None
