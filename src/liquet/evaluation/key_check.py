"""Whether a case set's key follows from its facts, and its facts from its dossiers."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from liquet.documents.document import Dossier
from liquet.documents.load import load_dossier
from liquet.documents.quotes import places_of
from liquet.errors import LiquetError
from liquet.evaluation.case_set import Case, CaseSet
from liquet.evaluation.generating.planted import CASES, PlantedCase
from liquet.evaluation.generating.wording import sentence, written
from liquet.evaluation.reference import Key, derive
from liquet.evaluation.reference_totals import KeyedFilings
from liquet.logic.facts import Fact
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import EFFECTIVE_DATE, facts_in, totals_in
from liquet.logic.workings import with_parts
from liquet.reading.readers.choose import Reader, ReaderChoice, offline_reader
from liquet.values.convention import UNKNOWN

_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, StopIteration)


def faults(case_set: CaseSet) -> Iterator[str]:
    fields, _ = offline_reader(ReaderChoice("fields"), case_set.schedule, UNKNOWN)
    schedule, totals = case_set.schedule, _Totals(case_set)
    for case in case_set.cases:
        try:
            found = [*_of_verdicts(schedule, case, totals.added_to(case)), *_of_text(schedule, case, fields)]
        except LiquetError as error:
            found = [str(error)]
        except _MALFORMED as error:
            found = [f"its line of the key is malformed ({type(error).__name__}: {error})."]
        yield from (f"{case.name}: {each}" for each in found)


def without_evidence(case_set: CaseSet) -> int:
    """How many stated facts have no quote to look for."""
    return sum(
        e is not None and not case.evidence.get(name) for case in case_set.cases for name, e in case.facts.items()
    )


class _Totals:
    def __init__(self, case_set: CaseSet) -> None:
        schedule = case_set.schedule
        keyed = {e.name: e.facts for e in case_set.cases if e.name in case_set.together and _is_sound(schedule, e)}
        self._facts = {name: keyed.get(name, {}) for name in case_set.together}
        self._filings = KeyedFilings(schedule, self._facts) if self._facts else None
        needed = [each.name for each in schedule.facts_across]
        self._unkeyed = [name for name, facts in self._facts.items() if _lacks_any(schedule, needed, facts)]

    def added_to(self, case: Case) -> Key | None:
        """By the other dossiers. None if the key does not say enough of one that may count."""
        if not self._filings or case.name not in self._facts:
            return {}
        if any(self._filings.may_share_a_filer(case.name, each) for each in self._unkeyed):
            return None
        return self._filings.added_to(case.name)


def _is_sound(schedule: Schedule, case: Case) -> bool:
    """A malformed line is a fault of its own, and must not stop the others from being checked."""
    try:
        KeyedFilings(schedule, {case.name: case.facts})
    except _MALFORMED:
        return False
    return True


def _of_verdicts(schedule: Schedule, case: Case, added: Key | None) -> Iterator[str]:
    key, derived = case.key, derive(schedule, {**case.facts, **(added or {})}, case.key.get("as_of"))
    keyed = {each["exemption_id"]: each for each in key.get("exemptions", [])}
    unkeyed = {each.id for each in schedule.exemptions if _rests_on_unkeyed(schedule, each, case)}
    unkeyed |= {each.id for each in schedule.exemptions if added is None and totals_in(each.requires)}
    for row in derived["exemptions"]:
        if row["exemption_id"] in unkeyed or row["exemption_id"] not in keyed:  # what is left out is not scored
            keyed.pop(row["exemption_id"], None)
        elif (said := _said(keyed.pop(row["exemption_id"], {}))) != _said(row):
            yield f"{row['exemption_id']} is keyed as {said}, and its facts give {_said(row)}."
    yield from (f"the schedule has no exemption {each}." for each in keyed)
    if not unkeyed and key.get("claim") != derived["claim"]:
        yield f"the claim is keyed as {key.get('claim')}, and its facts give {derived['claim']}."
    if not unkeyed and set(key.get("better_if_resolved", [])) != set(derived["better_if_resolved"]):
        yield f"better_if_resolved should be {derived['better_if_resolved']}."
    if (about := key.get("planted", {})).get("name") in CASES:
        exemption = next(each for each in schedule.exemptions if each.id == about["exemption"])
        in_prose = key["placed"][about["fact"]] == "prose"
        plant = PlantedCase(
            schedule, case.facts, key.get("as_of"), exemption, about["fact"], in_prose, about["withheld"]
        )
        if not CASES[about["name"]](plant):
            yield f"it is not the case {about['name']} that it is named."


def _rests_on_unkeyed(schedule: Schedule, exemption: Exemption, case: Case) -> bool:
    dating = schedule.effective_date if schedule.effective_date in schedule.worked_out else None
    tested = [(dating or each if each is EFFECTIVE_DATE else each).name for each in facts_in(exemption.requires)]
    return _lacks_any(schedule, tested, case.facts)


def _lacks_any(schedule: Schedule, names: Iterable[str], facts: Key) -> bool:
    given = {name for name, value in facts.items() if value is not None}
    return any(each in schedule.facts and each not in facts for each in with_parts(schedule, names, given))


def _said(row: Mapping[str, Any]) -> str:
    return " on ".join(filter(None, (row.get("verdict") or "nothing", row.get("deciding_condition"))))


def _of_text(schedule: Schedule, case: Case, fields: Reader) -> Iterator[str]:
    dossier = load_dossier(case.path)
    [labelled] = fields.read_all([dossier])
    for name, value in case.facts.items():
        fact, quotes, placed = schedule.facts[name], case.evidence.get(name, []), case.key.get("placed", {}).get(name)
        if value is None:
            if labelled.findings[name].possible or _has_sentence(dossier, fact):
                yield f"{name} is keyed as not stated, and the text states it."
        elif lost := next((each for each in quotes if each.strip() and not _has(dossier, each)), None):
            yield f'the evidence for {name} is not in the text: "{lost[:100]}".'
        elif placed and quotes != _as_generated(fact, value, placed):
            yield f"the evidence for {name} does not give its keyed value."


def _as_generated(fact: Fact, value: Any, placed: str) -> list[str | None]:
    if fact.type == "records":
        return [" | ".join(written(each, row[each.name]) for each in fact.fields) for row in value]
    return [sentence(fact, value) if placed == "prose" else written(fact, value)]


def _has(dossier: Dossier, quote: str) -> bool:
    def letters(text: str) -> str:
        return re.sub(r"[\W_]+", "", text.casefold())

    texts = [each.text for each in dossier.documents]
    is_exact = any(places_of(quote, text) for text in texts)
    return is_exact or (len(quote) > 20 and any(letters(quote) in letters(text) for text in texts))


def _has_sentence(dossier: Dossier, fact: Fact) -> bool:
    """In the schedule's own words, with a value that the fact could have."""
    if fact.type in ("boolean", "choice"):
        forms = [re.escape(said) for each in fact.values or (True, False) if (said := sentence(fact, each))]
    elif fact.choices:
        forms = [re.escape(said) for each in fact.choices if (said := sentence(fact, [each]))]
    elif fact.period or "{value}" not in (fact.statement or ""):
        forms = []
    else:
        forms = [r"[^.\n]{0,40}\d[^\n]{0,200}?".join(map(re.escape, (fact.statement or "").split("{value}")))]
    return any(re.search(rf"(?m)(?:^|[.!?] |\t){form}", each.text) for form in forms for each in dossier.documents)
