"""A draft as a Markdown file, written out and read back after a person has edited it."""

import re
from dataclasses import dataclass

from app.guard.prose import gist
from app.packet import layout
from app.packet.excerpts import Excerpts
from app.packet.markdown import inline, letter, one_line, page, unescape
from app.values.drafts import Draft, Letter

NAMES = ("From", "To", "Cc", "Bcc", "Subject", "In-Reply-To", "References", "Approval", "State")
HEADER = re.compile(rf"(?:^|(?<=\s))\**({'|'.join(NAMES)})\**[ \t]*:\**", re.IGNORECASE)
ADDRESS = re.compile(r"[^\s<>,;\"“”]{1,100}@[^\s<>,;\"“”]+")
APPROVAL_LINE = re.compile(r"(?im)^[ \t*_>-]{0,9}Approval[ *_]{0,9}:[ \t*_]{0,9}([a-z]+)[ *_.]*$")
EVIDENCE = "## Evidence"
FOOTER = "Nothing was sent. Approve the draft in Loose Ends, then send it from your mail client."
END_OF_BODY = re.compile(r"^[ \t]*(?:-{3,}\s+)?##\s+Evidence\b", re.MULTILINE)
OWN_PARAGRAPH = re.compile(r"\s*(?:Source|Attached|Note|To fill in): ")


@dataclass(frozen=True, slots=True)
class DraftFile:
    """`rest` is what follows the body: the excerpts, and anything that was added after them."""

    headers: dict[str, str]
    approvals: tuple[str, ...]
    body: str
    rest: str

    def addresses(self, header: str) -> set[str]:
        value = self.headers.get(header, "").lower()
        return set(ADDRESS.findall(re.sub(r"<[^<>]*>", lambda m: m[0].replace(" ", ""), value)))

    @property
    def in_reply_to(self) -> str:
        return "".join(self.headers.get("In-Reply-To", "").split()).strip("<>")

    @property
    def fingerprint(self) -> tuple[str, ...]:
        """What an approval covers, without what an editor may change in saving."""
        letter_headers = (self.headers.get(name, "") for name in NAMES[:-2])
        return tuple(gist(text) for text in (*letter_headers, self.body))


def fingerprint(of: Letter) -> tuple[str, ...]:
    return read_draft_file(page("\n".join(_header_lines(of)), letter(of.body))).fingerprint


def name_of(draft: Draft) -> str:
    person = draft.letter.to[0].label if draft.letter.to else ""
    subject = re.sub(r"(?i)^(?:re: )+", "", one_line(draft.letter.subject))
    parts = (layout.slug(person, 24), layout.slug(subject), layout.slug(draft.id, 8))
    return f"{layout.DRAFTS}/{'-'.join(filter(None, parts))}.md"


def write_draft_file(draft: Draft, excerpts: Excerpts) -> str:
    decision = [f"Approval: {draft.approval}", f"State: {draft.state}"]
    anchors = dict.fromkeys(anchor for claim in draft.claims for anchor in claim.anchors)
    sources = [excerpts.quotation(anchor, name_of(draft)) for anchor in anchors]
    blanks = (
        inline(f"To fill in: {blank.name}. Who can answer: {blank.who}. {blank.searched}")
        for blank in draft.blanks
        if blank.marker in draft.letter.body
    )
    return page(
        "\n".join([*_header_lines(draft.letter), *decision]),
        letter(draft.letter.body.strip()),
        f"---\n\n{EVIDENCE}",
        *(sources or ["Note: it cites no mail."]),
        *blanks,
        *(f"Attached: {inline(file.name)}" for file in draft.letter.files),
        *(f"Note: {inline(note)}" for note in draft.notes),
        FOOTER,
    )


def _header_lines(of: Letter) -> list[str]:
    def people(*group: object) -> str:
        return re.sub(rf"\\<(?={ADDRESS.pattern}>)", "<", inline(", ".join(map(str, group))))

    headers = {
        "From": people(of.sender),
        "To": people(*of.to),
        "Cc": people(*of.cc),
        "Subject": inline(of.subject),
        "In-Reply-To": f"<{of.in_reply_to}>" if of.in_reply_to else "",
        "References": " ".join(f"<{message_id}>" for message_id in of.references),
    }
    # A subject such as "Approval: approved" must not read as a header when lines are joined.
    return [
        f"{name}: {HEADER.sub(lambda found: found[0].replace(':', '\\:'), value)}".rstrip()
        for name, value in headers.items()
    ]


def read_draft_file(text: str) -> DraftFile:
    blocks = re.split(r"\n[ \t]*\n", text.strip())
    headers: dict[str, str] = {}
    approvals = []
    while blocks and HEADER.match(blocks[0].strip()) and not _repeats(blocks[0], headers):
        _, *pairs = HEADER.split(blocks.pop(0))
        for name, value in zip(pairs[::2], pairs[1::2], strict=True):
            name, value = name.title(), " ".join(unescape(value).split())
            headers[name] = f"{headers.get(name, '')} {value}".strip()
            approvals += [value.strip("*_`\"'“”.")] if name == "Approval" and value else []
    remainder = "\n\n".join(blocks)
    approvals += APPROVAL_LINE.findall(remainder)
    body, *after = END_OF_BODY.split(remainder, maxsplit=1)
    added = (
        block
        for block in re.split(r"\n[ \t]*\n", "".join(after))
        if "[^" in block or not OWN_PARAGRAPH.match(block)
    )
    return DraftFile(headers, tuple(approvals), unescape(body), unescape("\n\n".join(added)))


def _repeats(block: str, headers: dict[str, str]) -> bool:
    """Headers may have blank lines between them, but a body can begin with "Subject:" too."""
    first = HEADER.match(block.strip())
    return first is not None and first[1].title() in headers
