"""New documents join the index. Small segments are merged, and a large one only hides what has been replaced."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from liquet.archive.indexing.analysis import Analyser
from liquet.archive.indexing.index import Cards, Index, Part
from liquet.archive.indexing.segment import Segment, merged, only
from liquet.processes import in_processes, spare_cores

T = TypeVar("T")

_BATCH = 2_000_000  # bytes of documents that a process takes at a time
_LEAST_WORK = 1000  # a shorter document takes as long as one of so many bytes
_SMALL, _LARGE = 2**23, 2**29  # bytes of a segment; the second bounds the memory that indexing takes
_MOSTLY = 0.75


def updated(parts: Sequence[Part], root: Path, sizes: Mapping[str, int], names: Iterable[str]) -> Iterator[Part]:
    """With the documents whose sizes are given. One of the names is taken for each that has been read."""
    parts = sorted((each for each in parts if each.shown.any()), key=lambda each: _size(each.segment))
    staying: list[Part] = []

    def to_merge() -> Iterator[Segment]:
        total, withdrawn = 0, set[str]()
        for segment in _read(root, sizes, iter(names)):
            total += _size(segment)
            withdrawn.update(_withdrawn_in(segment) if parts else ())
            yield segment
        for part in parts:
            is_small = _size(part.segment) <= max(_SMALL, min(total, _LARGE // 2))
            if is_small or part.shown.mean() < _MOSTLY or not withdrawn.isdisjoint(part.names):
                total += _size(part.segment)
                yield only(part.segment, part.shown)
            else:
                staying.append(part)

    yield from map(Part, map(merged, _in_groups(to_merge(), _size, _LARGE)))
    yield from staying


def _withdrawn_in(segment: Segment) -> Iterator[str]:
    """Under every id that they have had. Their words must go, and not only be hidden."""
    cards = Cards(Index([Part(segment)])).values()
    return (name for each in cards if each.withdrawn for name in (each.id, *each.formerly))


def _read(root: Path, sizes: Mapping[str, int], names: Iterator[str]) -> Iterator[Segment]:
    batches = list(_in_groups(sizes, lambda name: max(sizes[name], _LEAST_WORK), _BATCH))
    count = min(spare_cores(), len(batches) // 2)  # a process is not worth starting for one batch
    for segment in in_processes(partial(Analyser, root), batches, count) if count > 1 else map(Analyser(root), batches):
        deque(islice(names, len(segment.names)), 0)
        yield segment
    deque(names, 0)


def _in_groups(items: Iterable[T], size: Callable[[T], int], enough: int) -> Iterator[list[T]]:
    group, total = list[T](), 0
    for each in items:
        group.append(each)
        if (total := total + size(each)) >= enough:
            yield group
            group, total = [], 0
    if group:
        yield group


def _size(segment: Segment) -> int:
    return segment.terms.places.nbytes + segment.records.nbytes
