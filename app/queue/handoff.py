"""Pass an approved draft to the person's mail client. The window starts the client, not we."""

import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, urlencode

import platformdirs

from app.check.hold import verify
from app.errors import RefusedError, StorageError
from app.importing.coverage import coverage
from app.importing.owner import owner_of
from app.queue.changes import get_live, save
from app.queue.drafts import blockers
from app.queue.letters import as_unsent_message, content_of, file_name
from app.store import messages
from app.values.drafts import Approval, Draft, Handoff
from app.values.receipts import Actor
from app.workspace import Workspace
from locators.places import Client
from locators.programs import Program, default_opener, thunderbird


def prepare(ws: Workspace, draft_id: str) -> Handoff:
    """It can be called again, to reopen a compose window that was closed."""
    verify(ws)
    draft = get_live(ws, draft_id)
    if draft.approval is not Approval.APPROVED:
        raise RefusedError("Only a draft that you have approved is handed to your mail client.")
    if found := blockers(ws, draft):
        raise RefusedError(found[0])
    client, store = _client_of(ws, draft.letter.account)
    program = None if client is Client.APPLE_MAIL else _thunderbird(client, store)
    is_confined = program and program.confined
    root = platformdirs.user_downloads_path() if is_confined else ws.home / "handoff"
    folder = root / f"loose-ends-{draft.id}"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if client is Client.APPLE_MAIL:
            handoff = _for_apple_mail(ws, draft, folder)
        else:
            handoff = _as_a_file(ws, draft, folder, program)
        with ws.record.atomic():
            current = get_live(ws, draft_id)
            if current.approved_digest != draft.approved_digest:
                raise RefusedError("The draft has changed since you approved it.")
            handed = replace(current, handed_over_at=ws.clock.now(), handoff_folder=str(folder))
            save(ws, handed, Actor.PERSON, f"handed to {handoff.client}")
    except (OSError, RefusedError) as error:
        shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, OSError):
            raise StorageError(
                f"The draft cannot be written to {root}: {error.strerror}."
            ) from error
        raise
    return handoff


def open_original(ws: Workspace, message_id: str) -> tuple[str, ...]:
    message = messages.get(ws.index, message_id)
    if not message or not (real_id := message.envelope.message_id):
        raise RefusedError(
            "That message has no Message-ID by which your mail client could find it."
        )
    client, store = _client_of(ws, message.placements[0].account if message.placements else "")
    if client is Client.APPLE_MAIL:
        return _in_apple_mail(_message_url(real_id))
    if client is Client.EXPORT or not (program := _thunderbird(client, store)):
        raise RefusedError("That message is from exported mail, which no mail client holds.")
    return program.opening(f"mid:{real_id}")


def _client_of(ws: Workspace, account: str) -> tuple[Client, str]:
    """And the path of its store. A real client comes before an export of the same account."""
    if ws.settings.demo:
        return Client.EXPORT, ""
    sources = sorted(coverage(ws), key=lambda source: source.client is Client.EXPORT)
    holding = [s for s in sources if any(known.account.key == account for known in s.accounts)]
    source = next(iter(holding or sources), None)
    return (source.client, source.path) if source else (Client.EXPORT, "")


def _thunderbird(client: Client, store: str) -> Program | None:
    program = thunderbird(store)
    if not program and client is Client.THUNDERBIRD:
        raise RefusedError("Thunderbird was not found on this computer, so nothing can be opened.")
    return program


def _as_a_file(ws: Workspace, draft: Draft, folder: Path, program: Program | None) -> Handoff:
    file = folder / "reply.eml"
    file.write_bytes(as_unsent_message(ws, draft))
    if program:
        step = "Look it over in Thunderbird, and press Send there."
        return Handoff(Client.THUNDERBIRD, program.opening(file), step)
    step = (
        "It opens in your mail program. If you cannot edit it there, reply to the original and"
        " paste the text from the clipboard."
    )
    return Handoff(Client.EXPORT, default_opener().opening(file), step, draft.letter.text)


def _for_apple_mail(ws: Workspace, draft: Draft, folder: Path) -> Handoff:
    """Mail opens no prepared reply for editing, so the person replies and pastes."""
    letter = draft.letter
    files = [folder / file_name(file) for file in letter.files]
    for path, file in zip(files, letter.files, strict=True):
        path.write_bytes(content_of(ws, file))
    # Mail adds the account's own signature, and quotes the original, by itself.
    identity = owner_of(ws).identity_of(letter.sender.address)
    text = replace(letter, signature="").text if identity and identity.signature else letter.text
    if letter.in_reply_to:
        url = _message_url(letter.in_reply_to)
        start = f"In Mail, choose {'Reply All' if letter.cc or len(letter.to) > 1 else 'Reply'}"
    else:
        to, cc = (",".join(person.address for person in group) for group in (letter.to, letter.cc))
        fields = {"subject": letter.subject} | ({"cc": cc} if cc else {})
        url = f"mailto:{quote(to, safe='@,')}?{urlencode(fields, quote_via=quote)}"
        start = "In Mail, click in the new message"
    attach = f", attach {', '.join(path.name for path in files)}" if files else ""
    recipients = ", ".join(person.address for person in (*letter.to, *letter.cc))
    step = (
        f"{start} and paste the text{attach}. Check that it is from {letter.sender.address} and"
        f" goes to {recipients}, then send it."
    )
    return Handoff(Client.APPLE_MAIL, _in_apple_mail(url), step, text, tuple(map(str, files)))


def _message_url(message_id: str) -> str:
    return f"message://%3C{quote(message_id, safe='@')}%3E"


def _in_apple_mail(url: str) -> tuple[str, ...]:
    return ("open", "-b", "com.apple.mail", url)
