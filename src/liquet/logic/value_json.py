"""Possible values as JSON, and back again without loss."""

from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from typing import Any

from liquet.logic.facts import Fact
from liquet.logic.possible import Members, Possible, Range, Rows, Value

_LARGEST_SAFE_INTEGER = 2**53


def possible_to_json(possible: Possible) -> dict[str, Any]:
    """The keys that carry a finding's values: `value`, `min` and `max`, or `values`."""
    if len(possible) == 1:
        return _keys(possible[0])
    return alternatives_to_json(possible)


def alternatives_to_json(possible: Possible) -> dict[str, Any]:
    each = [_keys(value) for value in possible]
    exact = [keys.pop("exact", None) for keys in each]
    return {"values": [_bare(keys) for keys in each]} | ({"exact": exact} if any(exact) else {})


def possible_from_json(fact: Fact, keys: Mapping[str, Any]) -> Possible:
    if "values" in keys:
        exact = keys.get("exact") or [None] * len(keys["values"])
        return tuple(
            _value(fact, _keyed(item) | {"exact": fraction})
            for item, fraction in zip(keys["values"], exact, strict=True)
        )
    return (_value(fact, keys),) if keys.keys() & {"value", "min", "max"} else ()


def _keys(value: Value) -> dict[str, Any]:
    match value:
        case Range(low, high, low_open, high_open):
            ends = _scalar(low, "min", "min_exact") | _scalar(high, "max", "max_exact")
            return ends | _if_true(min_open=low_open, max_open=high_open)
        case Members(members, partial):
            return {"value": sorted(members)} | _if_true(partial=partial)
        case Rows(rows, partial):
            listed = [{name: _bare(possible_to_json(cell)) for name, cell in row.items()} for row in rows]
            return {"value": listed} | _if_true(partial=partial)
        case _:
            return _scalar(value, "value", "exact")


def _scalar(value: bool | str | Fraction | date | None, key: str, exact_key: str) -> dict[str, Any]:
    if isinstance(value, date):
        return {key: value.isoformat()}
    if not isinstance(value, Fraction):
        return {key: value}
    if abs(value) > _LARGEST_SAFE_INTEGER:
        return {key: round(value), exact_key: str(value)}
    number = int(value) if value.denominator == 1 else float(value)
    return {key: number} if Fraction(repr(number)) == value else {key: number, exact_key: str(value)}


def _if_true(**marks: bool) -> dict[str, Any]:
    return {key: True for key, marked in marks.items() if marked}


def _bare(keys: dict[str, Any]) -> Any:
    """Inside a list, a value that needs no other key stands by itself."""
    return keys["value"] if keys.keys() == {"value"} else keys


def _keyed(item: Any) -> dict[str, Any]:
    return item if isinstance(item, dict) else {"value": item}


def _value(fact: Fact, keys: Mapping[str, Any]) -> Value:
    partial = keys.get("partial", False)
    match fact.type:
        case "set":
            return Members(frozenset(keys["value"]), partial)
        case "records":
            fields = {field.name: field for field in fact.fields}
            rows = (
                {name: possible_from_json(fields[name], _keyed(cell)) for name, cell in row.items()}
                for row in keys["value"]
            )
            return Rows(tuple(rows), partial)
        case "number" | "date" if "value" in keys:
            return _ordered(fact, keys.get("exact") or keys["value"])
        case "number" | "date":
            ends = (keys.get(f"{end}_exact", keys.get(end)) for end in ("min", "max"))
            low, high = (None if end is None else _ordered(fact, end) for end in ends)
            return Range(low, high, keys.get("min_open", False), keys.get("max_open", False))
        case _:
            word: bool | str = keys["value"]
            return word


def _ordered(fact: Fact, written: str | float) -> Fraction | date:
    return date.fromisoformat(str(written)) if fact.type == "date" else Fraction(str(written))
