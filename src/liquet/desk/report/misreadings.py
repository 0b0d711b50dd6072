"""Where reviewers corrected the reader. The history is the source, since it keeps what the reader had found then."""

from collections.abc import Mapping
from typing import Any, Literal

from liquet.desk.report.filings import Rows
from liquet.desk.reviewing.decisions import is_in, sources_of
from liquet.screening.record import FactReading
from liquet.screening.workings import as_read

Misreading = Literal["wrong", "missed"]
_OF_A_VALUE = ("value", "values", "min", "max", "min_open", "max_open")
_CORRECTING = ("fact_corrected", "fact_entered", "fact_cleared")


def misreadings(changes: Rows, rounds: Mapping[str, int]) -> dict[str, Misreading]:
    """By fact. `changes` are a case's events about facts, in order, and `rounds` has each file's round."""
    read: dict[str, tuple[int, FactReading]] = {}  # what the reader last showed a reviewer, and at which change
    found: dict[str, dict[int, Misreading | None]] = {}
    for at, change in enumerate(changes):
        name, was = change.detail["fact"], change.detail["was"]
        if not was.keys() & {"reviewed", "reopened"}:
            read[name] = at, as_read(was)
        if change.kind == "fact_reverted":
            found.pop(name, None)
        elif change.kind in _CORRECTING and name in read and "reopened" not in was:
            shown_at, shown = read[name]
            found.setdefault(name, {})[shown_at] = _misreading(shown, change.detail["now"], rounds)
        elif change.kind == "fact_carried" or "reopened" in was:  # from here on, one person corrects another
            read.pop(name, None)
    return {name: kind for name, own in found.items() if (kind := next(filter(None, own.values()), None))}


def _misreading(read: FactReading, right: FactReading, rounds: Mapping[str, int]) -> Misreading | None:
    value, is_quoted = _value(right), bool(right.get("evidence"))
    if not _value(read):
        return "missed" if value and is_quoted and value != _value(read.get("suggested", {})) else None
    sides = [_value(each) if isinstance(each, dict) else {"value": each} for each in read.get("values", [])]
    if value in (_value(read), *sides):
        return None
    # The reader was right about the filing, and did not see that a reply said otherwise.
    is_in_a_reply = is_quoted and min(_rounds_of(right, rounds)) > max(_rounds_of(read, rounds))
    return "missed" if is_in_a_reply else "wrong"


def _value(reading: Mapping[str, Any]) -> dict[str, Any]:
    return {key: reading[key] for key in _OF_A_VALUE if key in reading}


def _rounds_of(reading: FactReading, rounds: Mapping[str, int]) -> list[int]:
    return [number for each in sources_of(reading) for file, number in rounds.items() if is_in(each, [file])] or [0]
