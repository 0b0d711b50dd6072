"""Which folders were given as archives, and the name that each has among several."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from liquet.errors import LiquetError

if TYPE_CHECKING:
    from liquet.archive.indexing.cache import Progress
    from liquet.archive.snapshot import Snapshot

Folder: TypeAlias = str | os.PathLike[str]
Folders: TypeAlias = Folder | Iterable[Folder] | Mapping[str, Folder]

NAME = re.compile(r"\w[\w.-]{0,69}")


@dataclass(frozen=True, slots=True)
class Root:
    path: Path
    name: str = ""  # that its ids start with, if somebody chose one

    def __fspath__(self) -> str:
        return str(self.path)


def roots_of(given: Folders) -> tuple[Root, ...]:
    if isinstance(given, Mapping):
        if wrong := [name for name in given if not NAME.fullmatch(name)]:
            raise LiquetError(f'"{wrong[0]}" cannot name an archive. Use up to 70 letters, digits, dots and hyphens.')
        return tuple(Root(Path(folder), name) for name, folder in given.items())
    folders = [given] if isinstance(given, str | os.PathLike) else given
    return tuple(each if isinstance(each, Root) else Root(Path(each)) for each in folders)


def open_snapshot(given: Folders, progress: "Progress | None" = None) -> "Snapshot":
    from liquet.archive.snapshot import Snapshot

    folders = named(given)
    if "" in folders:
        return Snapshot(folders[""], progress)
    from liquet.archive.union import UnionSnapshot

    return UnionSnapshot({name: Snapshot(folder, progress) for name, folder in folders.items()})


def named(given: Folders) -> dict[str, Path]:
    """By name, whatever their order. One that is alone has the empty name, unless it was given another."""
    roots = list({(os.path.realpath(each.path), each.name): each for each in roots_of(given)}.values())
    if not roots:
        raise LiquetError("Give at least one archive.")
    if len(roots) == 1:
        return {roots[0].name: roots[0].path}
    for outer, inner in permutations(roots, 2):
        if Path(os.path.realpath(inner.path)).is_relative_to(os.path.realpath(outer.path)):
            raise LiquetError(f"The archive {outer.path} already has all of {inner.path}. Give only one of them.")
    names = _distinct_names(roots)
    if shared := [name for name, count in Counter(map(str.casefold, names)).items() if count > 1]:
        raise LiquetError(f'Two archives are named "{shared[0]}". Give each a name of its own, as in NAME=DIR.')
    return dict(sorted(zip(names, (each.path for each in roots), strict=True)))


def _distinct_names(roots: Sequence[Root]) -> list[str]:
    """A folder's own name, after as many of those above it as tell it from the others."""
    from liquet.archive.writing.names import slug

    parts = [Path(os.path.abspath(each.path)).parts for each in roots]  # noqa: PTH100
    names = [root.name or slug(own[-1]) for root, own in zip(roots, parts, strict=True)]
    for depth in range(2, max(map(len, parts))):
        uses = Counter(map(str.casefold, names))
        names = [
            slug("-".join(own[-depth:])) if uses[name.casefold()] > 1 and not root.name else name
            for root, own, name in zip(roots, parts, names, strict=True)
        ]
    return names
