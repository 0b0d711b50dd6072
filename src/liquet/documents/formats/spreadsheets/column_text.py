"""A column of typed values as text that reads the same in every locale."""

import polars as pl

from liquet.documents.distinct import changed
from liquet.documents.formats.spreadsheets.cell_text import cell_text


def as_text(column: pl.Series) -> pl.Series:
    """It follows `cell_text`, which it calls only where Polars cannot do the same."""
    kind = column.dtype
    if kind == pl.Boolean:
        return pl.Series(column.name, ["FALSE", "TRUE"])[column.cast(pl.UInt32)]
    if kind.is_float():
        return _floats(column)
    if kind.is_decimal():
        return _unambiguous(column.cast(pl.String))
    if kind.is_integer() or kind in (pl.String, pl.Categorical, pl.Enum, pl.Date, pl.Null):
        return column.cast(pl.String)
    if kind == pl.Datetime:
        return column.dt.strftime("%Y-%m-%d %H:%M").str.strip_suffix(" 00:00")
    if kind == pl.List(pl.String):
        return column.list.join("; ").replace("", "none")
    return pl.Series(column.name, [cell_text(each) or None for each in column.to_list()], pl.String)


def _floats(column: pl.Series) -> pl.Series:
    if column.dtype != pl.Float64:  # through text, so that a 32-bit 0.1 does not become 0.10000000149
        column = column.cast(pl.String).cast(pl.Float64)
    text, ordinary = column.cast(pl.String), column.abs().is_between(1e-5, 1e14)
    if len(long := (ordinary & (text.str.len_bytes() > 16)).arg_true()):
        # Fifteen digits, as a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
        text = text.scatter(long, column[long].round_sig_figs(15).cast(pl.String))
    return changed(_unambiguous(text.str.strip_suffix(".0")), ~ordinary, lambda each: cell_text(float(each)))


def _unambiguous(text: pl.Series) -> pl.Series:
    """ "1.234" is over a thousand in German."""
    rows = text.str.contains(r"^-?[1-9][0-9]{0,2}\.[0-9]{3}$").arg_true()
    return text.scatter(rows, text[rows] + "0") if len(rows) else text
