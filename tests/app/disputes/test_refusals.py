from pathlib import Path

import pytest

from app.corrections.ledger import items
from app.disputes.answer import answer
from app.disputes.cases import case_of
from app.guard.claims import check
from app.values.drafts import Tone, Verdict
from app.values.items import Kind
from tests.stories import read_stories, told

REFUSALS = read_stories(Path(__file__).with_name("refusals.toml"))
NOT_REFUSALS = read_stories(Path(__file__).with_name("not_refusals.toml"))


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with told(REFUSALS | NOT_REFUSALS, tmp_path_factory.mktemp("disputes")) as (workspace, ids):
        disputes = [item for item in items(workspace) if item.kind is Kind.DISPUTE]
        yield workspace, {name: [d for d in disputes if d.message_id in ids[name]] for name in ids}


@pytest.mark.parametrize("name", NOT_REFUSALS)
def test_an_ordinary_no_is_no_dispute(world, name):
    assert world[1][name] == []


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_is_read_with_its_reasons_and_deadline(world, name):
    (workspace, disputes), story = world, REFUSALS[name]
    [item] = disputes[name]
    reasons = [reason.text for reason in case_of(workspace, item.id).refusal.reasons]
    assert item.due == story.get("deadline")
    assert item.thing == story.get("matter", item.thing)
    assert len(reasons) == len(story["reasons"]), reasons
    assert all(words in text for words, text in zip(story["reasons"], reasons, strict=True))


@pytest.mark.parametrize("name", REFUSALS)
def test_the_answer_quotes_evidence_or_leaves_a_blank(world, name):
    (workspace, disputes), story = world, REFUSALS[name]
    reply = answer(workspace, disputes[name][0])
    body = "\n\n".join(reply.paragraphs)
    assert [words for words in story.get("quotes", []) if words not in body] == [], body
    assert [words for words in story.get("never", []) if words in body] == []
    assert len(reply.blanks) == story.get("blanks", len(reply.blanks)), body
    assert all(blank.marker in body for blank in reply.blanks)


@pytest.mark.parametrize("tone", Tone)
def test_every_answer_passes_the_guard(world, tone):
    workspace, disputes = world
    for item in (item for name in REFUSALS for item in disputes[name]):
        claims = check(workspace, "\n\n".join(answer(workspace, item, tone).paragraphs))
        assert len(claims) >= 2
        assert [claim for claim in claims if claim.verdict is not Verdict.PASS] == []
