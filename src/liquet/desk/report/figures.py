"""A report's figures, in the shape of its JSON. `definitions.py` says what each means."""

from dataclasses import dataclass
from datetime import date

from liquet.desk.report.period import Period, Step


@dataclass(frozen=True, slots=True)
class Volume:
    first_day: date
    last_day: date
    received: int
    decided: int


@dataclass(frozen=True, slots=True)
class Volumes:
    undecided_at_start: int
    received: int
    decided: int
    undecided_at_end: int
    decided_after_reopening: int
    reopened: int  # of those that stood decided at the start
    received_by_state: dict[str, int]
    step: Step
    by_step: list[Volume]


@dataclass(frozen=True, slots=True)
class Outcomes:
    claimed: int = 0
    all_fail: int = 0
    left_open: int = 0
    not_covered: int = 0


@dataclass(frozen=True, slots=True)
class Spread:
    cases: int
    median_days: float | None
    p90_days: float | None
    longest_days: float | None


@dataclass(frozen=True, slots=True)
class Band:
    from_days: int
    under_days: int | None
    whole: int
    with_desk: int


@dataclass(frozen=True, slots=True)
class TimeToDecide:
    whole: Spread
    with_desk: Spread
    awaiting_filer: Spread  # of the cases that awaited one
    bands: list[Band]


@dataclass(frozen=True, slots=True)
class Claims:
    exemption: str
    title: str
    cases: int


@dataclass(frozen=True, slots=True)
class FailedCondition:
    condition: str
    text: str
    cases: int
    with_no_claim: int
    out_of: int


@dataclass(frozen=True, slots=True)
class LeftOut:
    fact: str
    label: str
    filings: int
    out_of: int


@dataclass(frozen=True, slots=True)
class Corrected:
    fact: str
    label: str
    wrong: int
    missed: int
    out_of: int


@dataclass(frozen=True, slots=True)
class ScheduleFigures:
    """Each list has the most frequent first, and nothing that never happened."""

    name: str
    title: str
    received: int
    decided: int
    outcomes: Outcomes
    claims: list[Claims]
    failed_conditions: list[FailedCondition]
    read_whole: int  # these four are of the filings received
    with_fact_left_out: int
    reviewed: int
    with_correction: int
    left_out: list[LeftOut]
    corrected: list[Corrected]


@dataclass(frozen=True, slots=True)
class Report:
    period: Period
    schedule: str | None
    made_at: str
    volumes: Volumes
    outcomes: Outcomes
    time_to_decide: TimeToDecide
    schedules: list[ScheduleFigures]
    definitions: dict[str, str]
