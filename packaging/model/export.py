"""Write a checkpoint as the folder that the app loads: ledger.onnx, tokenizer.json, version.txt."""

import argparse
import hashlib
import math
import os
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnx
import torch
from network import Network, tokenizer_of
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

_SMALL = 100_000


class _Likelihoods(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, tokens: Tensor, features: Tensor, pooling: Tensor) -> tuple[Tensor, ...]:
        return tuple(logits.softmax(-1) for logits in self.network(tokens, features, pooling))


def as_onnx(network: Network) -> onnx.ModelProto:
    """The float graph, for one passage of any length."""
    example = (torch.ones(1, 20).long(), torch.ones(1, 20, 5).long(), torch.ones(1, 3, 20))
    length, spans = torch.export.Dim("length", max=512), torch.export.Dim("spans", max=512)
    program = torch.onnx.export(
        _Likelihoods(network).eval(),
        example,
        input_names=["tokens", "features", "pooling"],
        output_names=["kind", "firm", "due", "fate", "same"],
        dynamic_shapes=({1: length}, {1: length}, {1: spans, 2: length}),
        verbose=False,
    )
    model = program.model_proto
    # The exporter notes the source file and line of every node.
    for part in (
        model.graph,
        *model.graph.node,
        *model.graph.input,
        *model.graph.output,
        *model.graph.initializer,
    ):
        del part.metadata_props[:]
    del model.graph.value_info[:]
    return model


def quantize(model: onnx.ModelProto, path: Path) -> None:
    """Eight bits for the word table and the encoder's matrices; the small parts stay float."""
    large = {tensor.name for tensor in model.graph.initializer if math.prod(tensor.dims) > _SMALL}
    large.discard("network.positions.weight")
    quantize_dynamic(
        model,
        path,
        op_types_to_quantize=["MatMul", "Gather"],
        nodes_to_quantize=[node.name for node in model.graph.node if large & set(node.input)],
        weight_type=QuantType.QInt8,
        per_channel=True,
        # Full-range weights overflow on x86 processors that lack VNNI.
        reduce_range=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--float", action="store_true", help="do not quantize, for comparison")
    options = parser.parse_args()
    network = Network.load(options.checkpoint)
    options.folder.mkdir(exist_ok=True)
    path = options.folder / "ledger.onnx"
    (onnx.save if options.float else quantize)(as_onnx(network), path)
    tokenizer_of(network.base).save(str(options.folder / "tokenizer.json"), pretty=False)
    version = hashlib.sha256(path.read_bytes()).hexdigest()[:16]
    (options.folder / "version.txt").write_text(f"{version}\n", encoding="ascii")


if __name__ == "__main__":
    main()
