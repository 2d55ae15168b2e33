"""Runs the shipped network. Importing this is slow, so do it only when there is mail to judge."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

# ONNX Runtime reads this as it is imported, and otherwise uploads usage data.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from app.ledger.passage import Earlier, Letter, Passage, PassageBuilder
from app.values.findings import SentenceVerdict, Verdict

type Likelihoods = NDArray[np.float32]

_NEGLIGIBLE = 0.02
_DIGITS = 3


class Model:
    """Each passage is run alone, so that no verdict depends on what else was being judged."""

    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        start, separator = tokenizer.encode("").ids
        self._builder = PassageBuilder(
            lambda text: tokenizer.encode(text, add_special_tokens=False).ids, start, separator
        )
        options = onnxruntime.SessionOptions()
        # Passages are too short to share out: more threads cost more than they save.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            folder / "ledger.onnx",
            options,
            providers=["CPUExecutionProvider"],
            # The fused kernel is five times slower than the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )

    def judge(self, letter: Letter, earlier: Sequence[Earlier]) -> Verdict:
        settles: list[float] = []
        sentences: list[SentenceVerdict] = []
        for passage in self._builder.build(letter, earlier):
            if passage.spans:
                kind, firm, due, fate, same = self._run(passage)
                settles += _rounded(fate[: passage.earlier, -1])
                sentences += _sentences(passage, len(earlier), kind, firm, due, same)
        return Verdict(tuple(settles), tuple(sentences))

    def _run(self, passage: Passage) -> list[Likelihoods]:
        pooling = np.zeros((1, len(passage.spans), len(passage.tokens)), np.float32)
        for row, (start, end) in enumerate(passage.spans):
            pooling[0, row, start:end] = 1 / (end - start)
        inputs = {
            "tokens": np.array([passage.tokens], np.int64),
            "features": np.array([passage.features], np.int64),
            "pooling": pooling,
        }
        return [output[0] for output in self._session.run(None, inputs)]


def _rounded(values: Likelihoods) -> list[float]:
    return [round(value, _DIGITS) for value in values.tolist()]


def _sentences(
    passage: Passage,
    earlier: int,
    kind: Likelihoods,
    firm: Likelihoods,
    due: Likelihoods,
    same: Likelihoods,
) -> Iterator[SentenceVerdict]:
    shift = passage.first - passage.earlier
    for row in range(passage.earlier, len(passage.spans)):
        idle, promise, request, decision = _rounded(kind[row])
        if idle > 1 - _NEGLIGIBLE:
            continue
        links = tuple(
            (span if span < passage.earlier else earlier + span + shift, likelihood)
            for span, likelihood in enumerate(_rounded(same[row, :row]))
            if likelihood > _NEGLIGIBLE
        )
        is_firm, dated = _rounded(firm[row])[-1], _rounded(due[row])[-1]
        yield SentenceVerdict(row + shift, promise, request, decision, is_firm, dated, links)
