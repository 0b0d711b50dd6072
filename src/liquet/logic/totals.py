"""A total across filings as one filing sees it: what was counted, in figures and in words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from liquet.logic.evaluate import amounts
from liquet.logic.intervals import ZERO, Interval, hull
from liquet.logic.possible import Facts, Range
from liquet.logic.syntax import Across
from liquet.logic.wording import counted, joined, mid_sentence, say_amount, say_interval

_MOST_SAID = 10


@dataclass(frozen=True, slots=True)
class Counted:
    name: str
    amount: Interval
    is_sure: bool  # or else it only may count
    replaces: str | None = None


@dataclass(frozen=True, slots=True)
class Others:
    """What other filings add to one total. By default no other is known."""

    amount: Interval = ZERO
    known: int = 1  # the filings that were looked through, with this one
    listed: tuple[Counted, ...] = ()
    unlisted: int = 0
    replaces: str | None = None  # these two are of this filing
    replaced_by: str | None = None
    place: str = ""  # where the known filings are kept, if they were not screened together


def with_amounts(facts: Facts, added: Iterable[tuple[Across, Interval]]) -> Facts:
    def as_range(amount: Interval) -> Range:
        low, high = (None if isinstance(end, float) else end for end in (amount.low, amount.high))
        return Range(low, high)

    return {**facts, **{total.rest: (as_range(amount),) for total, amount in added if amount != ZERO}}


def with_others(totals: Iterable[Across], facts: Facts, others: Mapping[str, Others]) -> Facts:
    return with_amounts(facts, ((each, others[each.name].amount) for each in totals if each.name in others))


def say_reach(total: Across) -> str:
    """Which filings it is over."""
    reach = f"the filings with the same {joined([mid_sentence(each.label) for each in total.alike])}"
    if not (window := total.window):
        return reach
    within = f"the {window.text} up to" if window.is_rolling else "the same calendar year as"
    return f"{reach}, whose date ({mid_sentence(window.dated.label)}) is in {within} this one's"


@dataclass(frozen=True, slots=True)
class TotalForFiling:
    total: Across
    facts: Facts  # with what the others add
    others: Others

    def to_json(self) -> dict[str, Any]:
        total, others = self.total, self.others
        listed = [
            {"dossier": each.name, **_figures(each.amount), "sure": each.is_sure} | _named(replaces=each.replaces)
            for each in others.listed
        ]
        return {
            "name": total.name,
            "over": say_reach(total),
            "unit": total.measure.name if total.measure else "",
            **_figures(hull(*amounts(total, self.facts))),
            "this_filing": _figures(self._own),
            "others": listed,
            "unlisted": others.unlisted,
            "known": others.known,
            **_named(replaces=others.replaces, replaced_by=others.replaced_by),
            "text": " ".join(filter(None, self._sentences())),
        }

    @property
    def _own(self) -> Interval:
        return hull(*amounts(self.total.formula, self.facts))

    def _sentences(self) -> Iterable[str]:
        total, others = self.total, self.others
        yield f"{total.text} is {say_amount(total, self.facts)}."
        if others.known == 1 and not others.place:
            yield "Only this filing was counted, since no other is known here."
            return
        said = others.listed[:_MOST_SAID]
        sure, unsure = ([self._say(e.name, e.amount) for e in said if e.is_sure is wanted] for wanted in (True, False))
        yield f"It counts {joined([self._say('this filing', self._own), *sure])}."
        yield f"It may also count {joined(unsure)}." * bool(unsure)
        if more := len(others.listed) + others.unlisted - len(said):
            yield f"It counts, or may count, {counted(more, 'more filing')}."
        yield f"This filing replaces {others.replaces}." * bool(others.replaces)
        yield f"This filing is replaced by {others.replaced_by}, which is left out here." * bool(others.replaced_by)
        known = f"filings {others.place}" if others.place else f"{others.known:,} filings that were screened together"
        yield f"Only the {known} are known."

    def _say(self, name: str, amount: Interval) -> str:
        is_plain = self.total.operator == "count" and amount.low == 1
        return name if is_plain else f"{name} ({say_interval(amount, self.total.measure)})"


def _figures(amount: Interval) -> dict[str, float | None]:
    def number(end: Fraction | float) -> float | None:
        return (
            None if isinstance(end, float) else round(end) if end.denominator == 1 or abs(end) > 2**53 else float(end)
        )

    return {"value": number(amount.low)} if amount.is_point else {"min": number(amount.low), "max": number(amount.high)}


def _named(**names: str | None) -> dict[str, Any]:
    return {key: name for key, name in names.items() if name}
