"""Sentences of the unlabelled prose.jsonl that an early model was unsure of, since model-labelled.

prose-labels.tsv holds no text: only a line number, a sentence's digest and its label. No line that
shares a sentence with the Enron conversations was labelled.
"""

import csv
import json
from collections import defaultdict
from pathlib import Path

from corpus import Conversation

from app.values.anchors import digest, normalise
from parsers.sentences import split_sentences

_LABELS = Path(__file__).with_name("prose-labels.tsv")


def load(shared: Path) -> list[Conversation]:
    """A one-message conversation for each line. Only its `known` sentences teach anything."""
    lines = (shared / "corpus" / "prose.jsonl").read_text(encoding="utf-8").split("\n")
    labels: dict[int, dict[str, str]] = defaultdict(dict)
    with _LABELS.open(encoding="ascii", newline="") as file:
        for number, sentence, label in csv.reader(file, delimiter="\t"):
            labels[int(number)][sentence] = label
    return [_conversation(json.loads(lines[n - 1])["text"], labels[n]) for n in labels]


def _conversation(text: str, labels: dict[str, str]) -> Conversation:
    sentences = split_sentences(text)
    keys = [digest(normalise(sentence)) for sentence in sentences]
    near = [n for n in range(len(keys)) if labels.keys() & keys[n : n + 2]]
    known = {place: labels[keys[n]] for place, n in enumerate(near, 1) if keys[n] in labels}
    message = {"from": "1", "to": ["2"], "cc": [], "subject": "", "attachments": []}
    return {
        "source": "prose",
        "known": known.keys(),
        "messages": [message | {"sentences": [sentences[n] for n in near]}],
        "labels": [
            {
                "at": [1, place],
                "kind": label.rstrip("?"),
                "borderline": label.endswith("?"),
                "same": None,
            }
            for place, label in known.items()
            if label != "none"
        ],
    }
