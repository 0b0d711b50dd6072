"""The states that a filing went through, from its history, so that nothing after a period changes its report."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from liquet.desk.cases.case import State
from liquet.desk.report.filings import Filing, Rows, with_rows
from liquet.desk.report.period import Period
from liquet.desk.storage.tables import events

_TO_SCREEN = ("opened", "reply_added", "queued", "moved", "file_set_aside", "file_restored")
_SCREENING = {**dict.fromkeys(_TO_SCREEN, State.QUEUED), "not_screened": State.NOT_SCREENED, "screened": None}
_TURNS = (
    select(events.c.case_id, events.c.at, events.c.kind)
    .add_columns(events.c.detail["round"].label("round"), events.c.detail["awaiting_filer"].label("awaiting"))
    .where(events.c.kind.in_((*_SCREENING, "letter_sent", "state_set", "confirmed", "reopened")))
    .order_by(events.c.case_id, events.c.id)
)


class Step(NamedTuple):
    at: str
    turn: State  # to review, awaiting the filer or confirmed
    state: State  # as the work list showed it, which may also be queued or not screened


def steps_of(connection: Connection, filings: Sequence[Filing], period: Period) -> Iterator[tuple[Filing, list[Step]]]:
    """From when its first files came, until the period's end."""
    for filing, (turns,) in with_rows(connection, filings, _TURNS.where(events.c.at < period.ends_before)):
        yield filing, [Step(filing.received_at, State.TO_REVIEW, State.QUEUED), *_steps(filing, turns)]


def _steps(filing: Filing, turns: Rows) -> Iterator[Step]:
    turn, screening = State.TO_REVIEW, _SCREENING["opened"]
    last_round = filing.last_round - sum(each.kind == "reply_added" for each in turns)
    for event in turns:
        last_round += event.kind == "reply_added"
        if not last_round:  # a renewal whose files had not come
            continue
        screening = _SCREENING.get(event.kind, screening)
        if event.kind == "confirmed":
            turn = State.CONFIRMED
        elif event.kind in ("state_set", "reply_added", "reopened"):
            turn = State.AWAITING_FILER if event.awaiting else State.TO_REVIEW
        elif event.kind == "letter_sent" and event.round == last_round:
            turn = State.AWAITING_FILER
        elif event.kind == "letter_sent":  # its answer is here already, and is read again
            screening = State.QUEUED
        yield Step(event.at, turn, screening or turn)
