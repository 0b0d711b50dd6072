"""The record of one dossier: plain JSON, whose shape these types describe."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, cast

from liquet._version import __version__
from liquet.documents.document import Document, Dossier
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.value_json import alternatives_to_json, possible_from_json, possible_to_json
from liquet.reading.findings import Attestation, Evidence, Finding, Flag, Reading, Status
from liquet.reading.readers.choose import Reader

FORMAT = 1
_BEFORE_VERDICTS = (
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
)


class Quote(TypedDict):
    source: str
    quote: str
    start: int
    end: int
    page: int | None
    ocr: NotRequired[bool]
    row: NotRequired[int]
    column: NotRequired[str]


class RecordWorking(TypedDict):
    formula: str  # in words
    figures: str
    facts: list[str]
    read: NotRequired["FactReading"]  # what the reader found of the fact itself, if anything


class FactReading(TypedDict):
    status: Literal["stated", "conflicting", "not_stated", "unclear", "unread"]
    value: NotRequired[Any]
    values: NotRequired[list[Any]]
    min: NotRequired[float | str | None]
    max: NotRequired[float | str | None]
    partial: NotRequired[bool]
    evidence: NotRequired[list[Quote]]
    note: NotRequired[str]
    attested: NotRequired[dict[str, str]]
    confidence: NotRequired[float]
    suggested: NotRequired[dict[str, Any]]  # with `value`, `min` and `max`, or `values`
    prose: NotRequired[bool]  # with a quoted value: whether the reader took it from prose, and from no field or cell
    working: NotRequired[RecordWorking]
    reviewed: NotRequired[dict[str, str]]  # these four only at the desk
    reopened: NotRequired[bool]
    reworded: NotRequired[bool]
    superseded: NotRequired[list[Quote]]


class ExemptionResult(TypedDict):
    exemption_id: str
    verdict: Literal["QUALIFIES", "FAILS", "INSUFFICIENT_INFORMATION"]
    deciding_condition: str | None
    why: str
    conditions: dict[str, Literal["MET", "NOT_MET", "OPEN"]]
    facts: NotRequired[list[str]]
    source: NotRequired[str]
    would_have_to_differ: NotRequired[list[dict[str, Any]]]
    near_miss: NotRequired[bool]
    out_of_scope: NotRequired[bool]


class Question(TypedDict):
    fact: str
    ask: str
    unlocks: list[str]
    judged: NotRequired[bool]


class RecordFlag(TypedDict):
    kind: str
    message: str
    evidence: NotRequired[Quote]


class Cited(TypedDict):
    citation: str
    cited_by: list[str]  # exemptions and conditions
    status: str
    ref: str  # the archive's
    title: NotRequired[str]
    text: NotRequired[str]
    note: NotRequired[str]


class SuggestedClaim(TypedDict):
    claim: str
    facts: list[str]  # that it would rest on
    suggested: list[str]  # those of them that are only suggested
    text: str


class Amount(TypedDict):
    value: NotRequired[float]
    min: NotRequired[float | None]
    max: NotRequired[float | None]


class CountedFiling(Amount):
    dossier: str
    sure: bool  # or else it only may count
    replaces: NotRequired[str]


class RecordTotal(Amount):
    name: str
    over: str  # which filings, in words
    unit: str
    this_filing: Amount
    others: list[CountedFiling]
    unlisted: int
    known: int  # the filings that were looked through, with this one
    replaces: NotRequired[str]
    replaced_by: NotRequired[str]
    text: str


class Day(TypedDict):
    date: str | None
    earliest: NotRequired[str | None]  # these three only where there is no date
    latest: NotRequired[str | None]
    needs: NotRequired[list[str]]
    formula: str  # in words
    text: str


class Due(Day):
    obligation: str


RecordTerm = TypedDict("RecordTerm", {"from": NotRequired[Day], "until": Day})


class DeskCase(TypedDict):
    number: int
    state: str
    schedule: str
    schedule_version: int
    assignee: str | None
    due: str | None
    set_aside: list[dict[str, str]]  # each file's name, and by whom, when and why
    broken_total: NotRequired[str]  # the totals as they are now, where they would change a confirmed record


class Record(TypedDict):
    format: int
    dossier: str
    schedule: dict[str, str]
    liquet: str
    reader: str
    models: NotRequired[dict[str, str]]
    sources: list[dict[str, str]]
    reading: dict[str, FactReading]
    unread: list[dict[str, Any]]
    flags: list[RecordFlag]
    exemptions: list[ExemptionResult]
    claim: str | None
    claim_reason: str
    relief: NotRequired[str | None]
    obligations: NotRequired[list[str]]
    term: NotRequired[RecordTerm]
    due: NotRequired[list[Due]]
    better_if_resolved: list[str]
    questions: list[Question]
    if_suggestions_held: NotRequired[SuggestedClaim]  # only where it is not the claim
    effective: NotRequired[dict[str, Any]]
    totals: NotRequired[list[RecordTotal]]
    unchecked: NotRequired[list[str]]
    cited: NotRequired[list[Cited]]
    usage: NotRequired[dict[str, float]]
    confirmed: NotRequired[dict[str, Any]]  # only at the desk
    case: NotRequired[DeskCase]  # only in the desk's exports


class ErrorRecord(TypedDict):
    """A dossier of which nothing could be read. An error is never a verdict."""

    dossier: str
    error: str
    case: NotRequired[DeskCase]


Result: TypeAlias = Record | ErrorRecord


def make_record(schedule: Schedule, dossier: Dossier, reader: Reader, reading: Reading) -> Record:
    """Without its verdicts."""
    head = {
        "format": FORMAT,
        "dossier": dossier.name,
        "schedule": {"id": schedule.id, "sha256": schedule.sha256, "authority": schedule.authority},
        "liquet": __version__,
        "reader": reader.name,
        **({"models": dict(reader.models)} if reader.models else {}),
        "sources": [_source(document) for document in dossier.documents],
        "reading": {name: finding_to_json(finding) for name, finding in reading.findings.items()},
        "unread": [
            {"source": part.source, "page": part.page, "reason": part.reason}
            for part in dossier.unread + reading.unread
        ],
        "flags": [_flag(flag) for flag in reading.flags],
    }
    return cast(Record, head)


def undecided(record: Record) -> Record:
    """Without what the schedule's rules gave it."""
    return cast(Record, {key: value for key, value in record.items() if key in _BEFORE_VERDICTS})


def with_cited(record: Record, cited: Sequence[Cited]) -> Record:
    record.pop("cited", None)
    if cited:
        record["cited"] = [each.copy() for each in cited]
    return record


def split(result: Result) -> tuple[Record | None, str]:
    """The record, or else why there is none."""
    return (None, cast(ErrorRecord, result)["error"]) if "error" in result else (result, "")


def _source(document: Document) -> dict[str, str]:
    return {"name": document.name, "sha256": document.sha256, "text_sha256": document.text_sha256}


def finding_to_json(finding: Finding) -> FactReading:
    keys: dict[str, Any] = {"status": finding.status.value}
    if finding.possible:
        keys |= (alternatives_to_json if finding.status is Status.CONFLICTING else possible_to_json)(finding.possible)
    attested = finding.attested and {"by": finding.attested.by, "reason": finding.attested.reason}
    evidence = [quote_to_json(each) for each in finding.evidence]
    more: dict[str, Any] = {"evidence": evidence, "note": finding.note, "attested": attested}
    more["confidence"] = finding.confidence
    more["suggested"] = finding.suggested and possible_to_json(finding.suggested)
    keys |= {key: value for key, value in more.items() if value}
    if finding.possible and any(not each.cell for each in finding.evidence):
        keys["prose"] = finding.prose  # false is written too, to tell it from an older record's silence
    return cast(FactReading, keys)


def is_prose(reading: FactReading) -> bool:
    """Release 0.1.0 did not record this, so any value that it quoted from a document may be."""
    quoted = any("row" not in each for each in reading.get("evidence", []))
    return reading.get("prose", quoted and reading["status"] in ("stated", "conflicting") and "attested" not in reading)


def finding_from_json(fact: Fact, reading: FactReading) -> Finding:
    attested = Attestation(**reading["attested"]) if "attested" in reading else None
    evidence = tuple(
        Evidence(e["source"], e["quote"], e["start"], e["end"], e["page"], e.get("ocr", False))
        for e in reading.get("evidence", [])
    )
    status, possible = Status(reading["status"]), possible_from_json(fact, reading)
    suggested = possible_from_json(fact, reading.get("suggested", {}))
    note, confidence = reading.get("note"), reading.get("confidence")
    return Finding(status, possible, evidence, note, attested, confidence, suggested, is_prose(reading))


def quote_to_json(evidence: Evidence) -> Quote:
    keys = {key: getattr(evidence, key) for key in ("source", "quote", "start", "end", "page")}
    cell = {"row": evidence.cell[0], "column": evidence.cell[1]} if evidence.cell else {}
    return cast(Quote, keys | cell | ({"ocr": True} if evidence.ocr else {}))


def _flag(flag: Flag) -> dict[str, Any]:
    return {"kind": flag.kind, "message": flag.message} | (
        {"evidence": quote_to_json(flag.evidence)} if flag.evidence else {}
    )
