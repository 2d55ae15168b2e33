"""What the detail pane says of the selected loose ends."""

from collections.abc import Sequence

from app.corrections.changes import notes
from app.errors import RefusedError
from app.values.disputes import Case
from app.values.items import Item, Kind, Note, Status
from app.wording import capital, count
from ui.window import wording
from ui.window.detail.pane import Pane, with_more
from ui.window.look.icons import Icon
from ui.window.look.layouts import STRETCH, Flow, Part, column, row
from ui.window.look.theme import GAP, TIGHT, Type
from ui.window.look.widgets import Banner, Button, Label, Look
from ui.window.rows.items import timing, unsaid
from ui.window.session import Session
from ui.window.triage import Triage
from ui.window.verbs import Offers, Verb, buttons

KINDS = {
    Kind.COMMITMENT: "You promised",
    Kind.WAITING_ON: "Waiting on",
    Kind.ASKED_OF_ME: "Asked of you",
    Kind.DISPUTE: "Dispute",
    Kind.DECISION: "Decision",
}
FOR_SEVERAL = (Verb.DONE, Verb.DISMISS, Verb.KEEP, Verb.SNOOZE, Verb.SET_DUE, Verb.MERGE)
CASE_MESSAGES = 8


def show_items(
    pane: Pane, session: Session, items: list[Item], offers: Offers, verbs: Sequence[Verb]
) -> None:
    if len(items) > 1:
        title = Label(f"{count(len(items), 'loose end')} selected", Type.HEADING)
        pane.present(with_more(offers, title), Flow(*buttons(offers, *FOR_SEVERAL, Verb.REOPEN)))
        return
    item = items[0]
    when, tone = timing(item, session.ws.clock)
    kind = Label("Maybe" if item.maybe else KINDS[item.kind], Type.CAPTION, "muted", wrap=False)
    standing = Label(when, Type.SMALL if tone == "muted" else Type.CAPTION, tone, wrap=False)
    case = _case(session, item) if Verb.EXPORT_CASE in offers else None
    pane.present(
        column(
            with_more(offers, kind, standing, STRETCH), Label(item.description, Type.HEADING), gap=0
        ),
        column(*_facts(session, item), *_case_facts(case), gap=TIGHT),
        *([Banner(item.caveat)] if item.caveat else []),
        2,
        Flow(*(buttons(offers, *verbs) or _actions(session, pane, item, offers))),
        lower=pane.conversation if item.message_id else None,
    )
    if item.message_id:
        reasons = [reason.anchor for reason in case.refusal.reasons] if case else []
        gathered = [each.message.id for each in case.readings[-CASE_MESSAGES:]] if case else []
        anchors = tuple(filter(None, (*item.anchors, item.due_anchor, *reasons)))
        also = list(filter(None, (item.closed_by, *gathered)))
        pane.conversation.open_at(item.message_id, anchors, also)


def fact(icon: str, text: str, tone: str = "muted") -> Part:
    mark = column(1, Icon(icon, size=1.1), STRETCH, gap=0)
    line = row(mark, Label(text, tone=tone), gap=GAP)
    line.setStretch(1, 1)
    return line


def note_fact(session: Session, note: Note) -> Part:
    day = capital(wording.short_day(note.day, session.ws.clock.today()))
    return fact("note-pencil", f"{day}: {note.text}", "text")


def _facts(session: Session, item: Item) -> list[Part]:
    facts = [fact("info", item.why)] if item.why else []
    if item.due:
        due = wording.long_day(item.due, session.ws.clock.today())
        facts.append(fact("calendar-blank", f"Due {due}"))
    if figures := unsaid(item):
        facts.append(fact("receipt", wording.dotted(*figures)))
    if follow_up := _follow_up(session, item):
        facts.append(fact("pencil-simple", follow_up))
    return facts + [note_fact(session, note) for note in notes(session.ws, item=item)]


def _follow_up(session: Session, item: Item) -> str:
    """When a draft will be written, or why none will."""
    if not (item.active and item.message_id) or item.caveat or session.now.draft_for(item):
        return ""
    plan, today = session.now.timetable.plan(item), session.ws.clock.today()
    if plan.day:
        return (
            f"A draft is planned for {wording.short_day(plan.day, today)}"
            if plan.day > today
            else ""
        )
    return plan.reason


def _case(session: Session, item: Item) -> Case | None:
    """None if its message has left the mail, which the conversation then says."""
    from app.disputes.cases import case_for

    try:
        return case_for(session.ws, item)
    except RefusedError:
        return None


def _case_facts(case: Case | None) -> list[Part]:
    if not case:
        return []
    mail = fact("scales", f"The case holds {count(len(case.readings), 'message')}")
    return [mail, *(fact("paperclip", file.name) for file in case.files)]


def _actions(session: Session, pane: Pane, item: Item, offers: Offers) -> list[Button]:
    suggestion = Triage(session, pane, [item]).suggestion()
    if not suggestion:
        closed = item.status is not Status.OPEN
        return buttons(offers, Verb.REOPEN if closed else Verb.DISMISS, Verb.OPEN_ORIGINAL)
    if suggestion.verb is Verb.KEEP:
        verbs = [Verb.DISMISS, Verb.DONE]
    else:
        verbs = [Verb.DONE, Verb.WAKE if item.snoozed_until else Verb.SNOOZE]
    others = [verb for verb in verbs if verb is not suggestion.verb]
    key = suggestion.verb.key if suggestion.verb else "Return"
    first = Button(suggestion.title, suggestion.take, Look.PRIMARY, key=key)
    return [first, *buttons(offers, *others, Verb.CASE_FILE, Verb.EXPORT_CASE)]
