"""The words of a draft about what the person owes: a promise, or what was asked of them."""

import re
from collections.abc import Sequence

from app.drafting.points import Point
from app.drafting.sheet import Sheet
from app.values.drafts import Blank, Variant
from app.values.items import Kind
from parsers.cues import cue
from parsers.dates import Form
from parsers.noun_phrases import is_plural
from parsers.workdays import add_working_days

SUGGESTED_WORKING_DAYS = (1, 3, 5)


def usual_variant(points: Sequence[Point]) -> Variant:
    is_answer = all(map(_takes_an_answer, points))
    return Variant.ANSWER if is_answer else Variant.NEW_DATE


def write_reply(sheet: Sheet, points: Sequence[Point], variant: Variant, *, late: bool) -> None:
    """`variant` bears on the things and tasks. Among them, a question still gets an answer."""
    book = sheet.book
    is_mixed = not all(map(_takes_an_answer, points))
    sheet.write(book.voice.apology if late else "")
    if all(point.item.kind is Kind.ASKED_OF_ME for point in points) and not sheet.paragraphs:
        sheet.write(book.say("thanks_for_asking"))
    for place, point in enumerate(points):
        own = Variant.ANSWER if is_mixed and _takes_an_answer(point) else variant
        if point.said.thing and own in (Variant.HERE, Variant.DONE):
            stem = "here_thing" if own is Variant.HERE else "done_thing"
            sheet.write(book.say(*_keys(stem, point), thing=point.said.thing), point.said)
        else:
            _recall(sheet, point, further=place > 0)
            _settle(sheet, point, own)
        if place < len(points) - 1:
            sheet.end_paragraph()
    sheet.write(book.say("after") if late or book.voice.language != "en" else "")


def _takes_an_answer(point: Point) -> bool:
    if point.item.kind is not Kind.ASKED_OF_ME:
        return False
    return not point.said.thing or bool(cue("drafts", "tell_me").match(point.said.action))


def _recall(sheet: Sheet, point: Point, *, further: bool) -> None:
    """Say what was promised or asked."""
    said, book, due = point.said, sheet.book, point.item.due
    action = said.action or (said.thing and book.say("get_to_you", thing=said.thing))
    if not action:
        leads = ["you_also_asked" if further else "you_asked"] * (
            said.is_question and not said.mine
        )
        sheet.quote(said, *leads)
        return
    promised = point.dated if point.dated and point.dated.mine else None
    if said.thing and not said.mine and promised:
        action = book.say("get_to_you", thing=said.thing)
    elif not said.mine:
        key = "you_asked_for" if said.thing else "you_asked_to"
        sheet.write(book.say(key, thing=said.thing, action=said.action), said)
        return
    who = "we" if re.search(r"\bwe(?:['’]ll| will| shall|['’]re)", said.chunk.text, re.I) else "i"
    if promised and due:
        sheet.write(book.say(f"{who}_said_by", action=action, due=sheet.day(due)), said, promised)
    else:
        sheet.write(book.say(f"{who}_said", action=action, day=sheet.day(said.day)), said)


def _settle(sheet: Sheet, point: Point, variant: Variant) -> None:
    book = sheet.book
    match variant:
        case Variant.HERE:
            sheet.write(book.say("here"))
        case Variant.DONE:
            sheet.write(book.say("done"))
        case Variant.NEW_DATE:
            is_a_word = cue("drafts", "get_back").search((point.promise or point.said).chunk.text)
            stem = "new_date_word" if is_a_word or point.said.is_question else "new_date"
            keys = _keys("new_date_thing", point) if point.said.thing else (stem,)
            blank = sheet.blank(_date_blank(sheet, point))
            sheet.write(book.say(*keys, "new_date", blank=blank) or blank)
        case Variant.ANSWER if point.is_scheduling and book.say("accept_time", blank=""):
            sheet.write(book.say("accept_time", blank=sheet.blank(_time_blank(sheet, point))))
        case Variant.ANSWER:
            sheet.write(sheet.blank(_answer_blank(sheet, point)))


def _keys(stem: str, point: Point) -> tuple[str, ...]:
    return (f"{stem}_these", stem) if is_plural(point.said.thing) else (stem,)


def _date_blank(sheet: Sheet, point: Point) -> Blank:
    due = point.item.due
    days = [add_working_days(sheet.today, count) for count in SUGGESTED_WORKING_DAYS]
    asked_for = [due] if due and due >= sheet.today else []
    is_english = sheet.book.voice.language == "en"
    return Blank(
        "new date" if point.item.kind is Kind.COMMITMENT and due else "date",
        searched="No later date is given there." if due else "No date is given there.",
        suggestions=tuple(dict.fromkeys(map(sheet.day, asked_for + days))) if is_english else (),
        takes_date=is_english,
    )


def _time_blank(sheet: Sheet, point: Point) -> Blank:
    offered = [mention for mention in point.said.dates if mention.form in (Form.CALENDAR, Form.DAY)]
    ahead = [mention.day for mention in offered if mention.day >= sheet.today]
    has_passed = offered and not ahead
    return Blank(
        "a time that suits you",
        searched="The times offered have passed." if has_passed else "Your calendar is not read.",
        suggestions=tuple(dict.fromkeys(map(sheet.day, ahead))),
    )


def _answer_blank(sheet: Sheet, point: Point) -> Blank:
    said = point.said
    if point.is_introduction:
        key = "answers_introduction"
    elif said.action and not cue("drafts", "tell_me").match(said.action):
        key = "answers"
    else:
        key = "answers_yes_no" if cue("drafts", "yes_or_no").search(said.chunk.text) else ""
    suggestions = filter(None, sheet.book.say(key).split(" | "))
    return Blank(
        "your answer", searched="No answer of yours is there.", suggestions=tuple(suggestions)
    )
