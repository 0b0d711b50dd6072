"""What reviewers decided about a case, laid over what the reader found. This module stores nothing.

A case has rounds: the filing, and then each reply. A correction replaces the rounds that its author had seen, and is
weighed against the later ones like any other statement.
"""

from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from datetime import date
from itertools import dropwhile
from typing import Any, cast

from liquet._version import __version__
from liquet.desk.reviewing.decisions import (
    Correction,
    Review,
    correction_in_force,
    is_in,
    sources_of,
    supersession_in_force,
)
from liquet.desk.rewordings import Meaning, Meanings
from liquet.logic.decide import decide
from liquet.logic.facts import Fact
from liquet.logic.possible import Members, Possible, Rows
from liquet.logic.rules import Schedule
from liquet.logic.totals import Others
from liquet.reading.combine import final_finding
from liquet.reading.findings import Finding, Status
from liquet.reading.replies import is_numbered_answer
from liquet.screening.record import FactReading, Record, finding_from_json, finding_to_json, undecided, with_cited
from liquet.screening.suggestions import with_suggestions_held
from liquet.screening.workings import as_read, facts_of, with_workings

Rounds = Mapping[int, Record]


def assemble(name: str, schedule: Schedule, rounds: Rounds, review: Review, meanings: Meanings) -> Record:
    """A record with no verdicts yet."""
    rounds = {number: each | {"reading": _as_read(each)} for number, each in rounds.items()}
    every = [rounds[number] for number in sorted(rounds)]
    head: dict[str, Any] = dict(_head(every[-1]))
    head |= {key: [item for each in every for item in cast(Any, each)[key]] for key in ("sources", "unread", "flags")}
    head |= {"dossier": name, "liquet": __version__}
    head["schedule"] = {"id": schedule.id, "sha256": schedule.sha256, "authority": schedule.authority}
    head["reading"] = {
        key: _reading(fact, correction_in_force(review, key), rounds, review, meanings)
        for key, fact in schedule.facts.items()
    }
    return cast(Record, head)


def decided(
    schedule: Schedule,
    record: Record,
    received: date,
    standing: Container[str] = (),
    others_beside: Callable[[Record], Mapping[str, Others]] = lambda _: {},
) -> Record:
    """The record, with the workings and verdicts that its reading gives. A `standing` fact is not worked out."""
    as_of, record = day_that_applies(schedule, received), with_workings(record, schedule, standing)
    head, others = _head(record), others_beside(record)
    decision = decide(schedule, facts_of(schedule, record["reading"]), as_of=as_of, others=others)
    return with_suggestions_held(cast(Record, head | decision.to_json()), schedule, as_of, standing, others)


def _head(record: Record) -> Record:
    return with_cited(undecided(record), record.get("cited", []))


def day_that_applies(schedule: Schedule, received: date) -> date | None:
    return received if schedule.dated and not schedule.effective_date else None


def latest_to_speak(rounds: Rounds, fact: str) -> int:
    """The last round with a value for the fact, or 0."""
    statuses = {number: as_read(each["reading"][fact])["status"] for number, each in rounds.items()}
    return max((number for number, each in statuses.items() if each in ("stated", "conflicting")), default=0)


def _as_read(record: Record) -> dict[str, FactReading]:
    """Parts may come in different rounds, or be corrected, so a round's own workings do not count."""
    return {name: as_read(each) for name, each in record["reading"].items()}


def _reading(
    fact: Fact, correction: Correction | None, rounds: Rounds, review: Review, meanings: Meanings
) -> FactReading:
    supersession = supersession_in_force(review, fact.name)
    first, seen = supersession["before"] if supersession else 0, correction["seen"] if correction else 0
    counting = [each for number, each in sorted(rounds.items()) if number >= first and number > seen]
    findings = [finding_from_json(fact, each["reading"][fact.name]) for each in counting]
    unread = any(flag["kind"] == "unread" for each in counting for flag in each["flags"])
    if not correction:
        reading = finding_to_json(_over_rounds(fact, findings, unread=unread))
    elif (restored := _from_restored_files(fact, correction, rounds, review, meanings)) and (
        correction["reading"]["status"] not in ("stated", "conflicting")
    ):
        return restored
    else:
        findings += [finding_from_json(fact, restored)] if restored else []
        meaning = meanings.since(correction["schedule_version"], fact.name)
        reading = _carried_over(fact, correction, meaning, findings, unread=unread)
    older = (each["reading"][fact.name] for number, each in sorted(rounds.items()) if number < first)
    if quotes := [quote for each in older for quote in each.get("evidence", [])]:
        reading["superseded"] = quotes
    return reading


def _from_restored_files(
    fact: Fact, correction: Correction, rounds: Rounds, review: Review, meanings: Meanings
) -> FactReading | None:
    """The fact as it would be but for this correction, if a file that its author did not count now speaks of it."""
    if not (restored := set(correction.get("without", [])).difference(review["set_aside"])):
        return None
    displaced = {fact.name: correction["displaced"]} if "displaced" in correction else {}
    earlier = correction_in_force(review | {"corrections": displaced}, fact.name)
    reading = _reading(fact, earlier, rounds, review, meanings)
    return reading if any(is_in(each, restored) for each in sources_of(reading)) else None


def _over_rounds(fact: Fact, findings: list[Finding], *, unread: bool) -> Finding:
    """Taking a suggestion settles every round so far, so none is offered that would hide what a reply says."""
    found = final_finding(fact, findings, unread=unread)
    latest = next((each for each in reversed(findings) if each.evidence), found)
    if is_numbered_answer(latest) and latest.suggested not in ((), found.possible) and not unread:
        return latest  # the letter asked because what came before did not settle it
    if not found.suggested:
        return found
    since = list(dropwhile(lambda each: not each.suggested, findings))
    doubts = [each for each in since if each.status is Status.UNCLEAR]
    quotes = tuple(quote for each in doubts for quote in each.evidence)
    if all(each.suggested == found.suggested for each in doubts):
        return replace(found, evidence=quotes)
    return Finding(Status.UNCLEAR, evidence=quotes, note="A later reply may say otherwise.")


def _carried_over(
    fact: Fact, correction: Correction, meaning: Meaning, later: list[Finding], *, unread: bool
) -> FactReading:
    by, was = correction["by"], correction["reading"]
    if meaning is Meaning.CHANGED or not is_among_choices(fact, finding_from_json(fact, was).possible):
        note = f"The schedule has changed this fact since {by} settled it."
        return FactReading(status="unclear", evidence=was.get("evidence", []), note=note, reopened=True)
    reading = _corrected(fact, correction, later, unread=unread)
    if meaning is Meaning.REWORDED and "reviewed" in reading:
        note = f"The schedule has reworded this fact since {by} settled it. No admin has said if it means the same."
        return reading | {"note": note, "reworded": True}
    return reading


def is_among_choices(fact: Fact, possible: Possible) -> bool:
    if fact.choices:
        return all(each.known <= fact.choices.keys() for each in possible if isinstance(each, Members))
    rows = (row for each in possible if isinstance(each, Rows) for row in each.known)
    cells = (is_among_choices(field, row.get(field.name, ())) for row in rows for field in fact.fields)
    return all(each in fact.values for each in possible) if fact.type == "choice" else all(cells)


def _corrected(fact: Fact, correction: Correction, later: list[Finding], *, unread: bool) -> FactReading:
    by, own = correction["by"], finding_from_json(fact, correction["reading"])
    speaking = [each for each in later if each.possible or each.status is Status.UNCLEAR]
    if not own.possible and speaking:  # nothing to contradict: the reply answers what was open
        return finding_to_json(_over_rounds(fact, speaking, unread=unread))
    found = final_finding(fact, [own, *speaking], unread=unread)
    doubts = tuple(quote for each in speaking if not each.possible for quote in each.evidence)
    did = {"taken": "took", "carried": "carried over"}.get(correction["action"], correction["action"])
    if speaking and found.status is Status.CONFLICTING:
        note = f"A reply or a restored file disagrees with what {by} {did}."
        return finding_to_json(replace(found, note=note)) | {"reopened": True}
    if doubts:
        note = f"A reply or a restored file may bear on what {by} {did}, and the reader cannot tell how."
        return finding_to_json(replace(found, note=note, evidence=found.evidence + doubts)) | {"reopened": True}
    if found.status is Status.UNREAD and unread:
        return finding_to_json(found)
    signed = {"action": correction["action"], "by": by, "at": correction["at"], "reason": correction["reason"]}
    reading = finding_to_json(found) | {"reviewed": signed}
    if "working" in correction["reading"] and found.possible == own.possible:
        reading["working"] = correction["reading"]["working"]
    return reading
