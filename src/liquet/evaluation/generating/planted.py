"""The cases that a set should have, and the test of whether a dossier is the one that it is named."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from liquet.evaluation.reference import Key, dated, holds, spans
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import Compare, Includes, Needs, facts_in, walk


@dataclass(frozen=True)
class PlantedCase:
    """A dossier's facts, and the exemption and fact that its case is about."""

    schedule: Schedule
    given: Key
    as_of: str | None
    exemption: Exemption
    fact: str
    in_prose: bool
    withheld: Any  # what the fact really is, if it is silent

    @cached_property
    def facts(self) -> Key:
        return dated(self.schedule, self.given, self.as_of)

    @property
    def verdict(self) -> bool | None:
        return holds(self.exemption.requires, self.facts)

    @property
    def verdicts(self) -> list[bool | None]:
        return [holds(each.requires, self.facts) for each in self.schedule.exemptions]

    @property
    def is_decisive(self) -> bool:
        return self.verdict is not None and self.verdict_if(None) is None

    def verdict_if(self, value: Any) -> bool | None:
        return holds(self.exemption.requires, self._with(value))

    def limbs(self) -> Iterator[list[bool | None]]:
        for node in walk(self.exemption.requires):
            if isinstance(node, Needs) and node.count == 1 and len(node.of) > 1 and self._touches(node):
                yield [holds(each, self.facts) for each in node.of]

    def tests(self, kind: type[Any]) -> list[Any]:
        return [node for node in walk(self.exemption.requires) if isinstance(node, kind) and self._touches(node)]

    def _with(self, value: Any) -> Key:
        return dated(self.schedule, {**self.given, self.fact: value}, self.as_of)

    def _touches(self, node: Any) -> bool:
        return any(each.name == self.fact for each in facts_in(node))


def _is_on(plant: PlantedCase, test: Compare) -> bool:
    return len({end for term in (test.subject, test.limit) for span in spans(term, plant.facts) for end in span}) == 1


def _has_silence(plant: PlantedCase) -> bool:
    return any(holds(each, plant.facts) is None for each in plant.exemption.conditions)


CASES: dict[str, Callable[[PlantedCase], bool]] = {
    "one_clean_qualifier": lambda p: p.verdicts.count(True) == 1 and None not in p.verdicts,
    "two_qualifiers": lambda p: p.verdicts.count(True) == 2,
    "no_qualifier": lambda p: set(p.verdicts) == {False},
    "decisive_silence": lambda p: p.verdict is None and p.facts[p.fact] is None and p.verdict_if(p.withheld) is True,
    "silence_beside_failure": lambda p: p.verdict is False and _has_silence(p),
    "failure_in_prose": lambda p: p.in_prose and p.verdict is False and p.is_decisive,
    "decisive_in_prose": lambda p: p.in_prose and p.verdict is True and p.is_decisive,
    "one_limb_standing": lambda p: p.verdict is True and any(e.count(True) == 1 and None not in e for e in p.limbs()),
    "limb_down_and_silent": lambda p: p.verdict is None and any(set(e) == {False, None} for e in p.limbs()),
    "listed_component": lambda p: p.is_decisive and any(holds(e, p.facts) == e.wanted for e in p.tests(Includes)),
    "on_the_threshold": lambda p: p.is_decisive and any(_is_on(p, each) for each in p.tests(Compare)),
}
