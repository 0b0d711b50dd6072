"""The claim that would follow if the reader's suggestions held. It is shown beside the verdicts, and changes none."""

from collections.abc import Container, Iterable, Mapping
from datetime import date

from liquet.logic.decide import decide
from liquet.logic.facts import Fact
from liquet.logic.possible import Facts, Possible
from liquet.logic.rules import Schedule
from liquet.logic.totals import Others
from liquet.logic.value_json import possible_from_json
from liquet.logic.wording import joined, say_possible
from liquet.screening.record import FactReading, Record
from liquet.screening.workings import worked_from


def suggested_for(fact: Fact, reading: FactReading) -> Possible:
    """A conflict and a matter of judgement are for a person, whatever the reader thinks likely."""
    if reading["status"] != "unclear" or fact.judged or not reading.get("evidence"):
        return ()
    return possible_from_json(fact, reading.get("suggested", {}))


def say_facts(schedule: Schedule, names: Iterable[str], values: Facts) -> str:
    facts = (schedule.facts[name] for name in names)
    return joined([f"“{each.label}” ({say_possible(each, values[each.name])})" for each in facts])


def with_suggestions_held(
    record: Record,
    schedule: Schedule,
    as_of: date | None,
    standing: Container[str] = (),
    others: Mapping[str, Others] | None = None,
) -> Record:
    reading = record["reading"]
    likely = {name: found for name, each in reading.items() if (found := suggested_for(schedule.facts[name], each))}
    if not likely:
        return record
    worked = worked_from(schedule, reading, likely, standing)
    facts = worked.facts
    decision = decide(schedule, facts, as_of=as_of, others=others)
    if not (claim := decision.claim) or claim.id == record["claim"]:
        return record
    used = [name for each in decision.outcomes if each.exemption is claim for name in each.facts if name in facts]
    parts = (worked.workings[name].basis for name in used if name in worked.workings)
    used = list(dict.fromkeys([*used, *(name for each in parts for name in sorted(each))]))
    suggested = [name for name in used if name in likely]
    which = f"suggestion{'s' * (len(suggested) > 1)} for {say_facts(schedule, suggested, likely)}"
    text = f"Not a verdict: the claim would be {claim.id} if the {which} held."
    record["if_suggestions_held"] = {"claim": claim.id, "facts": used, "suggested": suggested, "text": text}
    return record
