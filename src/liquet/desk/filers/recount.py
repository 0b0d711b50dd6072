"""Counting totals again after another filing has changed. An open case follows, and a confirmed one is only flagged."""

from contextlib import suppress
from typing import Any

from sqlalchemy import delete, insert, select, update

from liquet.authoring.effects import verdict_changes
from liquet.desk.cases.case import Case, State, changing, needs_reason, signed
from liquet.desk.cases.history import SYSTEM
from liquet.desk.filers import index
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import broken_totals, filings, recounts
from liquet.errors import Conflict, NotFound
from liquet.screening.record import Record


def do_waiting_recounts(database: Database) -> bool:
    """False if none waited. Doing one twice does no harm, so it needs no lease, and is removed only when it is done."""
    with database.reading() as connection:
        waiting, numbers = connection.execute(select(recounts).limit(5000)).all(), set[int]()
        for schedule in {each.schedule for each in waiting}:
            likenesses = {each.likeness for each in waiting if each.schedule == schedule}
            query = select(filings.c.case_id).where(filings.c.schedule == schedule)
            numbers.update(
                connection.scalars(query if None in likenesses else query.where(index.may_be_of(likenesses)))
            )
    for number in sorted(numbers):
        with suppress(NotFound):  # deleted meanwhile
            recount(database, number)
    if waiting:
        with database.writing() as connection:
            connection.execute(delete(recounts).where(recounts.c.id.in_([each.id for each in waiting])))
    return bool(waiting)


def recount(database: Database, number: int) -> None:
    with changing(database, number, None) as case:
        case.index_filing()
        if not case.record or case.state is State.QUEUED or not case.schedule.totals:
            return
        if case.state is State.CONFIRMED:
            _flag(case, case.record)
        elif is_out_of_date(case):
            case.log(SYSTEM, "recounted", "Counted its totals again, as other filings changed", **case.reassemble())
            case.save()


def is_out_of_date(case: Case) -> bool:
    record = case.screened()
    return bool(case.schedule.totals) and _counted(case.decided(record)) != _counted(record)


def let_stand(case: Case, who: str, reason: str) -> None:
    """The flag stays in sight, and asks for nobody until the verdicts would change in another way."""
    if not (flag := case.broken_total) or flag["left"]:
        raise Conflict("No total of this case waits for a person.")
    needs_reason(reason, "the verdicts would now be different")
    kept = flag | {"left": signed(who, reason)}
    case.connection.execute(update(broken_totals).filter_by(case_id=case.id).values(effect=kept))
    case.log(who, "flag_left", "Let the decision stand, though its totals have changed", reason)


def _flag(case: Case, frozen: Record) -> None:
    now, was = case.decided(frozen), case.broken_total
    verdicts = list(verdict_changes(frozen, now)) if _counted(now) != _counted(frozen) else []
    flag: dict[str, Any] = {
        "claim": now["claim"],
        "verdicts": verdicts,
        "totals": [each["text"] for each in now["totals"]],
    }
    is_same = [(e["exemption_id"], e["now"]) for e in verdicts] == [
        (e["exemption_id"], e["now"]) for e in (was["verdicts"] if was else [])
    ]
    case.connection.execute(delete(broken_totals).filter_by(case_id=case.id))
    if verdicts:
        kept = flag | {"left": was["left"] if was and is_same else None}
        case.connection.execute(insert(broken_totals).values(case_id=case.id, effect=kept))
    if not is_same:
        said = "Flagged: other filings would now change its verdicts" if verdicts else "Its verdicts hold again"
        case.log(SYSTEM, "flagged" if verdicts else "flag_cleared", said, **flag)
        case.save()


def _counted(record: Record) -> list[dict[str, Any]]:
    """How many filings were looked through is no news by itself."""
    return [{key: value for key, value in each.items() if key not in ("known", "text")} for each in record["totals"]]
