"""The other cases that keep a case's claim open, by making one of its totals a range."""

from dataclasses import dataclass

from liquet.desk.cases.case import Case
from liquet.desk.filers.totals import Neighbour, neighbours_of
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Across
from liquet.logic.wording import joined, mid_sentence
from liquet.screening.open_totals import lacking, left_open_by_others, say_lack, uncertain, unplaced
from liquet.screening.record import Record
from liquet.screening.workings import facts_of

_IN_DOUBT = "it may or may not count, because of a similar name or an amendment"


@dataclass(frozen=True, slots=True)
class HoldingOpen:
    case: int
    name: str
    why: str


def holding_open(case: Case, record: Record) -> list[HoldingOpen]:
    """Not those that only may count for want of a fact of this case's own."""
    schedule = case.schedule
    facts, names = facts_of(schedule, record["reading"]), set[str]()
    totals = {each.name: each for own in left_open_by_others(schedule, record).values() for each in own}
    for entry in (each for each in record.get("totals", []) if each["name"] in totals):
        is_placed = not any(unplaced(totals[entry["name"]], facts))
        names.update(each["dossier"] for each in uncertain(entry) if is_placed or each["sure"])
    if not names:
        return []
    named = [e for e in neighbours_of(case.connection, case.id, case.schedule_version, record) if e.name in names]
    found = [HoldingOpen(each.id, each.name, _lacks(schedule, each, list(totals.values()))) for each in named]
    explained = {each.name for each in found if each.why}  # two cases may share a name
    return [HoldingOpen(e.case, e.name, e.why or _IN_DOUBT) for e in found if e.why or e.name not in explained]


def _lacks(schedule: Schedule, other: Neighbour, totals: list[Across]) -> str:
    if other.reading is None:
        return "nothing in it could be read"
    return joined([mid_sentence(say_lack(each, other.reading)) for each in lacking(schedule, other.reading, totals)])
