"""A file of test cases: facts, and what a schedule should make of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from pathlib import Path

from liquet import limits
from liquet.documents.files import read_text
from liquet.errors import LiquetError
from liquet.logic.decision import Verdict
from liquet.logic.evaluate import Truth
from liquet.logic.facts import Fact
from liquet.logic.possible import Facts, Members, Possible, Range, Rows
from liquet.logic.rules import Schedule
from liquet.reading.parsing.cells import read_cell
from liquet.schedule.formula import read_day
from liquet.schedule.measures import SPELLING, without_flag
from liquet.schedule.nodes import Keys, Node, parse_nodes
from liquet.schedule.problems import Problems, attempt, every, suggestion
from liquet.values.convention import UnreadableValue

OUT_OF_SCOPE = "OUT_OF_SCOPE"  # expected in place of a verdict


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    place: str
    facts: Facts
    as_of: date | None
    expected: Mapping[str, str]  # by what is expected: "EX-01", "EX-01.c2", "EX-01 deciding", "claim", "questions"
    others: Mapping[str, Facts] = field(default_factory=dict)  # the filings that are screened with it, by name


def cases_beside(schedule: Path) -> Path:
    own = schedule.with_name(f"{schedule.stem}.cases.yaml")
    if found := next((each for each in (own, schedule.with_name("cases.yaml")) if each.is_file()), None):
        return found
    raise LiquetError(f"There is no {own.name} or cases.yaml beside the schedule. Write one, or name a file of cases.")


def load_cases(path: Path, schedule: Schedule) -> list[Case]:
    return parse_cases(read_text(path, limits.SCHEDULE_BYTES), str(path), schedule)


def parse_cases(text: str, file: str, schedule: Schedule) -> list[Case]:
    problems = Problems(file)
    cases = attempt(lambda: _cases(parse_nodes(text, problems), schedule))
    problems.raise_any()
    return cases or []


def _cases(root: Node, schedule: Schedule) -> list[Case]:
    keys = root.keys("format", "facts", "cases")
    if keys.text("format") not in (None, "1"):
        keys["format"].fail("this Liquet reads cases in format 1.")
    if not keys["cases"].items():
        keys["cases"].fail("there are no cases.")
    shared = _facts(keys.get("facts"), schedule.facts, {})
    earlier: dict[str, Facts] = {}

    def case(node: Node) -> Case:
        own = node.keys("name", "like", "facts", "others", "as_of", "expect", "claim", "questions")
        name = own["name"].text()
        if name in earlier:
            own["name"].report(f'two cases are called "{name}".')
        base = earlier[own["like"].word(earlier, "the name of an earlier case")] if "like" in own else shared
        facts = earlier[name] = _facts(own.get("facts"), schedule.facts, base)
        as_of = read_day(own["as_of"], own["as_of"].text()) if "as_of" in own else None
        return Case(
            name,
            f"{node.problems.file}:{node.line}",
            facts,
            as_of,
            _expected(own, schedule),
            _others(own.get("others"), schedule, facts),
        )

    return every(case, keys["cases"].items())


def _others(node: Node, schedule: Schedule, facts: Facts) -> dict[str, Facts]:
    """Each starts from the case's facts, but for those that name a filing."""
    if not node.entries():
        return {}
    if not (schedule.filings and schedule.totals):
        node.fail("the schedule has no total across filings, so other filings change nothing.")
    own = {each.name for each in (schedule.filings.amends, schedule.filings.reference) if each}
    base = {name: each for name, each in facts.items() if name not in own}
    return {name: _facts(each, schedule.facts, base) for name, each in node.entries().items()}


def _expected(keys: Keys, schedule: Schedule) -> dict[str, str]:
    expected: dict[str, str] = {}
    for each in every(lambda node: _outcome(node, schedule), keys.get("expect").entries().values()):
        expected |= each
    if "claim" in keys:
        ids = ["none", *(each.id for each in schedule.exemptions)]
        expected["claim"] = "none" if keys["claim"].is_null else keys["claim"].word(ids, "an exemption")
    if "questions" in keys:
        asked = every(lambda each: each.word(schedule.facts, "a fact"), keys["questions"].items())
        expected["questions"] = ", ".join(sorted(asked)) or "none"
    if not expected:
        keys.missing("this case expects nothing.", 'Give it "expect", "claim" or "questions".')
    return expected


def _outcome(node: Node, schedule: Schedule) -> dict[str, str]:
    """`EX-01: FAILS`, `EX-01: FAILS on c2`, or `EX-01.c2: NOT_MET`."""
    conditions = {exemption.id: [each.id for each in exemption.conditions] for exemption in schedule.exemptions}
    full = [f"{name}.{each}" for name, own in conditions.items() for each in own]
    if node.name in full and node.name not in conditions:
        return {node.name: node.word(list(Truth), "the state of a condition")}
    if node.name not in conditions:
        node.fail(f'there is no exemption or condition "{node.name}".', suggestion(node.name, [*conditions, *full]))
    verdict, _, deciding = node.text().partition(" on ")
    if verdict not in (verdicts := [*Verdict, OUT_OF_SCOPE]):
        node.fail(f'"{verdict}" is not a verdict.', suggestion(verdict, verdicts))
    if deciding and deciding not in conditions[node.name]:
        node.fail(f'{node.name} has no condition "{deciding}".', suggestion(deciding, conditions[node.name]))
    return {node.name: verdict} | ({f"{node.name} deciding": deciding} if deciding else {})


def _facts(node: Node, declared: Mapping[str, Fact], base: Facts) -> Facts:
    facts = dict(base)
    for name, each in node.entries().items():
        if name in declared:
            facts[name] = attempt(_possible, each, declared[name]) or ()
        else:
            each.report(f'there is no fact "{name}".', each.if_cut_short(suggestion(name, declared)))
    return {name: possible for name, possible in facts.items() if possible}


def _possible(node: Node, fact: Fact) -> Possible:
    if node.is_null:
        return ()
    if isinstance(node.value, dict):
        keys = node.keys("conflict", "including", "min", "max")
        if "conflict" in keys:
            return tuple(value for side in keys["conflict"].items() for value in _possible(side, fact))
        return (_collection(keys["including"], fact, partial=True) if "including" in keys else _range(keys, fact),)
    if isinstance(node.value, list) or fact.type == "records":
        return (_collection(node, fact, partial=False),)
    try:
        return read_cell(fact, node.text(), SPELLING)
    except UnreadableValue as error:
        node.fail(f"{fact.name}: {without_flag(error)}.")


def _collection(node: Node, fact: Fact, *, partial: bool) -> Members | Rows:
    if fact.type == "records":
        return Rows(tuple(_facts(row, {each.name: each for each in fact.fields}, {}) for row in node.items()), partial)
    if fact.type != "set":
        node.fail(f"{fact.name} has one value, not a list.", 'Write "a or b", or {conflict: [a, b]}.')
    each = [one for item in node.items() for one in _possible(item, fact) if isinstance(one, Members)]
    return Members(frozenset[str]().union(*(one.known for one in each)), partial or any(one.partial for one in each))


def _range(keys: Keys, fact: Fact) -> Range:
    def end(node: Node) -> Fraction | date | None:
        value, *others = _possible(node, fact) or (None,)
        if others or not isinstance(value, Fraction | date | None):
            node.fail('"min" and "max" each take one number or date.')
        return value

    low, high = end(keys.get("min")), end(keys.get("max"))
    if low is not None and high is not None and low > high:  # type: ignore[operator]
        keys["max"].fail('"max" is below "min".')
    return Range(low, high)
