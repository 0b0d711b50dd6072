"""What a schedule's rules are made of: tests, which are met or not, and formulas, which have amounts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Literal, TypeAlias

from liquet.logic.facts import Fact
from liquet.logic.possible import Range
from liquet.logic.units import Unit

Comparison: TypeAlias = Literal["is", "at_most", "less_than", "at_least", "more_than"]
Operator: TypeAlias = Literal["+", "-", "*", "/", "min", "max", "+days", "+months", "months", "end of"]
Measure: TypeAlias = Unit | None  # what a formula's amount is in; None for a date


class _EffectiveDate(Fact):
    def __reduce__(self) -> str:
        return "EFFECTIVE_DATE"  # so that it is still this object in another process


# Dated rules test this fact. A schedule's own names have no spaces, so none clashes with it.
EFFECTIVE_DATE: Fact = _EffectiveDate("effective date", "date", "The date that applies")


@dataclass(frozen=True, slots=True, eq=False)
class Listing:
    name: str  # empty for one that is written in its test
    title: str
    members: Mapping[str, str]  # identifier → name, which may be empty
    keys: frozenset[str]  # the identifiers, folded


def fold(word: str | bool) -> str:
    """Identifiers and words are compared without regard to case or spacing."""
    return " ".join(str(word).casefold().split())


@dataclass(frozen=True, slots=True)
class Constant:
    value: Fraction | date


@dataclass(frozen=True, slots=True)
class Arithmetic:
    operator: Operator
    left: "Formula"
    right: "Formula"


@dataclass(frozen=True, slots=True)
class Table:
    """The first row whose test is met gives the amount."""

    rows: tuple[tuple["Test", "Formula"], ...]
    otherwise: "Formula"


@dataclass(frozen=True, slots=True)
class Total:
    operator: Literal["count", "sum"]
    records: Fact
    each: "Formula"  # 1, for a count
    where: "Test | None"


@dataclass(frozen=True, slots=True)
class Term:
    """A formula as its author wrote or named it, and what it measures."""

    text: str
    formula: "Formula"
    measure: Measure
    source: str | None = None


@dataclass(frozen=True, slots=True)
class Window:
    """A calendar year, or so many months or days up to and including a filing's date."""

    dated: Fact
    text: str
    months: int = 0
    days: int = 0

    @property
    def is_rolling(self) -> bool:
        return bool(self.months or self.days)


@dataclass(frozen=True, slots=True, kw_only=True)
class Across(Term):
    """A total over one filer's filings. Its `formula` is this filing's share: all of it, if no other is known."""

    name: str
    operator: Literal["count", "sum"]
    each: Term
    where: "Test | None"
    alike: tuple[Fact, ...]  # the filer, and the facts that it is grouped by
    window: Window | None

    @property
    def rest(self) -> str:
        """The name, among the facts, of what the other filings add."""
        return f"rest of {self.name}"

    @property
    def placing(self) -> tuple[Fact, ...]:
        """The facts that say which filings count together."""
        return (*self.alike, self.window.dated) if self.window else self.alike


Formula: TypeAlias = Constant | Fact | Arithmetic | Table | Total | Term


@dataclass(frozen=True, slots=True)
class Among:
    fact: Fact
    values: tuple[str | bool, ...] | Listing
    wanted: bool = True


@dataclass(frozen=True, slots=True)
class Includes:
    fact: Fact
    listing: Listing
    wanted: bool
    how: Literal["any", "all", "only"] = "any"


@dataclass(frozen=True, slots=True)
class Compare:
    subject: Term
    comparison: Comparison
    limit: Term  # in the subject's measure


@dataclass(frozen=True, slots=True)
class Each:
    quantifier: Literal["every", "some", "none"]
    records: Fact
    test: "Test"


@dataclass(frozen=True, slots=True)
class Needs:
    count: int
    of: tuple["Test", ...]


@dataclass(frozen=True, slots=True)
class Not:
    test: "Test"


@dataclass(frozen=True, slots=True)
class IfThen:
    given: "Test"
    then: "Test"
    otherwise: "Test | None" = None  # None is met


@dataclass(frozen=True, slots=True)
class Worded:
    """A test with its author's words: a definition, or one limb of a condition."""

    text: str
    test: "Test"
    source: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Condition:
    id: str
    text: str
    test: "Test"
    source: str | None = None


@dataclass(frozen=True, slots=True)
class Scoped:
    """An exemption's requirement, which is open unless the case is known to be within its scope."""

    scope: Needs
    test: "Test"


Leaf: TypeAlias = Among | Includes | Compare | Each
Test: TypeAlias = Leaf | Needs | Not | IfThen | Worded | Condition | Scoped


def parts(node: Test | Formula) -> tuple[Test | Formula, ...]:
    match node:
        case Among(fact) | Includes(fact):
            return (fact,)
        case Compare(one, _, other) | Arithmetic(_, one, other) | Scoped(one, other):
            return one, other
        case Each(_, records, test):
            return records, test
        case Needs(_, tests):
            return tests
        case Not(test) | Worded(_, test) | Condition(_, _, test):
            return (test,)
        case IfThen(given, then, otherwise):
            return (given, then, otherwise) if otherwise else (given, then)
        case Table(rows, last):
            return *(part for row in rows for part in row), last
        case Total(_, records, each, where):
            return (records, each, where) if where else (records, each)
        case Term(_, formula):
            return (formula,)
        case _:
            return ()


def walk(node: Test | Formula) -> Iterator[Test | Formula]:
    yield node
    for part in parts(node):
        yield from walk(part)


def may_be_negative(formula: Test | Formula) -> bool:
    match formula:
        case Fact(plausible=Range(low=Fraction() as lowest)) | Constant(Fraction() as lowest):
            return lowest < 0
        case Fact(unit=unit):
            return unit.goes_below_zero
        case Arithmetic("-" | "months"):
            return True
        case Arithmetic("max", one, other):
            return may_be_negative(one) and may_be_negative(other)
        case Table(rows, last):
            return any(map(may_be_negative, (last, *(value for _, value in rows))))
        case Total(each=each):
            return may_be_negative(each)
        case _:
            return any(map(may_be_negative, parts(formula)))


def totals_in(node: Test | Formula) -> tuple[Across, ...]:
    return tuple({each.name: each for each in walk(node) if isinstance(each, Across)}.values())


def facts_in(node: Test | Formula) -> tuple[Fact, ...]:
    """The facts that it rests on, in order. A list of records stands for its fields."""
    facts = dict.fromkeys(each for each in walk(node) if isinstance(each, Fact))
    fields = {field for fact in facts for field in fact.fields}
    return tuple(fact for fact in facts if fact not in fields)
