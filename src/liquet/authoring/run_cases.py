"""Running test cases, and finding the conditions that none of them exercises."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from liquet.authoring.cases import OUT_OF_SCOPE, Case
from liquet.logic.decide import decide
from liquet.logic.decision import Decision
from liquet.logic.evaluate import MET, NOT_MET, Truth
from liquet.logic.filing_sums import FilingSums
from liquet.logic.filings import Filing
from liquet.logic.rules import Schedule
from liquet.logic.workings import completed


@dataclass(frozen=True, slots=True)
class Trial:
    failures: list[tuple[Case, list[str]]]
    unexercised: dict[str, list[Truth]]  # a condition's full id → the outcomes that no case gives it


def run_cases(schedule: Schedule, cases: Sequence[Case]) -> Trial:
    failures = []
    # A condition of the schedule's own scope needs exercising once, under any exemption.
    names = {
        f"{one.id}.{each.id}": f"{'scope' if each in schedule.scope else one.id}.{each.id}"
        for one in schedule.exemptions
        for each in one.conditions
    }
    wanted = {name: [MET, NOT_MET] for name in names.values()}
    for case in cases:
        decision = _decided(schedule, case)
        if faults := list(_faults(case, decision)):
            failures.append((case, faults))
        for name, truth in _exercised(case, decision):
            wanted[names[name]] = [each for each in wanted[names[name]] if each is not truth]
    return Trial(failures, {name: lacking for name, lacking in wanted.items() if lacking})


def _decided(schedule: Schedule, case: Case) -> Decision:
    named = ((case.name, case.facts), *case.others.items())
    filings = [Filing(name, completed(schedule, facts)) for name, facts in named]
    others = FilingSums(schedule, filings).others(0) if case.others else None
    return decide(schedule, filings[0].facts, as_of=case.as_of, others=others)


def _faults(case: Case, decision: Decision) -> Iterator[str]:
    found = {
        "claim": (decision.claim.id if decision.claim else "none", decision.claim_reason),
        "questions": (", ".join(sorted(each.fact for each in decision.questions)) or "none", ""),
    }
    for outcome in decision.outcomes:
        name = outcome.exemption.id
        found |= {f"{name}.{each}": (truth, "") for each, truth in outcome.conditions.items()}
        is_outside = outcome.out_of_scope and case.expected.get(name) != outcome.verdict
        found[name] = OUT_OF_SCOPE if is_outside else outcome.verdict, outcome.why
        found[f"{name} deciding"] = outcome.deciding.id if outcome.deciding else "none", outcome.why
    for subject, expected in case.expected.items():
        if found[subject][0] != expected:
            yield f"{subject}: expected {expected}, got {found[subject][0]}. {found[subject][1]}".strip()


def _exercised(case: Case, decision: Decision) -> Iterator[tuple[str, Truth]]:
    """A condition counts only where the case checks it, or a verdict that it helps to cause."""
    for outcome in decision.outcomes:
        checked = outcome.exemption.id in case.expected or case.expected.get("claim") == outcome.exemption.id
        for each, truth in outcome.conditions.items():
            name = f"{outcome.exemption.id}.{each}"
            if name in case.expected or (checked and each in outcome.reached):
                yield name, truth
