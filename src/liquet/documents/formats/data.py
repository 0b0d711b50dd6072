"""JSON, JSON Lines and Parquet: keys are labels, and a list of objects is a table."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from io import BytesIO
from typing import Any

from liquet import limits
from liquet.documents.draft import Draft
from liquet.documents.encoding import decode, unfenced
from liquet.documents.formats.spreadsheets.cell_text import cell_text
from liquet.documents.grid import Grid, Row, tidy_cell, write_grids, write_table
from liquet.documents.own_forms import read_saved
from liquet.errors import LiquetError

_DEEPEST = 50


class _Object(list[tuple[str, Any]]):
    """An object's pairs, so that a key given twice keeps both of its values."""


def read_json(data: bytes) -> Draft:
    draft, value = Draft(), _parse(text := unfenced(decode(data)))
    if isinstance(value, _Object) and "liquet_form" in dict(value):
        return read_saved(text)
    if _is_table(value):
        write_grids(draft, [_grid(enumerate(value, 1))])
    else:
        _write(draft, "", value, 0)
    return draft


def json_grids(data: bytes) -> list[Grid]:
    if not _is_table(value := _parse(unfenced(decode(data)))):
        raise LiquetError("it is not a list of objects")
    return [_grid(enumerate(value, 1))]


def read_jsonl(data: bytes) -> list[Grid]:
    lines = enumerate(unfenced(decode(data)).split("\n"), 1)
    return [_grid((number, _line(line)) for number, line in lines if line.strip())]


def read_parquet(data: bytes) -> list[Grid]:
    import polars

    from liquet.documents.formats.spreadsheets.column_text import as_text

    try:
        lazy = polars.scan_parquet(BytesIO(data))
        if lazy.select(polars.len()).collect().item() * len(lazy.collect_schema()) > limits.CELLS:
            raise LiquetError(f"it has more than the limit of {limits.CELLS:,} cells")
        frame = lazy.collect()
    except polars.exceptions.PolarsError as error:
        raise LiquetError("it is a damaged or truncated Parquet file") from error
    cells = polars.DataFrame([as_text(column).fill_null("") for column in frame])
    rows = [Row(number, tuple(map(tidy_cell, row))) for number, row in enumerate(cells.iter_rows(), 1)]
    return [Grid("", [Row(0, tuple(map(cell_text, frame.columns))), *(row for row in rows if any(row.cells))])]


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_Object, parse_float=_decimal)
    except RecursionError as error:
        raise LiquetError(f"it is nested deeper than the limit of {_DEEPEST}") from error
    except ValueError as error:
        raise LiquetError(f"it is not valid JSON ({error})") from error


def _decimal(written: str) -> Decimal | str:
    return Decimal(written) if abs(Decimal(written).adjusted()) < 100 else written


def _line(line: str) -> _Object:
    """A line that is not an object becomes a row with no id, which gets its own error and loses no other."""
    try:
        value = _parse(line)
    except LiquetError:
        value = None
    return value if isinstance(value, _Object) else _Object([("unparsed line", line)])


def _is_table(value: Any) -> bool:
    return type(value) is list and bool(value) and all(isinstance(each, _Object) for each in value)


def _grid(objects: Iterable[tuple[int, _Object]]) -> Grid:
    flat = [(number, _by_column(each)) for number, each in objects]
    columns = tuple(dict.fromkeys(column for _, each in flat for column in each))
    header = Row(0, tuple(key for key, _ in columns))
    rows = (Row(number, tuple(each.get(column, "") for column in columns)) for number, each in flat)
    return Grid("", [header, *(row for row in rows if any(row.cells))] if columns else [])


def _by_column(row: _Object) -> dict[tuple[str, int], str]:
    """A key that is given again gets another column."""
    cells, uses = {}, dict[str, int]()
    for key, text in _leaves(row, "", 0):
        uses[key] = uses.get(key, 0) + 1
        cells[key, uses[key]] = text
    return cells


def _leaves(value: Any, key: str, depth: int) -> Iterator[tuple[str, str]]:
    _check_depth(depth)
    if isinstance(value, _Object):
        for name, inner in value:
            yield from _leaves(inner, f"{key}.{name}" if key else name, depth + 1)
    elif isinstance(value, list):
        items = (" ".join(text for _, text in _leaves(each, "", depth + 1)) for each in value)
        yield cell_text(key), cell_text(list(items))
    else:
        yield cell_text(key), cell_text(value)


def _write(draft: Draft, key: str, value: Any, depth: int) -> None:
    _check_depth(depth)
    if isinstance(value, _Object):
        draft.paragraph(f"{key}:" * bool(key))
        for name, inner in value:
            _write(draft, cell_text(name), inner, depth + 1)
        draft.gap()
    elif _is_table(value):
        draft.paragraph(f"{key}:" * bool(key))
        write_table(draft, [row.cells for row in _grid(enumerate(value)).rows], headers=1)
    elif isinstance(value, str) and ("\n" in value or len(value) > 200):
        draft.paragraph(f"{key}:" * bool(key))
        draft.paragraph(value)
    else:
        values = [" ".join(text.split()) for _, text in _leaves(value, "", depth)]
        if key and len(values) == 1:
            draft.entry(" ".join(key.split()), values[0])
        else:
            draft.row([*filter(None, [" ".join(key.split())]), *values])


def _check_depth(depth: int) -> None:
    if depth > _DEEPEST:
        raise LiquetError(f"it is nested deeper than the limit of {_DEEPEST}")
