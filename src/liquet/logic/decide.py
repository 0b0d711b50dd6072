"""Verdicts, the claim and the questions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from fractions import Fraction

from liquet.logic.asking import ask
from liquet.logic.causes import conditions_reached, leaves_reached, open_facts
from liquet.logic.deadlines import deadlines
from liquet.logic.decision import Decision, Effective, Outcome, Question, Verdict
from liquet.logic.differences import would_have_to_differ
from liquet.logic.evaluate import MET, NOT_MET, OPEN, CachedFacts, is_out_of_scope, truth
from liquet.logic.facts import Fact
from liquet.logic.possible import Facts
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import EFFECTIVE_DATE, facts_in
from liquet.logic.totals import Others, TotalForFiling, with_others
from liquet.logic.wording import counted, joined, say_day, say_found, say_possible

VERDICTS = {MET: Verdict.QUALIFIES, NOT_MET: Verdict.FAILS, OPEN: Verdict.INSUFFICIENT_INFORMATION}
_NOT_COVERED = "The schedule does not cover this case"


def decide(
    schedule: Schedule, facts: Facts, *, as_of: date | None = None, others: Mapping[str, Others] | None = None
) -> Decision:
    """`as_of` picks among dated rules, in place of the schedule's own date fact.

    Nothing is worked out here: see `workings.completed`. Without `others`, a total has only this filing.
    """
    effective = _effective(schedule, facts, as_of) if schedule.dated else None
    dating = None if as_of else schedule.effective_date
    others = others or {}
    facts = CachedFacts(with_effective_date(schedule, with_others(schedule.totals, facts, others), as_of))
    outcomes = tuple(_outcome(exemption, facts, dating) for exemption in schedule.exemptions)
    ranked = sorted(outcomes, key=lambda outcome: outcome.exemption.rank)
    qualifying = [each.exemption for each in ranked if each.verdict is Verdict.QUALIFIES]
    undecided = [e.exemption for e in ranked if e.verdict is Verdict.INSUFFICIENT_INFORMATION and not e.out_of_scope]
    better = [each for each in undecided if not qualifying or each.burden < qualifying[0].burden]
    return Decision(
        outcomes,
        claim=qualifying[0] if qualifying else None,
        claim_reason=_claim_reason(qualifying, better, outcomes),
        better_if_resolved=tuple(each.id for each in better),
        questions=_questions(better, facts, dating),
        effective=effective,
        unchecked=schedule.unchecked,
        deadlines=deadlines(qualifying[0], facts, dating) if qualifying else {},
        totals=tuple(TotalForFiling(each, facts, others.get(each.name, Others())) for each in schedule.totals),
    )


def bearing_on_claim(schedule: Schedule, facts: Facts, *, as_of: date | None = None) -> set[str]:
    """The open facts that could change the claim. An exemption of equal burden can, by its lower id."""
    facts, bearing = CachedFacts(with_effective_date(schedule, facts, as_of)), list[Fact]()
    for exemption in sorted(schedule.exemptions, key=lambda each: each.rank):
        if (outcome := truth(exemption.requires, facts)) is MET:
            break
        bearing += open_facts(exemption.requires, facts) if outcome is OPEN else ()
    return {each.name for each in _real(bearing, None if as_of else schedule.effective_date)}


def with_effective_date(schedule: Schedule, facts: Facts, as_of: date | None) -> Facts:
    day = (as_of,) if as_of else facts.get(schedule.effective_date.name) if schedule.effective_date else None
    return {**facts, EFFECTIVE_DATE.name: day} if day else facts


def _outcome(exemption: Exemption, facts: Facts, dating: Fact | None) -> Outcome:
    conditions = {each.id: truth(each, facts) for each in exemption.conditions}
    verdict = VERDICTS[truth(exemption.requires, facts)]
    reached = set(conditions_reached(exemption.requires, facts))
    cited = [each for each in exemption.conditions if each in reached]
    causes = tuple(each.id for each in cited)
    if verdict is Verdict.QUALIFIES:
        used = _real((fact for each in cited for fact in facts_in(each)), dating)
        why = "Every condition is met." if set(conditions.values()) == {MET} else "Its conditions are satisfied."
        return Outcome(exemption, verdict, None, why, conditions, causes, tuple(fact.name for fact in used))
    deciding = cited[0]
    leaves = list(leaves_reached(deciding, facts))
    state = {MET: "is met, which rules it out", NOT_MET: "is not met", OPEN: "is open"}[conditions[deciding.id]]
    found = " ".join(dict.fromkeys(f"{say_found(leaf, facts)}." for leaf in leaves))
    why = f'"{deciding.text.rstrip(".")}" {state}. {found}'.strip()
    if outside := is_out_of_scope(exemption.requires, facts):
        why = f"{_NOT_COVERED}: {why}"
    elif deciding in exemption.scope:
        why = f"It is not known whether the schedule covers this case: {why}"
    used = _real([fact for leaf in leaves for fact in facts_in(leaf)] or facts_in(deciding), dating)
    differences = would_have_to_differ(exemption, facts) if verdict is Verdict.FAILS else ()
    names = tuple(fact.name for fact in used)
    return Outcome(exemption, verdict, deciding, why, conditions, causes, names, differences, outside)


def _claim_reason(qualifying: list[Exemption], better: list[Exemption], outcomes: tuple[Outcome, ...]) -> str:
    if not (outside := [each for each in outcomes if each.out_of_scope]):
        return _reason_in_scope(qualifying, better)
    if len(outside) == len(outcomes):
        return outside[0].why
    rest = _reason_in_scope(qualifying, better) if qualifying or better else "Every other exemption fails."
    return f"{_NOT_COVERED} for {joined([each.exemption.id for each in outside])}. {rest}"


def _reason_in_scope(qualifying: list[Exemption], better: list[Exemption]) -> str:
    hopes = joined([each.id for each in better], "or")
    if not qualifying:
        return f"Nothing qualifies yet; {hopes} still could." if better else "Every exemption fails."
    claim, *others = qualifying
    if not others:
        reason = f"{claim.id} is the only exemption that qualifies."
    elif ties := [each.id for each in others if each.burden == claim.burden]:
        reason = f"{claim.id} ties with {joined(ties)} for the lowest burden ({claim.burden}), and has the lowest id."
    else:
        among = counted(len(qualifying), "exemption")
        reason = f"{claim.id} has the lowest burden ({claim.burden}) of the {among} that qualify."
    return f"{reason} {hopes} would be lighter, if it qualified." if better else reason


def _questions(hopes: list[Exemption], facts: Facts, dating: Fact | None) -> tuple[Question, ...]:
    """An answer is worth most when it serves the lightest exemption, and then when few others are needed with it."""
    unlocks: dict[Fact, list[Exemption]] = defaultdict(list)
    worth: dict[Fact, Fraction] = defaultdict(Fraction)
    for exemption in hopes:
        needed = _real(open_facts(exemption.requires, facts), dating)
        for fact in needed:
            unlocks[fact].append(exemption)
            worth[fact] += Fraction(1, len(needed))
    ranked = sorted(unlocks, key=lambda fact: (unlocks[fact][0].burden, -worth[fact]))
    return tuple(
        Question(fact.name, ask(fact, facts), tuple(each.id for each in unlocks[fact]), fact.judged) for fact in ranked
    )


def _real(facts: Iterable[Fact], dating: Fact | None) -> list[Fact]:
    """With the date that applies replaced by the fact that gives it."""
    replaced = (dating if fact is EFFECTIVE_DATE else fact for fact in facts)
    return list(dict.fromkeys(fact for fact in replaced if fact))


def _effective(schedule: Schedule, facts: Facts, as_of: date | None) -> Effective:
    fact = schedule.effective_date
    if as_of:
        return Effective(as_of, None, f"The rules in force on {say_day(as_of)} were applied.")
    if not fact or fact.name not in facts:
        return Effective(None, fact.name if fact else None, "The date that picks among dated rules is not known.")
    possible = facts[fact.name]
    day = possible[0] if len(possible) == 1 and isinstance(possible[0], date) else None
    return Effective(day, fact.name, f"Dated rules follow {fact.label}, which is {say_possible(fact, possible)}.")
