from datetime import date, timedelta

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication

from app.corrections.ledger import items
from app.values.items import Kind, Status
from tests.mailbox import NOW
from ui.window.detail.mail_text import MailText
from ui.window.look.theme import em
from ui.window.rows.row import Shape
from ui.window.verbs import Verb

ORDER = "purchase order"


def stored(keys, item):
    return next(each for each in items(keys.ws) if each.id == item.id)


def highlighted(keys):
    texts = keys.showing(MailText)
    return [mark.cursor.selectedText() for text in texts for mark in text.extraSelections()]


def test_today_opens_on_the_two_things_to_do_now(demo):
    shapes = [row.shape for row in demo.view.list.rows]
    assert demo.headings[:2] == ["Do now", "Then"]
    assert shapes[1:4] == [Shape.CARD, Shape.CARD, Shape.HEADING]
    assert demo.view.list.current.value.id == demo.session.now.items[0].id


def test_a_row_shows_its_sentence_and_its_reason(demo):
    item = demo.move_to(ORDER)
    assert item.quote in highlighted(demo)
    assert item.why in demo.on_screen


def test_done_moves_on_and_undo_brings_the_row_back(demo):
    demo.press("Ctrl+3")
    before = demo.titles
    item = demo.view.list.current.value
    demo.press("E")
    assert stored(demo, item).status is not Status.OPEN
    assert demo.view.list.current.line.title == before[1]
    assert demo.session.now.draft_for(item) is None
    demo.press("Z")
    assert demo.titles == before
    assert demo.view.list.current.key == item.id


def test_several_rows_go_and_come_back_together(demo):
    demo.press("Ctrl+3", "Shift+Down", "X")
    assert sum(item.status is Status.DISMISSED for item in items(demo.ws)) == 2
    demo.press("Ctrl+Z")
    assert not any(item.status is Status.DISMISSED for item in items(demo.ws))


def test_a_settled_row_is_one_tab_away_and_can_be_reopened(demo):
    demo.press("Ctrl+3")
    item = demo.move_to(ORDER)
    demo.press("E", "V")
    demo.move_to(ORDER)
    demo.press("U")
    assert stored(demo, item).active


def test_snooze_takes_a_typed_day_and_the_row_waits_in_a_fold(demo):
    demo.press("Ctrl+3")
    item = demo.move_to(ORDER)
    demo.press("S")
    demo.type("in 3 days")
    demo.press("Return")
    assert stored(demo, item).snoozed_until == date(2026, 6, 18)
    assert item.description not in demo.titles
    demo.move_to("Snoozed")
    demo.press("Return", "J", "U")
    assert stored(demo, item).active


def test_keys_typed_into_a_sheet_do_nothing_to_the_row_beneath(demo):
    item = demo.view.list.current.value
    demo.press("?", "E", "X", "Esc", "S")
    demo.type("exx")
    demo.press("Return", "Esc")
    assert stored(demo, item) == item
    assert demo.view.list.hasFocus()


def test_the_date_and_the_person_can_be_changed_and_a_note_added(demo):
    item = demo.move_to(ORDER)
    for key, text in (("D", "June 30"), ("P", "kwame"), ("A", "Rang her")):
        demo.press(key)
        demo.type(text)
        demo.press("Return")
    changed = stored(demo, item)
    assert (changed.due, changed.counterpart.name) == (date(2026, 6, 30), "Kwame Boateng")
    assert "Today: Rang her" in demo.on_screen


def test_quick_add_makes_a_row_with_no_mail(demo):
    demo.press("N", "Down")
    demo.type("the floor plan\tPri\tJune 19")
    demo.press("Return")
    added = next(item for item in items(demo.ws) if item.thing == "the floor plan")
    assert (added.kind, added.due) == (Kind.WAITING_ON, date(2026, 6, 19))
    assert added.counterpart.address == "priya.raman@northgate-hotels.example"


def test_quick_add_names_a_day_that_it_cannot_read(demo):
    demo.press("N")
    demo.type("the deck\t\tsoonish")
    demo.press("Return")
    assert "That is not a day" in demo.on_screen
    assert not any(item.thing == "the deck" for item in items(demo.ws))


def test_the_palette_runs_commands_and_finds_rows(demo):
    demo.command(ORDER)
    item = demo.view.list.current.value
    assert item.kind is Kind.WAITING_ON and ORDER in item.description
    demo.command("never from this sender")
    assert demo.ws.settings.muted_senders == (item.counterpart.address,)


def test_i_owe_is_grouped_by_date_and_can_be_filtered(demo):
    demo.press("Ctrl+2")
    assert demo.headings == ["Overdue", "This week", "Later", "No date"]
    demo.press("F")
    demo.type("dana")
    demo.press("Return")
    assert demo.titles and all("Dana" in title for title in demo.titles)


def test_a_bar_of_the_chart_filters_the_list(demo, qtbot):
    demo.press("Ctrl+3")
    qtbot.waitUntil(lambda: demo.view.chart is not None, timeout=60_000)
    demo.settle()
    everything, chart = demo.titles, demo.view.chart
    qtbot.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton)
    ages = [demo.ws.clock.days_since(row.value.opened_at) for row in demo.view.list.rows[1:]]
    assert ages and all(8 <= age <= 14 for age in ages)
    assert "Priya Raman" in chart.about(2)
    qtbot.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton)
    assert demo.titles == everything
    demo.press("]")
    assert demo.titles != everything


def test_the_board_leads_to_a_person_whose_brief_can_be_copied(demo):
    demo.press("Ctrl+3", "V", "V")
    name = demo.view.board.lists[2].current.line.title
    demo.press("Right", "Return", "B")
    assert QGuiApplication.clipboard().text().startswith(name)


def test_people_can_be_merged_and_split(demo):
    demo.press("Ctrl+6")
    count = len(demo.titles)
    demo.press("Shift+Down", "M")
    assert len(demo.view.list.current.value.addresses) == 2
    demo.command("split off")
    demo.press("Return")
    assert len(demo.titles) == count


def test_one_key_answers_a_question_and_holding_it_answers_no_more(demo):
    demo.press("Ctrl+5")
    question = demo.view.list.current.value
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_1, Qt.KeyboardModifier.NoModifier, "1", True)
    QApplication.sendEvent(demo.view.list, held)
    assert question in demo.session.now.questions
    demo.press("1")
    assert question not in demo.session.now.questions
    demo.press("Z")
    assert question in demo.session.now.questions


def test_flagged_mail_gives_its_reason(demo):
    demo.press("Ctrl+5")
    demo.move_to("Victor Hale")
    assert "reads like an order to software" in demo.on_screen


def test_a_sentence_found_by_search_can_be_tracked(demo):
    demo.press("/")
    demo.type('"plaster is dry')
    demo.press("Return", "T", "Return", "Return")
    assert any(item.quote.startswith("The plaster is dry") for item in items(demo.ws))


def test_the_first_visit_offers_older_rows_as_a_sweep(open_window, mailbox):
    mailbox.sent("05-20", "Hi Priya,\n\nCould you send me the signed lease?\n\nRobin")
    mailbox.sent("06-10", "Hi Priya,\n\nCould you send me the floor plan?\n\nRobin", subject="Plan")
    mailbox.received("06-01", "Lovely weather.", sender="al@else.example")
    mailbox.sync()
    keys = open_window(mailbox.workspace)
    assert keys.titles == ["Priya owes you the floor plan", "Sweep 1 older loose end"]
    keys.press("W")
    assert keys.titles == ["Priya owes you the signed lease"]
    keys.press("Y")
    assert keys.view.header.title.text() == "Today"
    assert len(keys.titles) == 2 and Verb.SWEEP not in keys.window.offers()


def test_an_answer_that_arrives_moves_its_row_to_the_settled_ones(open_window, mailbox):
    asked = mailbox.sent("06-10", "Hi Priya,\n\nCould you send me the floor plan?\n\nRobin")
    mailbox.received("06-01", "Lovely weather.", sender="al@else.example")
    mailbox.sync()
    keys = open_window(mailbox.workspace)
    mailbox.received("06-15", "Here is the floor plan.", reply=asked, files={"plan.txt": "x"})
    keys.press("Ctrl+R")
    assert keys.headings == ["Settled lately"]
    assert keys.view.list.rowHeight(1) == em(Shape.ROW.value)
    assert "Here is the floor plan." in keys.on_screen


def test_a_later_visit_shows_only_what_settled_since_the_last(demo):
    assert "Settled lately" in demo.headings
    demo.session.memory.note_presence(NOW + timedelta(days=1))
    demo.session.refresh()
    assert not any(heading.startswith("Settled") for heading in demo.headings)
