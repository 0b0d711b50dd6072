"""A case's way through the desk: who has it, the letter, confirming, reopening and deleting."""

from collections.abc import Collection, Mapping
from datetime import date

from sqlalchemy import Connection, delete, insert, select

from liquet.desk import schedules
from liquet.desk.cases import assignees, history
from liquet.desk.cases.case import Case, State, changing, needs_reason, signed
from liquet.desk.deadlines.obligations import list_deadlines
from liquet.desk.filers import index
from liquet.desk.filers.recount import is_out_of_date
from liquet.desk.jobs import queue
from liquet.desk.reviewing.decisions import correction_in_force
from liquet.desk.reviewing.facts_to_check import missing_filer
from liquet.desk.storage import word_index
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import broken_totals, cases, confirmations, effects
from liquet.errors import Conflict, LiquetError
from liquet.logic.value_json import possible_from_json
from liquet.logic.wording import joined
from liquet.safe_text import json_text
from liquet.screening.record import Record, is_prose
from liquet.screening.suggestions import say_facts
from liquet.screening.workings import facts_of, traced


def plan(case: Case, who: str, changes: Mapping[str, str | date | bool | None], reason: str = "") -> None:
    """`changes` may have an assignee, a due date and awaiting_filer."""
    for key, words_ in (("assignee", "Assigned to {}"), ("due", "Due on {}")):
        value = str(changes.get(key) or "") or None
        value = assignees.usual_spelling(case.connection, value) if value and key == "assignee" else value
        if key in changes and value != case.row[key]:
            summary = words_.format(value) if value else f"Removed the {key.replace('due', 'due date')}"
            case.log(who, f"{key}_set", summary, reason, was=case.row[key], now=value)
            case.row[key] = value
    awaiting = changes.get("awaiting_filer")
    if awaiting is not None and awaiting != (case.state is State.AWAITING_FILER):
        case.open_record()
        case.row["state"] = (State.AWAITING_FILER if awaiting else State.TO_REVIEW).value
        case.log(
            who,
            "state_set",
            "Awaiting the filer" if awaiting else "No longer awaiting the filer",
            reason,
            awaiting_filer=awaiting,
        )


def plan_all(
    database: Database, who: str, versions: Mapping[int, int], changes: Mapping[str, str | date | None], reason: str
) -> dict[int, str]:
    """`versions` are those that the caller saw, by case. Returns why each case that was not changed was refused."""
    refused = {}
    for number, version in versions.items():
        try:
            with changing(database, number, version) as case:
                plan(case, who, changes, reason)
                case.save()
        except LiquetError as error:
            refused[number] = str(error)
    return refused


def unchecked(case: Case) -> list[str]:
    """The labels of facts that nobody has looked at, and that could change the claim."""
    facts, filer = case.schedule.facts, case.record and missing_filer(case.record, case.schedule)
    return [facts[name].label for name in case.doubts.pressing if facts[name] is not filer]


def to_tick(case: Case) -> list[str]:
    """The facts under the claim or a total that were read from prose, and whose value no person has reviewed."""
    if not (record := case.record) or case.state is State.CONFIRMED:
        return []
    claimed = (each for each in record["exemptions"] if each["exemption_id"] == record["claim"])
    counted = (each.name for each in case.schedule.facts_across)  # with or without a claim, other cases rest on these
    names = traced(record["reading"], [*counted, *(name for each in claimed for name in each.get("facts", []))])
    return [name for name in names if is_prose(record["reading"][name]) and not _is_vouched_for(case, name)]


def _is_vouched_for(case: Case, name: str) -> bool:
    """A reply can narrow a range that a person reviewed to a figure that nobody has."""
    fact, now = case.fact(name), case.screened()["reading"][name]
    if "reviewed" not in now or not (correction := correction_in_force(case.review, name)):
        return False
    return possible_from_json(fact, now) == possible_from_json(fact, correction["reading"])


def confirm(case: Case, who: str, reason: str = "", ticks: Collection[str] = ()) -> None:
    """A reason stands in for any tick that is missing."""
    record, schedule, asked = case.open_record(), case.schedule, to_tick(case)
    if not case.last_round:
        raise Conflict("Nothing has been filed for this renewal yet. Add the filer's files first.")
    if is_out_of_date(case):
        raise Conflict("Other filings have just changed this case's totals. Look at it again.")
    given, values = {case.fact(name).name for name in ticks}, facts_of(schedule, record["reading"])
    ticked, unticked = [name for name in asked if name in given], [name for name in asked if name not in given]
    if filer := missing_filer(record, schedule):
        needs_reason(reason, f"“{filer.label}” is not known, so this case keeps every filer's totals open")
    if labels := unchecked(case):
        needs_reason(
            reason, f"nobody has checked {joined([f'“{each}”' for each in labels])}, which could change the claim"
        )
    if unticked and not reason.strip():
        raise LiquetError(
            f"{'The claim or a total' if schedule.totals else 'The claim'} rests on "
            f"{say_facts(schedule, unticked, values)}, read from prose. Check each against its "
            f'quote and tick it ("ticked": {json_text(unticked)}), or give a reason.'
        )
    version = case.schedule_version
    counting = {file.name for files in case.files_by_round.values() for file in files}
    files = [{"name": each.name, "sha256": each.sha256, "set_aside": each.name not in counting} for each in case.files]
    record["confirmed"] = {
        **signed(who, reason),
        "case": case.id,
        "schedule_version": version["version"],
        "files": files,
    }
    digest = history.digest_of(record)
    record["confirmed"]["sha256"] = digest
    case.connection.execute(insert(confirmations).values(case_id=case.id, schedule_id=version["id"], record=record))
    case.row["state"] = State.CONFIRMED.value
    summary = f"Confirmed, claiming {record['claim']}" if record["claim"] else "Confirmed, with no claim"
    for words_, names in (("Ticked", ticked), ("Did not tick", unticked)):
        summary += f". {words_} {say_facts(schedule, names, values)}" if names else ""
    case.log(who, "confirmed", summary, reason, sha256=digest, ticked=ticked, unticked=unticked)
    list_deadlines(case)
    if (latest := schedules.named(case.connection, version["name"])) != version:
        queue.put(case.connection, case.id, latest["id"], queue.Task.COMPARE)


def confirmed_records(connection: Connection, case_id: int) -> list[Record]:
    """One for each time that the case was confirmed, the oldest first."""
    query = select(confirmations.c.record).where(confirmations.c.case_id == case_id).order_by(confirmations.c.id)
    return list(connection.scalars(query))


def reopen(case: Case, who: str, reason: str) -> None:
    """The confirmed record is kept."""
    if case.state is not State.CONFIRMED:
        raise Conflict("Only a confirmed case can be reopened.")
    needs_reason(reason, "this case was confirmed")
    case.screened().pop("confirmed")
    case.row["state"] = State.TO_REVIEW.value
    queue.drop(case.connection, case.id)
    for table in (effects, broken_totals):
        case.connection.execute(delete(table).filter_by(case_id=case.id))
    case.log(who, "reopened", "Reopened", reason, **case.reassemble())


def screen_again(case: Case, who: str, reason: str = "") -> None:
    case.refuse_if(State.CONFIRMED)
    case.log(who, "queued", "Asked for a new screening", reason)
    case.enqueue(task=queue.Task.SCREEN_AGAIN)


def delete_case(database: Database, who: str, number: int, reason: str) -> None:
    """Its files, text and history go. The desk's log keeps its name, its hashes and the reason."""
    needs_reason(reason, "a deleted case cannot be brought back")
    with database.writing(alone=True) as connection:
        case = Case(connection, number, lock=True)
        kept = {
            "case": number,
            "files": [each.sha256 for each in case.files],
            "confirmed": [each["confirmed"]["sha256"] for each in confirmed_records(connection, number)],
            "history": history.events_of(connection, number, last=1)[0]["digest"],
        }
        history.log(connection, None, who, "case_deleted", f"Deleted case {number}, {case.name}", reason, **kept)
        index.store(connection, number, None)
        connection.execute(delete(cases).where(cases.c.id == number))
        word_index.forget(connection, number)
    database.forget_deleted()
