"""A document as the index keeps it: its paragraphs, and where each term stands in them."""

import marshal
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from liquet.archive.anchors import Paragraph
from liquet.archive.languages import COMPOUNDING, stop_words_among
from liquet.archive.terms import is_unspaced, parts_of, terms_of, words_of

if TYPE_CHECKING:
    from liquet.archive.page import Page

_WINDOW_WORDS = 60
_OCR_WORDS = 100
_PLACE_BYTES = array("I").itemsize


class Entry(NamedTuple):
    """A place counts the words that are not stop words. A window is a few paragraphs, with the title in front."""

    terms: dict[str, bytes]  # the places of each, packed, since a search looks at few
    windows: list[int]  # the place where each starts, and where the last ends
    spans: list[tuple[int, int]]  # of each paragraph
    title: list[str]  # its terms, without stop words
    packed: list[bytes]  # each paragraph, since a search shows few

    def places_of(self, term: str) -> Sequence[int]:
        return memoryview(self.terms[term]).cast("I") if term in self.terms else ()

    def counts(self) -> dict[str, int]:
        return {term: len(places) // _PLACE_BYTES for term, places in self.terms.items()}

    @property
    def paragraphs(self) -> list[Paragraph]:
        return self.paragraphs_at(range(len(self.packed)))

    def paragraphs_at(self, places: Iterable[int]) -> list[Paragraph]:
        return [Paragraph(*marshal.loads(self.packed[at])) for at in places]


def analyse(page: "Page") -> tuple[Entry, list[list[str]]]:
    """With the terms of each window."""
    language = page.card.language
    places, starts, spans, windows = defaultdict[str, list[int]](list), [0], [], list[list[str]]()
    at = 0

    def add(text: str) -> tuple[int, int]:
        nonlocal at
        start, window = at, windows[-1]
        for word in words_of(text):
            terms, counts = _indexed(word, language)
            for each in terms:
                places[each].append(at)
            window += terms
            at += counts
        return start, at

    for context, paragraphs in _windows(page):
        windows.append([])
        add(f"{page.card.title}\n{context}")
        spans += [add(each.text) for each in paragraphs]
        starts.append(at := at + 1)
    title = words_of(page.card.title)
    stops = stop_words_among(title, language)
    packed = [marshal.dumps(tuple(each)) for each in page.paragraphs]
    terms = {term: array("I", each).tobytes() for term, each in places.items()}
    return Entry(terms, starts, spans, terms_of([e for e in title if e not in stops], language), packed), windows


@lru_cache(200_000)
def _indexed(word: str, language: str) -> tuple[tuple[str, ...], bool]:
    """Its terms, and whether it takes up a place."""
    [term] = terms_of([word], language)
    has_parts = (language in COMPOUNDING and len(term) > 6) or is_unspaced(word)
    return (term, *parts_of(term)) if has_parts else (term,), not stop_words_among([word], language)


def _windows(page: "Page") -> Iterator[tuple[str, Sequence[Paragraph]]]:
    """Each has words that only help to find the document, and then paragraphs."""
    from liquet.archive.frontmatter import texts_of
    from liquet.archive.page import articles_of

    card = page.card
    for group in grouped(page.paragraphs):
        yield "\n".join(dict.fromkeys(e for each in group for e in each.headings if e != card.title)), group
    names = (name for name, _, _ in card.authors)
    about = [
        card.description,
        *card.tags,
        *names,
        *card.aliases,
        *card.headlines[:3],
        card.date,
        *texts_of(page.meta.get("key_points")),
    ]
    if any(about) or not page.paragraphs:
        yield "\n".join([*about, *(() if page.paragraphs else page.body.split("\n"))]), ()
    for article in articles_of(page.meta):
        yield "\n".join(article.values()), ()
    words = page.ocr.split()
    for start in range(0, len(words), _OCR_WORDS):
        yield " ".join(words[start : start + _OCR_WORDS]), ()


def grouped(paragraphs: Sequence[Paragraph]) -> Iterator[list[Paragraph]]:
    group, size = list[Paragraph](), 0
    for each in paragraphs:
        if size >= _WINDOW_WORDS or (size >= _WINDOW_WORDS / 2 and each.headings != group[-1].headings):
            yield group
            group, size = [], 0
        group.append(each)
        size += max(len(each.text.split()), len(each.text) // 8)  # some scripts have no spaces
    if group:
        yield group
