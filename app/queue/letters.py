"""A letter as the mail client gets it: its files, the parent quoted beneath, and its faults."""

import hashlib
import mimetypes
import re
from collections.abc import Iterator
from dataclasses import replace
from email.headerregistry import Address as Mailbox
from email.message import EmailMessage
from email.policy import SMTP
from pathlib import Path

from app.drafting.addresses import harmless
from app.errors import RefusedError
from app.evidence.nature import is_no_reply
from app.evidence.reader import reading
from app.evidence.secrets import has_secret, redact
from app.guard.prose import sentences
from app.importing.originals import attachment_bytes
from app.importing.owner import owner_of
from app.values.anchors import normalise, strip_citations
from app.values.drafts import BLANK, Draft, Enclosure, Letter
from app.values.voice import Voice
from app.voice.phrasebook import Phrasebook
from app.wording import spoken_in_full
from app.workspace import Workspace
from parsers.addresses import is_address
from parsers.cues import cue
from parsers.mail import Address

LARGEST_FILE_MB = 50
# Folding a long Message-ID would encode it, and the reply would lose its thread.
UNFOLDED = SMTP.clone(max_line_length=998)


def faults(ws: Workspace, letter: Letter) -> Iterator[str]:
    """What keeps a letter from going out, apart from its claims."""
    for name in BLANK.findall(letter.body):
        yield f"Fill in “{name}”."
    if "NEEDS_FACT" in BLANK.sub("", letter.body) or "[^<" in strip_citations(letter.body):
        yield "Part of a blank or of a citation is left in the text; delete it."
    if not strip_citations(letter.body).strip():
        yield "It has no text."
    if not letter.to:
        yield "It has nobody to go to."
    for person in (*letter.to, *letter.cc):
        if not is_address(person.address):
            yield f"“{person.address}” is not a mail address."
        elif is_no_reply(person.address):
            yield f"{person.address} takes no replies."
    if not owner_of(ws).is_me(letter.sender.address) and not any(
        letter.sender.address in mailbox.allowed_from for mailbox in ws.settings.managed
    ):
        yield f"{letter.sender.address} is not one of your addresses."
    if has_secret(letter.subject):
        yield "The subject holds a key, a password or a card number."
    if not letter.files and _speaks_of_a_file(letter.body):
        yield "It says that something is attached, and no file is."


def enclosed(ws: Workspace, file: Path | Enclosure) -> Enclosure:
    """The file with the hash that an approval will cover."""
    chosen = file if isinstance(file, Enclosure) else Enclosure(file.name, path=str(file.resolve()))
    return replace(chosen, sha256=hashlib.sha256(_read(ws, chosen)).hexdigest())


def content_of(ws: Workspace, file: Enclosure) -> bytes:
    content = _read(ws, file)
    if hashlib.sha256(content).hexdigest() != file.sha256:
        raise RefusedError(f"{file.name} has changed since it was attached; attach it again.")
    return content


def file_name(file: Enclosure) -> str:
    """A name that came in the mail may be a path, or hold what a file system refuses."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", file.name).strip(". ")[-120:] or "attachment"


def quoted_parent(ws: Workspace, draft: Draft) -> str:
    """What the parent's author wrote, less any order to software and any secret."""
    parent = reading(ws, draft.parent_id) if draft.parent_id else None
    if not parent or not parent.authored.strip():
        return ""
    hostile = [normalise(chunk.text) for chunk in parent.chunks if chunk.hostile]
    paragraphs = [
        "[…]" if any(order in normalise(text) for order in hostile) else text
        for text in re.split(r"\n\s*\n", redact(parent.authored).strip())
    ]
    lines = "\n\n".join(paragraphs).splitlines()
    author, written = parent.message.envelope.sender, parent.message.date.date()
    name = harmless(author).label
    book = Phrasebook(Voice(draft.language))
    day = spoken_in_full(written) if draft.language == "en" else written.isoformat()
    attribution = book.say("attribution", day=day, name=name) or f"{name}, {day}:"
    return "\n".join([attribution, *(f"> {line}".rstrip() for line in lines)])


def as_unsent_message(ws: Workspace, draft: Draft) -> bytes:
    """Thunderbird opens a file with `X-Unsent` in its compose window, and sends nothing."""
    letter, mail = draft.letter, EmailMessage(SMTP)
    mail["X-Unsent"] = "1"
    identity = owner_of(ws).identity_of(letter.sender.address)
    mail["From"] = _mailbox(letter.sender)
    for header, people in (("To", letter.to), ("Cc", letter.cc)):
        if people:
            mail[header] = [_mailbox(person) for person in people]
    # The client adds the identity's Reply-To to its own replies, but not to a prepared one.
    if identity and identity.reply_to:
        mail["Reply-To"] = _one_line(identity.reply_to)
    mail["Subject"] = _one_line(letter.subject)
    if letter.in_reply_to:
        mail["In-Reply-To"] = f"<{_one_line(letter.in_reply_to)}>"
        mail["References"] = " ".join(f"<{_one_line(ancestor)}>" for ancestor in letter.references)
    mail.set_content(f"{letter.text}\n\n{quoted_parent(ws, draft)}".rstrip() + "\n")
    for file in letter.files:
        media_type = mimetypes.guess_file_type(file.name)[0] or "application/octet-stream"
        if media_type.startswith(("message/", "multipart/")):
            media_type = "application/octet-stream"
        mail.add_attachment(content_of(ws, file), *media_type.split("/"), filename=file_name(file))
    return mail.as_bytes(policy=UNFOLDED)


def _read(ws: Workspace, file: Enclosure) -> bytes:
    if not file.path:
        if (content := attachment_bytes(ws, file.message_id, file.part)) is None:
            raise RefusedError(f"{file.name} is not on this computer; open it in your mail client.")
        return content
    try:
        if Path(file.path).stat().st_size > LARGEST_FILE_MB * 2**20:
            raise RefusedError(f"{file.name} is over {LARGEST_FILE_MB} MB, too large for mail.")
        return Path(file.path).read_bytes()
    except OSError as error:
        raise RefusedError(f"{file.name} cannot be read: {error.strerror}.") from error


def _speaks_of_a_file(body: str) -> bool:
    return any(cue("drafts", "encloses").search(sentence.own) for sentence in sentences(body))


def _mailbox(person: Address) -> Mailbox:
    username, _, domain = person.address.rpartition("@")
    try:
        return Mailbox(
            _one_line(person.name),
            username.encode("ascii").decode(),
            domain.encode("idna").decode(),
        )
    except UnicodeError as error:
        raise RefusedError(f"{person.address} cannot be written into a prepared reply.") from error


def _one_line(text: str) -> str:
    return " ".join(text.split())
