"""Documents as a segment of the index. Each distinct word is analysed once, and its uses are placed all together."""

import marshal
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from liquet.archive.anchors import Paragraph
from liquet.archive.card import Card
from liquet.archive.entry import Entry, grouped
from liquet.archive.frontmatter import texts_of
from liquet.archive.languages import COMPOUNDING, stop_words_among
from liquet.archive.page import Page, articles_of, read_page
from liquet.archive.question import may_cite
from liquet.archive.segment import (
    Array,
    Layout,
    Segment,
    Terms,
    bounds_of,
    changes,
    key_of,
    layout_of,
    ranges,
    terms_at,
)
from liquet.archive.terms import IN_TITLE, is_unspaced, parts_of, terms_of, words_of

_OCR_WORDS = 100
_NUMBERED = re.compile(r"\[?(?:\(\w\)|\d{1,4}[A-Z]{0,3}(?:$|[.(]| [^a-z]))")
_GAP = ""  # a word that ends each window


class _Word(NamedTuple):
    stem: str
    keys: bytes  # of its terms
    has_place: bool


class _Read(NamedTuple):
    """A document, whose bounds are still counted in words."""

    card: Card
    outline: bytes
    title: list[str]
    packed: list[bytes]
    windows: list[int]
    spans: list[int]  # the start and the end of each paragraph


def analyser(root: Path) -> Callable[[Sequence[str]], Segment]:
    return partial(_segment_of, root)


def _segment_of(root: Path, names: Sequence[str]) -> Segment:
    numbering, uses = count(), list[int]()
    numbers = defaultdict[str, dict[str, int]](lambda: defaultdict(numbering.__next__))  # by language, and word
    documents = [_read(page, numbers[page.card.language], uses) for page in (read_page(root, e) for e in names)]
    known = {at: _analysed(word, language) for language, own in numbers.items() for word, at in own.items()}
    stems, keys, has_place = zip(*map(known.__getitem__, range(len(known))), strict=True)
    used = np.array(uses)
    places = bounds_of(np.array(has_place)[used])
    layout = layout_of(
        np.diff(places[[0, *(end for each in documents for end in each.windows[1:])]]),
        np.array([len(each.windows) - 1 for each in documents]),
    )
    stemmed = np.array(stems, object)[used]
    records = [record for each in documents for record in _records(each, places, stemmed)]
    packed = np.frombuffer(b"".join(records), np.uint8)
    return Segment(list(names), _terms(keys, used, places, layout), layout, packed, bounds_of([*map(len, records)]))


def _read(page: Page, numbers: dict[str, int], uses: list[int]) -> _Read:
    """Adds the number of each of its words to the uses."""
    card, windows, spans = page.card, [len(uses)], list[int]()
    heading = words_of(card.title)
    title = [word.stem for each in heading if (word := _analysed(each, card.language)).has_place]
    uses += (numbers[IN_TITLE + each] for each in title)
    for context, paragraphs in _windows(page):
        uses += map(numbers.__getitem__, heading + words_of(context))
        for each in paragraphs:
            start = len(uses)
            uses += map(numbers.__getitem__, words_of(each.text))
            spans += start, len(uses)
        uses.append(numbers[_GAP])
        windows.append(len(uses))
    return _Read(*_with_outline(page), title, [marshal.dumps(tuple(e)) for e in page.paragraphs], windows, spans)


def _records(read: _Read, places: Array, stems: Array) -> tuple[bytes, bytes, bytes]:
    start, end = read.windows[0], read.windows[-1]
    windows, spans = ((places.take(each) - places[start]).tolist() for each in (read.windows, read.spans))
    counts = Counter(stems[start:end].tolist())
    del counts[""]
    entry = Entry(windows, list(pairwise(spans))[::2], read.title, read.packed, marshal.dumps(dict(counts), 2))
    card = read.card._replace(length=windows[-1], windows=len(windows) - 1)
    return marshal.dumps(tuple(card)), marshal.dumps(tuple(entry)), read.outline


def _terms(keys: Sequence[bytes], used: Array, places: Array, layout: Layout) -> Terms:
    distinct, rows = np.unique(np.frombuffer(b"".join(keys), np.uint64), return_inverse=True)
    bounds = bounds_of([*map(len, keys)]) // distinct.itemsize
    counts = np.diff(bounds)[used]
    pairs = np.sort(rows[ranges(bounds[used], counts)] << 32 | places[:-1].repeat(counts))
    pairs = pairs[changes(pairs)]  # a stop word has the place of the next word, so one may stand there twice
    return terms_at(distinct, pairs >> 32, pairs & 0xFFFFFFFF, layout)


@lru_cache(200_000)
def _analysed(word: str, language: str) -> _Word:
    if word == _GAP:
        return _Word("", b"", True)
    if word.startswith(IN_TITLE):
        return _Word("", key_of(word), False)
    [stem] = terms_of([word], language)
    has_parts = (language in COMPOUNDING and len(stem) > 6) or is_unspaced(word)
    keys = b"".join(map(key_of, (stem, *parts_of(stem)) if has_parts else (stem,)))
    return _Word(stem, keys, not stop_words_among([word], language))


def _windows(page: Page) -> Iterator[tuple[str, Sequence[Paragraph]]]:
    """Each has words that only help to find the document, and then paragraphs."""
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


def _with_outline(page: Page) -> tuple[Card, bytes]:
    """Most documents have no numbering, and are spared the work."""
    card = page.card
    if not (card.is_citable and (card.under or may_cite(card.title) or any(map(_is_numbered, page.paragraphs)))):
        return card, b""
    from liquet.archive.provisions.summary import with_provisions

    return with_provisions(card, page.paragraphs)


def _is_numbered(paragraph: Paragraph) -> bool:
    openings = (paragraph.text[:14], *paragraph.wrapped, *(text for _, text in paragraph.below))
    return bool(paragraph.numbers or paragraph.lines) or any(_NUMBERED.match(e) or may_cite(e) for e in openings)
