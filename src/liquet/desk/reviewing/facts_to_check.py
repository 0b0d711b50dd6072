"""The facts of a record that a person has yet to look at, and whether they could change the claim."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from liquet.desk.reviewing.reviewed_record import day_that_applies
from liquet.logic.decide import bearing_on_claim
from liquet.logic.rules import Schedule
from liquet.logic.totals import Others, with_others
from liquet.logic.workings import with_parts
from liquet.screening.record import Record
from liquet.screening.workings import facts_of, is_worked_out, traced

_TROUBLED = ("unclear", "conflicting", "unread")


@dataclass(frozen=True, slots=True)
class FactsToCheck:
    pressing: tuple[str, ...] = ()  # these could change the claim, and first are those whose suggestions would
    others: tuple[str, ...] = ()


def doubts_in(record: Record, schedule: Schedule, received: date, others: Mapping[str, Others]) -> FactsToCheck:
    reading = record["reading"]
    shaken = {name for name, each in reading.items() if each.get("reopened") or each.get("reworded")}
    firm = facts_of(
        schedule, {name: each for name, each in reading.items() if shaken.isdisjoint(traced(reading, [name]))}
    )
    given = {name for name in firm if not is_worked_out(reading[name])}
    counted, as_of = with_others(schedule.totals, firm, others), day_that_applies(schedule, received)
    placing = {fact.name for each in schedule.totals for fact in each.placing}  # these bear on other cases too
    bearing = with_parts(schedule, bearing_on_claim(schedule, counted, as_of=as_of) | placing, given)
    waiting = [
        name
        for name, each in reading.items()
        if name in shaken
        or (
            "reviewed" not in each
            and not (is_worked_out(each) and each["status"] == "conflicting")  # the conflict is in a part
            and (each["status"] in _TROUBLED or (name in bearing and schedule.facts[name].judged))
        )
    ]
    winning = record["if_suggestions_held"]["suggested"] if "if_suggestions_held" in record else []
    pressing = sorted((name for name in waiting if name in bearing), key=lambda name: name not in winning)
    return FactsToCheck(tuple(pressing), tuple(name for name in waiting if name not in bearing))
