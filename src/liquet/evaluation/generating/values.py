"""The values worth trying for each fact, in a key's notation: those on, under and over whatever the rules test."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from fractions import Fraction
from typing import Any

from liquet.logic.facts import Fact
from liquet.logic.plausible import is_plausible
from liquet.logic.possible import NONE
from liquet.logic.rules import Schedule
from liquet.logic.syntax import EFFECTIVE_DATE, Among, Compare, Constant, Includes, Listing, facts_in, walk
from liquet.logic.value_json import possible_from_json, possible_to_json

_SOME_DAY = date(2026, 6, 15)
_STEPS = (-400, -100, -45, -10, -1, 0, 1, 10, 45, 100, 400)
_SCALES = ("0.1", "0.4", "0.8", "1", "1.2", "2", "5")


class Values:
    def __init__(self, schedule: Schedule, chance: random.Random) -> None:
        self._chance, self._marks = chance, defaultdict[str, list[Any]](list)
        self._wholes: dict[str, list[list[str]]] = {}  # sets that pass a test of all or only some members
        dating = schedule.effective_date or EFFECTIVE_DATE
        for node in (n for one in schedule.exemptions for condition in one.conditions for n in walk(condition)):
            if isinstance(node, Compare):
                constants = [each.value for each in walk(node) if isinstance(each, Constant)]
                for fact in (each for each in walk(node) if isinstance(each, Fact)):
                    self._marks[(dating if fact is EFFECTIVE_DATE else fact).name] += constants
            elif isinstance(node, Among | Includes):
                words = node.listing if isinstance(node, Includes) else node.values
                self._marks[node.fact.name] += list(words.members)[:50] if isinstance(words, Listing) else words
                if isinstance(node, Includes) and node.how != "any":
                    self._wholes.setdefault(node.fact.name, []).append(list(node.listing.members)[:50])
        for fact, methods in reversed(list(schedule.worked_out.items())):  # a part is drawn on the scale of its total
            for part in (part for each in methods for part in facts_in(each.term) if not self._marks[part.name]):
                self._marks[part.name] += self._marks[fact.name] * (part.unit == fact.unit)

    def draw(self, fact: Fact) -> Any:
        """Never an implausible one, which no reader would state."""
        if not (limits := fact.plausible):
            return self._any(fact)
        for value in (self._any(fact) for _ in range(20)):
            if is_plausible(fact, possible_from_json(fact, {"value": value})):
                return value
        end = limits.high if limits.low is None else limits.low
        return possible_to_json((end,))["value"] if end is not None else None

    def _any(self, fact: Fact) -> Any:
        chance, marks = self._chance, self._marks[fact.name]
        match fact.type:
            case "boolean":
                return chance.random() < 0.5
            case "choice":
                return chance.choice(list(fact.values))
            case "date":
                day = chance.choice([each for each in marks if isinstance(each, date)] or [_SOME_DAY])
                return (day + timedelta(chance.choice(_STEPS))).isoformat()
            case "number":
                return self._number(fact, [each for each in marks if isinstance(each, Fraction) and each])
            case "text":
                return chance.choice(marks) if marks and chance.random() < 0.5 else self._unlisted(fact)
            case "set" if fact.name in self._wholes and chance.random() < 0.4:
                return sorted(chance.choice(self._wholes[fact.name]))
            case "set" if fact.choices:
                return sorted(chance.sample(list(fact.choices), chance.randint(1, min(3, len(fact.choices)))))
            case "set":
                listed = [chance.choice(marks)] if marks and chance.random() < 0.3 else []
                return sorted({*listed, *(self._unlisted(fact) for _ in range(chance.randint(1, 2)))} - {NONE})
            case _:
                return [{each.name: self.draw(each) for each in fact.fields} for _ in range(chance.randint(1, 3))]

    def _number(self, fact: Fact, marks: list[Fraction]) -> int | float:
        mark = self._chance.choice(marks or [Fraction(10), Fraction(100)])
        number = mark * Fraction(self._chance.choice(_SCALES)) if self._chance.random() < 0.95 else Fraction(0)
        if fact.unit.name == "%" and mark <= 100:
            number = min(number, Fraction(100))
        if not fact.unit.name or number.denominator == 1:
            return round(number)
        return float(f"{float(number):.6g}")

    def _unlisted(self, fact: Fact) -> str:
        for _ in range(20):
            word = _matching(fact.pattern, self._chance) if fact.pattern else f"REF-{self._chance.randint(1000, 9999)}"
            if word and word not in self._marks[fact.name]:
                return word
        return NONE


def _matching(pattern: str, chance: random.Random) -> str | None:
    """A value that the pattern gives. One that is too clever for this gives none."""
    letters = [*"0123456789ABCDEFGHJKLMNPRSTUVWXYZ", *"abcdefghkmnp -./"]

    def written(items: Any) -> Iterator[str]:
        for kind, what in ((str(kind), what) for kind, what in items):
            if kind == "LITERAL":
                yield chr(what)
            elif kind.endswith("_REPEAT"):
                for _ in range(chance.randint(what[0], min(what[1], max(what[0], 4)))):
                    yield from written(what[2])
            elif kind in ("SUBPATTERN", "BRANCH"):
                yield from written(what[3] if kind == "SUBPATTERN" else chance.choice(what[1]))
            elif kind in ("IN", "ANY", "NOT_LITERAL"):
                one = compiler.compile(parser.SubPattern(parsed.state, [(getattr(parser, kind), what)]))
                yield chance.choice([each for each in letters if one.match(each)] or [""])

    parser, compiler = (getattr(re, each) for each in ("_parser", "_compiler"))  # the library has no public parser
    try:
        found = re.search(pattern, "".join(written(parsed := parser.parse(pattern))))
    except re.error:
        return None
    return found[1 if found.groups() else 0] if found else None
