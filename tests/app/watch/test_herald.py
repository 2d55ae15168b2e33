from dataclasses import replace
from datetime import date

import pytest

from app.store.index import RUN_BASIS
from app.values.items import Item, Kind, Status
from app.watch.herald import Herald
from parsers.mail import Address
from tests.mailbox import NOW


def row(name, kind=Kind.WAITING_ON, **more):
    return Item(name, kind, Address(name), f"About {name}", NOW, NOW, **more)


class Listener:
    def __init__(self, workspace, travel):
        self.ws, self.travel, self.rows = workspace, travel, []
        self.herald = Herald(workspace)

    def arrive(self, name, **more):
        facts = {"status": Status.ANSWERED, "closed_by": "m1", "closed_at": self.ws.clock.now()}
        self.rows.append(replace(row(name, thing="the plan"), **facts | more))

    def hear(self, minutes=3):
        heard = []
        for _ in range(minutes):
            heard.append(self.herald.next_notice(lambda: self.rows))
            self.travel(minutes=1)
        return list(filter(None, heard))


@pytest.fixture
def person(workspace, travel):
    RUN_BASIS.put(workspace.index, "read")
    listener = Listener(workspace, travel)
    assert listener.hear() == []
    return listener


def test_an_arrival_is_told_once_even_across_launches(person, workspace):
    person.arrive("Priya")
    [notice] = person.hear()
    assert (notice.title, notice.item_id) == ("Priya answered", "Priya")
    assert "the plan" in notice.text
    person.herald = Herald(workspace)
    assert person.hear() == []


@pytest.mark.parametrize(
    "facts",
    [
        {"closed_at": NOW.replace(hour=9)},
        {"status": Status.DONE, "closed_by": None},
        {"kind": Kind.COMMITMENT},
        {"maybe": True},
    ],
)
def test_old_answers_and_the_persons_own_doings_are_not_news(person, facts):
    person.arrive("Priya", **facts)
    assert person.hear() == []


def test_mail_that_comes_close_together_makes_one_notification(person):
    for name in ("Ann", "Bo", "Cy", "Di", "Ed"):
        person.arrive(name)
        assert person.hear(1) == []
    [notice] = person.hear()
    assert notice.title == "News on 5 loose ends"
    assert notice.text.endswith("And 2 more.")


def test_a_steady_stream_does_not_hold_news_back_for_ever(person):
    heard = []
    for number in range(7):
        person.arrive(f"Person {number}")
        heard += person.hear(1)
    assert len(heard) == 1


def test_what_the_cap_and_the_night_hold_back_is_in_the_one_brief(person, workspace, travel):
    workspace.change_settings(notifications_per_day=2)
    for name, told in (("Ann", 1), ("Bo", 1), ("Cy", 0)):
        person.arrive(name)
        assert len(person.hear()) == told
    travel("06-16 02:00")
    person.arrive("Di")
    person.rows += [row("Late", Kind.COMMITMENT, due=date(2026, 6, 12)), row("Slow")]
    assert person.hear() == []
    travel("06-16 08:00")
    [brief] = person.hear(10)
    assert brief.title == "Today: 1 overdue, 1 waiting on others"
    assert "Cy answered" in brief.text and "Di answered" in brief.text


def test_a_promise_due_on_a_day_off_is_told_without_a_brief(person, travel):
    person.rows = [row("Quote", Kind.COMMITMENT, due=date(2026, 6, 20))]
    travel("06-20 09:00")
    assert [(n.title, n.text) for n in person.hear()] == [("Due today", "About Quote")]


def test_a_disputes_deadline_is_told_at_14_7_and_2_days_or_the_next_chance(person, travel):
    person.rows = [row("Claim", Kind.DISPUTE, due=date(2026, 7, 1))]
    warned = []
    for day in (day for day in range(16, 31) if day != 24):
        travel(f"06-{day} 09:00")
        warned += [day for notice in person.hear() if "Deadline" in notice.title + notice.text]
    assert warned == [17, 25, 29]


def test_the_brief_speaks_up_about_mail_that_was_not_read(person, workspace, travel):
    travel("06-16 09:00")
    assert person.hear() == []
    RUN_BASIS.put(workspace.index, "")
    travel("06-17 09:00")
    assert "not been read" in person.hear()[0].text


def test_switched_off_it_says_nothing(person, workspace, travel):
    workspace.change_settings(notifications=False)
    person.arrive("Priya")
    travel("06-16 09:00")
    assert person.hear() == []
