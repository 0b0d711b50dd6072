"""How long cases took to decide, and whom they were waiting for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from math import ceil, inf
from statistics import median

from sqlalchemy import Connection, select

from liquet.desk.cases.case import State
from liquet.desk.report.figures import Band, Spread, TimeToDecide
from liquet.desk.report.filings import Filing, Rows, with_rows
from liquet.desk.storage.tables import events

_BANDS = (0, 1, 3, 7, 14, 30, 60)  # where each starts, in days
_DAY = 86_400  # seconds
_TURNS = (
    select(events.c.case_id, events.c.at, events.c.kind)
    .add_columns(events.c.detail["round"].label("round"), events.c.detail["awaiting_filer"].label("awaiting"))
    .where(events.c.kind.in_(("letter_sent", "state_set", "reply_added", "confirmed", "reopened")))
    .order_by(events.c.case_id, events.c.id)
)


@dataclass(frozen=True, slots=True)
class Duration:
    """In seconds."""

    with_desk: float
    awaiting_filer: float | None  # None if it never did
    was_reopened: bool

    @property
    def whole(self) -> float:
        return self.with_desk + (self.awaiting_filer or 0)


def durations_of(connection: Connection, decided: Sequence[Filing]) -> list[Duration]:
    return [_duration(filing, turns) for filing, (turns,) in with_rows(connection, decided, _TURNS)]


def time_to_decide(durations: Sequence[Duration]) -> TimeToDecide:
    whole, with_desk = [each.whole for each in durations], [each.with_desk for each in durations]
    awaiting = [each.awaiting_filer for each in durations if each.awaiting_filer is not None]
    bands = [
        Band(low, high, *(sum(low <= each / _DAY < (high or inf) for each in own) for own in (whole, with_desk)))
        for low, high in zip_longest(_BANDS, _BANDS[1:])
    ]
    return TimeToDecide(_spread(whole), _spread(with_desk), _spread(awaiting), bands)


def _duration(filing: Filing, turns: Rows) -> Duration:
    state, since, spent = State.TO_REVIEW, datetime.fromisoformat(filing.received_at), Counter[State]()
    last_round = filing.last_round - sum(each.kind == "reply_added" for each in turns)
    for turn in turns:
        last_round += turn.kind == "reply_added"
        if not last_round:  # a renewal whose files had not come
            continue
        at = max(since, datetime.fromisoformat(turn.at))  # a clock may have been set back
        spent[state] += int((at - since).total_seconds())
        since = at
        if turn.kind == "confirmed":
            state = State.CONFIRMED
        elif turn.kind != "letter_sent":
            state = State.AWAITING_FILER if turn.awaiting else State.TO_REVIEW
        elif state is not State.CONFIRMED and turn.round == last_round:  # or else its answer is here already
            state = State.AWAITING_FILER
    was_reopened = any(each.kind == "reopened" for each in turns)
    return Duration(spent[State.TO_REVIEW], spent.get(State.AWAITING_FILER), was_reopened)


def _spread(seconds: list[float]) -> Spread:
    if not (ranked := sorted(seconds)):
        return Spread(0, None, None, None)
    figures = median(ranked), ranked[ceil(9 * len(ranked) / 10) - 1], ranked[-1]
    return Spread(len(ranked), *(round(each / _DAY, 5) for each in figures))
