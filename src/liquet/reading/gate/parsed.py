"""A candidate whose value has been read, on its way through the gate."""

from dataclasses import dataclass

from liquet.reading.candidates import Candidate
from liquet.reading.findings import Evidence
from liquet.reading.gate.values import ReadValue
from liquet.reading.rulings import Outcome, Ruling

_WHOLE_SENTENCE = 140  # characters; of a longer one, only the clauses that say it are quoted
_SHORT_OPENING = 40


@dataclass(slots=True, eq=False)
class ParsedCandidate:
    candidate: Candidate
    read: ReadValue
    fault: str | None  # why its words alone do not state it
    # A plain answer under the fact's own label, in its row of figures, or where a long document keeps it.
    is_in_its_place: bool

    def ruling(self, outcome: Outcome, reason: str, weight: float = 0, confidence: float | None = None) -> Ruling:
        read = self.read
        if read.doubt and outcome is Outcome.PASSED:
            outcome, reason = Outcome.LIKELY, read.doubt
        return Ruling(
            self.candidate,
            outcome,
            reason,
            read.possible,
            (self._quote(), *read.more),
            None if confidence is None else round(confidence, 3),
            weight,
            read.cautions,
            is_plain_field=read.fills and not self.fault,
            is_in_its_place=self.is_in_its_place,
        )

    def passed(self, reason: str, confidence: float | None = None) -> Ruling:
        return self.ruling(Outcome.PASSED, reason, 1, confidence)

    def _quote(self) -> Evidence:
        passage = self.candidate.passage
        edges = [edge for span in (self.candidate.focus, self.read.span) if span for edge in span]
        if len(passage.text) <= _WHOLE_SENTENCE or not edges:
            return passage.evidence()
        first, last = passage.clause_at(min(edges)), passage.clause_at(max(edges) - 1)
        return passage.evidence(first.start if first.start > _SHORT_OPENING else 0, last.end)
