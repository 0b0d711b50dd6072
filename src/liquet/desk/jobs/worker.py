"""Doing the queue's jobs. Reading takes long, so it happens between two short transactions."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sqlalchemy import delete, insert, update

from liquet.authoring.effects import Effect, verdict_changes
from liquet.desk import schedules
from liquet.desk.cases.case import Case, State
from liquet.desk.cases.history import SYSTEM, events_of
from liquet.desk.filers.recount import do_waiting_recounts
from liquet.desk.jobs import queue
from liquet.desk.letters.questions import asked_before_each_round
from liquet.desk.letters.references import reference_of
from liquet.desk.letters.returned import with_our_subject_marked, without_decisions
from liquet.desk.letters.sent import sent_letters
from liquet.desk.storage import texts, word_index
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import effects, files, readings
from liquet.documents.document import Document, Dossier, Unread
from liquet.documents.load import load_bytes, readable
from liquet.errors import LiquetError, NotFound
from liquet.logic.rules import Schedule
from liquet.reading.findings import Reading
from liquet.reading.replies import numbered_answers
from liquet.screening.batch import say_failure
from liquet.screening.options import Options
from liquet.screening.record import Record, with_cited
from liquet.screening.screener import Screener

_MOST_ATTEMPTS = 3


@dataclass
class _Result:
    extracted: dict[int, Dossier] = field(default_factory=dict)  # by file
    fresh: dict[int, list[int]] = field(default_factory=dict)  # the rounds that were read, with their files
    rounds: dict[int, Record] = field(default_factory=dict)
    error: str | None = None


class Worker:
    def __init__(self, database: Database, options: Options, learned_for: str | None = None) -> None:
        self._database, self._options, self._learned_for = database, options, learned_for
        self._screeners: dict[str, Screener] = {}

    def drain(self) -> None:
        while job := queue.take(self._database):
            self.do(job)
        while do_waiting_recounts(self._database):
            pass

    def do(self, job: queue.Job) -> None:
        result = _Result()
        try:
            if job.attempts > _MOST_ATTEMPTS:
                raise LiquetError(f"The process that was reading this dossier died, {_MOST_ATTEMPTS} times.")
            self._read(job, result)
        except Exception as error:
            result.error = say_failure(error)
        try:
            with self._database.writing() as connection:
                case = Case(connection, job.case_id, lock=True)
                if queue.finish(connection, job):
                    (_store_effect if job.task is queue.Task.COMPARE else _store)(case, job, result)
        except NotFound:  # deleted meanwhile
            pass

    def _read(self, job: queue.Job, result: _Result) -> None:
        again = job.task is queue.Task.SCREEN_AGAIN
        with self._database.reading() as connection:
            case = Case(connection, job.case_id)
            stored, by_round = case.readings, case.files_by_round
            asked = asked_before_each_round(case)
            sent = sent_letters(case)
            ids = {job.schedule_id, *(row.schedule_id for row in stored.values())}
            rules = {each: schedules.rules_of(connection, schedules.version_of(connection, each)) for each in ids}
        schedule = rules[job.schedule_id]
        cited = self._options.cited(schedule)
        for number, own in by_round.items():
            row, file_ids = stored.get(number), [each.id for each in own]
            kept = {}
            if row and row.file_ids == file_ids and not again:
                alike = _read_alike(rules[row.schedule_id], schedule)
                kept = {name: each for name, each in row.record["reading"].items() if name in alike}
            if row and kept.keys() == schedule.facts.keys():
                record = row.record | {"reading": kept}
            else:
                dossier = without_decisions(self._dossier(case, own, result, again=again), sent)
                dossier = with_our_subject_marked(dossier, reference_of(case))
                answers = numbered_answers(dossier, schedule.facts, asked[number], self._options.convention)
                record = self._screen(schedule, dossier, answers)
                record["reading"] |= kept
            result.rounds[number] = with_cited(record, cited)
            if not row or (row.record, row.schedule_id) != (record, job.schedule_id):
                result.fresh[number] = file_ids
        if any(by_round.values()) and not any(each["sources"] for each in result.rounds.values()):
            readable(Dossier(case.name, (), tuple(Unread(**e) for r in result.rounds.values() for e in r["unread"])))

    def _dossier(self, case: Case, own: Iterable[Any], result: _Result, *, again: bool) -> Dossier:
        """A file's text is extracted once, since quotes point into it. One that gave no text may be tried again."""
        documents, unread = list[Document](), list[Unread]()
        for file in own:
            with self._database.reading() as connection:
                held = texts.documents_of(connection, case.id, [file.id])
                extract = file.unread is None or (again and not held)
                data = texts.original(connection, case.id, file.sha256) if extract else b""
            if extract:
                part = result.extracted[file.id] = load_bytes(file.name, data, strict=False, placed=True)
            else:
                part = Dossier(file.name, tuple(held), tuple(Unread(**each) for each in file.unread))
            documents += part.documents
            unread += part.unread
        return Dossier(case.name, tuple(documents), tuple(unread))

    def _screen(self, schedule: Schedule, dossier: Dossier, *leads: Reading) -> Record:
        if schedule.sha256 not in self._screeners:
            reader = self._options.reader
            if schedule.id != self._learned_for:
                reader = replace(reader, learned=None)
            self._screeners[schedule.sha256] = replace(self._options, reader=reader).screener(schedule)
        screener = self._screeners[schedule.sha256]
        legible = replace(dossier, documents=tuple(each for each in dossier.documents if each.text.strip()))
        found = screener.read([legible])[0] if legible.documents else []
        return screener.conclude(dossier, [*leads, *found])


def _read_alike(old: Schedule, new: Schedule) -> set[str]:
    """A reader may use any part of a fact, and the schedule's subject."""
    shared = new.facts.keys() & old.facts.keys() if old.subject == new.subject else ()
    return {name for name in shared if old is new or repr(old.facts[name]) == repr(new.facts[name])}


def _store(case: Case, job: queue.Job, result: _Result) -> None:
    connection = case.connection
    for file_id, dossier in result.extracted.items():
        connection.execute(update(files).where(files.c.id == file_id).values(unread=list(map(asdict, dossier.unread))))
        for document in dossier.documents:
            texts.store_document(connection, case.id, file_id, document)
    word_index.index(connection, case.id)
    if result.error:
        case.record = None
        case.row |= {"state": State.NOT_SCREENED.value, "error": result.error, "schedule_id": job.schedule_id}
        case.log(SYSTEM, "not_screened", f"Could not be screened. {result.error.rstrip('.')}")
        return case.save()
    for number, file_ids in result.fresh.items():
        read = {"round": number, "file_ids": file_ids, "record": result.rounds[number]}
        connection.execute(insert(readings).values(case_id=case.id, schedule_id=job.schedule_id, **read))
    case.row |= {"state": _state_after_screening(case).value, "schedule_id": job.schedule_id}
    changed, record = case.reassemble(), case.screened()
    found = f"claim {record['claim']}" if record["claim"] else "no claim"
    reopened = [name for name, each in record["reading"].items() if each.get("reopened")]
    summary = f"Screened with the {record['reader']} reader: {found}"
    case.log(SYSTEM, "screened", summary, reopened=reopened, sources=record["sources"], **changed)
    return case.save()


def _state_after_screening(case: Case) -> State:
    """A new version of the schedule is not the filer's reply."""
    for event in reversed(events_of(case.connection, case.id)):
        is_unanswered = event["kind"] == "letter_sent" and event["detail"]["round"] == case.last_round
        if is_unanswered or event["detail"].get("awaiting_filer"):
            return State.AWAITING_FILER
        if event["kind"] in ("reply_added", "state_set", "confirmed"):
            break
    return State.TO_REVIEW


def _store_effect(case: Case, job: queue.Job, result: _Result) -> None:
    before = case.screened()
    effect = Effect(dossier=case.name, verdicts=[], claim_was=before["claim"], claim_now=None, error=result.error)
    if not result.error:
        after = case.assembled(schedules.version_of(case.connection, job.schedule_id), result.rounds)
        effect |= {"verdicts": list(verdict_changes(before, after)), "claim_now": after["claim"]}
    key = {"schedule_id": job.schedule_id, "case_id": case.id}
    case.connection.execute(delete(effects).filter_by(**key))
    if effect["error"] or effect["verdicts"] or effect["claim_was"] != effect["claim_now"]:
        case.connection.execute(insert(effects).values(effect=effect, **key))
