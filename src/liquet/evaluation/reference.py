"""The verdict rules a second time, to check keys with. It shares the parsed schedule with the engine, and no logic.

Facts are in a key's notation. An outcome is True, False or None, and an amount is a list of closed spans.
"""

import calendar
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil, floor, inf
from typing import Any, TypeAlias

from liquet.logic import syntax as s
from liquet.logic.facts import Fact
from liquet.logic.rules import Exemption, Schedule

Key: TypeAlias = Mapping[str, Any]
Span: TypeAlias = tuple[Any, Any]
VERDICTS = {True: "QUALIFIES", False: "FAILS", None: "INSUFFICIENT_INFORMATION"}
_ANY: Span = (-inf, inf)


def derive(schedule: Schedule, facts: Key, as_of: str | None = None) -> dict[str, Any]:
    facts = dated(schedule, facts, as_of)
    outcomes = {each: holds(each.requires, facts) for each in schedule.exemptions}
    ranked = sorted(schedule.exemptions, key=lambda each: (each.burden, _natural(each.id)))
    claim = next((each for each in ranked if outcomes[each]), None)
    hopes = [e for e in ranked if outcomes[e] is None and all(holds(each, facts) is not False for each in e.scope)]
    return {
        "exemptions": [
            {"exemption_id": e.id, "verdict": VERDICTS[outcome], "deciding_condition": _deciding(e, facts)}
            for e, outcome in outcomes.items()
        ],
        "claim": claim.id if claim else None,
        "better_if_resolved": [each.id for each in hopes if not claim or each.burden < claim.burden],
    }


def dated(schedule: Schedule, facts: Key, as_of: str | None) -> Key:
    """With what follows from the facts, and the date that applies."""
    facts = filled_in(schedule, facts)
    own = facts.get(schedule.effective_date.name) if schedule.effective_date else date.today().isoformat()
    return {**facts, s.EFFECTIVE_DATE.name: as_of or own}


def filled_in(schedule: Schedule, facts: Key) -> Key:
    """With each silent fact that can be worked out."""
    known = dict(facts)
    for _ in schedule.worked_out:  # enough rounds for the longest chain
        for fact, methods in schedule.worked_out.items():
            if known.get(fact.name) is None:
                found = next(filter(None, (_results(each.term, known) for each in methods)), [])
                low, high = spans(fact, {fact.name: _limits(fact)})[0]
                if found and all(each[0] <= high and low <= each[1] for each in found):
                    values = [_keyed(fact, each) for each in found]
                    known[fact.name] = {"conflict": values} if values[1:] else values[0]
    return known


def holds(test: s.Test, facts: Key) -> bool | None:
    match test:
        case s.Condition(_, _, inner):
            return _all_say(holds(inner, world) for world in worlds(inner, facts))
        case s.Scoped(scope, inner):
            return holds(inner, facts) if holds(scope, facts) else None
        case s.Worded(_, inner):
            return holds(inner, facts)
        case s.Not(inner):
            return _opposite(holds(inner, facts))
        case s.Needs(count, tests):
            return _enough(count, [holds(each, facts) for each in tests])
        case s.IfThen(given, then, otherwise):
            ways = {True: holds(then, facts), False: holds(otherwise, facts) if otherwise else True}
            return _all_say(outcome for way, outcome in ways.items() if holds(given, facts) in (way, None))
        case s.Compare(subject, comparison, limit):
            return _all_say(_compare(a, comparison, b) for a, b in product(spans(subject, facts), spans(limit, facts)))
        case s.Each(quantifier, records, inner) if facts.get(records.name) is not None:
            rows = [_for_row(inner, facts, records, row) for row in facts[records.name]]
            outcome = _enough(len(rows) if quantifier == "every" else 1, rows)
            return _opposite(outcome) if quantifier == "none" else outcome
        case s.Among(fact, values, wanted) if facts.get(fact.name) is not None:
            return _is_in(facts[fact.name], values.members if isinstance(values, s.Listing) else values) == wanted
        case s.Includes(fact, listing, _, "all") if facts.get(fact.name) is not None:
            return all(_is_in(each, facts[fact.name]) for each in listing.members)
        case s.Includes(fact, listing, wanted, how) if facts.get(fact.name) is not None:
            listed = [_is_in(each, listing.members) for each in facts[fact.name]]
            return all(listed) if how == "only" else any(listed) == wanted
    return None


def spans(formula: s.Formula, facts: Key) -> list[Span]:
    match formula:
        case s.Constant(value):
            return [(_number(value),) * 2]
        case s.Across(_, own) if formula.rest in facts:  # see reference_totals
            (least, most), lowest = facts[formula.rest], -inf if s.may_be_negative(own) else 0
            return [((lowest if a == -inf and b > 0 else a) + least, b + most) for a, b in spans(own, facts)]
        case s.Term(_, inner):
            return spans(inner, facts)
        case s.Arithmetic(sign, left, right):
            return [_worked_out(sign, a, b) for a, b in product(spans(left, facts), spans(right, facts))]
        case s.Table(rows, otherwise):
            outcomes = [*(holds(when, facts) for when, _ in rows), True]
            live = zip(outcomes[: outcomes.index(True) + 1], [*(value for _, value in rows), otherwise], strict=False)
            return [span for outcome, value in live if outcome is not False for span in spans(value, facts)]
        case s.Total(_, records) if facts.get(records.name) is not None:
            parts = [_added_by(formula, facts, row) for row in facts[records.name]]
            return [(sum(low for low, _ in parts), sum(high for _, high in parts))]
        case Fact(name) if isinstance(ends := facts.get(name), dict):
            low, high = ends.get("min"), ends.get("max")
            return [(-inf if low is None else _number(low), inf if high is None else _number(high))]
        case Fact(name) if facts.get(name) is not None:
            return [(_number(facts[name]),) * 2]
    return [_ANY]


def _deciding(exemption: Exemption, facts: Key) -> str | None:
    def reached(test: s.Test) -> Iterator[s.Test]:
        yield test
        outcome = holds(test, facts)
        match test:
            case s.Needs(_, tests):
                below = [each for each in tests if holds(each, facts) is outcome]
            case s.Scoped(scope, inner):
                below = [inner if holds(scope, facts) else scope]
            case s.Not(inner) | s.Worded(_, inner):
                below = [inner]
            case s.IfThen(given, then, otherwise):
                way = holds(given, facts)
                ways = [each for each, when in ((then, True), (otherwise, False)) if each and way in (when, None)]
                below = [each for each in ways if holds(each, facts) is outcome]
                below += [given] * (not below or (outcome is None and way is None))
            case _:
                below = []
        yield from (node for each in below for node in reached(each))

    if holds(exemption.requires, facts):
        return None
    causes = list(reached(exemption.requires))
    return next(f"{exemption.id}.{each.id}" for each in exemption.conditions if each in causes)


def _results(formula: s.Formula, facts: Key) -> list[Span]:
    """Empty if a fact that it needs is silent."""

    def needs(node: s.Formula | s.Test, world: Key) -> list[Fact]:
        if isinstance(node, Fact | s.Total):
            return list(s.facts_in(node))
        if not isinstance(node, s.Table):
            return [fact for each in s.parts(node) for fact in needs(each, world)]
        at = next((at for at, (when, _) in enumerate(node.rows) if holds(when, world) is not False), len(node.rows))
        asked = [fact for when, _ in node.rows[: at + 1] for fact in s.facts_in(when)]
        return asked + needs(node.rows[at][1] if node.rows[at:] else node.otherwise, world)

    ways = list(worlds(formula, facts))
    if any(facts.get(each.name) is None for world in ways for each in needs(formula, world)):
        return []
    found = list(dict.fromkeys(span for world in ways for span in spans(formula, world)))
    return [] if _ANY in found else found


def _limits(fact: Fact) -> Key:
    return {"min": fact.plausible.low, "max": fact.plausible.high} if fact.plausible else {}


def _keyed(fact: Fact, span: Span) -> Any:
    """A number stays a fraction, so that one on a limit is exactly on it."""
    low, high = (
        None if abs(end) == inf else date.fromordinal(int(end)).isoformat() if fact.type == "date" else end
        for end in span
    )
    return low if low == high else {"min": low, "max": high}


def worlds(test: s.Test | s.Formula, facts: Key) -> Iterator[Key]:
    """One for each way to settle the conflicts and alternatives that the test meets."""
    ways = {k: e for k, v in facts.items() if isinstance(v, dict) and (e := v.get("conflict") or v.get("values"))}
    met = {each.name for each in s.walk(test) if isinstance(each, Fact)} if ways else set()
    ways = {name: each for name, each in ways.items() if name in met}
    return ({**facts, **dict(zip(ways, chosen, strict=True))} for chosen in product(*ways.values()))


def _for_row(test: s.Test, facts: Key, records: Fact, row: Key) -> bool | None:
    seen = {**facts, **{each.name: row.get(each.name) for each in records.fields}}
    return _all_say(holds(test, world) for world in worlds(test, seen))


def _added_by(total: s.Total, facts: Key, row: Key) -> Span:
    counts = _for_row(total.where, facts, total.records, row) if total.where else True
    own = spans(total.each, {**facts, **row}) if counts is not False else [(0, 0)]
    lowest = -inf if s.may_be_negative(total.each) else 0
    ends = [lowest if end == -inf else end for span in own for end in span] + [0] * (counts is None)
    return min(ends), max(ends)


def _worked_out(sign: str, a: Span, b: Span) -> Span:
    match sign:
        case "+" | "+days":
            return a[0] + b[0], a[1] + b[1]
        case "-":
            return a[0] - b[1], a[1] - b[0]
        case "min" | "max":
            pick = min if sign == "min" else max
            return pick(a[0], b[0]), pick(a[1], b[1])
        case "+months":
            return months_later(a[0], b[0], floor), months_later(a[1], b[1], ceil)
        case "months":
            return _months_between(a[1], b[0]), _months_between(a[0], b[1])
        case "/" if b[0] <= 0 <= b[1]:
            return _ANY
    others = b if sign == "*" else [0 if abs(each) == inf else 1 / Fraction(each) for each in b]
    corners = [x * y if x and y else 0 for x, y in product(a, others)]
    return min(corners), max(corners)


def months_later(day: Any, months: Any, whole: Callable[[Any], int] = int) -> Any:
    if inf in (abs(day), abs(months)):
        return day + months
    start = date.fromordinal(int(day))
    year, month = divmod(start.year * 12 + start.month - 1 + whole(months), 12)
    return date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1])).toordinal()


def _months_between(start: Any, end: Any) -> Any:
    if inf in (abs(start), abs(end)):
        return end - start
    months = (end - start) // 31 if end >= start else (end - start) // 28 - 1
    while months_later(start, months + 1) <= end:
        months += 1
    reached = months_later(start, months)
    return months + Fraction(end - reached, months_later(start, months + 1) - reached)


def _compare(a: Span, comparison: str, b: Span) -> bool | None:
    least, most = a[0] - b[1], a[1] - b[0]
    if comparison == "is":
        return True if least == most == 0 else None if least <= 0 <= most else False
    signs = {"at_most": (-1, 0), "less_than": (-1,), "at_least": (0, 1), "more_than": (1,)}[comparison]
    return _all_say((each > 0) - (each < 0) in signs for each in (least, most))


def _enough(count: int, outcomes: list[bool | None]) -> bool | None:
    return _all_say(sum(guess if each is None else each for each in outcomes) >= count for guess in (False, True))


def _all_say(outcomes: Iterable[bool | None]) -> bool | None:
    said = set(outcomes)
    return said.pop() if len(said) == 1 else None


def _opposite(outcome: bool | None) -> bool | None:
    return None if outcome is None else not outcome


def _is_in(value: Any, values: Iterable[Any]) -> bool:
    return any(str(value).lower().split() == str(each).lower().split() for each in values)


@lru_cache(10_000)
def _number(value: Any) -> Any:
    if isinstance(value, str):
        value = date.fromisoformat(value)
    return value.toordinal() if isinstance(value, date) else Fraction(str(value))


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
