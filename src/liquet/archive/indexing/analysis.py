"""Documents as a segment of the index."""

import marshal
import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from liquet.archive.files.anchors import Paragraph
from liquet.archive.files.frontmatter import texts_of
from liquet.archive.files.page import Page, articles_of, read_pages
from liquet.archive.files.profile import Profile
from liquet.archive.indexing.entry import Entry, grouped
from liquet.archive.indexing.lexicon import Lexicon
from liquet.archive.indexing.segment import (
    Array,
    Segment,
    bounds_of,
    changes,
    layout_of,
    terms_at,
)
from liquet.archive.restricting.fingerprints import landmarks, texts_in
from liquet.archive.searching.question import may_cite

_OCR_WORDS = 100
_NUMBERED = re.compile(r"\[?(?:\(\w\)|\d{1,4}[A-Z]{0,3}(?:$|[.(]| [^a-z]))")
_LARGEST_LEXICON = 3_000_000  # characters


class _Read(NamedTuple):
    """A document, whose bounds are still counted in words."""

    profile: Profile
    outline: bytes
    title: list[str]
    packed: list[bytes]
    windows: list[int]
    spans: list[int]  # the start and the end of each paragraph


class Analyser:
    def __init__(self, root: Path) -> None:
        self._root, self._lexicon = root, Lexicon()

    def __call__(self, names: Sequence[str]) -> Segment:
        if self._lexicon.size > _LARGEST_LEXICON:
            self._lexicon = Lexicon()
        lexicon, uses = self._lexicon, array("i")
        documents = [_read(page, lexicon, uses) for page in read_pages(self._root, names)]
        used = np.array(uses, np.int64)
        places, stems = bounds_of(np.array(lexicon.has_place)[used]), np.array(lexicon.stems, object)[used]
        layout = layout_of(
            np.diff(places[[0, *(end for each in documents for end in each.windows[1:])]]),
            np.array([len(each.windows) - 1 for each in documents]),
        )
        keys, rows, counts = lexicon.terms_of(used)
        pairs = np.sort(rows << 32 | places[:-1].repeat(counts))
        pairs = pairs[changes(pairs)]  # a stop word has the place of the next word, so one may stand there twice
        terms = terms_at(keys, pairs >> 32, pairs & 0xFFFFFFFF, layout)
        records = [record for each in documents for record in _records(each, places, stems)]
        packed = np.frombuffer(b"".join(records), np.uint8)
        return Segment(list(names), terms, layout, packed, bounds_of([*map(len, records)]))


def _read(page: Page, lexicon: Lexicon, uses: "array[int]") -> _Read:
    """Adds the number of each of its words to the uses."""
    language, windows, spans = page.profile.language, [len(uses)], list[int]()
    heading = lexicon.numbers_in(page.profile.title, language)
    title = [lexicon.stems[each] for each in heading if lexicon.has_place[each]]
    uses.extend(map(lexicon.in_title, title))
    for context, paragraphs in _windows(page):
        uses += heading + lexicon.numbers_in(context, language)
        for each in paragraphs:
            start = len(uses)
            uses += lexicon.numbers_in(each.text, language)
            spans += start, len(uses)
        uses.append(lexicon.gap)
        windows.append(len(uses))
    profile, outline = _with_outline(page)
    profile = profile._replace(landmarks=landmarks(texts_in(page)))
    return _Read(profile, outline, title, [marshal.dumps(tuple(e)) for e in page.paragraphs], windows, spans)


def _records(read: _Read, places: Array, stems: Array) -> tuple[bytes, bytes, bytes]:
    start, end = read.windows[0], read.windows[-1]
    windows, spans = ((places.take(each) - places[start]).tolist() for each in (read.windows, read.spans))
    counts = Counter(stems[start:end].tolist())
    del counts[""]
    entry = Entry(windows, list(pairwise(spans))[::2], read.title, read.packed, marshal.dumps(dict(counts), 2))
    profile = read.profile._replace(length=windows[-1], windows=len(windows) - 1)
    return marshal.dumps(tuple(profile)), marshal.dumps(tuple(entry)), read.outline


def _windows(page: Page) -> Iterator[tuple[str, Sequence[Paragraph]]]:
    """Each has words that only help to find the document, and then paragraphs."""
    profile = page.profile
    for group in grouped(page.paragraphs):
        yield "\n".join(dict.fromkeys(e for each in group for e in each.headings if e != profile.title)), group
    names = (name for name, _, _ in profile.authors)
    about = [
        profile.description,
        *profile.tags,
        *names,
        *profile.aliases,
        *profile.headlines[:3],
        profile.date,
        *texts_of(page.meta.get("key_points")),
    ]
    if any(about) or not page.paragraphs:
        yield "\n".join([*about, *(() if page.paragraphs else page.body.split("\n"))]), ()
    for article in articles_of(page.meta):
        yield "\n".join(article.values()), ()
    words = page.ocr.split()
    for start in range(0, len(words), _OCR_WORDS):
        yield " ".join(words[start : start + _OCR_WORDS]), ()


def _with_outline(page: Page) -> tuple[Profile, bytes]:
    """Most documents have no numbering, and are spared the work."""
    profile = page.profile
    if not (
        profile.is_citable and (profile.under or may_cite(profile.title) or any(map(_is_numbered, page.paragraphs)))
    ):
        return profile, b""
    from liquet.archive.provisions.summary import with_provisions

    return with_provisions(profile, page.paragraphs)


def _is_numbered(paragraph: Paragraph) -> bool:
    openings = (paragraph.text[:14], *paragraph.wrapped, *(text for _, text in paragraph.below))
    return bool(paragraph.numbers or paragraph.lines) or any(_NUMBERED.match(e) or may_cite(e) for e in openings)
