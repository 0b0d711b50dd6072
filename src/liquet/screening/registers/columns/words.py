"""Words and codes that are plain enough to read by expression, however many distinct ones a column has."""

import re
import string
from collections.abc import Sequence
from typing import TypeAlias

import polars as pl

from liquet.logic.facts import Fact
from liquet.logic.syntax import Among, Includes, Listing, fold
from liquet.reading.english.answers import NO_VALUE
from liquet.screening.registers.columns.plan import Plan
from liquet.screening.registers.layout import SPREADSHEET_ERROR

Truths: TypeAlias = dict[Among | Includes, pl.Expr]

_FEW = 2000  # members, which are quick to search for at once
_ATOM = re.compile(r"([\w/-]|\\[dw./-]|\[[\w.-]+\])(?:([?*+])|\{(\d\d?)(,\d?\d?)?\})?", re.ASCII)
_CODE_CHARACTERS = string.ascii_letters + string.digits + "./_-"


def plain(fact: Fact, cell: pl.Expr, tests: Sequence[Among | Includes], plan: Plan) -> tuple[pl.Expr, Truths] | None:
    """Whether a cell is its own value, or a plain list of a set's members; and if so, whether it passes each test."""
    capitals = cell.str.to_uppercase()
    if fact.type == "text" and not fact.pattern:
        special = rf'^(?:(?:{NO_VALUE})|(?:{SPREADSHEET_ERROR.pattern})|=".*)$'
        is_plain = cell.str.contains("^[!-~]+(?: [!-~]+)*$") & ~cell.str.contains(special)
    elif fact.type in ("text", "set") and fact.pattern and (code := _code(fact.pattern)):
        capitals = cell if code.upper() == code else capitals
        is_plain = cell.str.contains(f"^{code}(?:(?:; ?|, ){code})*$" if fact.type == "set" else f"^{code}$")
    else:
        return None
    if not tests:
        return is_plain, {}
    value = plan.let(capitals)
    if fact.type == "set":
        if 0 < len(listed := pl.concat(map(_keys, tests))) <= _FEW:  # a cell that names none of them need not be split
            value = pl.when(value.str.contains_any(listed.to_list())).then(value)
        value = plan.let(value.str.replace_all(",", ";", literal=True).str.split(";"))
    return is_plain, {test: _tested(test, value) for test in tests}


def _keys(test: Among | Includes) -> pl.Series:
    values = test.listing if isinstance(test, Includes) else test.values
    lower = values.keys if isinstance(values, Listing) else map(fold, values)
    return pl.Series([each.upper() for each in lower if each.isascii()], dtype=pl.String)


def _tested(test: Among | Includes, capitals: pl.Expr) -> pl.Expr:
    """A set that is null has members, of which none is listed."""
    keys = _keys(test)
    if isinstance(test, Among):
        return capitals.is_in(keys.implode()) == test.wanted
    spaced = pl.concat([keys, " " + keys]).implode()  # a space may follow a semicolon
    if test.how == "all":
        held = capitals.list.eval(pl.element().str.strip_chars(" ").filter(pl.element().is_in(spaced)))
        return held.list.n_unique().fill_null(0) == len(test.listing.keys)
    listed = capitals.list.eval(pl.element().is_in(spaced)).list
    return listed.all().fill_null(False) if test.how == "only" else listed.any().fill_null(False) == test.wanted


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
