"""A record's reading, with the facts that follow from others. Doing it twice changes nothing."""

from collections.abc import Container, Iterable, Mapping
from typing import cast

from liquet.logic.plausible import is_plausible, say_implausible
from liquet.logic.possible import Facts
from liquet.logic.rules import Schedule
from liquet.logic.value_json import alternatives_to_json, possible_from_json, possible_to_json
from liquet.logic.wording import joined, mid_sentence
from liquet.logic.workings import Worked, Working, agree, contradictions, work_out
from liquet.screening.record import FactReading, Record, RecordFlag, RecordWorking, is_prose

Readings = Mapping[str, FactReading]
_FLAG = "working"


def facts_of(schedule: Schedule, reading: Readings) -> Facts:
    possible = {name: possible_from_json(schedule.facts[name], each) for name, each in reading.items()}
    return {name: each for name, each in possible.items() if each}


def is_worked_out(reading: FactReading) -> bool:
    """So that it follows its parts. One that a reviewer has accepted no longer does."""
    return "working" in reading and "reviewed" not in reading


def as_read(reading: FactReading) -> FactReading:
    """As it was before any working."""
    return reading["working"].get("read", FactReading(status="not_stated")) if is_worked_out(reading) else reading


def traced(reading: Readings, names: Iterable[str]) -> list[str]:
    """With each fact that was worked out replaced by the given facts that it rests on."""
    found = list(dict.fromkeys(names))
    for name in found:
        if is_worked_out(reading[name]):
            found += [each for each in reading[name]["working"]["facts"] if each not in found]
    return [each for each in found if not is_worked_out(reading[each])]


def worked_from(schedule: Schedule, reading: Readings, supposed: Facts, standing: Container[str] = ()) -> Worked:
    """`supposed` are taken as given. Nothing replaces a fact that is `standing`, or that a reviewer has decided."""
    read = {name: as_read(each) for name, each in reading.items()}

    def allows(working: Working) -> bool:
        likely = possible_from_json(working.fact, read[working.fact.name].get("suggested", {}))
        return not likely or agree(likely, working.possible)

    given = {**facts_of(schedule, read), **supposed}
    methods = {
        fact: own
        for fact, own in schedule.worked_out.items()
        if fact.name in given or not (fact.name in standing or _is_decided(read.get(fact.name)))
    }
    return work_out(methods, given, allows)


def with_workings(record: Record, schedule: Schedule, standing: Container[str] = ()) -> Record:
    """Its reading and flags. The verdicts are left to the caller."""
    reading = {name: as_read(each) for name, each in record["reading"].items()}
    flags = [each for each in record["flags"] if each["kind"] != _FLAG]
    if schedule.worked_out:
        worked = worked_from(schedule, reading, {}, standing)
        for name, working in worked.workings.items():
            if name in worked.facts or not is_plausible(working.fact, working.possible):
                reading[name] = _reading(working, worked.facts, reading)
        for name, message in contradictions(schedule.worked_out, worked).items():
            flags.append(RecordFlag(kind=_FLAG, message=message))
            if quotes := reading[name].get("evidence"):
                flags[-1]["evidence"] = quotes[0]
    return record | {"reading": reading, "flags": flags}


def _is_decided(reading: FactReading | None) -> bool:
    """One that the record leaves out is not filled in either."""
    return reading is None or "reviewed" in reading or "reopened" in reading


def _reading(working: Working, facts: Facts, reading: Readings) -> FactReading:
    fact, possible, parts = working.fact, working.possible, {each: reading[each.name] for each in working.parts}
    found: dict[str, object]
    if fact.name not in facts:
        found = {"status": "unclear", "note": f"{say_implausible(fact, possible)}."}
    elif possible[1:] and any(each["status"] == "conflicting" for each in parts.values()):
        found = {"status": "conflicting", **alternatives_to_json(possible)}
    else:
        found = {"status": "stated", **possible_to_json(possible)}
    quotes = [quote for each in parts.values() for quote in each.get("evidence", [])]
    if quotes:
        found["evidence"] = list({tuple(each.items()): each for each in quotes}.values())
    if fact.name in facts:
        if vouched := {part.label: each["attested"] for part, each in parts.items() if "attested" in each}:
            by = joined(list(dict.fromkeys(each["by"] for each in vouched.values())))
            found["attested"] = {"by": by, "reason": "; ".join(f"{k}: {e['reason']}" for k, e in vouched.items())}
        if confidences := [each["confidence"] for each in parts.values() if "confidence" in each]:
            found["confidence"] = min(confidences)
        if any("row" not in each for each in quotes):
            found["prose"] = any(map(is_prose, parts.values()))
    shown = RecordWorking(
        formula=mid_sentence(working.method.term.text),
        figures=working.in_figures(facts),
        facts=[each.name for each in parts],
    )
    if reading[fact.name] != {"status": "not_stated"}:
        shown["read"] = reading[fact.name]
    return cast(FactReading, found | {"working": shown})
