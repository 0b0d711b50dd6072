"""The words that have been met, each analysed once and then known by its number."""

from array import array
from collections.abc import Callable
from functools import cache

import numpy as np

from liquet.archive.indexing.languages import COMPOUNDING, stop_words_among
from liquet.archive.indexing.segment import Array, key_of, ranges
from liquet.archive.indexing.terms import IN_TITLE, is_unspaced, parts_of, terms_of, words_of


class Lexicon:
    def __init__(self) -> None:
        self.stems, self.has_place = list[str](), bytearray()
        self._keys, self._bounds = array("Q"), array("q", [0])
        self._number, self._reader = cache(self._new_word), cache(self._new_reader)
        self.in_title = cache(self._new_in_title)
        self.gap = self._add("", (), has_place=True)  # which ends each window
        self.size = 0  # in characters

    def numbers_in(self, text: str, language: str) -> "array[int]":
        return array("i", b"".join(map(self._reader(language), text.split())))

    def terms_of(self, used: Array) -> tuple[Array, Array, Array]:
        """The keys of these words' terms in order, which of them each word has, and how many."""
        keys, bounds = np.array(self._keys), np.array(self._bounds)
        sizes, words, rows = np.diff(bounds), np.flatnonzero(np.bincount(used)), np.empty(len(keys), np.int64)
        own = ranges(bounds[words], sizes[words])
        distinct, rows[own] = np.unique(keys[own], return_inverse=True)
        return distinct, rows[ranges(bounds[used], sizes[used])], sizes[used]

    def _new_reader(self, language: str) -> Callable[[str], bytes]:
        """For what stands between two spaces, which is sooner looked up than taken apart."""

        def read(written: str) -> bytes:
            self.size += len(written)
            return array("i", [self._number(each, language) for each in words_of(written)]).tobytes()

        return cache(read)

    def _new_word(self, word: str, language: str) -> int:
        [stem] = terms_of([word], language)
        has_parts = (language in COMPOUNDING and len(stem) > 6) or is_unspaced(word)
        terms = (stem, *parts_of(stem)) if has_parts else (stem,)
        return self._add(stem, terms, has_place=not stop_words_among([word], language))

    def _new_in_title(self, stem: str) -> int:
        return self._add("", (IN_TITLE + stem,), has_place=False)

    def _add(self, stem: str, terms: tuple[str, ...], *, has_place: bool) -> int:
        self._keys.frombytes(b"".join(map(key_of, terms)))
        self._bounds.append(len(self._keys))
        self.has_place.append(has_place)
        self.stems.append(stem)
        return len(self.stems) - 1
