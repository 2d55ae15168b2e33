"""A message's text and the list of its attachments."""

import re

from parsers import html
from parsers.charsets import to_text
from parsers.headers import parse_envelope
from parsers.hiding import may_hide
from parsers.mail import Attachment, Body, Gap
from parsers.parts import Part, TooComplexError, read_parts

MAX_TEXT_BYTES = 4 << 20
STUB_CHARACTERS = 400

ENCRYPTED = {"multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}
SEALS = {
    "application/pgp-signature",
    "application/pkcs7-signature",
    "application/x-pkcs7-signature",
    "application/applefile",
}
READABLE = {
    "text/plain",
    "text/html",
    "text/enriched",
    "text/richtext",
    "text/markdown",
    "message/delivery-status",
    "message/disposition-notification",
}
META_CHARSET = re.compile(rb"""(?i)<meta[^<>]{1,200}charset\s?=\s?["']?([\w:.-]+)""")
STUB = re.compile(r"(?i)\bhtml\b|\bbrowser\b|plain.text|view (?:it|this)")


def parse_body(raw: bytes, thorough: bool = False) -> Body:
    """Attachments are listed and not decoded. What cannot be read is given as the `gap`.

    Where a message has its text both plain and as HTML, the plain one is read. A `thorough`
    reading takes the HTML instead if that hides any of its text.
    """
    try:
        reader = _Reader(raw, thorough)
        text = reader.text(read_parts(raw)).strip("\n").rstrip()
    except TooComplexError:
        return Body(gap=Gap.TOO_COMPLEX)
    except ValueError, LookupError:
        return Body(gap=Gap.DAMAGED)
    if text.startswith("-----BEGIN PGP MESSAGE-----"):
        text, reader.gap = "", Gap.ENCRYPTED
    gap = reader.gap or (None if text else Gap.EMPTY)
    hidden = "\n".join(reader.hidden)
    return Body(text, hidden, tuple(reader.attachments), gap, reader.passed_over, reader.cut)


def part_bytes(raw: bytes, part: str) -> bytes | None:
    """The decoded content of the part with this number."""
    try:
        found = next((each for each in read_parts(raw).walk() if each.number == part), None)
    except TooComplexError:
        return None
    return found.content(raw) if found else None


class _Reader:
    """Gives the text of a part, and gathers what else it finds there."""

    def __init__(self, raw: bytes, thorough: bool) -> None:
        self.raw = raw
        self.thorough = thorough
        self.hidden: list[str] = []
        self.attachments: list[Attachment] = []
        self.gap: Gap | None = None
        self.passed_over = False
        self.cut = False

    def text(self, part: Part) -> str:
        if part.media_type in ENCRYPTED:
            return self.sealed(part)
        if part.media_type == "multipart/alternative":
            return self.alternative(part.children)
        if part.media_type.startswith("multipart/"):
            return "\n\n".join(filter(None, map(self.text, part.children)))
        if part.children:
            return self.enclosed(part)
        is_text = _is_text(part)
        if (part.name or not is_text) and part.media_type not in SEALS:
            self.attach(part, part.name)
        return self.decoded(part) if is_text else ""

    def alternative(self, choices: list[Part]) -> str:
        """Plain text is the cheapest to read, but it is not what people see if it is a stub."""
        plain = next((c for c in choices if c.media_type == "text/plain" and _is_text(c)), None)
        text = self.decoded(plain) if plain else ""
        if len(text) < STUB_CHARACTERS and (not text.strip() or STUB.search(text)):
            plain = None
        for choice in choices:
            pages = [p for p in choice.walk() if p.media_type == "text/html" and _is_text(p)]
            if pages and (not plain or self.hides_text(pages)):
                text = self.text(choice) or text
            elif not text.strip():
                text = self.text(choice)
            else:
                self.passed_over |= bool(pages)
                for part in choice.walk():
                    if not part.children and not _is_text(part):
                        self.text(part)
        return text

    def hides_text(self, pages: list[Part]) -> bool:
        return self.thorough and any(
            may_hide(data := page.content(self.raw, MAX_TEXT_BYTES))
            and html.read(to_text(data, page.parameters.get("charset"))).hidden
            for page in pages
        )

    def decoded(self, part: Part) -> str:
        data = part.content(self.raw, MAX_TEXT_BYTES)
        self.cut |= part.end - part.start > MAX_TEXT_BYTES
        label = part.parameters.get("charset")
        if part.media_type == "text/html":
            if not label and (meta := META_CHARSET.search(data, 0, 4096)):
                label = meta[1].decode()
            page = html.read(to_text(data, label))
            self.hidden += filter(None, [page.hidden])
            self.cut |= page.cut
            return page.text
        text = to_text(data, label)
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if part.media_type in ("text/enriched", "text/richtext"):
            return re.sub(r"<param>[^<]*</param>|</?[\w-]+>|<(?=<)", "", text)
        if part.parameters.get("format", "").lower() == "flowed":
            text = _unflow(text, part.parameters.get("delsp", "").lower() == "yes")
        return text.replace("\0", "")

    def enclosed(self, part: Part) -> str:
        """An attached message reads as one that was forwarded in the text."""
        inner = part.children[0]
        envelope = parse_envelope(self.raw[inner.head : inner.start])
        self.attach(part, part.name or f"{envelope.subject or 'message'}.eml")
        gap = self.gap
        text, self.gap = self.text(inner), gap
        return (
            "---------- Forwarded message ----------\n"
            f"From: {envelope.sender.name} <{envelope.sender.address}>\n"
            f"Date: {envelope.date or ''}\nSubject: {envelope.subject}\n\n{text}"
        )

    def sealed(self, part: Part) -> str:
        """S/MIME also wraps mail that is only signed, and its text lies inside as it is."""
        if part.parameters.get("smime-type", "").lower() == "signed-data":
            from parsers.smime import signed_content

            inside = signed_content(part.content(self.raw, MAX_TEXT_BYTES))
            if inside and (root := read_parts(inside)).media_type not in ENCRYPTED:
                reader = _Reader(inside, self.thorough)
                reader.hidden = self.hidden
                text = reader.text(root)
                self.cut |= reader.cut or part.end - part.start > MAX_TEXT_BYTES
                return text
        self.gap = Gap.ENCRYPTED
        return ""

    def attach(self, part: Part, name: str) -> None:
        size = part.end - part.start
        if (detached := part.fields.get(b"x-apple-content-length", b"").strip()).isdigit():
            size = int(detached[:15])
        if b"base64" in part.encoding:
            size = size * 57 // 77
        subtype = part.media_type.partition("/")[2]
        name = name or ("invite.ics" if subtype == "calendar" else f"part-{part.number}.{subtype}")
        pictured = part.media_type.startswith("image/") and b"content-id" in part.fields
        inline = pictured and part.disposition != "attachment"
        self.attachments.append(Attachment(name, part.media_type, part.number, size, inline))


def _is_text(part: Part) -> bool:
    """A file with a name is the message's text only if it comes first and is to be shown."""
    if part.media_type not in READABLE:
        return False
    first = set(part.number.split(".")) == {"1"}
    attached = part.disposition == "attachment" and part.media_type.startswith("text/")
    return (first and not attached) if part.name else (first or not attached)


def _unflow(text: str, delete_space: bool) -> str:
    """Join the lines of format=flowed text (RFC 3676)."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if depth != open_depth or content == "-- ":
            pieces.append(f"\n{'>' * depth} " if depth else "\n")
        flowed = content.endswith(" ") and content != "-- "
        pieces.append(content[:-1] if flowed and delete_space else content)
        open_depth = depth if flowed else None
    return "".join(pieces)[1:]
