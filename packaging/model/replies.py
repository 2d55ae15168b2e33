"""Model-written, model-labelled replies to labelled conversations that end with something open.

    4f2a91c B -1: Sent it this morning. | [p2*] The other one follows on Friday.

A line of replies.txt names a conversation, and is one way in which it could go on. A wrote the
first of its open loose ends, and B is the other side of that one. The open loose ends count from
1, and the rest of the notation is that of written.py.
"""

import copy
from pathlib import Path

from corpus import Conversation, Label
from written import append

_REPLIES = Path(__file__).with_name("replies.txt")


def open_ends(conversation: Conversation) -> list[list[Label]]:
    """The labels of each loose end that is still open, in the order in which they began."""
    chains: list[list[Label]] = []
    for label in sorted(conversation["labels"], key=lambda label: label["at"]):
        if label["kind"] != "decision":
            found = [chain for chain in chains if any(label["same"] == x["at"] for x in chain)]
            if found:
                found[0].append(label)
            else:
                chains.append([label])
    return [chain for chain in chains if chain[-1]["closed"] is None]


def sides(label: Label) -> dict[str, str]:
    asker, debtor = label["creditor"], label["debtors"][0]
    return {"A": debtor, "B": asker} if label["kind"] == "promise" else {"A": asker, "B": debtor}


def load(conversations: list[Conversation]) -> list[Conversation]:
    """Those of the conversations that have a reply, once for each. Only the reply is taught."""
    by_id = {conversation["id"]: conversation for conversation in conversations}
    result = []
    for line in _REPLIES.read_text(encoding="utf-8").splitlines():
        name, writer, rest = line[:7], line[8], line[9:]
        if name in by_id:
            longer = copy.deepcopy(by_id[name])
            ends = {str(number): chain for number, chain in enumerate(open_ends(longer), 1)}
            route = "A>B" if writer == "A" else "B>A"
            append(longer, route + rest, sides(ends["1"][0]), ends)
            result.append(longer | {"taught_from": len(longer["messages"])})
    return result
