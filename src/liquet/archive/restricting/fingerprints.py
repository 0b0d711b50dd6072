"""A text as its sentences, by which it is known again after it has been saved, wrapped or divided in another way."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from heapq import nlargest
from typing import TYPE_CHECKING

from liquet.archive.files.frontmatter import texts_of
from liquet.archive.files.profile import SENTENCES
from liquet.archive.indexing.terms import words_of

if TYPE_CHECKING:
    from liquet.archive.files.page import Page

_END = re.compile(r"[.!?;:]+[\"'”’)\]]*(?:\s|$)|[。！？।\n]")
_MOST_KEPT = 10_000  # fingerprints of one text
_MOST_VERSIONS = 8
_OPENING = 1500  # characters of a paragraph


def texts_in(page: "Page") -> list[str]:
    """The source's words: of a scan, its OCR."""
    return unwrapped(page.ocr) if page.ocr.strip() else [each.text for each in page.paragraphs]


def unwrapped(text: str) -> list[str]:
    return [" ".join(each.split()) for each in re.split(r"\n\s*\n", text)]


def sentences_in(texts: Iterable[str]) -> Iterator[str]:
    """Each as its letters alone."""
    return filter(None, ("".join(words_of(each)) for text in texts for each in _END.split(text)))


def fingerprint(sentence: str) -> str:
    """It can confirm a guess at a whole sentence, and gives nothing else away."""
    return blake2b(sentence.encode(errors="replace"), digest_size=5).hexdigest()


def fingerprints(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(map(fingerprint, sentences_in(texts)))


def landmarks(texts: Sequence[str]) -> tuple[str, ...]:
    """Of the longest sentences near its start. They find the copies of a text that is known only by fingerprints."""
    pieces = [piece for text in texts[:6] for piece in text[:_OPENING].split(". ")[:3]]  # cheaply, for every document
    return tuple(map(fingerprint, nlargest(3, sentences_in(nlargest(2, pieces, key=len)), key=len)))


def digest_of_words(texts: Iterable[str]) -> str:
    letters = "".join(sentences_in(texts))
    return letters and blake2b(letters.encode(errors="replace"), digest_size=8).hexdigest()


def versions_of(page: "Page") -> list[frozenset[str]]:
    """Of its text, and of those that it had while it was restricted or before it was withdrawn."""
    earlier = (frozenset(each.split()) for each in texts_of(page.meta.get(SENTENCES)))
    return list(filter(None, dict.fromkeys([fingerprints(texts_in(page)), *earlier])))


def remembered(pages: Iterable["Page"]) -> list[str]:
    """For the frontmatter of whatever takes their place."""
    versions = dict.fromkeys(each for page in pages for each in versions_of(page))
    return [" ".join(sorted(each)[:_MOST_KEPT]) for each in versions][:_MOST_VERSIONS]
