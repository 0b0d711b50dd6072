"""Catalogue data from a table, with a row for each file."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path, PurePosixPath

from liquet import limits
from liquet.archive.files.frontmatter import Meta
from liquet.archive.files.profile import ACCESS, CLEAN_ORIGINS, DOUBTFUL_ORIGINS, FROM, UNTIL, VERSION_OF
from liquet.archive.restricting.declared import is_about_access, says_restricted
from liquet.archive.writing.names import folded
from liquet.documents.files import read_bytes
from liquet.documents.table_file import parse_table
from liquet.errors import LiquetError

_TEXTS = ("id", "title", "type", "description", "date", "language", "resource", "summary", "origin")
_LISTS = {"authors": ";", "aliases": ";", "tags": "[;,]", "key_points": "[;\n]"}
_OTHER_NAMES = {"filename": "file", "file_name": "file", "path": "file", "source": "file", "author": "authors"}
_OTHER_NAMES |= {"year": "date", "url": "resource", "tag": "tags"}
_OF_VERSIONS = {"in_force_from": FROM, "in_force_until": UNTIL, "version_of": VERSION_OF}
_COLUMNS = ("file", *_TEXTS, *_LISTS, *_OF_VERSIONS, "circa", "access")
_WORDS = {
    "origin": (*CLEAN_ORIGINS, *DOUBTFUL_ORIGINS),
    "access": ("restricted", "public"),
    "circa": ("true", "yes", "false", "no"),
}


class Catalogue:
    def __init__(self, path: Path, sources: Sequence[Path]) -> None:
        table = parse_table(
            path.name, read_bytes(path, limits.TABLE_BYTES), known=lambda cell: _column(cell) in _COLUMNS
        )
        columns = [_column(each) for each in table.header]
        if "file" not in columns:
            raise LiquetError(f'{path} has no column "file". It has: {", ".join(table.header)}')
        ignored = [name for name, column in zip(table.header, columns, strict=True) if column not in ("", *_COLUMNS)]
        if slip := next(filter(is_about_access, ignored), "access" * (columns.count("access") > 1)):
            raise LiquetError(f'{path} has a column "{slip}". Restrict files in one column, named "access".')
        self._notes = [
            *table.notes,
            *(f'The column "{each}" of {path.name} is not a catalogue key.' for each in ignored),
        ]
        self._rows: dict[str, Meta] = {}
        for row in table.rows:
            cells = {column: cell.strip() for column, cell in zip(columns, row.cells, strict=False) if cell.strip()}
            file = folded(cells.get("file", "")).removeprefix("./")
            loose = (
                cell for column, cell in zip_longest(columns, row.cells) if column not in ("access", "title", *_LISTS)
            )
            if "access" not in cells and any(map(says_restricted, loose)):
                raise LiquetError(f'{path}, row {row.number}: it says "restricted", but not in the column "access".')
            if not file or file in self._rows:
                raise LiquetError(
                    f"{path}, row {row.number}: {'its file is named twice' if file else 'it names no file'}."
                )
            self._rows[file] = _keys(cells, f"{path}, row {row.number}")
        self._unused = set(self._rows).difference(*map(_names_of, sources))
        folders = {path.parent, *(each.parent for each in sources)}
        closed = (name for name in self._unused if self._rows[name].get(ACCESS) == "restricted")
        self._astray = {name for name in closed if not any(os.path.exists(each / name) for each in folders)}  # noqa: PTH110

    @property
    def notes(self) -> list[str]:
        return [*self._notes, *(f"The catalogue's {each} is not among the sources." for each in sorted(self._unused))]

    def note_held(self, files: Iterable[str]) -> None:
        """The row of a file that the archive has already is no slip."""
        held = {name for each in files for name in _names_of(Path(each))[-2:]}
        self._astray = {each for each in self._astray if each.rpartition("/")[2] not in held}

    def entry(self, path: Path) -> Meta:
        """From the row with the longest end of its path. Any row that fits it can restrict it."""
        rows = [self._rows[each] for each in _names_of(path) if each in self._rows]
        entry = dict(rows[0]) if rows else {}
        if any(each.get(ACCESS) == "restricted" for each in rows):
            return entry | {ACCESS: "restricted"}
        if self._astray and ACCESS not in entry:
            raise LiquetError(
                f"the catalogue restricts {min(self._astray)}, which matches no file, and may be meant for this one. "
                "Mend that row, or give this file a row with its access"
            )
        return entry


def _names_of(path: Path) -> list[str]:
    """Each end of its path, and then its name without the ending."""
    parts = [folded(each) for each in Path(os.path.abspath(path)).parts]  # noqa: PTH100 (a link keeps its own name)
    return [*("/".join(parts[at:]).replace("//", "/") for at in range(len(parts))), PurePosixPath(parts[-1]).stem]


def _column(header: str) -> str:
    name = re.sub(r"\W+", "_", header.strip().casefold()).removeprefix("x_liquet_")
    return _OTHER_NAMES.get(name, name)


def _keys(cells: dict[str, str], where: str) -> Meta:
    for column, words in _WORDS.items():
        if column in cells and (cells.update({column: cells[column].casefold()}) or cells[column] not in words):
            raise LiquetError(f'{where}: {column} should be one of {", ".join(words)}, and not "{cells[column]}".')
    keys: Meta = {column: cells[column] for column in _TEXTS if column in cells}
    keys |= {key: cells.get(column) for column, key in _OF_VERSIONS.items()}
    for column, separator in _LISTS.items():
        keys[column] = [each.strip() for each in re.split(separator, cells.get(column, "")) if each.strip()]
    keys |= {"circa": cells.get("circa") in ("true", "yes"), ACCESS: cells.get("access")}
    return {key: value for key, value in keys.items() if value}
