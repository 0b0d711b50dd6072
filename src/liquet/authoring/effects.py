"""What an amendment does to dossiers."""

from collections.abc import Iterable, Iterator
from typing import TypedDict

from liquet.screening.batch import Screened
from liquet.screening.record import Record, split


class VerdictChange(TypedDict):
    exemption_id: str
    was: str | None  # None where the schedule has no such exemption
    now: str | None
    why: str | None


class Effect(TypedDict):
    dossier: str
    verdicts: list[VerdictChange]
    claim_was: str | None
    claim_now: str | None
    error: str | None


def effects(old: Iterable[Screened], new: Iterable[Screened]) -> Iterator[Effect]:
    """For each dossier whose verdicts or claim change, or that could not be screened."""
    for one, other in zip(old, new, strict=True):
        (before, old_error), (after, new_error) = split(one.result), split(other.result)
        name = one.result["dossier"]
        flags = [flag for record in (before, after) if record for flag in record["flags"]]
        new_error = new_error or next((flag["message"] for flag in flags if flag["kind"] == "provider"), "")
        if new_error or not (before and after):
            yield Effect(dossier=name, verdicts=[], claim_was=None, claim_now=None, error=new_error or old_error)
        elif (verdicts := list(verdict_changes(before, after))) or before["claim"] != after["claim"]:
            yield Effect(
                dossier=name, verdicts=verdicts, claim_was=before["claim"], claim_now=after["claim"], error=None
            )


def verdict_changes(before: Record, after: Record) -> Iterator[VerdictChange]:
    old, new = ({each["exemption_id"]: each for each in record["exemptions"]} for record in (before, after))
    for name in {**old, **new}:
        was, now = (each[name]["verdict"] if name in each else None for each in (old, new))
        if was != now:
            yield VerdictChange(exemption_id=name, was=was, now=now, why=new[name]["why"] if now else None)
