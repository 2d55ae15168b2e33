"""Where the signature, disclaimer or footer under a text begins."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import groupby, takewhile

from parsers import wording
from parsers.quoting import RULE

LONGEST_SIGNATURE = 40
LONGEST_UNSIGNED_BLOCK = 8
SLOGAN_WORDS = 40
# More prose than this under a footer or a disclaimer shows that the text goes on.
WORDS_UNDER_AN_ENDING = 100

PHONE = re.compile(
    r"(?<![\w$.,/])\+?\(?\d[\d ()./-]{5,20}\d{2}(?![\w/])|\b(?:x|ext\.? ?)\d[\d-]{2,}"
)
NOT_A_PHONE = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{2,4}$|\d{4}-\d\d-\d\d$|.*\d\.\d\d?(?: |$)")
LINK = re.compile(r"\w@\w|https?://|www\.|\w\.(?:com|org|net|edu|io|example)\b|(?:^| )@\w")
POSTCODE = re.compile(r"[A-Za-z][.,]? +\d{5}(?:-\d{4})?\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b")
PLACEHOLDER = re.compile(r"<<.*>>$|\[(?:cid:|image|IMAGE).*\]$|- .*\.\w{3,4}$|\(See attached file")
FORM_FIELD = re.compile(r"[a-z][a-z() ]{5,30}: ")
POSTSCRIPT = re.compile(r"\W{0,2}(?:p\.? ?p?\.?s\b|btw\b|n\.?b\b)", re.IGNORECASE)
AFTERTHOUGHT = re.compile(r"\b(?:I['’]ll|I will|i|[Aa]lso|[Oo]h|pls|[Cc](?:an|ould) you)\b")
SPEAKER = re.compile(r"(?:^| )I[ '’]")
INTRODUCES = (":", "...", " at", " is", " to")
SENTENCE_WORDS = re.compile(
    r"\b(?:i|you|we|me|my|your|is|are|was|will|can|could|would|please|let|have|has|it|this|not|to)\b"
)


class Kind(Enum):
    BLANK = auto()
    RULE = auto()
    CLOSING = auto()
    OWN_NAME = auto()
    CONTACT = auto()
    TITLE = auto()
    LABEL = auto()
    PROSE = auto()


DETAILS = (Kind.CONTACT, Kind.TITLE)


def banner_length(lines: Sequence[str]) -> int:
    """How many lines at the top are a server's warning, or an ending that was put first."""
    top = wording.fold(lines[0][:200]).lstrip("*[ ")
    if wording.starts("zones.banner", top):
        more = takewhile(lambda line: wording.has("zones.warning", wording.fold(line)), lines[1:5])
        return 1 + len(list(more))
    length = next((n for n, line in enumerate(lines[:12]) if not line.strip()), 1)
    if _disclaimer_start(lines[:length]) == 0:
        return length
    return int(_is_footer(lines[0]))


def signature_start(lines: Sequence[str], sender: str, is_habit: Callable[[str], bool]) -> int:
    """The number of lines if there is none. It leaves out the closing and the name under that."""
    names = frozenset(re.findall(r"[^\W\d]{2,}", sender.lower()))
    end = _footer_start(lines)
    first = max(0, end - LONGEST_SIGNATURE)
    tail = lines[first:end]
    kinds = [_kind_of(line.strip(), names) for line in tail]
    start = _block_start(tail, kinds)
    start = _habit_start(tail[:start], kinds[:start], is_habit)
    while start and kinds[start - 1] in (Kind.BLANK, Kind.RULE):
        start -= 1
    return first + start


def postscript(lines: Sequence[str]) -> range:
    """The lines of a signature that are an afterthought of the author's."""
    start = next((n for n, line in enumerate(lines) if POSTSCRIPT.match(line.strip())), len(lines))
    ends = (n for n in range(start, len(lines)) if not lines[n].strip() or RULE.match(lines[n]))
    return range(start, next(ends, len(lines)))


def _footer_start(lines: Sequence[str]) -> int:
    """The first thing that marks itself as an ending, and is not followed by much more text."""
    start = None
    words_since = 0
    for blank, run in groupby(enumerate(lines), key=lambda pair: _is_break(pair[1])):
        numbers = [number for number, _ in run]
        paragraph = lines[numbers[0] : numbers[-1] + 1]
        if "-- " in paragraph:
            return numbers[paragraph.index("-- ")] if start is None else start
        if blank:
            dashes = [n for n in numbers if lines[n].strip() == "--"]
            found = dashes[0] if dashes and _is_brief(lines[dashes[0] + 1 :][:3]) else None
        else:
            footers = [n for n, line in enumerate(paragraph) if _is_footer(line)]
            if paragraph[0].endswith(" mailing list") and LINK.search("".join(paragraph[1:2])):
                footers.append(0)
            places = [n for n in (_disclaimer_start(paragraph), *footers) if n is not None]
            found = numbers[min(places)] if places else None
        if start is None:
            start, words_since = found, 0
        elif found is None and not blank:
            text = wording.fold(" ".join(paragraph))
            words_since += 0 if wording.has("zones.disclaimer", text) else text.count(" ")
            start = None if words_since > WORDS_UNDER_AN_ENDING else start
    return len(lines) if start is None else start


def _is_break(line: str) -> bool:
    return line.strip() in ("", "--") or RULE.match(line) is not None


def _is_footer(line: str) -> bool:
    folded = wording.fold(line[:160]).lstrip("(*_-[ ")
    # "Sent from my phone, so briefly: yes" says something too.
    if folded.startswith("sent") and "http" not in folded:
        is_plain = len(folded) <= 70 and not wording.has("zones.more_than_a_footer", folded)
        return is_plain and wording.starts("zones.footer", folded)
    return wording.starts("zones.footer", folded)


def _is_brief(lines: Sequence[str]) -> bool:
    """Two dashes also divide a text, and then whole paragraphs follow them."""
    prose = (line for line in lines if SENTENCE_WORDS.search(line.lower()))
    return sum(len(line.split()) for line in prose) < 12


def _disclaimer_start(paragraph: Sequence[str]) -> int | None:
    text = wording.fold(" ".join(paragraph[:LONGEST_SIGNATURE])[:2000])
    if len(text) < 70 or not re.search(
        r"confiden|privileg|intended|error|liab|regist|virus|views|vertr|gericht|constitut|monitor",
        text,
    ):
        return None
    if wording.count("zones.disclaimer", text) < 2:
        return None
    # Without a blank line between them, the text and the signature share its paragraph.
    for number in range(len(paragraph)):
        ahead = wording.fold(" ".join(paragraph[number : number + 3]))
        if found := wording.pattern("zones.disclaimer").search(ahead):
            length = len(wording.fold(paragraph[number]))
            one_sentence = length > 50 and not re.search(r"[.?!] ", ahead[: found.start()])
            if (found.start() < length or one_sentence) and not SPEAKER.search(paragraph[number]):
                return number
    return None


def _kind_of(line: str, names: frozenset[str]) -> Kind:
    if not line or PLACEHOLDER.match(line):
        return Kind.BLANK
    if not any(map(str.isalnum, line)):
        return Kind.RULE
    if len(line) > 200:
        return Kind.PROSE
    folded = wording.fold(line).strip("*_-–—~/ ")
    if wording.is_all("zones.closing", folded.rstrip(",.!;:- ")):
        return Kind.CLOSING
    words = re.findall(r"(?<!\S)[(*_-]*([^\W\d_][\w'’.&-]*)[,:)*_!?]*(?!\S)", line)
    small = sum(word.islower() and len(word) > 3 for word in words)
    talk = len(SENTENCE_WORDS.findall(" ".join(words).lower()))
    if line.endswith("?") or talk > 1 or (talk and (small > 1 or line.endswith((".", "!")))):
        return Kind.PROSE
    if FORM_FIELD.match(folded) and not wording.starts("zones.contact_label", folded):
        return Kind.PROSE
    if _is_contact(line, folded):
        return Kind.CONTACT if small <= 3 else Kind.PROSE
    own = names.intersection(word.lower().rstrip(".") for word in words[:1] + words[-1:])
    if own and len(words) <= 4 and small <= len(names) and not talk:
        return Kind.OWN_NAME
    if small <= max(1, len(words) // 3) and len(words) <= 12 and wording.has("zones.title", folded):
        return Kind.PROSE if small and line.endswith(".") else Kind.TITLE
    if (re.match(r"[-*•]\s|\d\d?[.)]\s", line) and len(words) > 2) or re.search(
        r"[$€£]\s?\d", line
    ):
        return Kind.PROSE
    if small <= (len(words) <= 2 or len(words) >= 5) and len(line) < 80:
        is_statement = line.endswith((".", "!")) and (small or line[:-1].isalpha())
        return Kind.PROSE if is_statement else Kind.LABEL
    return Kind.PROSE


def _is_contact(line: str, folded: str) -> bool:
    if LINK.search(line) or POSTCODE.search(line):
        return True
    if not any(map(str.isdigit, line)):
        return False
    phone = PHONE.search(folded)
    return bool(phone and not NOT_A_PHONE.match(phone[0])) or wording.has("zones.street", folded)


def _block_start(lines: Sequence[str], kinds: Sequence[Kind]) -> int:
    """Runs of lines with no prose in them are tried from the top."""
    prose = [number for number, kind in enumerate(kinds) if kind is Kind.PROSE]
    for above, below in zip([-1, *prose], [*prose, len(kinds)], strict=True):
        run = [n for n in range(above + 1, below) if kinds[n] is not Kind.BLANK]
        if not run:
            continue
        introduced = above >= 0 and lines[above].rstrip().endswith(INTRODUCES)
        if (introduced or above < 0) and not any(kinds[n] is Kind.CLOSING for n in run):
            # Its first paragraph is what the author means to tell, such as where to send a thing.
            gaps = (n for n in run[1:] if kinds[n - 1] in (Kind.BLANK, Kind.RULE))
            run = run[run.index(gap) :] if (gap := next(gaps, None)) else []
        start = _start_in_run(lines, kinds, run)
        if start is None:
            continue
        left = " ".join(lines[n] for n in prose if n >= below)
        is_slogan = left.count(" ") < SLOGAN_WORDS and not AFTERTHOUGHT.search(left)
        details = sum(kinds[n] in DETAILS for n in run if n >= start)
        signed = any(kinds[n] in (Kind.OWN_NAME, Kind.CLOSING) for n in run)
        if not left or (above >= 0 and signed and details >= 2 and is_slogan):
            return start
    return len(kinds)


def _start_in_run(lines: Sequence[str], kinds: Sequence[Kind], run: list[int]) -> int | None:
    marks = [n for n in run if kinds[n] in (Kind.CLOSING, Kind.OWN_NAME)]
    closings = [n for n in marks if kinds[n] is Kind.CLOSING]
    if marks:
        mark = closings[-1] if closings else marks[0]
        rest = [n for n in run if n > mark]
        if closings:
            named = rest and kinds[rest[0]] in (Kind.OWN_NAME, Kind.LABEL)
            rest = rest[1:] if named else rest
        elif rest and len(lines[mark].split()) > 1:
            rest = [mark, *rest]
        if not rest:
            return None
        if any(kinds[n] in DETAILS for n in rest) or len(rest) <= 3:
            return rest[0]
        return None
    if not (details := [n for n in run if kinds[n] in DETAILS]):
        return None
    # With no name or closing to go by, it starts in the paragraph of its first detail.
    breaks = [n for n in range(run[0], details[0]) if kinds[n] is Kind.BLANK]
    run = [n for n in run if not breaks or n > breaks[-1]]
    if not 2 <= len(run) <= LONGEST_UNSIGNED_BLOCK or len(details) * 3 < len(run):
        return None
    named = kinds[run[0]] in (Kind.LABEL, Kind.RULE) and len(lines[run[0]].split()) <= 4
    if named:
        return run[1] if len(lines[run[0]].split()) == 1 else run[0]
    return run[0] if len(details) >= 2 and any(kinds[n] is Kind.TITLE for n in run) else None


def _habit_start(
    lines: Sequence[str], kinds: Sequence[Kind], is_habit: Callable[[str], bool]
) -> int:
    """Prose under the author's name is an afterthought, unless they always put it there."""
    marks = [n for n, kind in enumerate(kinds) if kind in (Kind.CLOSING, Kind.OWN_NAME)]
    start = len(lines)
    if not marks or not any(line.strip() for line in lines[: marks[-1]]):
        return start
    for number in range(len(lines) - 1, marks[-1], -1):
        if kinds[number] is Kind.PROSE:
            if not is_habit(lines[number]):
                break
            start = number
    if start < len(lines) and Kind.PROSE not in kinds[marks[-1] : start]:
        return min(start, marks[-1] + 1 + (kinds[marks[-1]] is Kind.CLOSING))
    return start
