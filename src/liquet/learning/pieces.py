"""A dossier as the pieces that could be quoted, each with its words as numbers."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import Stemmer
from scipy import sparse

from liquet.reading.layout.excerpt import Span
from liquet.reading.passages import Passage, PreparedDossier

Matrix: TypeAlias = Any  # SciPy's sparse array, with a row for each piece

SLOTS = 2**17  # words are hashed into these, so that a learned file holds none
_LONG_SENTENCE, _SHORTEST_PIECE = 300, 80
_ITEM = re.compile(r"\(?\w{1,4}[.)] |[a-z•-]")
_NEW_LIMB = re.compile(r"(?:and |or )?\(\w{1,3}\) ")


@dataclass(frozen=True, slots=True)
class Piece:
    """A sentence, a field with its label, or one limb of a long sentence."""

    passage: Passage
    span: Span  # in the passage
    text: str
    lead_in: str  # of the list or the sentence that it is part of

    def holds(self, span: Span) -> bool:
        return self.span[0] <= span[0] <= self.span[1]


def pieces_of(prepared: PreparedDossier) -> Iterator[Piece]:
    lead_in = ""
    for passage in prepared.passages:
        limbs, document = _limbs(passage), passage.source.document.text
        for at, span in enumerate(limbs):
            words = passage.text[slice(*span)]
            text = f"{passage.label.text}: {words}" if at == 0 and passage.label else words
            start, end = passage.sentence.quote(*span)
            before = document[max(0, start - 8) : start].rpartition("\n")[2]
            lead_in = lead_in if at or _ITEM.match(text) or _ITEM.match(before.lstrip()) else ""
            yield Piece(passage, span, text, lead_in)
            if ":" in document[end - 1 : end + 1] or (at == 0 and len(limbs) > 1 and not lead_in):
                lead_in = text[-200:]


def slot_of(word: str) -> int:
    return zlib.crc32(_new_stemmer().stemWord(word).encode("utf-8", "replace")) % SLOTS


def word_counts(texts: Sequence[str]) -> Matrix:
    """Stems and pairs of stems, damped by a logarithm."""
    rows, stemmer = [], _new_stemmer()
    for text in texts:
        stems = stemmer.stemWords(re.findall(r"\w+", re.sub(r"\d+", "0", text.lower())))
        grams = [*stems, *map(" ".join, pairwise(stems))]
        rows.append(Counter(zlib.crc32(each.encode("utf-8", "replace")) % SLOTS for each in grams))
    counts = np.array([count for row in rows for count in row.values()], np.float32)
    slots, starts = [slot for row in rows for slot in row], np.cumsum([0, *map(len, rows)])
    return sparse.csr_array(
        (1 + np.log(counts), np.array(slots, np.int32), starts.astype(np.int32)), (len(rows), SLOTS)
    )


def weighted(counts: Matrix, rarity: Any) -> Matrix:
    """Rare words count for more, and each row has length 1."""
    matrix = counts.multiply(rarity).tocsr()
    lengths = np.sqrt(matrix.multiply(matrix).sum(1))
    return matrix.multiply(1 / np.maximum(lengths, 1e-6)[:, None]).tocsr()


def _new_stemmer() -> Stemmer.Stemmer:
    """Threads cannot share one, and one costs almost nothing to make."""
    return Stemmer.Stemmer("english")


def _limbs(passage: Passage) -> list[Span]:
    limbs = [(0, passage.clauses[0].end)]
    for clause in passage.clauses[1:]:
        opens = passage.text[: clause.start].rstrip().endswith((";", ":")) or _NEW_LIMB.match(clause.text)
        if len(passage.text) > _LONG_SENTENCE and opens and clause.start - limbs[-1][0] > _SHORTEST_PIECE:
            limbs.append((clause.start, clause.end))
        limbs[-1] = limbs[-1][0], clause.end
    return limbs
