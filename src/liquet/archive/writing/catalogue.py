"""Catalogue data from a table, with a row for each file."""

import re
from pathlib import Path, PurePosixPath

from liquet.archive.card import ACCESS, CLEAN_ORIGINS, DOUBTFUL_ORIGINS
from liquet.archive.frontmatter import Meta
from liquet.documents import limits
from liquet.documents.files import read_bytes
from liquet.documents.tables import parse_table
from liquet.errors import LiquetError

_TEXTS = ("id", "title", "type", "description", "date", "language", "resource", "summary", "origin")
_LISTS = {"authors": ";", "aliases": ";", "tags": "[;,]", "key_points": "[;\n]"}
_OTHER_NAMES = {"filename": "file", "file_name": "file", "path": "file", "source": "file", "author": "authors"}
_OTHER_NAMES |= {"year": "date", "url": "resource", "tag": "tags"}
_COLUMNS = ("file", *_TEXTS, *_LISTS, "circa", "access")
_WORDS = {
    "origin": (*CLEAN_ORIGINS, *DOUBTFUL_ORIGINS),
    "access": ("restricted", "public"),
    "circa": ("true", "yes", "false", "no"),
}


class Catalogue:
    def __init__(self, path: Path) -> None:
        table = parse_table(
            path.name, read_bytes(path, limits.TABLE_BYTES), known=lambda cell: _column(cell) in _COLUMNS
        )
        columns = [_column(each) for each in table.header]
        if "file" not in columns:
            raise LiquetError(f'{path} has no column "file". It has: {", ".join(table.header)}')
        ignored = [name for name, column in zip(table.header, columns, strict=True) if column not in ("", *_COLUMNS)]
        self._notes = [
            *table.notes,
            *(f'The column "{each}" of {path.name} is not a catalogue key.' for each in ignored),
        ]
        self._rows: dict[str, Meta] = {}
        for row in table.rows:
            cells = {column: cell.strip() for column, cell in zip(columns, row.cells, strict=False) if cell.strip()}
            file = cells.get("file", "").replace("\\", "/").casefold()
            if not file or file in self._rows:
                raise LiquetError(
                    f"{path}, row {row.number}: {'its file is named twice' if file else 'it names no file'}."
                )
            self._rows[file] = _keys(cells, f"{path}, row {row.number}")
        self._unused = set(self._rows)

    @property
    def notes(self) -> list[str]:
        return [*self._notes, *(f"The catalogue's {each} is not among the sources." for each in sorted(self._unused))]

    def entry(self, path: Path) -> Meta:
        """By the longest end of its path that a row has, or else its name without the ending."""
        parts = [each.casefold() for each in path.resolve().parts]
        names = [*("/".join(parts[at:]).replace("//", "/") for at in range(len(parts))), PurePosixPath(parts[-1]).stem]
        name = next((each for each in names if each in self._rows), "")
        self._unused.discard(name)
        return dict(self._rows.get(name, {}))


def _column(header: str) -> str:
    name = re.sub(r"\W+", "_", header.strip().casefold()).removeprefix("x_liquet_")
    return _OTHER_NAMES.get(name, name)


def _keys(cells: dict[str, str], where: str) -> Meta:
    for column, words in _WORDS.items():
        if column in cells and (cells.update({column: cells[column].casefold()}) or cells[column] not in words):
            raise LiquetError(f'{where}: {column} should be one of {", ".join(words)}, and not "{cells[column]}".')
    keys: Meta = {column: cells[column] for column in _TEXTS if column in cells}
    for column, separator in _LISTS.items():
        keys[column] = [each.strip() for each in re.split(separator, cells.get(column, "")) if each.strip()]
    keys |= {"circa": cells.get("circa") in ("true", "yes"), ACCESS: cells.get("access")}
    return {key: value for key, value in keys.items() if value}
