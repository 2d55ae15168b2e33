"""The ledger, drafts, questions and schedule as rows."""

from argparse import Namespace
from dataclasses import asdict

from app.corrections.ledger import items
from app.values.drafts import Draft
from app.values.items import Item
from app.workspace import Workspace
from ui.cli.output import Row, print_rows


def ledger(ws: Workspace, options: Namespace) -> None:
    rows = (item_row(item) for item in items(ws) if options.all or item.active)
    columns = ["id", "description", "due", *(["status", "maybe"] if options.all else []), "why"]
    print_rows(rows, options.json, columns, "No open loose ends in the mail that was read.")


def drafts(ws: Workspace, options: Namespace) -> None:
    from app.queue.drafts import all_drafts

    rows = (draft_row(draft) for draft in all_drafts(ws) if options.all or draft.live)
    columns = ["id", "to", "subject", "state", "approval", "guard"]
    print_rows(rows, options.json, columns, "No drafts.")


def questions(ws: Workspace, options: Namespace) -> None:
    from app.review import all_questions, open_questions
    from app.store.questions import ANSWERS

    answers = {key: answer.choice for key, answer in ANSWERS.all(ws.record).items()}
    rows = (
        {
            "id": question.id,
            "kind": question.kind,
            "message_id": question.message_id or None,
            "text": question.text,
            "item": question.item_id or None,
            "answer": answers.get(question.id),
        }
        for question in (all_questions if options.all else open_questions)(ws)
    )
    columns = ["kind", "text", *(["answer"] if options.all else [])]
    print_rows(rows, options.json, columns, "No questions.")


def schedule(ws: Workspace, options: Namespace) -> None:
    from app.drafting.schedule import schedule

    rows = (
        {"item": p.item.id, "description": p.item.description, "date": p.day, "why": p.reason}
        for p in schedule(ws)
    )
    print_rows(rows, options.json, ["date", "description", "why"], "Nothing is scheduled.")


def item_row(item: Item) -> Row:
    return {
        "id": item.id,
        "kind": item.kind,
        "status": item.status,
        "maybe": item.maybe,
        "counterpart": str(item.counterpart),
        "description": item.description,
        "due": item.due,
        "message_id": item.message_id,
        "quote": item.quote,
        "closed_by": item.closed_by,
        "why": " ".join(filter(None, (item.why, item.caveat))),
        "anchor": item.anchor,
        "thread_id": item.thread_id,
        "opened": item.opened_at.isoformat(),
        "amount": item.money and item.money.written,
        "reference": item.reference or None,
        "gone_quiet": item.gone_quiet,
        "snoozed_until": item.snoozed_until,
    }


def draft_row(draft: Draft) -> Row:
    letter = draft.letter
    return {
        "id": draft.id,
        "items": draft.items,
        "state": draft.state,
        "approval": draft.approval,
        "from": str(letter.sender),
        "to": [str(person) for person in letter.to],
        "cc": [str(person) for person in letter.cc],
        "subject": letter.subject,
        "in_reply_to": letter.in_reply_to,
        "body": letter.body,
        "guard": draft.guard,
        "claims": [asdict(claim) for claim in draft.claims],
        "signature": letter.signature,
        "files": [file.name for file in letter.files],
        "notes": draft.notes,
        "author": draft.author,
        "sent_message_id": draft.sent_message_id or None,
        "sent_changed": draft.sent_changed,
    }
