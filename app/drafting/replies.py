"""The words of a draft about what the person owes: a promise, or what was asked of them."""

from collections.abc import Sequence

from app.drafting.points import Point, Said
from app.drafting.sheet import Sheet
from app.values.drafts import Blank, Variant
from app.values.items import Kind
from parsers.cues import cue
from parsers.noun_phrases import definite, is_plural
from parsers.topics import is_qualified

# They become dates when chosen, so they hold however long the draft has waited.
SOON = ("Tomorrow", "Friday", "In a week")


def usual_variant(points: Sequence[Point]) -> Variant:
    is_answer = all(map(_takes_an_answer, points))
    return Variant.ANSWER if is_answer else Variant.NEW_DATE


def write_reply(sheet: Sheet, points: Sequence[Point], variant: Variant, *, late: bool) -> None:
    """`variant` bears on the things and tasks. Among them, a question still gets an answer."""
    is_mixed = not all(map(_takes_an_answer, points))
    answers = [p for p in points if variant is Variant.ANSWER or (is_mixed and _takes_an_answer(p))]
    tasks = [point for point in points if point not in answers]
    if late and sheet.book.voice.apology and not sheet.paragraphs:
        sheet.write(sheet.book.voice.apology)
    elif not sheet.paragraphs:
        sheet.say("thanks_for_waiting" if late else "thanks_for_asking")
    if tasks:
        _settle(sheet, tasks, variant)
    for place, point in enumerate(answers):
        if tasks or place:
            sheet.end_paragraph()
        _recall(sheet, point, further=bool(tasks or place))
        if point.is_scheduling and sheet.book.has("accept_time"):
            days = sheet.days_ahead(point.said)
            blank = Blank(
                "a time that suits you", searched="Your calendar is not read.", suggestions=days
            )
            sheet.say("accept_time" if days else "offer_time", blank=sheet.blank(blank))
        else:
            sheet.write(sheet.blank(_answer_blank(sheet, point)))


def _takes_an_answer(point: Point) -> bool:
    """A question or a favour does. A thing to send or a routine task takes a date."""
    said = point.said
    if point.item.kind is not Kind.ASKED_OF_ME:
        return False
    is_a_task = said.thing or cue("topics", "desk").match(said.action)
    is_a_decision = cue("drafts", "decide").match(said.action) or point.is_introduction
    is_a_rule = cue("drafts", "standing").search(said.action)
    return not is_a_task or bool(is_a_decision or is_a_rule) or point.is_scheduling


def _settle(sheet: Sheet, points: Sequence[Point], variant: Variant) -> None:
    things = [definite(point.said.thing) for point in points]
    are_things = all(things)
    plural = "_these" if len(things) > 1 or is_plural(things[0]) else ""
    if are_things and variant is not Variant.NEW_DATE:
        stem = "here_thing" if variant is Variant.HERE else "done_thing"
        named = " and ".join(filter(None, (", ".join(things[:-1]), things[-1])))
        sheet.say(stem, citing=tuple(point.said for point in points), thing=named)
        sheet.say(f"after_{stem}{plural}", f"after_{stem}")
        return
    for place, point in enumerate(points):
        _recall(sheet, point, further=bool(place))
    if variant is not Variant.NEW_DATE:
        sheet.say("here" if variant is Variant.HERE else "done")
        return
    if are_things:
        key = f"new_date_thing{plural}"
    elif all(map(_is_owed_a_word, points)):
        key = "new_date_word"
    else:
        key = "new_date_all" if len(points) > 1 else "new_date"
    blank = sheet.blank(_date_blank(sheet, points[0]))
    sheet.write(sheet.book.say(key, "new_date", blank=blank) or blank)


def _is_named(point: Point) -> bool:
    """The person's own promise is quoted where it had a hedge or a condition."""
    said = point.said
    return bool(said.action or (said.thing and not (said.mine and is_qualified(said.chunk.text))))


def _is_owed_a_word(point: Point) -> bool:
    """Also where nothing quoted is a task, so that "this" could not be said to be done."""
    said = point.said
    if not _is_named(point) and not said.is_outright:
        return True
    is_asked = said.is_question and not cue("topics", "asking").search(said.chunk.text)
    wants_to_know = not said.mine and cue("drafts", "wants_to_know").search(said.chunk.text)
    return bool(is_asked or wants_to_know) or bool(
        cue("drafts", "get_back").search((point.promise or said).chunk.text)
    )


def _recall(sheet: Sheet, point: Point, *, further: bool) -> None:
    """Say what was promised or asked."""
    said, due = point.said, point.item.due
    also = "_also" if further else ""
    if not _is_named(point):
        lead = sheet.book.say(f"return_to{also}", "return_to", thing=sheet.message_of(said))
        if said.mine and not said.is_worth_quoting:
            sheet.write(lead and f"{lead.rstrip(' :')}.", said)
            return
        if not sheet.is_quoting(said) and not sheet.is_at_hand(said):
            sheet.write(lead, said)
        sheet.quote(said)
        return
    promised = point.dated if point.dated and _promises(point.dated, said) else None
    if not said.mine and not (said.thing and promised):
        how = "for" if said.thing else "if" if _takes_an_answer(point) else "to"
        key = f"you_asked_{how}{also}"
        sheet.say(key, citing=(said,), thing=said.thing, action=said.action)
        return
    action = (said.mine and said.action) or sheet.book.say("get_to_you", thing=said.thing)
    is_joint = cue("drafts", "we_will").search((promised or said).chunk.text)
    who = sheet.book.say("we_would" if is_joint else "i_would")
    if promised and due:
        sheet.say(
            f"i_said_by{also}", citing=(said, promised), who=who, action=action, due=sheet.day(due)
        )
    else:
        sheet.say(f"i_said{also}", citing=(said,), who=who, action=action, day=sheet.day(said.day))


def _promises(dated: Said, named: Said) -> bool:
    """Whether the person gave the day for that very thing, and not for a step towards it."""
    if not dated.mine or is_qualified(dated.chunk.text):
        return False
    is_a_step = (dated.action and not dated.thing) or cue("drafts", "looks_into").search(
        dated.chunk.text
    )
    return dated.chunk == named.chunk or not is_a_step


def _date_blank(sheet: Sheet, point: Point) -> Blank:
    due, is_english = point.item.due, sheet.book.voice.language == "en"
    asked_for = (sheet.day(due),) if due and due >= sheet.today else ()
    return Blank(
        "new date" if point.item.kind is Kind.COMMITMENT and due else "date",
        searched="No later date is given there." if due else "No date is given there.",
        suggestions=(*asked_for, *SOON) if is_english else (),
        takes_date=is_english,
    )


def _answer_blank(sheet: Sheet, point: Point) -> Blank:
    said = point.said
    who = "you"
    if point.is_introduction:
        key, who = "answers_introduction", "you, once the person to be introduced agrees"
    elif said.action and not cue("drafts", "tell_me").match(said.action):
        key = "answers"
    else:
        key = "answers_yes_no" if cue("drafts", "yes_or_no").search(said.chunk.text) else ""
    suggestions = filter(None, sheet.book.say(key).split(" | "))
    return Blank(
        "your answer", who, searched="No answer of yours is there.", suggestions=tuple(suggestions)
    )
