"""One exemption's part of a record.

The truths of its tests settle all of it but the sentences that give a row's own values, such as "Weight is 12 kg; the
limit is 10 kg". Those are worded for each distinct value, and put in place of another row's.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from liquet.logic.causes import conditions_reached, leaves_reached, open_facts
from liquet.logic.differences import would_have_to_differ
from liquet.logic.evaluate import MET, CachedFacts, truth
from liquet.logic.facts import Fact
from liquet.logic.possible import Facts, Possible
from liquet.logic.rules import Exemption
from liquet.logic.syntax import Compare, Leaf, facts_in
from liquet.logic.wording import say_found
from liquet.screening.record import ExemptionResult
from liquet.screening.registers.records.bounded_cache import BoundedCache

Values = tuple[Possible | None, ...]


class _Words(NamedTuple):
    found: str  # in the reason
    differs: str  # in what would have to differ
    near_miss: bool


class _Leaf:
    def __init__(self, leaf: Leaf, exemption: Exemption) -> None:
        self._leaf, self._alone = leaf, replace(exemption, requires=leaf)
        self.facts, self._words = facts_in(leaf), BoundedCache[Values, _Words]()

    def words(self, facts: Facts) -> _Words:
        return self._words.recall(values_of(self.facts, facts), lambda: self._worded(facts))

    def _worded(self, facts: Facts) -> _Words:
        (difference,) = would_have_to_differ(self._alone, facts)
        found = difference.text if isinstance(self._leaf, Compare) else say_found(self._leaf, facts)
        return _Words(found, difference.text, difference.near_miss)


class Outcomes:
    def __init__(self, exemption: Exemption, decided: Callable[[Facts], ExemptionResult]) -> None:
        self._exemption, self._decided, self._leaves = exemption, decided, BoundedCache[Leaf, _Leaf]()
        self._reached = BoundedCache[str, tuple[list[_Leaf], int]]()
        self._models = BoundedCache[Hashable, tuple[ExemptionResult, list[_Words]]]()
        self._open = BoundedCache[Hashable, list[Fact]]()

    def outcome(self, truths: str, facts: Facts) -> ExemptionResult:
        leaves, deciding = self._reached.recall(truths, lambda: self._leaves_reached(facts))
        words = [each.words(facts) for each in leaves]
        found, differs = [each.found for each in words], [each.differs for each in words]
        # A sentence is said once, and a near miss is preferred.
        key = truths, *map(found.index, found), *map(differs.index, differs), *(each.near_miss for each in words)
        model, its_words = self._models.recall(key, lambda: (self._decided(facts), words))
        return model if words == its_words else _reworded(model, its_words, words, deciding)

    def unsettled(self, truths: str, facts: Facts) -> Hashable:
        """For an exemption that is open: the facts to ask for, with what is known of them."""
        key = truths, *(values_of(each.facts, facts) for each in self._reached[truths][0])
        needed = self._open.recall(key, lambda: open_facts(self._exemption.requires, facts))
        return self._exemption.id, *needed, values_of(needed, facts)

    def _leaves_reached(self, facts: Facts) -> tuple[list[_Leaf], int]:
        """Those behind the verdict, and how many of the first are behind the deciding condition."""
        requires, facts = self._exemption.requires, CachedFacts(facts)
        if truth(requires, facts) is MET:
            return [], 0
        reached = set(conditions_reached(requires, facts))
        deciding = next(each for each in self._exemption.conditions if each in reached)
        first = dict.fromkeys(leaves_reached(deciding, facts))
        leaves = first | dict.fromkeys(leaves_reached(requires, facts))
        return [self._leaves.recall(each, partial(_Leaf, each, self._exemption)) for each in leaves], len(first)


def values_of(needed: Iterable[Fact], facts: Facts) -> Values:
    return tuple([facts.get(each.name) for each in needed])


def _reworded(model: ExemptionResult, old: Sequence[_Words], new: Sequence[_Words], deciding: int) -> ExemptionResult:
    before, after = (" ".join(dict.fromkeys(f"{each.found}." for each in words[:deciding])) for words in (old, new))
    outcome = model | {"why": model["why"].removesuffix(before) + after}
    if differences := model.get("would_have_to_differ"):
        texts = {one.differs: other.differs for one, other in zip(old, new, strict=True)}
        outcome["would_have_to_differ"] = [each | {"text": texts[each["text"]]} for each in differences]
    return outcome
