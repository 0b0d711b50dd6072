"""What the gate makes of a candidate."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from liquet.logic.possible import Possible
from liquet.reading.candidates import Candidate
from liquet.reading.findings import Evidence, Flag


class Outcome(StrEnum):
    PASSED = "passed"
    LIKELY = "likely"  # not sure enough to state, and worth suggesting
    OPEN = "open"  # a person should read it
    BLANK = "blank"
    ASIDE = "set aside"  # it does not answer the fact


@dataclass(slots=True, eq=False)
class Ruling:
    candidate: Candidate
    outcome: Outcome
    reason: str
    possible: Possible = ()
    evidence: tuple[Evidence, ...] = ()
    confidence: float | None = None
    weight: float = 0  # from 0 to 1: how much it counts against another value
    cautions: tuple[Flag, ...] = ()
    is_plain_field: bool = False  # a field or a cell, with every word accounted for
    is_in_its_place: bool = False  # under the fact's own label, or where a long document keeps it
    scores: Mapping[str, float] | None = None  # the checker's, before they are calibrated
