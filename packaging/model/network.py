"""The network: a BERT-shaped encoder with the heads that the ledger needs.

The encoder is written out here so that it can stay in bfloat16, use a cheap dropout, and export to
a plain graph.
"""

import json
import random
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from app.ledger.passage import Feature, PassageBuilder

_PAIR_WIDTH = 96
_BLOCKED = -1e4
_FURTHEST = 6


def tokenizer_of(base: str) -> Tokenizer:
    """The base model's tokenizer, with no padding and no limit."""
    tokenizer = Tokenizer.from_file(hf_hub_download(base, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def builder_of(base: str) -> PassageBuilder:
    """A passage builder with the base model's vocabulary."""
    tokenizer = tokenizer_of(base)
    start, separator = tokenizer.encode("").ids
    return PassageBuilder(
        lambda text: tokenizer.encode(text, add_special_tokens=False).ids, start, separator
    )


class _Dropout(nn.Module):
    """Cuts its masks from one pool, since drawing random numbers is slow on a CPU."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.pool = ((torch.rand(1 << 23) > rate) / (1 - rate)).bfloat16()

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        start = random.randrange(len(self.pool) - values.numel())
        return values * self.pool[start : start + values.numel()].view(values.shape)


class _Layer(nn.Module):
    def __init__(self, width: int, heads: int, epsilon: float, dropout: _Dropout) -> None:
        super().__init__()
        self.heads = heads
        self.dropout = dropout
        self.qkv = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, epsilon)
        self.up = nn.Linear(width, 4 * width)
        self.down = nn.Linear(4 * width, width)
        self.down_norm = nn.LayerNorm(width, epsilon)

    def forward(self, hidden: Tensor, padding: Tensor | None) -> Tensor:
        query, key, value = (
            self.qkv(hidden).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        )
        scores = (query * query.shape[-1] ** -0.5) @ key.transpose(-1, -2)
        weights = (scores if padding is None else scores + padding).softmax(-1)
        mixed = self.mix((weights @ value).transpose(1, 2).flatten(2))
        hidden = self.mix_norm(hidden + self.dropout(mixed))
        return self.down_norm(hidden + self.dropout(self.down(functional.gelu(self.up(hidden)))))


class Network(nn.Module):
    """Reads passages, and gives logits for each of their spans.

    kind: none, promise, request, decision. firm: borderline or not. due: undated or dated.
    fate (of an earlier sentence): unrelated, continued, settled. same: the span that this one
    restates or accepts, or itself.
    """

    def __init__(self, base: str) -> None:
        super().__init__()
        config = json.loads(Path(hf_hub_download(base, "config.json")).read_text(encoding="utf-8"))
        width, epsilon = config["hidden_size"], config["layer_norm_eps"]
        self.base = base
        self.dropout = _Dropout(0.1)
        self.words = nn.Embedding(config["vocab_size"], width).requires_grad_(requires_grad=False)
        self.positions = nn.Embedding(512, width)
        self.features = nn.Embedding(len(Feature), width, padding_idx=0)
        nn.init.zeros_(self.features.weight)
        self.norm = nn.LayerNorm(width, epsilon)
        self.layers = nn.ModuleList(
            _Layer(width, config["num_attention_heads"], epsilon, self.dropout)
            for _ in range(config["num_hidden_layers"])
        )
        self.head = nn.ModuleDict(
            {
                "span": nn.Sequential(
                    nn.LayerNorm(2 * width), nn.Linear(2 * width, width), nn.GELU()
                ),
                "order": nn.Embedding(_FURTHEST + 1, _PAIR_WIDTH),
                "answer": nn.Linear(_PAIR_WIDTH, 1 + _PAIR_WIDTH),
                "fate": nn.Sequential(
                    nn.Linear(width + _PAIR_WIDTH, _PAIR_WIDTH),
                    nn.GELU(),
                    nn.Linear(_PAIR_WIDTH, 3),
                ),
                "link": nn.Linear(_PAIR_WIDTH, 1),
                "single": nn.Linear(width, 4 + 2 + 2 + 1),
                "later": nn.Linear(width, _PAIR_WIDTH),
                "former": nn.Linear(width, _PAIR_WIDTH),
                "pair": nn.Sequential(nn.Linear(3 * _PAIR_WIDTH, _PAIR_WIDTH), nn.GELU()),
            }
        )

    @classmethod
    def pretrained(cls, base: str) -> Network:
        """The base model's encoder, with untrained heads."""
        network = cls(base)
        source = load_file(hf_hub_download(base, "model.safetensors"))
        state = {
            "words.weight": source["embeddings.word_embeddings.weight"],
            "positions.weight": source["embeddings.position_embeddings.weight"]
            + source["embeddings.token_type_embeddings.weight"][0],
        }
        names = {
            "qkv": ("attention.self.query", "attention.self.key", "attention.self.value"),
            "mix": ("attention.output.dense",),
            "mix_norm": ("attention.output.LayerNorm",),
            "up": ("intermediate.dense",),
            "down": ("output.dense",),
            "down_norm": ("output.LayerNorm",),
        }
        for part in ("weight", "bias"):
            state[f"norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
            for number in range(len(network.layers)):
                for ours, theirs in names.items():
                    pieces = [source[f"encoder.layer.{number}.{name}.{part}"] for name in theirs]
                    state[f"layers.{number}.{ours}.{part}"] = torch.cat(pieces)
        network.load_state_dict(state, strict=False)
        return network

    def forward(
        self, tokens: Tensor, features: Tensor, pooling: Tensor, padding: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """`pooling` has a row for each span, which averages its tokens."""
        hidden = (
            self.words(tokens)
            + self.positions.weight[: tokens.shape[1]]
            + self.features(features).sum(2)
        )
        hidden = self.norm(hidden).to(
            torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float32
        )
        hidden = self.dropout(hidden)
        for layer in self.layers:
            hidden = layer(hidden, padding)
        pooled = pooling @ hidden
        spans = self.head["span"](torch.cat([pooled, hidden[:, :1].expand_as(pooled)], -1))
        spans = self.dropout(spans)
        kind, firm, due, alone = self.head["single"](spans).split([4, 2, 2, 1], -1)
        later, former = torch.broadcast_tensors(
            self.head["later"](spans).unsqueeze(2), self.head["former"](spans).unsqueeze(1)
        )
        order = torch.arange(pooling.shape[1])
        gap = order.unsqueeze(1) - order
        pairs = self.head["pair"](
            torch.cat(
                [later + self.head["order"](gap.clamp(0, _FURTHEST)), former, later * former], -1
            )
        )
        links = self.head["link"](pairs).squeeze(-1)
        same = torch.where(gap > 0, links, torch.where(gap == 0, alone, _BLOCKED))
        # An earlier sentence looks for its answer among the new ones, or else at itself.
        is_new = (pooling * (features[:, None, :, 0] == Feature.NEW.value)).sum(
            -1, keepdim=True
        ) > 0.5
        fit, answer = self.head["answer"](pairs).split([1, _PAIR_WIDTH], -1)
        attention = torch.where((is_new | (gap == 0)).unsqueeze(-1), fit, _BLOCKED).softmax(1)
        fate = self.head["fate"](torch.cat([spans, (attention * answer).sum(1)], -1))
        return kind, firm, due, fate, same

    def save(self, path: Path) -> None:
        """Write a checkpoint."""
        torch.save({"base": self.base, "state": self.state_dict()}, path)

    @classmethod
    def load(cls, path: Path) -> Network:
        """Read a checkpoint."""
        checkpoint = torch.load(path)
        network = cls(checkpoint["base"])
        network.load_state_dict(checkpoint["state"])
        return network.eval()
