"""Fine-tune an encoder on the labelled conversations. docs/model.md has the recipe."""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import composed
import corpus
import numpy as np
import prose
import replies
import torch
import written
from examples import Example, epoch
from network import Network, builder_of
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from app.ledger.passage import Passage

TARGETS = {"kind": 1.0, "firm": 0.4, "due": 0.4, "fate": 1.5, "same": 1.0}
COMPOSED_AN_EPOCH = 800
BATCH_TOKENS = 700
BATCHES_A_STEP = 2
WARM_UP_STEPS = 60
STEPS_AN_AVERAGE = 8
# Late epochs grow too sure of themselves; their mean with earlier ones does better on new mail.
AVERAGED_EPOCHS = 3


def conversations(
    shared: Path, hold_out: int | None, rng: random.Random
) -> list[corpus.Conversation]:
    """One epoch's conversations. Names and composed mail are drawn afresh each time."""
    given = [
        conversation
        for name in corpus.TRAINING_FILES
        for conversation in corpus.load(shared, name)
        if corpus.fold_of(conversation) != hold_out
    ]
    names = sorted({name for c in given if " " in (name := c["messages"][0]["from"])})
    return [
        *given,
        *replies.load(given),
        *prose.load(shared),
        *(written.cast(lines, "written", names, rng) for lines in written.blocks()),
        *(
            written.cast(composed.block(rng), "composed", names, rng)
            for _ in range(COMPOSED_AN_EPOCH)
        ),
    ]


def batches(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    """Batches of about equal length, so that little is spent on padding."""
    result: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda e: (_padded(e.passage), rng.random())):
        if result[-1] and (len(result[-1]) + 1) * _padded(example.passage) > BATCH_TOKENS:
            result.append([])
        result[-1].append(example)
    rng.shuffle(result)
    return result


def _padded(passage: Passage) -> int:
    return -(-len(passage.tokens) // 4) * 4


def inputs(passages: Sequence[Passage]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The network's arguments for a batch."""
    size, length = len(passages), max(map(_padded, passages))
    tokens = np.zeros((size, length), np.int64)
    features = np.zeros((size, length, 5), np.int64)
    pooling = np.zeros((size, max(1, *(len(p.spans) for p in passages)), length), np.float32)
    padding = torch.full((size, 1, 1, length), -1e4, dtype=torch.bfloat16)
    for row, passage in enumerate(passages):
        count = len(passage.tokens)
        tokens[row, :count] = passage.tokens
        features[row, :count] = passage.features
        padding[row, ..., :count] = 0
        for span, (start, end) in enumerate(passage.spans):
            pooling[row, span, start:end] = 1 / (end - start)
    return torch.tensor(tokens), torch.tensor(features), torch.tensor(pooling), padding


def losses(network: Network, batch: Sequence[Example]) -> Tensor:
    """The summed cross-entropy of each head."""
    with torch.autocast("cpu", torch.bfloat16):
        outputs = network(*inputs([example.passage for example in batch]))
    result = []
    for name, logits in zip(TARGETS, outputs, strict=True):
        target = np.zeros(logits.shape, np.float32)
        for row, example in enumerate(batch):
            values = getattr(example, name)
            target[row, : values.shape[0], : values.shape[1]] = values
        result.append(-(torch.tensor(target) * logits.float().log_softmax(-1)).sum())
    return torch.stack(result)


class Trainer:
    """Trains a network, and keeps a running average of its weights."""

    def __init__(self, network: Network, rate: float) -> None:
        self.network = network.train()
        self.average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.97))
        self.steps = 0
        depth = len(network.layers)
        # Lower layers move less, and what is new moves most.
        parts = [
            ([network.positions, network.norm], rate * 0.4),
            *(
                ([layer], rate * 0.4 ** (1 - n / depth))
                for n, layer in enumerate(network.layers, 1)
            ),
            ([network.features, network.head], 6e-4),
        ]
        groups = [
            {"params": [p for module in modules for p in module.parameters()], "peak": peak}
            for modules, peak in parts
        ]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)

    def step(self, group: Sequence[Sequence[Example]], progress: float) -> Tensor:
        """Learn from some batches, and return their losses. `progress` runs from 0 to 1."""
        self.steps += 1
        for settings in self.optimizer.param_groups:
            settings["lr"] = settings["peak"] * min(self.steps / WARM_UP_STEPS, 1 - progress)
        total = torch.zeros(len(TARGETS))
        for batch in group:
            parts = losses(self.network, batch)
            (parts @ torch.tensor(list(TARGETS.values())) / 60).backward()
            total += parts.detach()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 2.0, foreach=True)
        self.optimizer.step()
        self.optimizer.zero_grad()
        if self.steps % STEPS_AN_AVERAGE == 0:
            self.average.update_parameters(self.network)
        return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--base", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--rate", type=float, default=2e-4)
    parser.add_argument("--hold-out", type=int, help="a fold to leave out")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    network = Network.pretrained(options.base)
    builder, trainer = builder_of(network.base), Trainer(network, options.rate)
    shipped = AveragedModel(network)
    for number in range(options.epochs):
        examples = epoch(conversations(options.shared, options.hold_out, rng), builder, rng)
        schedule, total = batches(examples, rng), torch.zeros(len(TARGETS))
        for first in range(0, len(schedule), BATCHES_A_STEP):
            progress = (number + first / len(schedule)) / options.epochs
            total += trainer.step(schedule[first : first + BATCHES_A_STEP], progress)
        print(f"epoch {number + 1}", dict(zip(TARGETS, total.int().tolist(), strict=True)))
        if number >= options.epochs - AVERAGED_EPOCHS:
            shipped.update_parameters(trainer.average.module)
    shipped.module.save(options.checkpoint)


if __name__ == "__main__":
    main()
