"""Scores as plain text, and the option that sets bands on them."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from liquet.cli.columns import aligned

band_option = click.option(
    "--band", "bands", metavar="FIGURE=LOW:HIGH", multiple=True, help="Exit with 1 outside it. Leave out either end."
)
_PARTS = {"shares": "", "counts": "misses", "planted": "whole records, by case", "cost": "time and cost"}


def figure(value: Any) -> str:
    if isinstance(value, dict):
        return f"{value['right']}/{value['of']} {value['value']:.3f} [{value['low']:.2f}, {value['high']:.2f}]"
    return "not measured" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:.4g}"


def side_by_side(scores: Sequence[Mapping[str, Any]]) -> list[str]:
    rows = [[scores[0]["case_set"]["name"], *(each["title"] for each in scores)]]
    for part, title in _PARTS.items():
        rows += [[""], [title.upper()]] if title and scores[0][part] else []
        rows += [[name, *(figure(each[part].get(name)) for each in scores)] for name in scores[0][part]]
    notes = ["", "The brackets are 95 % intervals.", *dict.fromkeys(filter(None, (each["caveat"] for each in scores)))]
    return [*aligned(rows), *notes]
