"""The packet's first page: what to do, and what has been checked."""

from collections.abc import Iterator

from app.guard.report import Report
from app.packet import layout
from app.packet.contents import Contents
from app.packet.draft_file import name_of
from app.packet.listings import draft_link, timing
from app.packet.markdown import inline, page, table
from app.values.drafts import BLANK, Approval, Verdict
from app.values.items import Item, Kind, Status
from app.wording import count
from app.workspace import Workspace

MOST_ACTIONS = 20
GUIDE = {
    f"{layout.DRAFTS}/": "One editable file a draft, with the mail that it cites",
    layout.QUESTIONS: "What only you can say, and flagged mail",
    layout.WAITING: "What others owe you, the oldest first",
    layout.SCHEDULE: "The day proposed for each follow-up",
    layout.LEDGER: "Open rows, decisions, and what was settled in the last two weeks",
    layout.GUARD_REPORT: "The verdict on each claim",
    layout.SELF_TEST: "A made-up claim that the guard must fail",
    layout.CITATIONS: "The words behind each anchor",
    layout.MANIFEST: "The cited messages, and a hash of each file here",
}
CHRONOLOGY_GUIDE = {f"{layout.CHRONOLOGY}/": "The case in order, with its exhibits, to pass on"}


def readme(ws: Workspace, contents: Contents, report: Report) -> str:
    guide = (CHRONOLOGY_GUIDE if contents.case else {}) | GUIDE
    if not contents.drafts:
        del guide[f"{layout.DRAFTS}/"]
    return page(
        f"# Loose ends: {inline(contents.scope)}, {ws.clock.today()}",
        *(f"**Not all mail could be read.** {inline(gap)}" for gap in contents.gaps),
        "## Actions, the most urgent first",
        *_actions(ws, contents),
        "## Guard",
        f"Claims in {count(len(contents.drafts), 'draft')}: {report.counts}."
        " After an edit, check them again with `loose-ends guard` and this folder's path.",
        "## Before anything is sent",
        "Nothing was sent, and Loose Ends cannot send. You approve each draft in the window, and"
        " press Send in your own mail client.",
        "\n".join(f"- [{'x' if met else ' '}] {text}" for met, text in _gate(contents, report)),
        "## In this folder",
        table(("File", "Holds"), ((f"[{name}]({name})", text) for name, text in guide.items())),
    )


def _actions(ws: Workspace, contents: Contents) -> Iterator[str]:
    active = [item for item in contents.items if item.active]
    lines = (
        f"{number}. **{inline(item.description)}**: {timing(item, ws.clock)}."
        f" {_next_step(ws, contents, item)}"
        for number, item in enumerate(active[:MOST_ACTIONS], 1)
    )
    none = "None in the mail that could be read." if contents.gaps else "Nothing is open."
    yield "\n".join(lines) or none
    still_open = [
        i for i in contents.items if i.status is Status.OPEN and i.kind is not Kind.DECISION
    ]
    if more := len(still_open) - len(active[:MOST_ACTIONS]):
        yield f"The ledger has {count(more, 'more open row')}: less urgent, doubtful or set aside."


def _next_step(ws: Workspace, contents: Contents, item: Item) -> str:
    if any(question.item_id == item.id for question in contents.questions):
        return f"First answer [the question about it]({layout.QUESTIONS})."
    if draft := contents.draft_for(item):
        link = draft_link(contents, item, "the draft")
        if blanks := BLANK.findall(draft.letter.body):
            return f"Fill in {link}: {inline(', '.join(dict.fromkeys(blanks)))}."
        if draft.approval is Approval.APPROVED:
            return f"You approved {link}; send it from your mail client."
        return f"Review {link}."
    plan = next((plan for plan in contents.plans if plan.item.id == item.id), None)
    if plan and plan.day and plan.day > ws.clock.today():
        waits = item.kind is Kind.WAITING_ON
        return f"Wait, and follow up on {plan.day}." if waits else "It is yours to do."
    return inline(plan.reason if plan and not plan.day else item.why)


def _gate(contents: Contents, report: Report) -> list[tuple[bool, str]]:
    """The first three are ticked, as a packet that missed one of them is never written."""
    drafts = contents.drafts
    unconfirmed = len(report.having(Verdict.NEEDS_REVIEW))
    blanks = sum(len(BLANK.findall(draft.letter.body)) for draft in drafts)
    approved = sum(draft.approval is Approval.APPROVED for draft in drafts)
    noted = [f"[{inline(d.letter.subject)}]({name_of(d)})" for d in drafts if d.notes]
    return [
        (True, "The record of decisions is intact, and no hold is open."),
        (True, "No claim fails, and the guard caught the fabrication in its self-test."),
        (True, "The leak check found no key, password, card number or path of your mail."),
        (not contents.gaps, f"All mail was read: {count(len(contents.gaps), 'gap')}."),
        (not unconfirmed, f"Claims are confirmed: {unconfirmed} left for you."),
        (not blanks, f"Blanks are filled: {blanks} left."),
        (not contents.questions, f"Questions are answered: {len(contents.questions)} left."),
        (not noted, f"Notes on drafts are read: {', '.join(noted) or 'there are none'}."),
        (approved == len(drafts), f"You approved each draft: {approved} of {len(drafts)}."),
    ]
