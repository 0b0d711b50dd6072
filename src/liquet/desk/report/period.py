"""The days that a report covers, in one time zone, and the steps that its volumes are counted in."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from itertools import groupby
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from liquet.errors import LiquetError
from liquet.logic.wording import say_day
from liquet.machine import now
from liquet.schedule.problems import suggestion

Step = Literal["day", "week", "month", "quarter", "year"]
DAY = timedelta(days=1)
_YEARS = range(1900, 2201)
_MOST_DAYS: dict[Step, int] = {"day": 31, "week": 124, "month": 731, "quarter": 2192}


@dataclass(frozen=True, slots=True)
class Period:
    first_day: date
    last_day: date
    time_zone: str
    starts_at: str  # both in UTC, as the desk stores its times
    ends_before: str

    def holds(self, moment: str | None) -> bool:
        return self.starts_at <= (moment or "") < self.ends_before

    @property
    def step(self) -> Step:
        days = (self.last_day - self.first_day).days + 1
        return next((step for step, most in _MOST_DAYS.items() if days <= most), "year")

    def parts(self) -> list["Period"]:
        """One for each step of the calendar. The first and the last may be cut short."""
        days, step = (self.first_day + at * DAY for at in range((self.last_day - self.first_day).days + 1)), self.step
        runs = (list(run) for _, run in groupby(days, lambda day: start_of(step, day)))
        return [_period(run[0], run[-1], self.time_zone) for run in runs]


def period_of(first: date | None = None, last: date | None = None, zone: str = "") -> Period:
    """By default it ends today, and has twelve calendar months."""
    zone = _zone_named(zone.strip() or "UTC")
    for day in filter(None, (first, last)):
        if day.year not in _YEARS:
            raise LiquetError(f"A period must lie in the years {_YEARS[0]} to {_YEARS[-1]}, and {day} does not.")
    last = last or _today(zone)
    first = first or date(last.year - (last.month < 12), last.month % 12 + 1, 1)
    if first > last:
        raise LiquetError(f"The period would start on {say_day(first)}, after it ends on {say_day(last)}.")
    return _period(first, last, zone)


def usual_periods(zone: str) -> dict[str, Period]:
    today = _today(zone)
    usual = {"Last 12 months": period_of(zone=zone)}
    steps: tuple[Step, ...] = ("month", "quarter", "year")
    for step in steps:
        start = start_of(step, today)
        usual[f"This {step}"] = _period(start, today, zone)
        usual[f"Last {step}"] = _period(start_of(step, start - DAY), start - DAY, zone)
    return usual


def start_of(step: Step, day: date) -> date:
    if step in ("day", "week"):
        return day - day.weekday() * DAY * (step == "week")
    months = {"month": 1, "quarter": 3, "year": 12}[step]
    return date(day.year, day.month - (day.month - 1) % months, 1)


@cache
def zone_names() -> tuple[str, ...]:
    return "UTC", *sorted(available_timezones() - {"UTC", "localtime", "Factory"})


def _zone_named(written: str) -> str:
    if name := next((each for each in zone_names() if each.casefold() == written.casefold()), None):
        return name
    hint = suggestion(written, zone_names()) or "Give a name such as Europe/London."
    raise LiquetError(f'There is no time zone "{written:.60}". {hint}')


def _zone(name: str) -> tzinfo:
    return UTC if name == "UTC" else ZoneInfo(name)


def _today(zone: str) -> date:
    return datetime.fromisoformat(now()).astimezone(_zone(zone)).date()


def _period(first: date, last: date, zone: str) -> Period:
    start, end = (datetime.combine(day, time(), _zone(zone)).astimezone(UTC) for day in (first, last + DAY))
    return Period(first, last, zone, f"{start:%Y-%m-%dT%H:%M:%SZ}", f"{end:%Y-%m-%dT%H:%M:%SZ}")
