"""The facts that a first filing left out: it is silent on them, and the desk would have had to ask."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import cast

from liquet.desk.reviewing.decisions import Correction, Review, is_in, sources_of
from liquet.desk.reviewing.reviewed_record import day_that_applies, is_among_choices
from liquet.desk.rewordings import Meaning, Meanings
from liquet.logic.causes import open_facts
from liquet.logic.decide import with_effective_date
from liquet.logic.evaluate import MET, OPEN, CachedFacts, truth
from liquet.logic.facts import Fact
from liquet.logic.possible import Facts
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import EFFECTIVE_DATE
from liquet.logic.value_json import possible_from_json
from liquet.logic.workings import with_parts
from liquet.screening.record import FactReading, Record
from liquet.screening.workings import facts_of, with_workings


def as_filed(
    schedule: Schedule, meanings: Meanings, read: Mapping[str, FactReading], review: Review, files: Collection[str]
) -> dict[str, FactReading]:
    """What was `read` in the first filing's `files`, as reviewers have put it right. Nothing from a reply is in it."""
    reading = dict(read)
    for name in review["corrections"].keys() & schedule.facts.keys():
        fact = schedule.facts[name]
        if correction := _about_the_filing(fact, review["corrections"][name], files):
            is_changed = meanings.since(correction["schedule_version"], name) is Meaning.CHANGED
            if not is_changed and is_among_choices(fact, possible_from_json(fact, correction["reading"])):
                reading[name] = correction["reading"]
            elif correction["reading"]["status"] != "not_stated":
                reading[name] = FactReading(status="unclear")
    return with_workings(cast(Record, {"reading": reading, "flags": []}), schedule)["reading"]


def left_out(schedule: Schedule, reading: Mapping[str, FactReading], received: date) -> list[str]:
    unclear = {name for name, each in reading.items() if each["status"] == "unclear"}
    return [
        name
        for name in _to_ask(schedule, facts_of(schedule, reading), day_that_applies(schedule, received))
        if reading[name]["status"] == "not_stated" and not schedule.facts[name].judged
        if not unclear or unclear.isdisjoint(with_parts(schedule, [name]))  # or the filer may have given its parts
    ]


def _about_the_filing(fact: Fact, correction: Correction | None, files: Collection[str]) -> Correction | None:
    """The latest. A judgement, or a fact that was carried over, is one that the filer had no need to give."""
    while correction:
        sources = sources_of(correction["reading"])
        is_quoted = bool(sources) and all(is_in(each, files) for each in sources)
        is_cleared = correction["reading"]["status"] == "not_stated" and correction["seen"] == 1
        if is_quoted or is_cleared or fact.judged or correction["action"] == "carried":
            return correction
        correction = correction.get("displaced")
    return None


def _to_ask(schedule: Schedule, facts: Facts, as_of: date | None) -> set[str]:
    """The facts of a decision's questions, without the cost of wording it."""
    known, hopes = CachedFacts(with_effective_date(schedule, facts, as_of)), list[Exemption]()
    for exemption in sorted(schedule.exemptions, key=lambda each: each.burden):
        if (outcome := truth(exemption.requires, known)) is MET:
            hopes = [each for each in hopes if each.burden < exemption.burden]
            break
        hopes += [exemption] * (outcome is OPEN)
    needed = {fact for each in hopes for fact in open_facts(each.requires, known)}
    return {fact.name for each in needed if (fact := schedule.effective_date if each is EFFECTIVE_DATE else each)}
