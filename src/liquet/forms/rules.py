"""A schedule's rules as data, for the web page's own copy of the logic."""

from datetime import date
from fractions import Fraction
from typing import Any

from liquet.logic import syntax
from liquet.logic.facts import Fact
from liquet.logic.intervals import Interval
from liquet.logic.possible import Range
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import EFFECTIVE_DATE, Formula, Listing, Test, facts_in, fold, parts
from liquet.logic.workings import with_parts


class _Nodes:
    """Each node is written once, after its parts, which it names by their places."""

    def __init__(self) -> None:
        self.written: list[dict[str, Any]] = []
        self._places: dict[int, int] = {}

    def place(self, node: Test | Formula) -> int:
        if id(node) not in self._places:
            entry = {"kind": type(node).__name__, "parts": list(map(self.place, parts(node)))}
            self.written.append(entry | _details(node))
            self._places[id(node)] = len(self.written) - 1
        return self._places[id(node)]


def rules_of(schedule: Schedule) -> dict[str, Any]:
    nodes, ranked = _Nodes(), sorted(schedule.exemptions, key=lambda each: each.rank)
    return {
        "exemptions": [[nodes.place(each) for each in _rules(one)] for one in ranked],
        "workedOut": [[nodes.place(e), [nodes.place(m.term) for m in own]] for e, own in schedule.worked_out.items()],
        "effective": [EFFECTIVE_DATE.name, schedule.effective_date and schedule.effective_date.name],
        "always": always_asked(schedule),
        "nodes": nodes.written,
    }


def always_asked(schedule: Schedule) -> list[str]:
    """Those that no rule tests, and those that matter to other filings. No answer shows them to be needless."""
    tested = {fact.name for one in schedule.exemptions for each in _rules(one) for fact in facts_in(each)}
    if schedule.effective_date and EFFECTIVE_DATE.name in tested:
        tested.add(schedule.effective_date.name)
    needed = with_parts(schedule, tested)
    shared = {*schedule.facts_across, schedule.filings and schedule.filings.filer}
    return [name for name, fact in schedule.facts.items() if name not in needed or fact in shared]


def _rules(exemption: Exemption) -> list[Test | Formula]:
    """Its requirement, and then the dates that follow from it."""
    return [exemption.requires, *exemption.term.values(), *exemption.due.values()]


def _details(node: Test | Formula) -> dict[str, Any]:
    match node:
        case Fact(name, kind):
            fields, plausible = [each.name for each in node.fields], node.plausible and _ends(node.plausible)
            return {"kind": "Fact", "name": name, "type": kind, "fields": fields, "plausible": plausible}
        case syntax.Constant(value):
            return {"value": _ends(value)[0]}
        case syntax.Among(_, Listing(name)) | syntax.Includes(_, Listing(name)) if name:
            return {"isWithheld": True}  # a schedule's lists may be confidential, and anyone can read a page's source
        case syntax.Among(_, values, wanted):
            return {"keys": sorted(values.keys if isinstance(values, Listing) else map(fold, values)), "wanted": wanted}
        case syntax.Includes(_, listing, wanted, how):
            return {"keys": sorted(listing.keys), "wanted": wanted, "how": how}
        case syntax.Arithmetic(how) | syntax.Compare(_, how) | syntax.Each(how):
            return {"how": how}
        case syntax.Total() | syntax.Across():
            return {"mayBeNegative": syntax.may_be_negative(node)}
        case syntax.Needs(count):
            return {"count": count}
        case _:
            return {}


def _ends(value: Fraction | date | Range) -> list[str | None]:
    interval = Interval.of(value)
    return [None if isinstance(each, float) else str(each) for each in (interval.low, interval.high)]
