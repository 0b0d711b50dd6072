"""The checker's large weights: the base model's, with our adapters merged in, rounded to small integers."""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from liquet.machine import cores

Weights: TypeAlias = Mapping[str, NDArray[Any]]

LAYERS, HEAD_SIZE = 12, 64
PARTS = {  # of a layer, by our name and the base model's
    "attend": tuple(f"attention.self.{each}_proj" for each in ("query", "key", "value")),
    "mix": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
_LEVELS = 63  # with 127, processors without VNNI overflow


def mapped(file: Path) -> Weights:
    """The safetensors library would copy all 400 MB of word vectors, of which a dossier needs a few hundred."""
    data = np.memmap(file, np.uint8, "r")
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    return {
        name.removeprefix("deberta."): np.asarray(data[start:][slice(*each["data_offsets"])])
        .view(np.float32)
        .reshape(each["shape"])
        for name, each in json.loads(data[8:start].tobytes()).items()
        if each.get("dtype") == "F32"
    }


def merged(base: Weights, adapters: Weights) -> Weights:
    """By the names that the graph knows them by."""
    table = base["encoder.rel_embeddings.weight"]
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + 1e-7)
    distances = table * base["encoder.LayerNorm.weight"] + base["encoder.LayerNorm.bias"]
    with ThreadPoolExecutor(min(4, cores())) as pool:
        layers = pool.map(partial(_layer, base, adapters, distances), range(LAYERS))
        return {name: weight for layer in layers for name, weight in layer.items()}


def _layer(base: Weights, adapters: Weights, distances: NDArray[np.float32], at: int) -> Weights:
    made, prefix = {}, f"encoder.layer.{at}"
    for part, names in PARTS.items():
        own = f"layers.{at}.{part}"
        weight = np.concatenate([base[f"{prefix}.{name}.weight"] for name in names])
        if f"{own}.up" in adapters:
            weight += adapters[f"{own}.up"].astype(np.float32) @ adapters[f"{own}.down"].astype(np.float32)
        weight *= adapters[f"{own}.shares"]
        made[f"{own}.steps"] = steps = np.maximum(weight.max(1), -weight.min(1)) / _LEVELS
        weight /= steps[:, None]
        made[f"{own}.small"] = np.ascontiguousarray(np.rint(weight, out=weight).astype(np.int8).T)
    far = [
        base[f"{prefix}.{e}.weight"] @ distances.T + base[f"{prefix}.{e}.bias"][:, None] for e in PARTS["attend"][:2]
    ]
    return made | {f"layers.{at}.far": np.stack(far).reshape(2, -1, HEAD_SIZE, len(distances))}
