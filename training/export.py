"""Writes a trained checker as Liquet loads it: python training/export.py FOLDER

One file has the adapters. The other has the graph and the heads, and only names the large weights, which Liquet makes
from the adapters and the base model.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from network import Linear, Network
from onnxscript.optimizer import optimize
from torch import Tensor, nn
from torch.export import Dim
from train import CORPUS, batches, examples_of, run

from liquet.models.checker.base import ADAPTERS, GRAPH, TOKENIZER, WEIGHTS, base_folder
from liquet.models.checker.inputs import Words
from liquet.models.checker.weights import Weights, mapped, merged

OUTPUTS = ("verdicts", "reasons", "corrects", "roles")


class Rounded(nn.Module):
    """A layer in 8-bit integers.

    A few of DeBERTa's channels are huge, and plain rounding loses all the others. So each channel's size is first
    shared with the weights (Xiao and others, SmoothQuant, 2023), and each token is rounded on a scale of its own.
    """

    def __init__(self, layer: Linear, largest: Tensor) -> None:
        super().__init__()
        self.adapters = {name: each.detach().half().numpy() for name, each in layer.named_parameters()}
        self.register_buffer("shares", (largest / layer.weight.abs().amax(0)).clamp(1e-4).sqrt())
        self.register_buffer("bias", layer.bias)
        for given in ("small", "steps"):
            self.register_buffer(given, torch.zeros(0))

    def forward(self, x: Tensor) -> Tensor:
        x = x / self.shares
        size = torch.maximum(x.amax(-1, keepdim=True), -x.amin(-1, keepdim=True)) + 1e-9
        zero, step = torch.tensor(128, dtype=torch.uint8), torch.tensor(1 / 127)
        inputs = (
            _node("QuantizeLinear", (x / size, step, zero), torch.uint8, x.shape),
            self.small,
            step,
            self.steps,
            zero,
        )
        product = _node("com.microsoft::MatMulIntegerToFloat", inputs, x.dtype, (*x.shape[:-1], len(self.bias)), 1)
        return product * size + self.bias


def _node(kind: str, inputs: tuple, dtype: torch.dtype, shape: tuple, version: int | None = None) -> Tensor:
    return torch.onnx.ops.symbolic(kind, inputs, dtype=dtype, shape=shape, version=version)


class Shipped(nn.Module):
    """The network with its large weights as inputs."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: dict[str, Tensor], large: dict[str, Tensor]) -> list[Tensor]:
        out = torch.func.functional_call(self.network, large, (), inputs)
        return [out[name] for name in OUTPUTS]


@torch.no_grad()
def _round_layers(network: Network, samples: list[list]) -> None:
    largest: dict[Linear, Tensor] = {}

    def note(layer: Linear, given: tuple) -> None:
        seen = given[0].abs().flatten(0, -2).amax(0)
        largest[layer] = torch.maximum(largest.get(layer, seen), seen)

    for layer in network.modules():
        if isinstance(layer, Linear):
            layer.register_forward_pre_hook(note)
    for batch in samples:
        run(network, batch)
    for block in network.layers:
        for name, layer in list(block.named_children()):
            if isinstance(layer, Linear):
                setattr(block, name, Rounded(layer, largest[layer]))


def _in_half_precision(graph: onnx.GraphProto) -> None:
    for each in [each for each in graph.initializer if each.data_type == each.FLOAT and np.prod(each.dims) > 10_000]:
        name, half = each.name, onnx.numpy_helper.to_array(each).astype(np.float16)
        each.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
        graph.node.insert(0, onnx.helper.make_node("Cast", [each.name], [name], to=each.FLOAT))


def _as_absent_weights(graph: onnx.GraphProto, large: Weights) -> None:
    for each in [each for each in graph.input if each.name in large]:
        graph.input.remove(each)
        weight = graph.initializer.add(
            name=each.name, data_type=each.type.tensor_type.elem_type, dims=large[each.name].shape
        )
        weight.data_location = weight.EXTERNAL
        weight.external_data.add(key="location", value=ADAPTERS)


def rounded_network(base: Path, folder: Path) -> tuple[Network, list]:
    network = Network(base)
    network.load_state_dict(torch.load(folder / "checkpoint.pt")["network"])
    random = Random(0)
    checks, searches = examples_of([CORPUS / "fit/premises-01.txt"], Words(base / TOKENIZER), random, (1, 1))
    _round_layers(network, batches(checks, random)[:2] + batches(searches, random)[:3])
    return network, searches[:2]


def write_adapters(network: Network, file: Path) -> Weights:
    layers = {name: layer for name, layer in network.named_modules() if isinstance(layer, Rounded)}
    own = {f"{name}.{key}": each for name, layer in layers.items() for key, each in layer.adapters.items()}
    own |= {f"{name}.shares": layer.shares.numpy() for name, layer in layers.items()}
    np.savez(file, **own)
    return own


def traced(network: Network, sample: list, large: Weights) -> onnx.ModelProto:
    inputs = network.inputs([each.row for each in sample])
    inputs["shown"] = inputs["shown"][:, :-3].clone()  # or it would be taken for always as long as the passage
    free = {name: dict.fromkeys(range(each.ndim - (name == "embedded")), Dim.DYNAMIC) for name, each in inputs.items()}
    return torch.onnx.export(
        Shipped(network).eval(),
        kwargs={"inputs": inputs, "large": {name: torch.from_numpy(each) for name, each in large.items()}},
        input_names=[*inputs, *large],
        output_names=OUTPUTS,
        dynamic_shapes={"inputs": free, "large": dict.fromkeys(large)},
        opset_version=20,
        optimize=False,
        verbose=False,
    ).model_proto


def write(model: onnx.ModelProto, large: Weights, file: Path) -> None:
    model = optimize(model)
    _in_half_precision(model.graph)
    _as_absent_weights(model.graph, large)
    for part in (model.graph, *model.graph.node, *model.graph.input, *model.graph.output, *model.graph.initializer):
        del part.metadata_props[:]  # they hold paths on the computer that trained it
    del model.graph.value_info[:]
    file.write_bytes(model.SerializeToString())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, base = parser.parse_args().folder, base_folder()
    network, sample = rounded_network(base, folder)
    large = merged(mapped(base / WEIGHTS), write_adapters(network, folder / ADAPTERS))
    write(traced(network, sample, large), large, folder / GRAPH)
