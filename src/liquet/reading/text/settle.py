"""From all that a document may be saying about a fact, to what it does say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from liquet.documents.document import Document
from liquet.reading.combine import combine, narrow
from liquet.reading.english.mood import Mood
from liquet.reading.findings import SILENT, Evidence, Finding, Status
from liquet.reading.text.claim import Claim


@dataclass(frozen=True, slots=True)
class Bars:
    """The chances at which a claim starts to count."""

    sure: float = 0.75  # a value is stated
    rival: float = 0.55  # another value casts doubt on it
    possible: float = 0.29  # the document is not silent
    conflict: float = 0.75  # another value is stated beside it


RULES = Bars()

_WHY_NOT = {
    Mood.DOUBT: "The passage may be a guess, a condition, a plan or a request.",
    Mood.ELSEWHERE: "The passage may be about another party or another time.",
    Mood.ORDER: "The passage tells the reviewer what to find.",
}


def settle(
    claims: Sequence[Claim],
    document: Document,
    *,
    bars: Bars = RULES,
    labelled_only: bool = False,
    confident: bool = False,
) -> Finding:
    """With `confident`, the finding carries the chance of its likeliest value, whether or not that is stated."""
    finding = _settled(claims, document, bars, labelled_only)
    if confident and finding.status is not Status.NOT_STATED:
        best = max((claim.chance for claim in claims if claim.possible and not claim.mood), default=0)
        return replace(finding, confidence=round(best, 3))
    return finding


def _settled(claims: Sequence[Claim], document: Document, bars: Bars, labelled_only: bool) -> Finding:
    ranked = sorted(claims, key=lambda claim: -claim.chance)
    asserted = _one_for_each_place([claim for claim in ranked if claim.possible and not claim.mood])
    sure = [claim for claim in asserted if claim.chance >= bars.sure and (claim.labelled or not labelled_only)]
    sure = [claim for claim in sure if not claim.excludes] or sure
    if not sure:
        return _unsettled(ranked, document, bars)
    sure = [each for each in sure if each.chance >= bars.conflict or narrow(sure[0].possible, each.possible)]
    finding = combine(Finding(Status.STATED, claim.possible, _evidence(claim, document)) for claim in sure)
    for rival in asserted:
        disagrees = finding.status is Status.STATED and not narrow(finding.possible, rival.possible)
        if disagrees and rival.chance >= max(bars.rival, sure[0].chance - 0.3):
            evidence = finding.evidence[:1] + _evidence(rival, document)
            return Finding(Status.UNCLEAR, evidence=evidence, note="Another passage may say otherwise.")
    return finding


def _one_for_each_place(ranked: Sequence[Claim]) -> list[Claim]:
    """Of one sentence's claims the likeliest stands, with any that is just as likely."""
    best: dict[object, float] = {}
    return [claim for claim in ranked if best.setdefault(claim.place, claim.chance) - claim.chance < 0.02]


def _unsettled(ranked: Sequence[Claim], document: Document, bars: Bars) -> Finding:
    left_open = next((claim for claim in ranked if claim.mood is Mood.OPEN and claim.chance >= bars.possible), None)
    lead = next((claim for claim in ranked if claim.mood is not Mood.OPEN and claim.chance >= bars.possible), None)
    if left_open and (not lead or lead.chance < max(left_open.chance, bars.rival)):
        return Finding(Status.NOT_STATED, evidence=_evidence(left_open, document))
    if not lead:
        return SILENT
    notes = (claim.note for claim in ranked if claim.note and claim.quotes == lead.quotes)
    note = _WHY_NOT[lead.mood] if lead.mood else next(notes, "this passage may state it, but not plainly enough")
    return Finding(Status.UNCLEAR, evidence=_evidence(lead, document), note=f"{note[0].upper()}{note[1:].rstrip('.')}.")


def _evidence(claim: Claim, document: Document) -> tuple[Evidence, ...]:
    return tuple(Evidence.at(document, *span) for span in claim.quotes)
