"""The cells that are plain enough to read by expression. These are what make a column's distinct values many."""

import re
import string
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import TypeAlias

import polars as pl

from liquet.documents.distinct import per_distinct
from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.reading.english.answers import NO_VALUE
from liquet.screening.registers.columns.plan import Plan
from liquet.screening.registers.layout import SPREADSHEET_ERROR
from liquet.values.convention import Convention, UnreadableValue
from liquet.values.units import known_units

Read: TypeAlias = Callable[[str], Possible]

# By the file's decimal mark.
_FIGURE = {
    ".": r"[0-9]{1,20}(?:\.[0-9]{1,20})?",
    ",": r"[0-9]{1,20}(?:,[0-9]{1,20})?",
    None: r"[0-9]{1,20}(?:\.(?:[0-9]{1,2}|[0-9]{4,20}))?|(?:0|[0-9]{4,20})\.[0-9]{3}",  # 1.500 could be either
}
_GROUPED: dict[str | None, str] = {
    ".": r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,6}(?:\.[0-9]{1,20})?",
    ",": r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,6}(?:,[0-9]{1,20})?",
}
_ATOM = re.compile(r"([\w/-]|\\[dw./-]|\[[\w.-]+\])(?:([?*+])|\{(\d\d?)(,\d?\d?)?\})?", re.ASCII)
_CODE_CHARACTERS = string.ascii_letters + string.digits + "./_-"


def bare_amount(cell: pl.Expr, convention: Convention, read: Read, plan: Plan) -> tuple[pl.Expr, pl.Expr, pl.Expr]:
    """Whether a cell is only a figure, its amount, and the size that bounds the amount's rounding."""
    scale, shift = _conversion(read, "", "")
    if scale is None or shift is None:
        return pl.lit(False), pl.lit(0.0), pl.lit(0.0)
    scaled = plan.let(_floats(cell, convention) * scale)
    return cell.str.contains(f"^-?(?:{_FIGURE[convention.decimal]})$"), scaled + shift, scaled.abs() + abs(shift)


def amounts_with_units(cells: pl.Series, convention: Convention, read: Read) -> tuple[pl.Series, pl.Series]:
    """The same two numbers for a figure with a unit or a currency's sign, and null for anything else."""
    figure = "|".join(filter(None, (_FIGURE[convention.decimal], _GROUPED.get(convention.decimal))))
    found = cells.str.extract_groups(rf"^ *([$£€¥]?)(-?(?:{figure}))( ?[\pL%°][^ ,;]{{0,15}})? *$").struct.unnest()
    sign, figures, unit = found.iter_columns()
    spelling = (sign + "\n" + unit.fill_null("")).fill_null("\n?").to_frame()
    schema = {"scale": pl.Float64, "shift": pl.Float64}
    scales, shifts = per_distinct(spelling, lambda key: _conversion(read, *(key[0] or "\n?").split("\n", 1)), schema)
    ungrouped = pl.lit(figures).str.replace_all("." if convention.decimal == "," else ",", "", literal=True)
    is_read = (sign == "") | ~figures.str.starts_with("-")
    scaled = pl.select(pl.when(is_read).then(_floats(ungrouped, convention)) * scales).to_series()
    return scaled + shifts, scaled.abs() + shifts.abs()


def words(fact: Fact, cell: pl.Expr) -> tuple[pl.Expr, pl.Expr] | None:
    """Whether a cell is its own value, or a set's members with semicolons between; and that value in capitals."""
    folded = cell.str.to_uppercase()
    if fact.type == "text" and not fact.pattern:
        special = rf'^(?:(?:{NO_VALUE})|(?:{SPREADSHEET_ERROR.pattern})|=".*)$'
        return cell.str.contains("^[!-~]+(?: [!-~]+)*$") & ~cell.str.contains(special), folded
    if not (fact.pattern and (code := _code(fact.pattern))):
        return None
    folded = cell if code.upper() == code else folded
    if fact.type == "set":
        return cell.str.contains(f"^{code}(?:; ?{code})*$"), folded.str.split(";")
    return (cell.str.contains(f"^{code}$"), folded) if fact.type == "text" else None


def _floats(figures: pl.Expr, convention: Convention) -> pl.Expr:
    pointed = figures.str.replace(",", ".", literal=True) if convention.decimal == "," else figures
    return pointed.cast(pl.Float64, strict=False)


def _conversion(read: Read, sign: str, unit: str) -> tuple[float | None, float | None]:
    """What a figure is multiplied by, and what is then added, as learned from reading two."""
    with suppress(UnreadableValue):
        if not unit or known_units(unit.strip()):
            match read(f"{sign}1{unit}"), read(f"{sign}2{unit}"):
                case (Fraction() as one,), (Fraction() as two,):
                    return float(two - one), float(2 * one - two)
    return None, None


def _code(pattern: str) -> str | None:
    """The pattern for Polars, if a word that fits it whole can be read in no other way.

    That holds where no repeat could also take what follows it, and a digit tells it from an everyday word.
    """
    pattern = pattern.removeprefix("^").removesuffix("$")
    atoms = list(_ATOM.finditer(pattern))
    if "".join(each[0] for each in atoms) != pattern:
        return None
    written, could_follow, has_digit = "", set[str](), False
    for atom in reversed(atoms):
        allowed = "".join(re.findall(atom[1], _CODE_CHARACTERS))
        optional = atom[2] in ("?", "*") or int(atom[3] or 1) == 0
        if (atom[2] or atom[4]) and could_follow & set(allowed.lower()):
            return None
        could_follow = set(allowed.lower()) | (could_follow if optional else set())
        has_digit |= allowed.isdigit() and not optional
        written = f"[{re.escape(allowed)}]{pattern[atom.end(1) : atom.end()]}{written}"
    return written if has_digit else None
