"""A report as titled tables, each with its basis, definition and chart. The page, workbook and text all show these."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Literal, cast

from liquet.desk.report.figures import Band, Outcomes, Report, ScheduleFigures, Volume
from liquet.desk.report.period import DAY, Step, start_of
from liquet.logic.wording import counted, say_day


class Share(float):
    """Of one."""


class Days(float):
    """A length of time."""


Cell = str | int | Share | Days | date | None
MOST_CHARTED = 10  # rows of a ranking
NOTHING = "There were none."
_NO_CLAIM = {"all_fail": "Every exemption fails", "left_open": "Left open", "not_covered": "Not covered"}


@dataclass(frozen=True, slots=True)
class Exhibit:
    key: str  # of its definition
    title: str
    basis: str  # what it is out of, as a sentence
    heads: Sequence[str]
    rows: Sequence[Sequence[Cell]]  # each starts with its label
    chart: Literal["columns", "bars"] | None = None  # columns stand side by side, and bars end to end
    series: Sequence[int] = (1,)  # the columns that the chart draws
    is_ranked: bool = False  # so that its first rows may stand for it

    @property
    def plotted(self) -> list[list[int]]:
        return [[cast(int, row[at]) for at in self.series] for row in self.rows]


@dataclass(frozen=True, slots=True)
class Headline:
    title: str
    figure: Cell
    basis: str


def say_cell(cell: Cell) -> str:
    match cell:
        case Share():
            return "<1%" if 0 < cell < 0.01 else ">99%" if 0.99 < cell < 1 else f"{int(100 * cell + 0.5)}%"
        case Days() if cell >= 1:
            return f"{cell:,.1f} days"
        case Days() if cell * 24 >= 1:
            return f"{cell * 24:.1f} hours"
        case Days():
            return counted(minutes, "minute") if (minutes := round(cell * 24 * 60)) else "under a minute"
        case int():
            return f"{cell:,}"
        case date():
            return say_day(cell)
        case _:
            return cell or "–"


def say_scope(report: Report) -> str:
    period, at = report.period, report.made_at
    days = f"From the start of {say_day(period.first_day)} to the end of {say_day(period.last_day)}"
    which = f"The schedule {report.schedule} only" if report.schedule else "Every schedule"
    made = f"{say_day(date.fromisoformat(at[:10]))}, {at[11:16]} UTC"
    return f"{days}, in the time zone {period.time_zone}. {which}. Made on {made}."


def headlines(report: Report) -> list[Headline]:
    volumes, whole = report.volumes, report.time_to_decide.whole
    decided = counted(volumes.decided, "decided case")
    return [
        Headline("Received", volumes.received, "Filings whose first file came in the period"),
        Headline(
            "Decided",
            volumes.decided,
            f"Confirmed in the period, of which {volumes.decided_after_reopening:,} after reopening",
        ),
        Headline(
            "Undecided at the end",
            volumes.undecided_at_end,
            f"Received and not decided, against {volumes.undecided_at_start:,} at the start"
            + f", with {counted(volumes.reopened, 'earlier decision')} reopened since" * bool(volumes.reopened),
        ),
        Headline(
            "With a claim",
            _share(report.outcomes.claimed, volumes.decided),
            f"{report.outcomes.claimed:,} of {decided}",
        ),
        Headline("Median time to decide", _days(whole.median_days), f"From receipt, over {decided}"),
    ]


def of_desk(report: Report) -> list[Exhibit]:
    volumes, times = report.volumes, report.time_to_decide
    received, decided = _received(volumes.received), _decided(volumes.decided)
    states = ((state.replace("_", " ").capitalize(), count) for state, count in volumes.received_by_state.items())
    spreads = {"Whole time": times.whole, "With the desk": times.with_desk, "Awaiting the filer": times.awaiting_filer}
    return [
        Exhibit(
            "volumes",
            f"Volumes, by {volumes.step}",
            f"{counted(volumes.received, 'filing')} received and {volumes.decided:,} decided in the period.",
            (volumes.step.capitalize(), "Received", "Decided", "First day", "Last day"),
            [
                (_say_step(volumes.step, e), e.received, e.decided, e.first_day, e.last_day)
                for e in volumes.by_step
                if volumes.received or volumes.decided
            ],
            "columns",
            (1, 2),
        ),
        Exhibit(
            "received_by_state",
            "Where the filings stood at the end",
            f"Out of {received}.",
            ("State", "Filings", "Share"),
            _with_shares(states, volumes.received),
            "bars",
        ),
        Exhibit(
            "outcomes",
            "Outcomes",
            f"Out of {decided}.",
            ("Outcome", "Cases", "Share"),
            _with_shares(
                [("An exemption is claimed", report.outcomes.claimed), *_no_claim(report.outcomes)], volumes.decided
            ),
            "bars",
        ),
        Exhibit(
            "time_to_decide",
            "Time to decide",
            f"Over {decided}. The last row is over those that awaited the filer.",
            ("Time", "Cases", "Median", "90th percentile", "Longest"),
            [
                (name, e.cases, *map(_days, (e.median_days, e.p90_days, e.longest_days)))
                for name, e in spreads.items()
                if volumes.decided
            ],
        ),
        Exhibit(
            "bands",
            "Cases by days to decide",
            f"Out of {decided}.",
            ("Days", "Whole time", "With the desk"),
            [(_say_band(each), each.whole, each.with_desk) for each in times.bands if volumes.decided],
            "columns",
            (1, 2),
        ),
    ]


def of_schedule(own: ScheduleFigures) -> list[Exhibit]:
    received, decided = _received(own.received), _decided(own.decided)
    claims = [(f"{each.exemption} {each.title}", each.cases) for each in own.claims]
    return [
        Exhibit(
            "claims",
            "Outcomes, by exemption",
            f"Out of {decided}.",
            ("Outcome", "Cases", "Share"),
            _with_shares([*claims, *_no_claim(own.outcomes)], own.decided),
            "bars",
        ),
        Exhibit(
            "failed_conditions",
            "Conditions that most often fail",
            f"Out of {decided}.",
            ("Condition", "No claim", "Another claim", "Cases", "Out of", "Share"),
            [
                (f"{e.condition} {e.text}", e.with_no_claim, e.cases - e.with_no_claim, *_out_of(e.cases, e.out_of))
                for e in own.failed_conditions
            ],
            "bars",
            (1, 2),
            is_ranked=True,
        ),
        Exhibit(
            "left_out",
            "Facts that filers most often leave out",
            f"Of {received}, {own.read_whole:,} could be read whole, "
            f"and {own.with_fact_left_out:,} of those left a fact out.",
            ("Fact", "Filings", "Out of", "Share"),
            [(each.label, *_out_of(each.filings, each.out_of)) for each in own.left_out],
            "bars",
            is_ranked=True,
        ),
        Exhibit(
            "corrected",
            "How often reviewers corrected the reader",
            f"Of {received}, reviewers have worked on {own.reviewed:,}, "
            f"and corrected the reader in {own.with_correction:,} of those.",
            ("Fact", "Wrong value", "Missed value", "Filings", "Out of", "Share"),
            [(e.label, e.wrong, e.missed, *_out_of(e.wrong + e.missed, e.out_of)) for e in own.corrected],
            "bars",
            (1, 2),
            is_ranked=True,
        ),
    ]


def _received(count: int) -> str:
    return f"{counted(count, 'filing')} received in the period"


def _decided(count: int) -> str:
    return f"{counted(count, 'case')} decided in the period"


def _no_claim(outcomes: Outcomes) -> list[tuple[str, int]]:
    return [(words, asdict(outcomes)[key]) for key, words in _NO_CLAIM.items()]


def _with_shares(counts: Iterable[tuple[str, int]], total: int) -> list[tuple[Cell, ...]]:
    return [(label, count, _share(count, total)) for label, count in counts if total]


def _out_of(count: int, total: int) -> tuple[Cell, ...]:
    return count, total, _share(count, total)


def _share(count: int, total: int) -> Share | None:
    return Share(count / total) if total else None


def _days(days: float | None) -> Days | None:
    return None if days is None else Days(days)


def _say_band(band: Band) -> str:
    if band.under_days is None:
        return f"{band.from_days} or more"
    return f"{band.from_days} to <{band.under_days}" if band.from_days else f"Under {band.under_days}"


def _say_step(step: Step, volume: Volume) -> str:
    first, after = volume.first_day, volume.last_day + DAY
    names = {"month": f"{first:%b %Y}", "quarter": f"Q{(first.month + 2) // 3} {first.year}", "year": str(first.year)}
    is_whole = (start_of(step, first), start_of(step, after)) == (first, after)
    return names.get(step, f"{first.day} {first:%b}") + " (part)" * (not is_whole)
