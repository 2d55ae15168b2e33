"""What an author newly wrote, apart from their signature and from what they quote."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, groupby

from parsers import quoting, signatures, wording
from parsers.sentences import NARROWEST_MARGIN, split_sentences

# A shorter line can be the same as an earlier one by chance.
SHORTEST_ECHO = 40
LONGEST_PARENT = 20_000
# What mail programs add to a text, or change in it, when they quote it.
ORNAMENT = re.compile(r"<(?:mailto|https?|tel):[^<>\s]*+>|\[(?:cid|image):[^][]*+\]|[\W_]")


@dataclass(frozen=True, slots=True)
class Zones:
    """`signature` takes in disclaimers and footers, and `history` is all quotes and forwards."""

    authored: str = ""
    signature: str = ""
    history: str = ""


def split(
    text: str,
    sender: str = "",
    said_before: str = "",
    is_habit: Callable[[str], bool] = lambda line: False,
) -> Zones:
    """Divide a body that `sender`, a name, wrote.

    `said_before` is what others wrote earlier in the thread, as `squeeze` gives it. `is_habit`
    tells whether the sender puts a line in every mail.
    """
    lines = text.split("\n")
    quoted = _mark_quotes(lines, said_before)
    authored: list[str] = []
    signature: list[str] = []
    history: list[str] = []
    for is_quote, run in groupby(zip(quoted, lines, strict=False), key=lambda pair: pair[0]):
        part = [line for _, line in run]
        if is_quote:
            history += part
        elif any(line.strip() for line in part):
            own, ending = _split_signature(part, sender, is_habit)
            authored += [*own, ""]
            signature += [*ending, ""]
        else:
            history += part[:1]
    earlier = "\n".join(history + lines[len(quoted) :]).strip("\n")
    if earlier and said_before and _promises_answers_inside(authored):
        authored += _answers_inside(earlier, said_before)
    return Zones(_tidy(authored), _tidy(signature), earlier)


def squeeze(text: str) -> str:
    """Without spaces and quote marks, so that a quote is found however it was wrapped."""
    return "".join(text.replace(">", "").split())


def quoted_parent(history: str) -> str:
    """What the author of the first message in `history` wrote."""
    return split("\n".join(_first_message(history.split("\n")))).authored


def _first_message(history: Sequence[str]) -> list[str]:
    """The lines under the introduction, with one level of quote marks taken off."""
    lines = [line for line in history if not quoting.RULE.match(line)]
    while lines and not lines[0].strip("> \t"):
        del lines[0]
    if lines and not quoting.is_quoted(lines[0]):
        del lines[: quoting.header_length(lines)]
        if not quoting.is_quoted(next(filter(str.strip, lines), "")):
            return lines
    lines = [re.sub(r"^\s{0,8}> ?", "", line) for line in lines]
    # Apple Mail puts the introduction inside the quote.
    if lines and (quoting.attribution_length(lines, 0) or quoting.opens_history(lines, 0)):
        del lines[: quoting.header_length(lines)]
    return lines


def _mark_quotes(lines: Sequence[str], said_before: str) -> list[bool]:
    """For each line, up to where history with no marks begins."""
    quoted: list[bool] = []
    while (at := len(quoted)) < len(lines):
        line = lines[at]
        if not line.strip():
            quoted.append(False)
        elif quoting.is_quoted(line):
            quoted.append(True)
        elif quoting.opens_history(lines, at):
            return quoted[: quoting.preamble_start(lines, at)]
        elif length := quoting.attribution_length(lines, at):
            below = next(filter(str.strip, lines[at + length : at + length + 5]), "")
            if not quoting.is_quoted(below):
                return quoted
            quoted += [True] * length
        else:
            spilled = at > 0 and quoted[-1] and _spills_over(lines, at)
            quoted.append(spilled or _is_echo(line, said_before))
    return quoted


def _spills_over(lines: Sequence[str], at: int) -> bool:
    """Whether a quoted line was wrapped again, and this is its end, with no mark."""
    above, line = lines[at - 1].rstrip(), lines[at].strip()
    if len(above) + len(line.split()[0]) < NARROWEST_MARGIN or above.endswith(("?", "!")):
        return False
    unfinished = not above.endswith((".", ":"))
    enclosed = any(map(quoting.is_quoted, lines[at + 1 : at + 2]))
    return (unfinished and (enclosed or line[0].islower())) or (enclosed and line[0].islower())


def _is_echo(line: str, said_before: str) -> bool:
    if not said_before or len(line) < SHORTEST_ECHO:
        return False
    squeezed = squeeze(line)
    return len(squeezed) >= SHORTEST_ECHO and line.count(" ") >= 7 and squeezed in said_before


def _split_signature(
    lines: list[str], sender: str, is_habit: Callable[[str], bool]
) -> tuple[list[str], list[str]]:
    lines = list(dropwhile(lambda line: not line.strip(), lines))
    length = signatures.banner_length(lines)
    banner, lines = lines[:length], lines[length:]
    start = signatures.signature_start(lines, sender, is_habit)
    own, ending = lines[:start], lines[start:]
    if (extra := signatures.postscript(ending)) and not is_habit(ending[extra.start]):
        own += ["", *ending[extra.start : extra.stop]]
        del ending[extra.start : extra.stop]
    return own, ending + banner


def _promises_answers_inside(authored: Sequence[str]) -> bool:
    return wording.has("zones.answers_inside", wording.fold(" ".join(authored)))


def _answers_inside(history: str, said_before: str) -> Iterator[str]:
    """What was typed into the copy of the parent, which only the real parent can show."""
    known = ORNAMENT.sub("", said_before)
    sentences = split_sentences(quoted_parent(history[:LONGEST_PARENT]))
    is_old = {sentence: ORNAMENT.sub("", sentence) in known for sentence in sentences}
    # A forward of something else shares no more than a greeting with the thread.
    if any(old and sentence.count(" ") >= 4 for sentence, old in is_old.items()):
        for sentence in sentences:
            if not is_old[sentence]:
                yield from (sentence, "")


def _tidy(lines: Sequence[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip()
