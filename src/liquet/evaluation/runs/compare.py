"""Two runs, row by row, and the bands that figures must stay in."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import comb, inf
from typing import Any, NamedTuple

from liquet.errors import LiquetError
from liquet.evaluation.runs.saved import Run
from liquet.evaluation.runs.score import figures, score
from liquet.schedule.problems import suggestion

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)"


class Band(NamedTuple):
    figure: str
    low: float
    high: float

    @classmethod
    def parse(cls, written: str) -> "Band":
        found = re.fullmatch(rf"([\w.]+)=({_NUMBER})?:({_NUMBER})?", written)
        if not found or not (found[2] or found[3]):
            raise LiquetError(
                f'"{written}" is not a band. Write FIGURE=LOW:HIGH, as in fact_recall=0.9: or false_qualifies=:0.'
            )
        return cls(found[1], float(found[2] or -inf), float(found[3] or inf))


def out_of_band(values: Mapping[str, float | None], bands: Sequence[Band]) -> Iterator[str]:
    for name, low, high in bands:
        if name not in values:
            raise LiquetError(f'There is no figure "{name}". {suggestion(name, values)}'.strip())
        if (value := values[name]) is None:
            yield f"{name} was not measured."
        elif not low <= round(value, 9) <= high:
            yield f"{name} is {value:.4g}, which is {f'below {low:g}' if value < low else f'above {high:g}'}."


def compare(a: Run, b: Run) -> dict[str, Any]:
    parts = {"dossiers": ("case_set", "dossiers"), "keys": ("case_set", "key"), "schedules": ("schedule", "sha256")}
    if other := [words for words, (outer, inner) in parts.items() if a[outer][inner] != b[outer][inner]]:
        raise LiquetError(f"These runs are not comparable: their {' and '.join(other)} differ.")
    first, second = score(a, [b]), score(b, [a])
    before = {(each["dossier"], each["exemption_id"]): each for each in first["rows"]}
    pairs = [(before[each["dossier"], each["exemption_id"]], each) for each in second["rows"]]
    gains = [(now["dossier"], (now["got"] == now["want"]) - (was["got"] == was["want"])) for was, now in pairs]
    by_dossier = Counter[str]()
    for name, gain in gains:
        by_dossier[name] += gain
    setups = [{"arm": each["arm"], "liquet": each["liquet"], **each["setup"]} for each in (a, b)]
    was, now = figures(first), figures(second)
    return {
        "runs": [a.get("name"), b.get("name")],
        "caveat": second["caveat"] or first["caveat"],
        "differs_in": {key: [e.get(key) for e in setups] for key in setups[0] if setups[0][key] != setups[1].get(key)},
        "figures": {name: [was[name], now[name]] for name in now},
        "by_row": _sign_test([gain for _, gain in gains]),
        "by_dossier": _sign_test(list(by_dossier.values())),
        "changed": [
            {key: y[key] for key in ("dossier", "exemption_id", "want")} | {"a": _said(x), "b": _said(y)}
            for x, y in pairs
            if _said(x) != _said(y)
        ],
    }


def figures_with_changes(compared: Mapping[str, Any]) -> dict[str, float | None]:
    """B's figures, how far each moved from A's, and the p of the test by dossier."""
    pairs = compared["figures"].items()
    changes = {f"change.{name}": None if None in (a, b) else b - a for name, (a, b) in pairs}
    return {name: b for name, (_, b) in pairs} | changes | {"p": compared["by_dossier"]["p"]}


def _sign_test(gains: Sequence[int]) -> dict[str, Any]:
    """Exact and two-sided. On rows it is McNemar's test."""
    better, worse = sum(each > 0 for each in gains), sum(each < 0 for each in gains)
    tail = sum(comb(better + worse, each) for each in range(min(better, worse) + 1))
    return {"better": better, "worse": worse, "p": min(1.0, 2 * tail / 2 ** (better + worse))}


def _said(row: Mapping[str, Any]) -> str:
    return " on ".join(filter(None, (row["got"] or "no answer", row["got_condition"])))
