"""Cases leaving the desk: as reports, or as a case set to learn from."""

import codecs
import re
from collections.abc import Callable
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection

from liquet.desk import schedules
from liquet.desk.cases import worklist
from liquet.desk.cases.case import Case, State
from liquet.desk.cases.history import events_of
from liquet.desk.cases.workflow import confirmed_records
from liquet.desk.deadlines.obligations import evidence_files
from liquet.desk.letters.sent import sent_file, sent_letters
from liquet.desk.reviewing.corrections import counting_documents
from liquet.desk.reviewing.reviewed_record import decided
from liquet.desk.rewordings import Meaning, Meanings
from liquet.desk.storage import texts
from liquet.documents.find import unique_name
from liquet.errors import LiquetError
from liquet.evaluation.case_set import in_key_notation, standing_alone
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.value_json import possible_from_json
from liquet.safe_text import json_text
from liquet.screening.batch import Screened
from liquet.screening.output.write import write
from liquet.screening.record import DeskCase, FactReading, Record
from liquet.screening.workings import as_read

Shown = Callable[[Record], Record]
_UNSAFE = re.compile(r'^[.~ ]+|[<>:"/\\|?*]|[. ]+$')  # in a file's name, on some system


def write_cases(
    connection: Connection, numbers: list[int], form: str, shown: Shown, stream: IO[bytes], *, single: bool = False
) -> None:
    versions = worklist.schedules_of(connection, numbers)
    if not versions:
        raise LiquetError("There are no cases to export.")
    rules = {version["sha256"]: schedules.rules_of(connection, version) for version in versions}
    screened = (_screened(Case(connection, number), shown, with_text=form == "html") for number in numbers)
    stream.write(codecs.BOM_UTF8 * (form == "csv"))  # without it, Excel takes the file for Windows' code page
    write(screened, list(rules.values()), form, stream, single=single)


def write_audit_pack(case: Case, shown: Shown, stream: IO[bytes]) -> None:
    """Everything that is needed to check the case without the desk."""
    connection = case.connection
    with ZipFile(stream, "w", ZIP_DEFLATED) as pack:
        records = confirmed_records(connection, case.id)
        pack.writestr("record.json", json_text(_screened(case, shown, with_text=False).result, indent=2))
        pack.writestr("history.json", json_text(events_of(connection, case.id), indent=2))
        for at, record in enumerate(records, 1):
            pack.writestr(f"confirmed/{at}.json", json_text(shown(record), indent=2))
        used = {case.schedule_version["version"], *(each["confirmed"]["schedule_version"] for each in records)}
        for version in schedules.versions(connection, case.schedule_version["name"]):
            if version["version"] in used:
                _add_schedule(pack, f"schedule/{version['version']}/", schedules.source_of(connection, version))
        taken = set[str]()
        for file in case.files:
            pack.writestr(
                unique_name(f"originals/{_safe(file.name)}", taken), texts.original(connection, case.id, file.sha256)
            )
        for document in texts.documents_of(connection, case.id, [each.id for each in case.files]):
            pack.writestr(unique_name(f"text/{_safe(document.name.replace('/', ' - '))}.txt", taken), document.text)
        for letter in sent_letters(case):
            if letter.text:
                pack.writestr(f"sent/{letter.number}.txt", letter.text)
            if letter.file:
                pack.writestr(f"sent/{letter.number}/{_safe(letter.file['name'])}", sent_file(case, letter.number)[1])
        for name, digest in evidence_files(case).items():
            pack.writestr(f"evidence/{_safe(name.partition('/')[2])}", texts.original(connection, case.id, digest))
        with pack.open("report.html", "w") as page:
            write_cases(connection, [case.id], "html", shown, page)


def write_case_set(connection: Connection, name: str, stream: IO[bytes]) -> int:
    """A zip of the schedule's confirmed cases, keyed for its newest version. Returns how many there are."""
    version = schedules.named(connection, name)
    source, meanings = schedules.source_of(connection, version), Meanings(connection, version)
    numbers = worklist.numbers(connection, worklist.Filter(state=State.CONFIRMED, schedule=name), "opened")
    if not numbers:
        raise LiquetError(f"No case has been confirmed under {name} yet.")
    key, names, paths = [], set[str](), set[str]()
    with ZipFile(stream, "w", ZIP_DEFLATED) as pack:
        _add_schedule(pack, "", source)
        for case in (Case(connection, number) for number in numbers):
            dossier = _safe(case.name)
            dossier += f" ({case.id})" * (dossier.casefold() in names)
            names.add(dossier.casefold())
            for file in (each for own in case.files_by_round.values() for each in own):
                path = unique_name(f"dossiers/{dossier}/{_safe(file.name)}", paths)
                pack.writestr(path, texts.original(connection, case.id, file.sha256))
            key.append(json_text({"dossier": dossier} | _key(case, source.schedule, meanings)) + "\n")
        pack.writestr("gold.jsonl", "".join(key))
    return len(key)


def _screened(case: Case, shown: Shown, *, with_text: bool) -> Screened:
    version = case.schedule_version
    about = DeskCase(
        number=case.id,
        state=case.state.value,
        schedule=version["name"],
        schedule_version=version["version"],
        assignee=case.row["assignee"],
        due=case.row["due"],
        set_aside=[
            {"name": name, "by": each["by"], "at": each["at"], "reason": each["reason"]}
            for name, each in case.review["set_aside"].items()
        ],
    )
    if flag := case.broken_total:
        about["broken_total"] = " ".join(flag["totals"])
    if case.state is State.QUEUED or not case.record:
        error = case.row["error"] or "It is waiting to be screened."
        return Screened({"dossier": case.name, "error": error, "case": about})
    return Screened(shown(case.record) | {"case": about}, tuple(counting_documents(case)) if with_text else ())


def _key(case: Case, schedule: Schedule, meanings: Meanings) -> dict[str, Any]:
    record, then, version = case.screened(), case.schedule.facts, case.schedule_version["version"]
    read = {name: as_read(each) for name, each in record["reading"].items()}
    taught = {
        name: read[name]
        for name, fact in schedule.facts.items()
        if meanings.since(version, name) is Meaning.SAME and then[name].values.keys() <= fact.values.keys()
        if then[name].choices.keys() <= fact.choices.keys() and _is_teachable(fact, read[name])
        if not (fact in schedule.worked_out and "reviewed" in read[name] and read[name]["status"] == "not_stated")
    }
    expected = decided(schedule, record | {"reading": taught}, case.received)
    facts = {
        name: in_key_notation(
            possible_from_json(schedule.facts[name], each), conflicting=each["status"] == "conflicting"
        )
        for name, each in taught.items()
    }
    quoted = {name: each for name, each in taught.items() if each["status"] != "not_stated"}
    return {
        "facts": facts,
        "evidence": {name: [quote["quote"] for quote in each["evidence"]] for name, each in quoted.items()},
        "exemptions": [
            {key: value for key, value in each.items() if key in ("exemption_id", "verdict", "deciding_condition")}
            for each in expected["exemptions"]
        ],
        "claim": expected["claim"],
        "better_if_resolved": expected["better_if_resolved"],
        **standing_alone(schedule),  # the desk's totals also count cases and facts that the set leaves out
    }


def _is_teachable(fact: Fact, reading: FactReading) -> bool:
    """What the files themselves settle. A person's bare word, a doubt or an overruled quote would mislead a reader."""
    if reading["status"] in ("unclear", "unread") or reading.keys() & {"reopened", "reworded", "superseded", "working"}:
        return False
    is_read_into_a_quote = fact.type in ("boolean", "choice") and not fact.judged and reading["status"] == "stated"
    return not reading.get("partial") and (
        "attested" not in reading or (is_read_into_a_quote and "evidence" in reading)
    )


def _add_schedule(pack: ZipFile, folder: str, source: schedules.Source) -> None:
    pack.writestr(f"{folder}schedule.yaml", source.text)
    for name, data in source.lists.items():
        pack.writestr(folder + _safe(name), data)


def _safe(path: str) -> str:
    return "/".join(_UNSAFE.sub("_", part) for part in path.split("/") if part not in ("", ".")) or "_"
