"""Search by meaning as well as by words, with a small model on this computer.

It helps most with a story, whose words are not the document's. A multilingual model gained nothing on Norwegian.
"""

import os
from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import replace

from liquet.archive.indexing.entry import grouped
from liquet.archive.searching.abstention import story_share
from liquet.archive.searching.question import Question
from liquet.archive.searching.ranking import Match, match
from liquet.archive.snapshot import Snapshot
from liquet.disk_cache import DiskCache, key_of
from liquet.extras import require
from liquet.models.checker.base import SHIPPED
from liquet.models.hub import ModelUnavailable

require("local", "--semantic")

import numpy as np  # noqa: E402

from liquet.archive.searching.answers import answer_confidence  # noqa: E402
from liquet.models.checker.runtime import Checker, load_checker  # noqa: E402
from liquet.models.encoders import Numbers, embedder  # noqa: E402

_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_NEAREST = 12
_ALIKE, _CONFIDENCE = 0.45, 6.0


class Meaning:
    def __init__(self, snapshot: Snapshot, names: Collection[str]) -> None:
        self._snapshot, self._names = snapshot, sorted(names)
        self._model = os.environ.get("LIQUET_EMBEDDING_MODEL") or _MODEL
        texts = [self._windows(name) for name in self._names]
        self._starts = np.cumsum([0, *map(len, texts)])
        self._vectors = self._embedded([each for own in texts for each in own])
        self.notes: list[str] = []
        self._checker: Checker | None = None
        try:
            self._checker = load_checker(None, SHIPPED)
        except ModelUnavailable as error:
            self.notes.append(f"Whether the passages answer the question was not checked. {error}")

    def blended(
        self, text: str, question: Question, matches: Sequence[Match], confidence: float
    ) -> tuple[list[Match], float]:
        if not self._names:
            return [], confidence
        alike = self._vectors @ self._embedded([text])[0]
        best = np.maximum.reduceat(alike, self._starts[:-1])
        found = {each.profile.id: each for each in matches}
        for name in (self._names[at] for at in np.argsort(-best, kind="stable")[:_NEAREST]):
            found[name] = found.get(name) or match(self._snapshot, question, name)
        top, blended = max(each.score for each in found.values()) or 1, []
        weight = 1 + 2 * story_share(question)  # against 1 for the best score by words
        for name, each in found.items():
            at = bisect_right(self._names, name) - 1
            own = alike[self._starts[at] : self._starts[at + 1]].clip(0).tolist()
            most = max(each.windows.values(), default=0) or 1
            windows = {w: most * (each.windows.get(w, 0) / most + weight * e) for w, e in enumerate(own)}
            blended.append(replace(each, score=each.score / top + weight * max(own), windows=windows))
        blended.sort(key=lambda each: (-each.score, each.profile.id))
        return blended, (confidence if matches else 0) + _CONFIDENCE * (float(best.max()) - _ALIKE)

    def checked(self, text: str, question: Question, matches: Sequence[Match], confidence: float) -> float:
        return answer_confidence(self._checker, text, question, matches, confidence) if self._checker else confidence

    def _windows(self, name: str) -> list[str]:
        profile = self._snapshot.profiles[name]
        texts = [" ".join(each.text for each in group) for group in grouped(self._snapshot.paragraphs(name))]
        return [f"{profile.title}. {each}" for each in texts or [profile.description]]

    def _embedded(self, texts: Sequence[str]) -> Numbers:
        memory, keys = DiskCache("vectors"), [key_of(self._model, each) for each in texts]
        known = memory.recall(keys)
        new = [(key, text) for key, text in zip(keys, texts, strict=True) if key not in known]
        for start in range(0, len(new), 1000):
            some, words = zip(*new[start : start + 1000], strict=True)
            fresh = dict(zip(some, (each.tobytes() for each in embedder(self._model).embed(words)), strict=True))
            memory.keep(fresh)
            known |= fresh
        return np.array([np.frombuffer(known[key], np.float32) for key in keys])
