"""What one schedule's confirmed records say: their outcomes, and the conditions that ruled exemptions out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from sqlalchemy import Connection, select

from liquet.desk.report.figures import Claims, FailedCondition, Outcomes
from liquet.desk.report.filings import Filing, with_rows
from liquet.desk.report.versions import Versions
from liquet.desk.storage.tables import confirmations
from liquet.logic.causes import conditions_reached
from liquet.logic.evaluate import CachedFacts, Truth
from liquet.logic.rules import Exemption
from liquet.logic.syntax import Condition
from liquet.screening.record import ExemptionResult

_VERDICTS = (
    select(confirmations.c.case_id, confirmations.c.schedule_id)
    .add_columns(confirmations.c.record["claim"], confirmations.c.record["exemptions"])
    .order_by(confirmations.c.case_id, confirmations.c.id)
)
_Worded = tuple[str, str]  # a condition's id and text. With other words, it is another condition.


class Verdicts:
    def __init__(self, connection: Connection, versions: Versions, decided: Sequence[Filing]) -> None:
        self._outcomes, self._claims = Counter[str](), Counter[str]()
        self._failed, self._unclaimed, self._tested = Counter[_Worded](), Counter[_Worded](), Counter[_Worded]()
        self._titles: dict[str, str] = {}
        causes, by_version = cache(_causes), Counter[int]()
        for filing, (confirmed,) in with_rows(connection, decided, _VERDICTS):
            _, schedule_id, claim, results = confirmed[filing.confirmations - 1]
            by_version[schedule_id] += 1
            self._outcomes[_outcome(claim, results)] += 1
            self._claims.update([claim] if claim else [])
            for exemption, result in zip(versions.rules(schedule_id).exemptions, results, strict=True):
                if result["verdict"] == "FAILS":
                    failed = causes(exemption, tuple(result["conditions"].items()))
                    self._failed.update(failed)
                    self._unclaimed.update(() if claim else failed)
        for schedule_id, count in sorted(by_version.items()):
            for exemption in versions.rules(schedule_id).exemptions:
                self._titles[exemption.id] = exemption.title
                self._tested.update({_worded(exemption, each): count for each in exemption.conditions})

    @property
    def outcomes(self) -> Outcomes:
        return Outcomes(**self._outcomes)

    @property
    def claims(self) -> list[Claims]:
        found = (Claims(name, title, self._claims[name]) for name, title in self._titles.items() if self._claims[name])
        return sorted(found, key=lambda each: -each.cases)

    @property
    def failed_conditions(self) -> list[FailedCondition]:
        tested = ((key, out_of) for key, out_of in self._tested.items() if self._failed[key])
        found = (FailedCondition(*key, self._failed[key], self._unclaimed[key], out_of) for key, out_of in tested)
        return sorted(found, key=lambda each: (-each.cases, -each.with_no_claim))


def _outcome(claim: str | None, results: list[ExemptionResult]) -> str:
    if claim:
        return "claimed"
    if not (undecided := [each for each in results if each["verdict"] != "FAILS"]):
        return "all_fail"
    return "not_covered" if all(each.get("out_of_scope") for each in undecided) else "left_open"


def _causes(exemption: Exemption, truths: Iterable[tuple[str, str]]) -> list[_Worded]:
    """From the truths that were confirmed, and not from the facts: a total may have moved since."""
    confirmed, known = dict(truths), CachedFacts({})
    known.truths.update({id(each): (each, Truth(confirmed[each.id])) for each in exemption.conditions})
    return [_worded(exemption, each) for each in dict.fromkeys(conditions_reached(exemption.requires, known))]


def _worded(exemption: Exemption, condition: Condition) -> _Worded:
    return f"{exemption.id}.{condition.id}", condition.text
