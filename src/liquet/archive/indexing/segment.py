"""A part of the index that never changes: some documents, and every place where each term stands in them.

Places are counted through the whole segment. It is all arrays, so a search reads little of its file.
"""

import gc
import marshal
import mmap
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias
from weakref import WeakSet

import numpy as np

Array: TypeAlias = np.ndarray[Any, Any]
RECORDS = CARD, ENTRY, OUTLINE = range(3)  # what is kept of each document
_WORD = 8  # bytes, to which each array of a file is aligned
_MANY_OPEN = 64
_open = WeakSet[mmap.mmap]()


class Terms(NamedTuple):
    keys: Array  # in order
    bounds: Array  # where the places of each start, and where those of the last end
    places: Array
    windows: Array  # how many have each
    documents: Array


class Layout(NamedTuple):
    window_sizes: Array  # in places
    document_sizes: Array
    first_windows: Array  # of each document, and the end of the last
    first_places: Array
    window_at: Array  # by place
    document_of: Array  # by window


class Segment(NamedTuple):
    names: list[str]
    terms: Terms
    layout: Layout
    records: Array  # bytes
    record_bounds: Array
    file: str = ""  # its name, if it was read from one

    def record(self, document: int, which: int) -> bytes:
        at = document * len(RECORDS) + which
        return self.records[self.record_bounds.item(at) : self.record_bounds.item(at + 1)].tobytes()


def key_of(term: str) -> bytes:
    return blake2b(term.encode(errors="replace"), digest_size=_WORD).digest()


def bounds_of(sizes: Array | Sequence[int]) -> Array:
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def ranges(starts: Array, sizes: Array) -> Array:
    """The numbers of several ranges, one after another."""
    bounds = bounds_of(sizes)
    numbers: Array = np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])
    return numbers


def changes(values: Array) -> Array:
    """Whether each differs from the one before it."""
    found = np.empty(len(values), bool)
    found[:1] = True
    np.not_equal(values[1:], values[:-1], found[1:])
    return found


def layout_of(window_sizes: Array, windows_in_each: Array) -> Layout:
    firsts = bounds_of(windows_in_each)
    window_at, document_of = (np.arange(len(e), dtype=np.int32).repeat(e) for e in (window_sizes, windows_in_each))
    places = bounds_of(window_sizes)[firsts]
    return Layout(window_sizes, np.diff(places), firsts, places, window_at, document_of)


def terms_at(keys: Array, terms: Array, places: Array, layout: Layout) -> Terms:
    """From pairs of a term, as its position among the keys, and a place. They are in order."""
    is_first, windows = changes(terms), layout.window_at[places]
    starts = np.flatnonzero(is_first)
    in_windows, in_documents = (
        np.add.reduceat(is_first | changes(units), starts, dtype=np.int32)
        for units in (windows, layout.document_of[windows])
    )
    return Terms(keys[terms[starts]], np.append(starts, len(terms)), places.astype(np.int32), in_windows, in_documents)


def only(segment: Segment, kept: Array) -> Segment:
    """With just these documents."""
    if kept.all():
        return segment
    names, terms, old, records, record_bounds, _ = segment
    windows = kept[old.document_of]
    layout = layout_of(old.window_sizes[windows], np.diff(old.first_windows)[kept])
    is_kept = windows[old.window_at]
    moved, staying = np.cumsum(is_kept, dtype=np.int32) - 1, is_kept[terms.places]
    owners = np.arange(len(terms.keys), dtype=np.int32).repeat(np.diff(terms.bounds))
    sizes, own = np.diff(record_bounds), kept.repeat(len(RECORDS))
    return Segment(
        [names[at] for at in np.flatnonzero(kept)],
        terms_at(terms.keys, owners[staying], moved[terms.places[staying]], layout),
        layout,
        records[own.repeat(sizes)],
        bounds_of(sizes[own]),
    )


def merged(segments: Sequence[Segment]) -> Segment:
    if len(segments) == 1:
        return segments[0]
    keys = np.sort(np.concatenate([each.terms.keys for each in segments]))
    keys = keys[changes(keys)]
    rows = [keys.searchsorted(each.terms.keys) for each in segments]
    sizes, in_windows, in_documents = np.zeros((3, len(keys)), np.int32)
    for own, each in zip(rows, segments, strict=True):
        sizes[own] += np.diff(each.terms.bounds)
        in_windows[own] += each.terms.windows
        in_documents[own] += each.terms.documents
    bounds = bounds_of(sizes)
    places, free, start = np.empty(bounds[-1], np.int32), bounds[:-1].copy(), 0
    for own, each in zip(rows, segments, strict=True):
        counts = np.diff(each.terms.bounds)
        places[ranges(free[own], counts)] = each.terms.places + start
        free[own] += counts
        start += len(each.layout.window_at)
    return Segment(
        [name for each in segments for name in each.names],
        Terms(keys, bounds, places, in_windows, in_documents),
        layout_of(
            np.concatenate([each.layout.window_sizes for each in segments]),
            np.concatenate([np.diff(each.layout.first_windows) for each in segments]),
        ),
        np.concatenate([each.records for each in segments]),
        bounds_of(np.concatenate([np.diff(each.record_bounds) for each in segments])),
    )


def write_segment(segment: Segment, stream: IO[bytes]) -> None:
    arrays = [*segment.terms, *segment.layout, segment.records, segment.record_bounds]
    header = marshal.dumps(("\0".join(segment.names), [(each.dtype.str, len(each)) for each in arrays]))
    for each in (memoryview(len(header).to_bytes(_WORD) + header), *(each.data for each in arrays)):
        stream.write(bytes(-stream.write(each) % _WORD))


def read_segment(path: Path) -> Segment:
    if (len(_open) + 1) % _MANY_OPEN == 0:
        gc.collect()  # an index that is out of use keeps its files open until then
    with path.open("rb") as stream:
        _open.add(data := mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
    at = _WORD + int.from_bytes(data[:_WORD])
    names, shapes = marshal.loads(data[_WORD:at])
    arrays = []
    for kind, count in shapes:
        at += -at % _WORD
        arrays.append(np.frombuffer(data, kind, count, at))
        at += arrays[-1].nbytes
    count = len(Terms._fields)
    return Segment(
        names.split("\0"), Terms(*arrays[:count]), Layout(*arrays[count:-2]), arrays[-2], arrays[-1], path.name
    )
