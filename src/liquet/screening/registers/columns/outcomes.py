"""Verdicts, deciding conditions and claims as expressions. It follows `logic.causes` and `logic.decide`."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import or_

import polars as pl

from liquet.logic.decision import Verdict
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import Condition, Formula, IfThen, Leaf, Needs, Not, Scoped, Test, parts
from liquet.screening.registers.columns.compile import Compiler

_GROUP = 8  # exemptions whose every combination of ids is written out beforehand


def ranked(schedule: Schedule) -> list[Exemption]:
    return sorted(schedule.exemptions, key=lambda each: each.rank)


def legend(exemption: Exemption) -> list[tuple[str, str | None]]:
    """The verdict and the deciding condition for each number that `outcome` gives."""
    cited = [f"{exemption.id}.{each.id}" for each in exemption.conditions]
    unmet = (Verdict.FAILS, Verdict.INSUFFICIENT_INFORMATION)
    return [(Verdict.QUALIFIES.value, None), *((verdict.value, name) for name in cited for verdict in unmet)]


def outcome(exemption: Exemption, compiler: Compiler) -> pl.Expr:
    holds, reached = compiler.truth(exemption.requires), list(_reached(exemption.requires, pl.lit(True), compiler))
    cited = [
        pl.any_horizontal(False, *(where for each, where in reached if each is condition))
        for condition in exemption.conditions
    ]
    first = _first_that_holds([holds, *cited])
    return first * 2 - holds.eq_missing(False).cast(pl.UInt16)


def truths(exemption: Exemption, compiler: Compiler) -> pl.Expr:
    """A digit for each condition, and for each test within one that has no others within it."""
    tests = [*exemption.conditions, *(leaf for each in exemption.conditions for leaf in _leaves(each))]
    return pl.concat_str(compiler.truth(each).cast(pl.UInt8).fill_null(2) for each in tests)


def claim(ranked: Sequence[Exemption], compiler: Compiler) -> pl.Expr:
    """Its place among the ranked exemptions, or the place after the last."""
    return compiler.plan.let(_first_that_holds([compiler.truth(each.requires) for each in ranked]))


def better_if_resolved(ranked: Sequence[Exemption], claimed: pl.Expr, compiler: Compiler) -> pl.Expr:
    def is_better(exemption: Exemption) -> pl.Expr:
        no_heavier = sum(each.burden <= exemption.burden for each in ranked)
        is_better = compiler.truth(requires := exemption.requires).is_null() & (claimed >= no_heavier)
        return is_better & compiler.truth(requires.scope).fill_null(True) if isinstance(requires, Scoped) else is_better

    first, *others = (_listed(ranked[at : at + _GROUP], is_better) for at in range(0, len(ranked), _GROUP))
    return pl.concat_str(first, *others, separator=";", ignore_nulls=True).replace("", None) if others else first


def _leaves(node: Test | Formula) -> list[Leaf]:
    return [node] if isinstance(node, Leaf) else [leaf for each in parts(node) for leaf in _leaves(each)]


def _first_that_holds(tests: Sequence[pl.Expr]) -> pl.Expr:
    place = pl.lit(len(tests), pl.UInt16)
    for at, test in reversed(list(enumerate(tests))):
        place = pl.when(test).then(pl.lit(at, pl.UInt16)).otherwise(place)
    return place


def _listed(group: Sequence[Exemption], is_in: Callable[[Exemption], pl.Expr]) -> pl.Expr:
    ids = (";".join(each.id for at, each in enumerate(group) if bits >> at & 1) for bits in range(2 ** len(group)))
    bits = reduce(or_, (is_in(each).cast(pl.UInt8) * 2**at for at, each in enumerate(group)))
    return pl.lit(pl.Series([each or None for each in ids], dtype=pl.String)).gather(bits)


def _reached(test: Test, here: pl.Expr, compiler: Compiler) -> Iterator[tuple[Condition, pl.Expr]]:
    """Each condition in a tree, and where it is among the causes of the tree's outcome."""
    if isinstance(test, Condition):
        yield test, here
    else:
        for child, is_cause in _causes(test, compiler.truth):
            yield from _reached(child, compiler.plan.let(here & is_cause), compiler)


def _causes(test: Test, truth: Callable[[Test], pl.Expr]) -> list[tuple[Test, pl.Expr]]:
    def agrees(child: Test) -> pl.Expr:
        return truth(child).eq_missing(truth(test))

    match test:
        case Needs(_, tests):
            return [(each, agrees(each)) for each in tests]
        case Not(inner):
            return [(inner, pl.lit(True))]
        case Scoped(scope, inner):
            is_outside = truth(scope).eq_missing(False)
            return [(scope, is_outside | agrees(scope)), (inner, ~is_outside & agrees(inner))]
        case IfThen(given, then, otherwise):
            taken = [(then, truth(given).fill_null(True) & agrees(then))]
            taken += [(otherwise, ~truth(given).fill_null(False) & agrees(otherwise))] if otherwise else []
            undecided = truth(test).is_null() & truth(given).is_null()
            return [(given, undecided | ~pl.any_horizontal(where for _, where in taken)), *taken]
    raise TypeError(f"{test!r} is not a tree over conditions")
