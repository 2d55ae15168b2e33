"""The packet's lists: the ledger, the waits, the schedule and the questions."""

import csv
import io
from collections.abc import Iterator
from datetime import date

from app.clock import Clock
from app.packet import layout
from app.packet.contents import Contents
from app.packet.draft_file import name_of
from app.packet.excerpts import Excerpts
from app.packet.markdown import inline, one_line, page, table
from app.values.evidence import FlagKind
from app.values.items import Item, Kind, Status
from app.wording import count

LEDGER_COLUMNS = (
    "id kind status list counterpart address description opened days_elapsed due amount currency"
    " why quote anchor draft"
)
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
LONGEST_FLAGGED = 300
FLAG_WORDS = {
    FlagKind.INSTRUCTION_LIKE: "Text that reads like an order to software",
    FlagKind.HIDDEN_TEXT: "Text hidden from the reader",
    FlagKind.AUTHORITY_CONFLICT: "A claim of authority that fails authentication",
    FlagKind.CUT_SHORT: "Too long to read whole, so its end was left out",
}


def timing(item: Item, clock: Clock) -> str:
    """As in "12 days elapsed, 3 days overdue (due 2026-06-12)"."""
    elapsed = f"{count(clock.days_since(item.opened_at), 'day')} elapsed"
    if item.due is None:
        return elapsed
    left = (item.due - clock.today()).days
    gap = count(abs(left), "day")
    when = f"{gap} overdue" if left < 0 else f"{gap} left" if left else "due today"
    return f"{elapsed}, {when} ({'deadline' if item.kind is Kind.DISPUTE else 'due'} {item.due})"


def draft_link(contents: Contents, item: Item, text: str) -> str:
    draft = contents.draft_for(item)
    return f"[{text}]({name_of(draft)})" if draft else ""


def ledger_csv(contents: Contents, excerpts: Excerpts, clock: Clock) -> bytes:
    """With a byte order mark, without which Excel reads UTF-8 as the local code page."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(LEDGER_COLUMNS.split())
    for item in contents.items:
        quote, draft = excerpts.text(item.anchor, layout.LEDGER), contents.draft_for(item)
        end = clock.local(item.closed_at).date() if item.closed_at else clock.today()
        opened = clock.local(item.opened_at).date()
        row = (
            *(item.id, item.kind, item.status, _list_of(item)),
            *(item.counterpart.label, item.counterpart.address, item.description),
            *(opened, max((end - opened).days, 0), item.due),
            *((item.money.amount, item.money.currency) if item.money else (None, None)),
            *(item.why, quote, item.anchor if quote else None, name_of(draft) if draft else None),
        )
        writer.writerow(_inert(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(cell: str) -> str:
    text = cell if cell.startswith("<") and ">#" in cell else one_line(cell)
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text


def _list_of(item: Item) -> str:
    if item.status is not Status.OPEN:
        return "settled"
    if item.kind is Kind.DECISION:
        return "decisions"
    if item.active:
        return "main"
    return "maybe" if item.maybe else "snoozed" if item.snoozed_until else "gone quiet"


def waiting_on(contents: Contents, excerpts: Excerpts, clock: Clock) -> str:
    waits = [item for item in contents.items if item.active and item.kind is Kind.WAITING_ON]
    blocks = []
    for item in sorted(waits, key=lambda item: item.opened_at):
        chased = f" Chased {count(len(item.chases), 'time')}." if item.chases else ""
        link = draft_link(contents, item, "The draft")
        drafted = f" {link} is waiting." if link else ""
        blocks += [
            f"## {inline(item.description)}",
            f"{timing(item, clock)}. {inline(item.why)}{chased}{drafted}",
            excerpts.quotation(item.anchor, layout.WAITING),
        ]
    lead = (
        f"{count(len(waits), 'wait')}, the oldest first." if waits else _nothing(contents, "wait")
    )
    return page("# Waiting on", lead, *blocks)


def follow_up_schedule(contents: Contents, clock: Clock) -> str:
    def when(day: date | None) -> str:
        return "none" if day is None else "now" if day <= clock.today() else f"{day:%Y-%m-%d}"

    rows = [
        (
            when(plan.day),
            inline(plan.item.description),
            plan.number if plan.day else "",
            inline(plan.reason),
            draft_link(contents, plan.item, "draft"),
        )
        for plan in contents.plans
    ]
    listing = table(("When", "Loose end", "Follow-up", "Why", "Draft"), rows)
    return page(
        "# Follow-up schedule",
        "These days are proposals. Nothing is sent on them, or on any other day.",
        listing if rows else _nothing(contents, "follow-up"),
    )


def unresolved_questions(contents: Contents, excerpts: Excerpts, clock: Clock) -> str:
    sections = {
        "Mail that could not be read": [inline(gap) for gap in contents.gaps],
        "Questions for you": list(_questions(contents, excerpts)),
        "Facts that the drafts lack": list(_blanks(contents)),
        "Flagged mail": list(_flags(contents, clock)),
    }
    blocks = [b for title, found in sections.items() if found for b in (f"## {title}", *found)]
    return page("# Unresolved questions", *(blocks or ["There are none."]))


def _questions(contents: Contents, excerpts: Excerpts) -> Iterator[str]:
    for number, question in enumerate(contents.questions, 1):
        yield f"**{number}.** {inline(question.text)}"
        yield from (excerpts.quotation(anchor, layout.QUESTIONS) for anchor in question.anchors)
        if len(question.choices) > 1:
            yield f"Choices in Review: {' / '.join(inline(c.label) for c in question.choices)}"


def _blanks(contents: Contents) -> Iterator[str]:
    rows = [
        (
            f"[{inline(draft.letter.subject)}]({name_of(draft)})",
            inline(blank.name),
            inline(blank.who),
            inline(blank.searched),
        )
        for draft in contents.drafts
        for blank in draft.blanks
        if blank.marker in draft.letter.body
    ]
    if rows:
        yield table(("Draft", "Missing", "Who can answer", "Already searched"), rows)


def _flags(contents: Contents, clock: Clock) -> Iterator[str]:
    if contents.flagged:
        yield "It is quoted so that you can see it. It was not acted on, and is in no draft."
    for reading in contents.flagged:
        message = reading.message
        origin = f"{message.envelope.sender}, {clock.local(message.date).date()}"
        yield f"### {inline(message.envelope.subject or 'No subject')} ({inline(origin)})"
        for flag in reading.flags:
            if flag.kind in FLAG_WORDS:
                place = flag.place and f" ({inline(flag.place)})"
                yield f"{FLAG_WORDS[flag.kind]}{place}{':' if flag.excerpt else '.'}"
                yield flag.excerpt and f"> {inline(one_line(flag.excerpt)[:LONGEST_FLAGGED])}"


def _nothing(contents: Contents, noun: str) -> str:
    if contents.gaps:
        return f"No {noun} was found, but some mail could not be read: see the README."
    return f"No {noun} is open."
