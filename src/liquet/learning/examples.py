"""Confirmed records as examples: each dossier's pieces, and which of them state each fact."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from liquet.documents.quotes import places_of
from liquet.evaluation.case_set import Case, agrees, in_key_notation
from liquet.learning.pieces import Piece
from liquet.learning.steps import WRITTEN
from liquet.logic.facts import Fact
from liquet.logic.possible import NONE
from liquet.reading.candidates import Candidate
from liquet.reading.findings import Finding, Status
from liquet.reading.passages import PreparedDossier


@dataclass(frozen=True, slots=True)
class Example:
    case: Case
    prepared: PreparedDossier
    worded: list[Candidate]  # what matching the facts' words proposes
    rows: range  # its pieces, among those of all the examples
    fold: int

    def is_right(self, fact: Fact, finding: Finding) -> bool:
        got = in_key_notation(finding.possible, conflicting=finding.status is Status.CONFLICTING)
        return agrees(got, self.case.facts[fact.name], self.case.key.get("tolerance", {}).get(fact.name, 0))


def kind_of(fact: Fact, value: Any) -> str | None:
    """None for a conflict, which teaches no one kind."""
    if isinstance(value, dict):
        return WRITTEN if fact.type in ("number", "date") and "conflict" not in value else None
    if fact.type == "boolean":
        return str(value).lower()
    return str(value) if fact.type == "choice" or value == NONE else WRITTEN


def stating_rows(example: Example, fact: Fact, pieces: Sequence[Piece]) -> list[int]:
    """The pieces that its quotes are in. A quote that only leads in to a list is not one of them."""
    quotes = [each.strip() for each in example.case.evidence.get(fact.name, []) if each.strip()]
    found = []
    for quote in [each for each in quotes if not each.endswith(":")] or quotes:
        for source in example.prepared.sources:
            places = places_of(quote, source.document.text)
            if len(places) == 1 or (places and len(quote) > 25):  # a bare "No" could be anywhere
                found += [
                    at for at in example.rows if pieces[at].passage.source is source and _covers(pieces[at], *places[0])
                ]
    return found


def _covers(piece: Piece, start: int, end: int) -> bool:
    first, last = piece.passage.sentence.quote(*piece.span)
    return min(end, last) - max(start, first) > min(end - start, last - first) / 2
