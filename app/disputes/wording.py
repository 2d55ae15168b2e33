"""The wordings of `resources/cues/disputes.toml`."""

from functools import partial

from parsers.cues import cue

wording = partial(cue, "disputes")


def says(text: str, *names: str) -> bool:
    return any(wording(name).search(text) for name in names)


def decides(text: str) -> bool:
    """Whether it has the words of a no, whatever that is about."""
    return says(text, "refusal", "withholding", "exclusion", "no_remedy")


def gives_way(text: str) -> bool:
    return says(text, "gives_way") and not says(text, "conditional") and not text.endswith("?")
