"""Runs the checker with ONNX Runtime."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from liquet.machine import cores
from liquet.models.checker.base import ADAPTERS, CALIBRATION, GRAPH, TOKENIZER, WEIGHTS, base_folder
from liquet.models.checker.inputs import Row, Words, stacked
from liquet.models.checker.prepared import prepared_weights
from liquet.models.checker.weights import mapped
from liquet.models.hub import ModelUnavailable

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

Numbers: TypeAlias = NDArray[np.float32]

_BATCH = 700  # tokens


@dataclass(frozen=True, slots=True)
class Answer:
    """For one row, as logits."""

    verdicts: Numbers  # the passage's own, which answers a check, and then one for each statement
    reasons: Numbers
    corrects: Numbers  # by token
    roles: Numbers  # by statement, token and role


@dataclass(frozen=True, slots=True)
class Calibration:
    """Turns the checker's scores into the chance that a value is right."""

    weights: dict[str, float]
    sure: float  # the chance from which a value is stated


_UNCALIBRATED = Calibration({"check": 0.5, "search": 0.3, "settles": 0.3, "value": 0.3, "accounted": 2, "bias": -1}, 2)


class Checker:
    def __init__(self, base: Path | None, own: Path) -> None:
        """With no folder for the base model, it comes from Hugging Face."""
        base = base or base_folder()
        graph, adapters = ((own / name).read_bytes() for name in (GRAPH, ADAPTERS))
        self.digest = sha256(graph + adapters).hexdigest()
        self.calibration = _calibration(own / CALIBRATION, self.digest) or _UNCALIBRATED
        self.is_calibrated = self.calibration is not _UNCALIBRATED
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = cores(), 3
        options.enable_mem_pattern = False  # it plans for each shape, and few recur
        options.add_session_config_entry("session.force_spinning_stop", "1")  # other work may want the core
        try:
            made = prepared_weights(base, adapters, self.digest)
            options.add_external_initializers(
                list(made), list(map(onnxruntime.OrtValue.ortvalue_from_numpy, made.values()))
            )
            slower = {"BiasGeluFusion"}
            self._session = onnxruntime.InferenceSession(
                graph, options, providers=["CPUExecutionProvider"], disabled_optimizers=slower
            )
        except ModelUnavailable:
            raise
        except Exception as error:  # ONNX Runtime's errors share no other base
            raise ModelUnavailable(f"Cannot load the checker in {own}: {str(error).splitlines()[0]}") from error
        self.words = Words(base / TOKENIZER)
        self._embeddings = mapped(base / WEIGHTS)["embeddings.word_embeddings.weight"]

    def run(self, rows: Sequence[Row]) -> list[Answer]:
        answers: dict[int, Answer] = {}
        for batch in _batches(rows):
            answers |= zip(batch, self._answers([rows[at] for at in batch]), strict=True)
        return [answers[at] for at in range(len(rows))]

    def _answers(self, batch: Sequence[Row]) -> list[Answer]:
        inputs = stacked(batch)
        inputs["embedded"] = self._embeddings[inputs.pop("ids")]
        return [
            Answer(
                verdicts[: 1 + (count := len(row.statements))],
                reasons,
                corrects[: len(row.passage)],
                roles[:count, : len(row.passage)],
            )
            for row, verdicts, reasons, corrects, roles in zip(batch, *self._session.run(None, inputs), strict=True)
        ]


load_checker = cache(Checker)


def _calibration(file: Path, digest: str) -> Calibration | None:
    """None unless it was fitted to these very weights."""
    if not file.exists():
        return None
    try:
        written = json.loads(file.read_bytes())
        return Calibration(written["weights"], written["sure"]) if written["sha256"] == digest else None
    except (ValueError, LookupError, TypeError) as error:
        raise ModelUnavailable(f"{file} is damaged. Run training/calibrate.py again.") from error


def _batches(rows: Sequence[Row]) -> Iterator[list[int]]:
    """Rows of like length go together, so that little is spent on padding."""
    batch: list[int] = []
    for at in sorted(range(len(rows)), key=lambda at: -len(rows[at])):
        width = len(rows[batch[0]]) if batch else 0
        if batch and (width * (len(batch) + 1) > _BATCH or len(rows[at]) < 0.8 * width):
            yield batch
            batch = []
        batch.append(at)
    yield from [batch] if batch else []
