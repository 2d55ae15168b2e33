"""Which language a text is in, by its alphabet and its commonest words."""

import re
import unicodedata
from collections import Counter

from parsers import wording
from parsers.cues import cue_file

ENGLISH = "en"
SAMPLE_CHARACTERS = 1500
ALPHABETS = {
    "ARABIC": "ar",
    "CJK": "zh",
    "CYRILLIC": "ru",
    "DEVANAGARI": "hi",
    "GREEK": "el",
    "HANGUL": "ko",
    "HEBREW": "he",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "THAI": "th",
}
NOT_LATIN = re.compile(r"[^\W\d\0-\u036f\u1e00-\u2bff]")
NAME_PARTICLE = re.compile(r"\b(?:(?:[Dd][aeiu][lr]?|[Ll][aeo]s?|[Vv][ao]n|El) ){1,2}(?=[A-Z])")
WORD = re.compile(r"(?<![\w@./-])[^\W\d_]++(?:['-][^\W\d_]++)*+(?![\w@/]|\.\w)")


def language_of(text: str) -> str:
    """An ISO 639 code. Text too short to tell is English, and so is a mix that is half English."""
    sample = wording.fold(NAME_PARTICLE.sub("", text[:SAMPLE_CHARACTERS]))
    if not sample.isascii() and (other := _by_alphabet(sample)):
        return other
    words = WORD.findall(sample)
    found = {code: wording.words(f"languages.{code}") for code in cue_file("languages")}
    english = sum(map(found[ENGLISH].__contains__, words))
    if english * 4 >= len(words):
        return ENGLISH
    hits = {code: sum(map(known.__contains__, words)) for code, known in found.items()}
    best = max(hits, key=hits.__getitem__)
    varied = len(found[best].intersection(words)) >= 2
    return (
        best if varied and hits[best] > 1.5 * english and hits[best] * 7 >= len(words) else ENGLISH
    )


def _by_alphabet(sample: str) -> str | None:
    others = NOT_LATIN.findall(sample)
    names = Counter(unicodedata.name(letter, "").partition(" ")[0] for letter in others)
    latin = sum(map(str.isalpha, sample)) - len(others) if others else 0
    # One Chinese character says as much as a short word.
    if names.total() + 2 * names["CJK"] <= max(latin, 1):
        return None
    return "ja" if names["HIRAGANA"] else ALPHABETS.get(names.most_common(1)[0][0], "und")
