"""The obligations of a case's latest confirmed claim, and whether each has been met."""

from collections.abc import Sequence
from datetime import date
from typing import TypedDict

from sqlalchemy import delete, insert, select

from liquet.desk.cases import history
from liquet.desk.cases.case import Case, needs_reason
from liquet.desk.cases.intake import Upload
from liquet.desk.storage import texts
from liquet.desk.storage.tables import confirmations, deadlines
from liquet.documents.find import unique_name
from liquet.errors import Conflict, LiquetError, NotFound
from liquet.logic.wording import say_day
from liquet.screening.record import Day, Record

_MET, _REOPENED = "obligation_met", "obligation_reopened"  # the kinds of event
TERM = 0  # its position among the deadlines


class Met(TypedDict):
    by: str
    at: str
    on: str
    note: str
    files: dict[str, str]  # each one's hash, by name


class Obligation(TypedDict):
    position: int  # from 1
    text: str
    due: Day | None
    met: Met | None


def last_decision(case: Case) -> Record | None:
    """It binds until the case is confirmed again, even while the case is reopened."""
    query = select(confirmations.c.record).filter_by(case_id=case.id).order_by(confirmations.c.id.desc())
    record: Record | None = case.connection.scalar(query.limit(1))
    return record


def obligations_of(case: Case) -> list[Obligation]:
    if not (record := last_decision(case)):
        return []
    met: dict[str, Met] = {}
    for event in history.events_of(case.connection, case.id, kind=(_MET, _REOPENED)):
        detail = event["detail"]
        if event["kind"] == _REOPENED:
            del met[detail["obligation"]]
        else:
            said = Met(by=event["who"], at=event["at"], on=detail["on"], note=event["reason"], files=detail["files"])
            met[detail["obligation"]] = said
    due: dict[str, Day] = {each["obligation"]: each for each in record.get("due", [])}
    return [
        Obligation(position=position, text=text, due=due.get(text), met=met.get(text))
        for position, text in enumerate(record.get("obligations", []), 1)
    ]


def mark_met(case: Case, who: str, position: int, note: str, uploads: Sequence[Upload], on: date | None = None) -> None:
    """The evidence is kept with the case, and is no part of its dossier."""
    obligation, on = _at(case, position), on or date.today()
    if met := obligation["met"]:
        raise Conflict(f"{met['by']} has already marked this obligation as met.")
    if not (note.strip() or uploads):
        raise LiquetError("Give the evidence that it was met: a file, or a note that says where it is.")
    if on > date.today():
        raise LiquetError(f"{say_day(on)} has not come yet.")
    taken = {name for each in history.events_of(case.connection, case.id) for name in each["detail"].get("files", {})}
    files = {unique_name(f"evidence/{each.path[-1]}", taken): each.sha256 for each in uploads}
    for each in uploads:
        texts.store_original(case.connection, case.id, each.sha256, each.data)
    summary = f"Marked as met on {say_day(on)}: {obligation['text']}"
    case.log(who, _MET, summary, note, obligation=obligation["text"], on=on.isoformat(), files=files)
    list_deadlines(case)


def mark_not_met(case: Case, who: str, position: int, reason: str) -> None:
    if not (obligation := _at(case, position))["met"]:
        raise Conflict("This obligation is not marked as met.")
    needs_reason(reason, "this obligation was marked as met")
    case.log(who, _REOPENED, f"Marked as not met: {obligation['text']}", reason, obligation=obligation["text"])
    list_deadlines(case)


def evidence_files(case: Case) -> dict[str, str]:
    """Each one's hash, by name, even if its mark was taken back."""
    events = history.events_of(case.connection, case.id, kind=_MET)
    return {name: digest for each in events for name, digest in each["detail"]["files"].items()}


def evidence(case: Case, sha256: str) -> tuple[str, bytes]:
    for name, digest in evidence_files(case).items():
        if digest == sha256:
            return name.rpartition("/")[2], texts.original(case.connection, case.id, sha256)
    raise NotFound(f"Case {case.id} has no such evidence.")


def list_deadlines(case: Case) -> None:
    """Brings the case's rows in the desk's list of deadlines up to date."""
    record = last_decision(case)
    days = [(e["position"], e["text"], e["due"]) for e in obligations_of(case) if e["due"] and not e["met"]]
    if record and "term" in record:
        days.append((TERM, f"The term of {record['claim']} ends", record["term"]["until"]))
    case.connection.execute(delete(deadlines).filter_by(case_id=case.id))
    for position, text, day in days:
        when = {"day": day["date"] or day.get("earliest"), "is_exact": bool(day["date"]), "timing": day["text"]}
        case.connection.execute(insert(deadlines).values(case_id=case.id, position=position, text=text, **when))


def _at(case: Case, position: int) -> Obligation:
    if not (found := next((each for each in obligations_of(case) if each["position"] == position), None)):
        raise NotFound(f"Case {case.id} has no confirmed obligation {position}.")
    return found
