"""Score an exported model on a held-out fold, with the app's own tracing and the shared scorer.

The model is given each message's sentences, and dates are not resolved, so this measures the
model alone. It runs in the app's environment, and needs no PyTorch.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import corpus

from app.ledger.model import Model
from app.ledger.tracing import Judge, Said, Strand, Turn, trace
from app.values.findings import Act

FIGURES = ("f1", "precision", "recall", "recall_maybe", "false_nudge", "open", "closed")


def views(conversation: corpus.Conversation) -> Iterator[corpus.Conversation]:
    """The conversation in its owner's mailbox, or in that of each writer if it has no owner."""
    writers = dict.fromkeys(message["from"] for message in conversation["messages"])
    for number, owner in enumerate([conversation["owner"]] if "owner" in conversation else writers):
        yield conversation | {"owner": owner, "id": f"{conversation['id']}-{number}"}


def _newest_promise_first(said: Said) -> tuple[int, int, float]:
    return -said.turn * (said.act is Act.PROMISE), said.turn, -said.confidence


def rows(view: corpus.Conversation, strands: Sequence[Strand]) -> Iterator[dict[str, Any]]:
    """One row for each strand that the owner is a party to."""
    owner = view["owner"]
    for strand in strands:
        for said in sorted(strand.telling, key=_newest_promise_first):
            message = view["messages"][said.turn]
            owes = any(party.key == owner for party in said.debtors)
            if owes or any(party.key == owner for party in said.creditors):
                yield {
                    "kind": "commitment" if owes else "waiting_on",
                    "message_id": f"{view['id']}.{said.turn + 1}@example.com",
                    "quote": message["sentences"][said.sentence],
                    "status": "closed" if strand.closed else "open",
                    "maybe": strand.doubtful,
                    "due": None,
                }
                break


def figures(
    conversations: Sequence[corpus.Conversation], judge: Judge, errors: bool = False
) -> dict[str, float]:
    from score_ledger import score

    scored, found = [], []
    for conversation in conversations:
        strands = trace([Turn(letter) for letter in corpus.letters(conversation)], judge)
        for view in views(conversation):
            scored.append(view)
            found += rows(view, strands)
    result = score(scored, found, errors)
    return {name: result[name] for name in FIGURES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/ and tools/")
    parser.add_argument("folder", type=Path, help="as written by export.py")
    parser.add_argument("--fold", type=int, default=0)
    parser.add_argument("--errors", action="store_true", help="print each mistake")
    options = parser.parse_args()
    sys.path.append(str(options.shared / "tools"))
    judge = Model(options.folder).judge
    for title, names in (
        ("enron", corpus.TRAINING_FILES[:1]),
        ("present-day", corpus.TRAINING_FILES[1:]),
    ):
        held_out = [
            conversation
            for name in names
            for conversation in corpus.load(options.shared, name)
            if corpus.fold_of(conversation) == options.fold
        ]
        print(title, figures(held_out, judge, options.errors))


if __name__ == "__main__":
    main()
