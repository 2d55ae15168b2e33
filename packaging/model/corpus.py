"""Labelled conversations: reading them, and splitting them into folds."""

import json
import zlib
from pathlib import Path
from typing import Any

from app.ledger.passage import Letter, Party

type Conversation = dict[str, Any]
type Label = dict[str, Any]

TRAINING_FILES = ("enron-train", "modern-train", "varied-train")
FOLDS = 6


def load(shared: Path, name: str) -> list[Conversation]:
    """The conversations of one file, each marked with where it came from."""
    path = shared / "corpus" / "conversations" / f"{name}.jsonl"
    lines = path.read_text(encoding="utf-8").splitlines()
    return [json.loads(line) | {"source": name} for line in lines]


def fold_of(conversation: Conversation) -> int:
    """Folds go by person, so that a held-out fold is other people's mail."""
    person = conversation.get("owner") or conversation["messages"][0]["from"]
    return zlib.crc32(person.encode()) % FOLDS


def letters(conversation: Conversation) -> list[Letter]:
    """The messages of a conversation as the model's input."""
    return [
        Letter(
            Party(message["from"], message["from"]),
            tuple(Party(name, name) for name in message["to"]),
            tuple(Party(name, name) for name in message["cc"]),
            message["subject"],
            tuple(message["attachments"]),
            tuple(message["sentences"]),
        )
        for message in conversation["messages"]
    ]
