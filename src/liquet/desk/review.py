"""What reviewers decided about a case, laid over what the reader found. This module stores nothing.

A case has rounds: the filing, and then each reply. A correction replaces the rounds that its author had seen, and is
weighed against the later ones like any other statement.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from itertools import dropwhile
from typing import Any, Literal, TypedDict, cast

from liquet._version import __version__
from liquet.desk.history import digest_of
from liquet.logic.decide import decide
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.reading.combine import settled
from liquet.reading.findings import Finding, Status
from liquet.screening.record import FactReading, Record, finding_from_json, finding_to_json
from liquet.screening.suggestions import facts_of, with_suggestions_held

Action = Literal["accepted", "corrected", "entered", "cleared", "taken"]
Rounds = Mapping[int, Record]

_TROUBLED = ("unclear", "conflicting", "unread")
_HEAD = (
    "format",
    "dossier",
    "schedule",
    "liquet",
    "reader",
    "models",
    "sources",
    "reading",
    "unread",
    "flags",
    "cited",
)


class Signed(TypedDict):
    by: str
    at: str
    reason: str


class Correction(Signed):
    action: Action
    seen: int  # the last round
    meaning: str  # of the fact, at the time
    reading: FactReading


class Supersession(Signed):
    before: int  # a round


class Review(TypedDict):
    corrections: dict[str, Correction]  # by fact
    superseded: dict[str, Supersession]  # by fact
    set_aside: dict[str, Signed]  # by file name


def no_review() -> Review:
    return Review(corrections={}, superseded={}, set_aside={})


def meaning_of(fact: Fact) -> str:
    """While this stays the same from one version of a schedule to the next, the fact's values carry over."""
    unit = [fact.unit.dimensions, str(fact.unit.factor), str(fact.unit.offset), fact.unit.period]
    fields = [[each.name, meaning_of(each)] for each in fact.fields]
    return digest_of([fact.type, fact.statement or fact.label, unit, sorted(fact.values), fields, fact.judged])[:16]


def assemble(name: str, schedule: Schedule, rounds: Rounds, review: Review, received: date) -> Record:
    every = [rounds[number] for number in sorted(rounds)]
    head: dict[str, Any] = {key: value for key, value in every[-1].items() if key in _HEAD}
    head |= {key: [item for each in every for item in cast(Any, each)[key]] for key in ("sources", "unread", "flags")}
    head |= {"dossier": name, "liquet": __version__}
    head["schedule"] = {"id": schedule.id, "sha256": schedule.sha256, "authority": schedule.authority}
    head["reading"] = {each: _reading(fact, rounds, review) for each, fact in schedule.facts.items()}
    return decided(schedule, cast(Record, head), received)


def decided(schedule: Schedule, record: Record, received: date) -> Record:
    """The record, with the verdicts that its reading gives."""
    as_of = received if schedule.dated and not schedule.effective_date else None
    head = {key: value for key, value in record.items() if key in _HEAD}
    decision = decide(schedule, facts_of(schedule, record["reading"]), as_of=as_of)
    return with_suggestions_held(cast(Record, head | decision.to_json()), schedule, as_of)


def to_check(record: Record) -> list[str]:
    """The facts that a person has yet to look at, with those that could change the claim first."""
    judged = {each["fact"] for each in record["questions"] if each.get("judged")}
    waiting = [
        name
        for name, each in record["reading"].items()
        if each.get("reopened") or ("reviewed" not in each and (each["status"] in _TROUBLED or name in judged))
    ]
    winning = record["if_suggestions_held"]["suggested"] if "if_suggestions_held" in record else []
    return sorted(waiting, key=lambda name: (name not in winning, not could_matter(record, name)))


def could_matter(record: Record, fact: str) -> bool:
    return record["reading"][fact].get("reopened") or any(each["fact"] == fact for each in record["questions"])


def latest_to_speak(rounds: Rounds, fact: str) -> int:
    """The last round with a value for the fact, or 0."""
    valued = (number for number, each in rounds.items() if each["reading"][fact]["status"] in ("stated", "conflicting"))
    return max(valued, default=0)


def _reading(fact: Fact, rounds: Rounds, review: Review) -> FactReading:
    first = review["superseded"][fact.name]["before"] if fact.name in review["superseded"] else 0
    correction = review["corrections"].get(fact.name)
    seen = correction["seen"] if correction else 0
    counting = [each for number, each in sorted(rounds.items()) if number >= first and number > seen]
    findings = [finding_from_json(fact, each["reading"][fact.name]) for each in counting]
    unread = any(flag["kind"] == "unread" for each in counting for flag in each["flags"])
    if correction:
        reading = _corrected(fact, correction, findings, unread=unread)
    else:
        reading = finding_to_json(_over_rounds(fact, findings, unread=unread))
    older = (each["reading"][fact.name] for number, each in sorted(rounds.items()) if number < first)
    if quotes := [quote for each in older for quote in each.get("evidence", [])]:
        reading["superseded"] = quotes
    return reading


def _over_rounds(fact: Fact, findings: list[Finding], *, unread: bool) -> Finding:
    """Taking a suggestion settles every round so far, so none is offered that would hide what a reply says."""
    found = settled(fact, findings, unread=unread)
    if not found.suggested:
        return found
    since = list(dropwhile(lambda each: not each.suggested, findings))
    doubts = [each for each in since if each.status is Status.UNCLEAR]
    quotes = tuple(quote for each in doubts for quote in each.evidence)
    if all(each.suggested == found.suggested for each in doubts):
        return replace(found, evidence=quotes)
    return Finding(Status.UNCLEAR, evidence=quotes, note="A later reply may say otherwise.")


def _corrected(fact: Fact, correction: Correction, later: list[Finding], *, unread: bool) -> FactReading:
    by, was = correction["by"], correction["reading"]
    if correction["meaning"] != meaning_of(fact):
        note = f"The schedule has changed this fact since {by} settled it."
        return FactReading(status="unclear", evidence=was.get("evidence", []), note=note, reopened=True)
    own = finding_from_json(fact, was)
    speaking = [each for each in later if each.possible or each.status is Status.UNCLEAR]
    if not own.possible and speaking:  # nothing to contradict: the reply answers what was open
        return finding_to_json(_over_rounds(fact, speaking, unread=unread))
    found = settled(fact, [own, *speaking], unread=unread)
    doubts = tuple(quote for each in speaking if not each.possible for quote in each.evidence)
    did = "took" if correction["action"] == "taken" else correction["action"]
    if speaking and found.status is Status.CONFLICTING:
        note = f"The reply disagrees with what {by} {did}."
        return finding_to_json(replace(found, note=note)) | {"reopened": True}
    if doubts:
        note = f"The reply may bear on what {by} {did}, and the reader cannot tell how."
        return finding_to_json(replace(found, note=note, evidence=found.evidence + doubts)) | {"reopened": True}
    if found.status is Status.UNREAD and unread:
        return finding_to_json(found)
    signed = {"action": correction["action"], "by": by, "at": correction["at"], "reason": correction["reason"]}
    return finding_to_json(found) | {"reviewed": signed}
