"""Models that run on PyTorch: how alike two texts are, and whether one follows from the other."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from liquet.disk_cache import DiskCache, key_of
from liquet.models.hub import ModelUnavailable, fetch

Numbers: TypeAlias = NDArray[np.float32]

_BATCH_TOKENS = 1500
_MOST_PADDING = 80  # tokens in a batch; past this, another batch is cheaper
_LONGEST = 384  # callers cut their text into pieces well below this


class _Encoder:
    def __init__(self, name: str, loader: Any) -> None:
        for limit in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
            os.environ.setdefault(limit, "32")  # PyTorch keeps a kernel for each shape of batch, and few recur
        self.name, self._folder = name, fetch(name)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._device, self._precision = _hardware()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(self._folder, local_files_only=True)
            model = loader.from_pretrained(
                self._folder, local_files_only=True, use_safetensors=True, dtype=self._precision
            )
        except Exception as error:  # a damaged file raises whatever its parser does
            raise ModelUnavailable(f"Cannot load the model {name}: {str(error).splitlines()[0]}") from error
        self._model = model.to(self._device).eval()

    def _batches(self, *texts: Sequence[str]) -> Iterator[tuple[list[int], Any]]:
        """Inputs of like length go together, so that little is spent on padding."""
        encoded = self._tokenizer(*map(list, texts), truncation=True, max_length=_LONGEST)
        lengths = [len(each) for each in encoded["input_ids"]]
        groups: list[list[int]] = []
        for at in sorted(range(len(lengths)), key=lambda at: -lengths[at]):
            width = lengths[groups[-1][0]] if groups else 0
            padding = sum(width - lengths[each] for each in (*groups[-1], at)) if groups else 0
            if not groups or width * (len(groups[-1]) + 1) > _BATCH_TOKENS or padding > _MOST_PADDING:
                groups.append([])
            groups[-1].append(at)
        for group in groups:
            rows = {key: [values[at] for at in group] for key, values in encoded.items()}
            yield group, self._tokenizer.pad(rows, return_tensors="pt").to(self._device)


class Embedder(_Encoder):
    def __init__(self, name: str) -> None:
        super().__init__(name, transformers.AutoModel)

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def embed(self, texts: Sequence[str]) -> Numbers:
        """One vector of length 1 for each text."""
        distinct = {text: at for at, text in enumerate(dict.fromkeys(texts))}
        vectors = np.zeros((len(distinct), self._model.config.hidden_size), np.float32)
        for group, batch in self._batches(list(distinct)) if distinct else ():
            tokens = self._model(**batch).last_hidden_state.float() * batch["attention_mask"][..., None]
            vectors[group] = torch.nn.functional.normalize(tokens.sum(1), dim=1).cpu().numpy()
        return vectors[[distinct[text] for text in texts]]


class Entailer(_Encoder):
    def __init__(self, name: str) -> None:
        super().__init__(name, transformers.AutoModelForSequenceClassification)
        labels = {label.lower(): at for at, label in self._model.config.id2label.items()}
        if not {"entailment", "neutral", "contradiction"} <= labels.keys():
            raise ModelUnavailable(f"The model {name} does not answer entailment, neutral and contradiction.")
        self._order = [labels[each] for each in ("entailment", "neutral", "contradiction")]
        self._memory, self._identity = DiskCache("inferences"), _identity(self._folder)

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def infer(self, pairs: Sequence[tuple[str, str]]) -> Numbers:
        """For each passage and statement, the log of the chance that it follows, is left open, and is contradicted."""
        keys = [key_of(self._identity, *pair) for pair in pairs]
        known = self._memory.recall(keys)
        new = list({key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}.items())
        fresh: dict[bytes, bytes] = {}
        for group, batch in self._batches(*zip(*(pair for _, pair in new), strict=True)) if new else ():
            answers = self._model(**batch).logits.float().log_softmax(-1)[:, self._order].cpu().numpy()
            fresh |= {new[at][0]: answer.tobytes() for at, answer in zip(group, answers, strict=True)}
        self._memory.keep(fresh)
        known |= fresh
        return np.frombuffer(b"".join(known[key] for key in keys), np.float32).reshape(-1, 3)


embedder, entailer = cache(Embedder), cache(Entailer)


def _hardware() -> tuple[str, torch.dtype]:
    """Half precision changes the answers by about a hundredth."""
    if torch.cuda.is_available():
        return "cuda", torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float32
    if torch.backends.mps.is_available():
        return "mps", torch.float32
    return "cpu", torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def _identity(folder: Path) -> str:
    files = sorted(folder.glob("*.safetensors"))
    return " ".join(f"{each.resolve()} {each.stat().st_size} {each.stat().st_mtime_ns}" for each in files)
