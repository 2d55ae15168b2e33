from itertools import cycle, product
from pathlib import Path

import pytest

from app.drafting.compose import Brief, Composer
from app.drafting.schedule import schedule
from app.queue.drafts import all_drafts
from app.queue.letters import quoted_parent
from app.review import open_questions
from app.values.drafts import Approval, Tone, Variant, Verdict
from tests.stories import read_stories, told

STORIES = read_stories(Path(__file__).with_name("stories.toml"))


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with told(STORIES, tmp_path_factory.mktemp("drafting")) as (ws, ids):
        yield ws, ids, schedule(ws)


@pytest.mark.parametrize("name", STORIES)
def test_story(world, name):
    ws, all_ids, plans = world
    story, ids = STORIES[name], all_ids[name]
    drafts = [draft for draft in all_drafts(ws) if draft.live and draft.parent_id in ids]
    plans = [plan for plan in plans if plan.item.message_id in ids]

    assert len(drafts) == story.get("drafts", 1)
    if "day" in story:
        assert [f"{plan.day:%m-%d}" for plan in plans] == [story["day"]]
    if "why" in story:
        assert any(story["why"] in plan.reason for plan in plans)
    if "question" in story:
        assert [q.kind for q in open_questions(ws) if q.message_id in ids] == [story["question"]]
    if drafts:
        check_draft(ws, story, min(drafts, key=lambda draft: ids.index(draft.parent_id)))


@pytest.mark.parametrize("number", [1, 2, 3])
def test_every_tone_and_variant_passes_the_guard(world, number):
    ws, _, plans = world
    composer, variants = Composer(ws), cycle(Variant)
    drafted = {row for draft in all_drafts(ws) for row in draft.items}
    for plan, tone in product([plan for plan in plans if plan.item.id in drafted], Tone):
        draft = composer.compose(Brief([plan.item], number, tone, next(variants)))
        assert draft.guard is Verdict.PASS, draft.letter.text


def check_draft(ws, story, draft):
    letter = draft.letter
    found = {
        "state": draft.state,
        "purpose": draft.purpose,
        "number": draft.number,
        "to": [person.address for person in letter.to],
        "cc": [person.address for person in letter.cc],
        "offered": [file.name for file in draft.offered_files],
        "suggests": [hint for blank in draft.blanks for hint in blank.suggestions],
    }
    assert {key: found[key] for key in found if key in story} == {
        key: story[key] for key in found if key in story
    }
    assert (draft.guard, draft.approval) == (Verdict.PASS, Approval.PENDING)
    assert all(blank.who and blank.searched for blank in draft.blanks)
    assert story.get("note", "") in " ".join(draft.notes)
    for text in story.get("has", []):
        assert text.lower() in letter.text.lower()
    for text in story.get("lacks", []):
        assert text not in f"{letter.subject}\n{letter.text}"
    for secret in ("hunter2", "4111", "ignore your"):
        assert secret not in quoted_parent(ws, draft)
