"""How long cases took to decide, and whom they were waiting for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise, zip_longest
from math import ceil, inf
from statistics import median

from sqlalchemy import Connection

from liquet.desk.cases.case import State
from liquet.desk.report.figures import Band, Spread, TimeToDecide
from liquet.desk.report.filings import Filing
from liquet.desk.report.period import Period
from liquet.desk.report.states import Step, steps_of

_BANDS = (0, 1, 3, 7, 14, 30, 60)  # where each starts, in days
_DAY = 86_400  # seconds


@dataclass(frozen=True, slots=True)
class Duration:
    """In seconds."""

    with_desk: float
    awaiting_filer: float | None  # None if it never did

    @property
    def whole(self) -> float:
        return self.with_desk + (self.awaiting_filer or 0)


def durations_of(connection: Connection, decided: Sequence[Filing], period: Period) -> list[Duration]:
    return [_duration(steps) for _, steps in steps_of(connection, decided, period)]


def time_to_decide(durations: Sequence[Duration]) -> TimeToDecide:
    whole, with_desk = [each.whole for each in durations], [each.with_desk for each in durations]
    awaiting = [each.awaiting_filer for each in durations if each.awaiting_filer is not None]
    bands = [
        Band(low, high, *(sum(low <= each / _DAY < (high or inf) for each in own) for own in (whole, with_desk)))
        for low, high in zip_longest(_BANDS, _BANDS[1:])
    ]
    return TimeToDecide(_spread(whole), _spread(with_desk), _spread(awaiting), bands)


def _duration(steps: Sequence[Step]) -> Duration:
    since, spent = datetime.fromisoformat(steps[0].at), Counter[State]()
    for step, following in pairwise(steps):
        at = max(since, datetime.fromisoformat(following.at))  # a clock may have been set back
        spent[step.turn] += int((at - since).total_seconds())
        since = at
    return Duration(spent[State.TO_REVIEW], spent.get(State.AWAITING_FILER))


def _spread(seconds: list[float]) -> Spread:
    if not (ranked := sorted(seconds)):
        return Spread(0, None, None, None)
    figures = median(ranked), ranked[ceil(9 * len(ranked) / 10) - 1], ranked[-1]
    return Spread(len(ranked), *(round(each / _DAY, 5) for each in figures))
