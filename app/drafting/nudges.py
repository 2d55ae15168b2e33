"""The words of a follow-up on what the person waits for."""

from collections.abc import Sequence

from app.drafting.points import Point, Said
from app.drafting.sheet import Sheet
from app.values.drafts import Blank, Tone
from app.values.voice import THING
from parsers.cues import cue
from parsers.noun_phrases import is_plural
from parsers.topics import Speech


def write_nudge(sheet: Sheet, points: Sequence[Point]) -> None:
    sheet.write(sheet.book.say("before"))
    if len(points) > 1:
        _several(sheet, points)
    elif _time_has_passed(sheet, points[0]):
        said = points[0].said
        sheet.write(sheet.book.say("finding_a_time", day=sheet.day(said.day)), said)
        blank = Blank("new time", searched="The times that you offered have passed.")
        sheet.write(sheet.book.say("offer_time", blank=sheet.blank(blank)))
    else:
        _single(sheet, points[0])


def _single(sheet: Sheet, point: Point) -> None:
    said, book = point.said, sheet.book
    asks_again = bool(said.action) and said.speech is Speech.REQUEST
    has_own_words = _own_opening(sheet).count(THING)
    if said.thing and (point.promise or has_own_words or book.number > 1 or not asks_again):
        opening = _open(sheet, said.thing, said)
        _when(sheet, point)
        is_told = cue("drafts", "tell_me").match(said.action)
        close = (
            "close" if is_told else "close_thing_these" if is_plural(said.thing) else "close_thing"
        )
        sheet.write(book.say(close) if not opening.endswith("?") or _wants_more(sheet) else "")
    elif asks_again:
        _open(sheet, _message(sheet, point.promise or said), point.promise or said)
        ask = "ask_after_promise" if point.promise and book.number == 1 else "ask"
        sheet.write(book.say(ask, action=said.action), said)
        _due(sheet, point)
        sheet.write(book.say("after_ask"))
    elif said.action:
        _open(sheet, book.say("this"), None, needless=True)
        _promised(sheet, point)
        sheet.write(book.say("close"))
    else:
        _quote(sheet, [said])
        _due(sheet, point)
        is_asked = said.is_question and said.mine and not point.promise
        sheet.write(book.say(*["close_question"] * is_asked, "close"))


def _several(sheet: Sheet, points: Sequence[Point]) -> None:
    book = sheet.book
    asks = [p.said for p in points if p.said.action and p.said.speech is Speech.REQUEST]
    named = [p for p in points if p.said not in asks and (p.said.thing or p.said.action)]
    quotes = [p.said for p in points if not (p.said.thing or p.said.action)]
    things = [p.said for p in named if p.said.thing]
    if quotes:
        _quote(sheet, quotes)
    elif things:
        _open(sheet, things[0].thing, things.pop(0))
    else:
        first = (asks or [named[0].said])[0]
        _open(sheet, _message(sheet, first), first)
    for said in things:
        sheet.write(book.say("also_thing", thing=said.thing), said)
    for point in named:
        if not point.said.thing:
            _promised(sheet, point)
    for place, said in enumerate(asks):
        is_further = place == 1 or (not place and bool(quotes or named))
        sheet.write(book.say("ask_also" if is_further else "ask", action=said.action), said)
    sheet.write(book.say("after_ask" if asks else "close"))


def _own_opening(sheet: Sheet) -> str:
    """The person's way to chase. The third follow-up needs firmer words than any habit gives."""
    nudges, number = sheet.book.voice.nudges, sheet.book.number
    return nudges[number - 1] if number <= min(len(nudges), 2) else ""


def _open(sheet: Sheet, subject: str, said: Said | None, *, needless: bool = False) -> str:
    """`needless` says that what follows makes a first follow-up clear without an opening."""
    own, book = _own_opening(sheet), sheet.book
    sources = [said] if said else []
    if own and THING not in own:
        sheet.write(own)
        if said and said.thing == subject:
            sheet.write(book.say("still_need", thing=subject), said)
        return ""
    if needless and not own and book.number == 1:
        return ""
    opening = own.replace(THING, subject) or book.say("opening", thing=subject)
    sheet.write(opening, *sources)
    return opening


def _wants_more(sheet: Sheet) -> bool:
    """Whether an opening such as "Any news?" is too little for this follow-up or this tone."""
    return sheet.book.number > 1 or sheet.book.tone is not Tone.PLAINER


def _quote(sheet: Sheet, lines: Sequence[Said]) -> None:
    first, book = lines[0], sheet.book
    is_addressed = first.mine or first.reading.message.envelope.sender.address in sheet.to
    together = [said for said in lines if said.reading.message.id == first.reading.message.id]
    if _own_opening(sheet) or not is_addressed:
        _open(sheet, book.say("this"), None)
        sheet.quote(first)
    else:
        all_asked = first.mine and all(said.is_question for said in together)
        key = ("my_questions" if len(together) > 1 else "my_question") if all_asked else ""
        subject = book.say(key, day=sheet.day(first.day)) or _message(sheet, first)
        sheet.write(book.say("opening", thing=subject).removesuffix(".") + ":", first)
        sheet.set_apart(first.quoted())
    for before, said in zip(lines, lines[1:], strict=False):
        if said.reading.message.id == before.reading.message.id:
            sheet.set_apart(said.quoted(alone=True))
        else:
            sheet.quote(said)


def _message(sheet: Sheet, said: Said) -> str:
    return sheet.book.say("my_message" if said.mine else "your_message", day=sheet.day(said.day))


def _when(sheet: Sheet, point: Point) -> None:
    if _is_overdue(sheet, point):
        _due(sheet, point)
    elif point.first.mine and sheet.book.number > 1:
        sheet.write(sheet.book.say("first_asked", day=sheet.day(point.first.day)), point.first)


def _promised(sheet: Sheet, point: Point) -> None:
    said, due = point.said, point.item.due
    if due and point.dated and point.dated.chunk == said.chunk:
        sheet.write(sheet.book.say("you_said_by", action=said.action, due=sheet.day(due)), said)
    else:
        sheet.write(sheet.book.say("you_said", action=said.action, day=sheet.day(said.day)), said)
        _due(sheet, point)


def _due(sheet: Sheet, point: Point) -> None:
    if point.dated and point.item.due and _is_overdue(sheet, point):
        sheet.write(sheet.book.say("due", due=sheet.day(point.item.due)), point.dated)


def _is_overdue(sheet: Sheet, point: Point) -> bool:
    return bool(point.dated and point.item.due and point.item.due < sheet.today)


def _time_has_passed(sheet: Sheet, point: Point) -> bool:
    offered = point.said.dates if point.is_scheduling and point.said.mine else []
    has_passed = bool(offered) and all(mention.day < sheet.today for mention in offered)
    return has_passed and bool(sheet.book.say("finding_a_time", day=""))
