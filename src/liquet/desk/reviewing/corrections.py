"""What a reviewer can do to a fact, or to the evidence for it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from liquet.desk.cases.case import Case, State, needs_reason, signed
from liquet.desk.reviewing import decisions
from liquet.desk.reviewing.decisions import Action, Correction, Supersession
from liquet.desk.reviewing.entered_values import Selection, entered, finding_of, locate, values_in
from liquet.desk.reviewing.reviewed_record import latest_to_speak
from liquet.desk.storage import texts
from liquet.documents.document import Document
from liquet.errors import LiquetError
from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.logic.wording import say_value
from liquet.machine import now
from liquet.reading.findings import SILENT, Attestation, Evidence, Finding, Status
from liquet.screening.output.words import say_reading
from liquet.screening.record import FactReading, Record, finding_from_json, finding_to_json
from liquet.screening.suggestions import suggested_for
from liquet.values.convention import Convention

_VERBS = {
    "carried": "Carried over",
    "superseded": "Superseded the older evidence for",
    "taken": "Took the suggestion for",
}


def accept(case: Case, who: str, name: str, reason: str = "") -> None:
    """As it stands, even if that is open."""
    fact, reading = case.fact(name), case.open_record()["reading"][name]
    finding = finding_from_json(fact, reading)
    set_fact(case, who, fact, "accepted", replace(finding, note=None) if finding.possible else finding, reason)


def take_suggestion(case: Case, who: str, name: str, reason: str = "") -> None:
    """The reader's likely value becomes the fact's, with the reader's quote."""
    fact, reading = case.fact(name), case.open_record()["reading"][name]
    if not (likely := suggested_for(fact, reading)):
        raise LiquetError(f"“{fact.label}” has no suggestion to take. Correct the fact to give it a value.")
    set_fact(
        case, who, fact, "taken", Finding(Status.STATED, likely, finding_from_json(fact, reading).evidence), reason
    )


def correct(
    case: Case, who: str, name: str, value: Any, selection: Selection | None, reason: str, convention: Convention
) -> None:
    case.open_record()
    fact, evidence, values = case.fact(name), None, dict[str, Possible]()
    if selection:
        evidence, values, convention = _selected(case, fact, selection, convention)
    given = list(values.values())
    possible = None if value in (None, "") else entered(case.schedule, fact, value, convention, given)
    finding = finding_of(fact, possible, evidence, given, Attestation(who, reason))
    set_fact(case, who, fact, "corrected" if evidence else "entered", finding, reason)


def clear(case: Case, who: str, name: str, reason: str = "") -> None:
    """The dossier does not say."""
    case.open_record()
    set_fact(case, who, case.fact(name), "cleared", SILENT, reason)


def revert(case: Case, who: str, name: str, reason: str = "") -> None:
    """Back to what the reader found."""
    fact, was = case.fact(name), case.open_record()["reading"][name]
    if not decisions.is_decided(case.review, name):
        raise LiquetError(f"{fact.label} is as the reader found it.")
    decisions.withdraw(case.review, name)
    _log(case, who, fact, "reverted", was, reason)


def supersede(case: Case, who: str, name: str, reason: str = "") -> None:
    """The latest reply that gives a value stands alone."""
    fact, was = case.fact(name), case.open_record()["reading"][name]
    if not can_supersede(case, name):
        raise LiquetError(f"No later reply gives {fact.label} a value. Correct the fact instead.")
    latest = latest_to_speak(case.rounds, name)
    sources = decisions.sources_of(case.rounds[latest]["reading"][name])
    decisions.add_supersession(case.review, name, Supersession(**signed(who, reason), before=latest, sources=sources))
    _log(case, who, fact, "superseded", was, reason)


def can_supersede(case: Case, name: str) -> bool:
    correction = decisions.correction_in_force(case.review, name)
    earlier = decisions.supersession_in_force(case.review, name)
    first = max(min(case.rounds), earlier["before"] if earlier else 0)
    return latest_to_speak(case.rounds, name) > (min(first, correction["seen"]) if correction else first)


def restore(case: Case, who: str, file_id: int, reason: str = "") -> None:
    case.refuse_if(State.CONFIRMED)
    name = case.file(file_id).name
    if not case.review["set_aside"].pop(name, None):
        raise LiquetError(f"{name} is not set aside.")
    case.log(who, "file_restored", f"Restored {name}", reason)
    case.enqueue()


def set_aside(case: Case, who: str, file_id: int, reason: str) -> None:
    """A whole file is superseded. It stays in the case, and decisions that quote it wait for its return."""
    case.refuse_if(State.CONFIRMED)
    if (file := case.file(file_id)).name in case.review["set_aside"]:
        raise LiquetError(f"{file.name} is already set aside.")
    needs_reason(reason, "what is in this file will no longer count")
    case.review["set_aside"][file.name] = signed(who, reason)
    if not case.files_by_round:
        raise LiquetError("A case needs one file that counts. Add the replacement first.")
    case.log(who, "file_set_aside", f"Set aside {file.name}", reason)
    case.enqueue()


def suggest(case: Case, name: str, selection: Selection, convention: Convention) -> tuple[Evidence, list[str]]:
    """The quote as it would be kept, and the values that it gives."""
    fact = case.fact(name)
    evidence, values, _ = _selected(case, fact, selection, convention)
    if fact.type in ("boolean", "choice"):
        return evidence, [say_value(fact, e[0]) if fact.type == "boolean" else str(e[0]) for e in values.values()]
    return evidence, list(values)


def what_if(case: Case, supposed: Mapping[str, Any], convention: Convention) -> Record:
    """None stands for not stated. Nothing is stored."""
    record = case.screened().copy()
    record["reading"] = dict(record["reading"])
    for name, value in supposed.items():
        fact, finding = case.fact(name), SILENT
        if value is not None:
            possible = entered(case.schedule, fact, value, convention)
            finding = Finding(Status.STATED, possible, attested=Attestation("nobody", "What if"))
        record["reading"][name] = finding_to_json(finding)
    return case.decided(record, supposed)


def counting_documents(case: Case) -> list[Document]:
    ids = [file.id for files in case.files_by_round.values() for file in files]
    return texts.documents_of(case.connection, case.id, ids)


def _selected(
    case: Case, fact: Fact, selection: Selection, convention: Convention
) -> tuple[Evidence, dict[str, Possible], Convention]:
    documents = counting_documents(case)
    evidence = locate(selection, documents)
    text = next(each.text for each in documents if each.name == evidence.source)
    convention = convention.completed_by(text)
    return evidence, values_in(case.schedule, fact, text, evidence, convention), convention


def set_fact(case: Case, who: str, fact: Fact, action: Action, finding: Finding, reason: str) -> None:
    was = case.screened()["reading"][fact.name]
    correction = Correction(
        by=who,
        at=now(),
        reason=reason,
        action=action,
        seen=case.last_round,
        schedule_version=case.schedule_version["version"],
        reading=finding_to_json(finding),
    )
    if action == "accepted" and "working" in was:
        correction["reading"]["working"] = was["working"]
    decisions.add_correction(case.review, fact.name, correction)
    _log(case, who, fact, action, was, reason)


def _log(case: Case, who: str, fact: Fact, action: str, was: FactReading, reason: str) -> None:
    changed = case.reassemble()
    reading = case.screened()["reading"][fact.name]
    before, after = say_reading(fact, was), say_reading(fact, reading)
    verb = _VERBS.get(action, action.capitalize())
    summary = f"{verb} “{fact.label}”: {after}" + f" (was {before})" * (before != after)
    case.log(who, f"fact_{action}", summary, reason, fact=fact.name, was=was, now=reading, **changed)
