"""Reads the model-written, model-labelled conversations in conversations/*.txt.

    # Roof survey
    A>B: Hi {B}, | [r1*] Could you send the survey by Friday? | [r2] And who holds the key?
    B>A+C -2: The agent has it. | [p1] The survey will follow.
    B>A ~Report~ @survey.pdf -1: Here is the roof survey.

`#` starts a conversation and gives its subject. A message names its writer, To and (after `+`) Cc,
then a subject between `~` if it starts a new thread, `@` attachments, and `-` the loose ends that
it closes. Sentences are split by `|`. A label is `r`equest, `p`romise or `d`ecision, the number of
its loose end, `*` if it has a due date and `?` if it is borderline.
"""

import random
import re
from pathlib import Path

from corpus import Conversation, Label

_FOLDER = Path(__file__).with_name("conversations")
_MESSAGE = re.compile(
    r"(?P<writer>[A-E])>(?P<to>[A-E]+)(?:\+(?P<cc>[A-E]+))?(?: ~(?P<subject>[^~]*)~)?"
    r"(?: @(?P<files>[^ :]+))?(?: -(?P<closes>\d+))?: ?(?P<text>.*)"
)
_LABEL = re.compile(r"^\[(?P<kind>[rpd])(?P<end>\d?)(?P<marks>[*?]*)\] ")
_KINDS = {"r": "request", "p": "promise", "d": "decision"}
_GREETINGS = ("Hi {},", "Hi {},", "Hello {},", "{},", "Dear {},", "Hey {},", "Morning {},", "Hi {}")
_CLOSINGS = (
    "Thanks,",
    "Best,",
    "Regards,",
    "Cheers,",
    "Kind regards,",
    "Many thanks,",
    "Best wishes,",
)


def blocks() -> list[list[str]]:
    """The lines of each conversation."""
    return [
        block.strip().splitlines()
        for path in sorted(_FOLDER.glob("*.txt"))
        for block in re.split(r"(?m)^# ", path.read_text(encoding="utf-8"))[1:]
    ]


def cast(lines: list[str], source: str, names: list[str], rng: random.Random) -> Conversation:
    """A conversation between people drawn from `names`."""
    people = dict(zip("ABCDE", rng.sample(names, 5), strict=True))
    conversation: Conversation = {"source": source, "messages": [], "labels": []}
    ends: dict[str, list[Label]] = {}
    manners = rng if rng.random() < 0.35 else None
    for line in lines[1:]:
        append(conversation, line, people, ends, manners)
        conversation["messages"][0]["subject"] = lines[0]
    return conversation


def append(
    conversation: Conversation,
    line: str,
    people: dict[str, str],
    ends: dict[str, list[Label]],
    manners: random.Random | None = None,
) -> None:
    """Add one message and its labels. With `manners` it gets a greeting and a closing."""
    match = _MESSAGE.fullmatch(line)
    if not match:
        raise ValueError(f"not a message: {line}")
    first_names = {letter: name.split()[0] for letter, name in people.items()}
    writer, to = people[match["writer"]], [people[letter] for letter in match["to"]]
    texts = match["text"].format(**first_names).split(" | ") if match["text"] else []
    if manners and texts:
        texts = _with_manners(texts, writer, to, manners)
    messages, number = conversation["messages"], len(conversation["messages"]) + 1
    subject = f"Re: {messages[0]['subject'].removeprefix('Re: ')}" if messages else ""
    messages.append(
        {
            "from": writer,
            "to": to,
            "cc": [people[letter] for letter in match["cc"] or ""],
            "subject": subject if match["subject"] is None else match["subject"],
            "new_thread": match["subject"] is not None,
            "attachments": match["files"].split(",") if match["files"] else [],
            "sentences": [_LABEL.sub("", text) for text in texts],
        }
    )
    for end in match["closes"] or "":
        for label in ends[end]:
            label["closed"] = label["closed"] or number
    for place, text in enumerate(texts, 1):
        if mark := _LABEL.match(text):
            chain = ends.setdefault(mark["end"] or f"{number}.{place}", [])
            label = {
                "at": [number, place],
                "kind": _KINDS[mark["kind"]],
                "borderline": "?" in mark["marks"],
                "due": "*" in mark["marks"],
                "closed": None,
                "same": chain[0]["at"] if chain else None,
            }
            chain.append(label)
            conversation["labels"].append(label)


def _with_manners(texts: list[str], writer: str, to: list[str], rng: random.Random) -> list[str]:
    name = to[0].split()[0]
    greeted = len(to) > 1 or name in texts[0] or texts[0].startswith(("Dear", "Hi", "Hello"))
    greeting = [] if greeted else [rng.choice(_GREETINGS).format(name)]
    closing = [rng.choice(_CLOSINGS)] if rng.random() < 0.6 else []
    return [*greeting, *texts, *closing, rng.choice((writer, writer.split()[0]))]
