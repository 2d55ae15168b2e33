"""What the detail pane says of the selected loose ends."""

from app.corrections.changes import notes
from app.values.items import Item, Kind, Note, Status
from ui.window import wording
from ui.window.detail.pane import Pane, more_button
from ui.window.look.icons import Icon
from ui.window.look.layouts import STRETCH, Flow, Part, column, row
from ui.window.look.theme import GAP, TIGHT, Type
from ui.window.look.widgets import Banner, Button, Label, Look
from ui.window.rows.items import timing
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


def show_items(pane: Pane, session: Session, items: list[Item], offers: Offers) -> None:
    if len(items) > 1:
        title = Label(f"{wording.counted(len(items), 'loose end')} selected", Type.HEADING)
        verbs = (
            Verb.DONE,
            Verb.DISMISS,
            Verb.KEEP,
            Verb.SNOOZE,
            Verb.SET_DUE,
            Verb.MERGE,
            Verb.REOPEN,
        )
        pane.present(title, TIGHT, Flow(*buttons(offers, *verbs), more_button(offers)))
        return
    item = items[0]
    when, tone = timing(item, session.ws.clock)
    kind = "Maybe" if item.maybe else KINDS[item.kind]
    pane.present(
        row(
            Label(kind, Type.CAPTION, "muted", wrap=False),
            Label(
                wording.capital(when),
                Type.CAPTION if tone != "muted" else Type.SMALL,
                tone,
                wrap=False,
            ),
            STRETCH,
        ),
        Label(item.description, Type.HEADING),
        column(*_facts(session, item), gap=TIGHT),
        *([Banner(item.caveat)] if item.caveat else []),
        TIGHT,
        Flow(*_actions(session, pane, item, offers), more_button(offers)),
        lower=pane.conversation if item.message_id else None,
    )
    if item.message_id:
        anchors = tuple(filter(None, (*item.anchors, item.due_anchor)))
        pane.conversation.open_at(
            item.message_id, anchors, [item.closed_by] if item.closed_by else []
        )


def fact(icon: str, text: str, tone: str = "muted") -> Part:
    mark = column(1, Icon(icon, size=1.1), STRETCH, gap=0)
    line = row(mark, Label(text, tone=tone), gap=GAP)
    line.setStretch(1, 1)
    return line


def note_fact(session: Session, note: Note) -> Part:
    day = wording.capital(wording.short_day(note.day, session.ws.clock.today()))
    return fact("note-pencil", f"{day}: {note.text}", "text")


def _facts(session: Session, item: Item) -> list[Part]:
    today = session.ws.clock.today()
    facts = [fact("info", item.why)] if item.why else []
    if item.due:
        facts.append(fact("calendar-blank", f"Due {wording.long_day(item.due, today)}"))
    if item.money or item.reference:
        facts.append(
            fact(
                "receipt", wording.dotted(item.money.written if item.money else "", item.reference)
            )
        )
    if item.status is Status.OPEN and item.message_id and item.no_draft not in ("", item.caveat):
        facts.append(fact("pause-circle", item.no_draft))
    elif item.status is Status.OPEN and item.not_before and item.not_before > today:
        facts.append(
            fact("pause-circle", f"No follow-up before {wording.long_day(item.not_before, today)}")
        )
    return facts + [note_fact(session, note) for note in notes(session.ws, item=item)]


def _actions(session: Session, pane: Pane, item: Item, offers: Offers) -> list[Button]:
    suggestion = Triage(session, pane, [item]).suggestion()
    if not suggestion:
        return buttons(offers, Verb.REOPEN, Verb.OPEN_ORIGINAL)
    doubtful = suggestion.verb is Verb.KEEP
    verbs = (
        (Verb.DISMISS, Verb.DONE)
        if doubtful
        else (Verb.DONE, Verb.WAKE if item.snoozed_until else Verb.SNOOZE)
    )
    key = suggestion.verb.key if suggestion.verb else "Return"
    first = Button(suggestion.title, suggestion.take, Look.PRIMARY, key=key)
    return [first, *buttons(offers, *(verb for verb in verbs if verb is not suggestion.verb))]
