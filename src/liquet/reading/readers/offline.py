"""A dossier's way to a reading: prepare, propose, gate, resolve."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

from liquet.documents.document import Document, Dossier
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.reading.candidates import Candidate
from liquet.reading.findings import Finding, Flag, Reading, Status
from liquet.reading.gate.by_words import ByWords
from liquet.reading.gate.gate import Gate
from liquet.reading.gate.passage_filter import PassageFilter, is_worth_filtering
from liquet.reading.layout.struck_out import unseen_lines
from liquet.reading.own_forms import with_forms
from liquet.reading.passages import PreparedDossier
from liquet.reading.propose import labels, signatures, tags, words
from liquet.reading.resolve import resolve
from liquet.reading.rulings import Outcome, Ruling
from liquet.reading.vocabulary import Vocabulary
from liquet.values.convention import Convention

if TYPE_CHECKING:
    from liquet.models.checker.runtime import Checker

_MOST_UNSEEN = 500  # lines of a document
_UNSEEN = Finding(Status.UNCLEAR, note="Only words that are hidden or struck out speak of it.")


@dataclass(frozen=True, slots=True)
class CandidateSet:
    """One dossier's candidates, and the gate that will rule on them."""

    prepared: PreparedDossier
    gate: Gate
    candidates: list[Candidate]

    def with_more(self, candidates: Iterable[Candidate]) -> "CandidateSet":
        return replace(self, candidates=[*self.candidates, *candidates])

    def rulings(self) -> dict[Fact, list[Ruling]]:
        return self.gate.rule(self.candidates)

    def reading(self, rulings: Mapping[Fact, list[Ruling]] | None = None) -> Reading:
        rulings = rulings or self.rulings()
        findings = {fact.name: resolve(rulings.get(fact, [])) for fact in self.prepared.vocabulary.facts}
        findings = with_forms(self.prepared, findings)
        passed = (each for own in rulings.values() for each in own if each.outcome is Outcome.PASSED)
        cautions = dict.fromkeys(flag for each in passed for flag in each.cautions)
        unseen = list(_unseen_answers(self.prepared, findings))
        findings |= {fact.name: _UNSEEN for fact, _ in unseen if findings[fact.name].status is Status.NOT_STATED}
        return Reading(findings, (*cautions, *self.prepared.instruction_flags(), *(flag for _, flag in unseen)))


def _unseen_answers(prepared: PreparedDossier, findings: Mapping[str, Finding]) -> Iterator[tuple[Fact, Flag]]:
    """The facts to which hidden or struck words would give another answer. Those words are never quoted."""
    for document in prepared.dossier.documents:
        if lines := list(islice(unseen_lines(document), _MOST_UNSEEN)):
            hidden = Dossier("", (Document(document.name, "", "\n\n".join(lines)),))
            other = PreparedDossier(hidden, prepared.vocabulary, prepared.sources[0].convention)
            for fact, own in Gate().rule(_by_their_words(other)).items():
                likely = (each for each in own if each.outcome in (Outcome.PASSED, Outcome.LIKELY))
                seen = findings[fact.name].possible or findings[fact.name].suggested
                if any(each.possible != seen for each in likely):
                    said = f'Words in {document.name} that are hidden or struck out speak of "{fact.label}".'
                    yield fact, Flag("unseen", f"{said} They were not used.")


@dataclass(eq=False)
class OfflineReader:
    """The `fields`, `text` and `local` readers, which differ in their gate and in having a checker."""

    name: str
    schedule: Schedule
    convention: Convention
    gate: Gate = field(default_factory=Gate)
    checker: "Checker | None" = None
    models: Mapping[str, str] = field(default_factory=dict)
    lessons: Callable[[PreparedDossier, Sequence[Candidate]], Iterable[Candidate]] | None = None
    taught: Container[Fact] = ()  # the facts that are left to their lessons

    def __post_init__(self) -> None:
        self.vocabulary = Vocabulary(self.schedule)
        self.together = 2 if self.name == "local" else 1  # a model uses every core by itself

    def read_all(self, dossiers: Sequence[Dossier]) -> list[Reading]:
        return [self.candidates_in(self._filtered(self.prepared(each))).reading() for each in dossiers]

    def prepared(self, dossier: Dossier) -> PreparedDossier:
        return PreparedDossier(dossier, self.vocabulary, self.convention)

    def find_candidates(self, dossier: Dossier) -> CandidateSet:
        return self.candidates_in(self.prepared(dossier))

    def candidates_in(self, prepared: PreparedDossier) -> CandidateSet:
        worded = list(words.propose(prepared))
        kept = [e for e in worded if e.fact not in self.taught or (e.strength == 1 and not e.passage.source.is_long)]
        taught = self.lessons(prepared, worded) if self.lessons else ()
        placed = *tags.propose(prepared), *labels.propose(prepared), *signatures.propose(prepared)
        candidate_set = CandidateSet(prepared, self.gate, [*placed, *kept, *taught])
        if not self.checker:
            return candidate_set
        from liquet.reading.checker_search import CheckerSearch
        from liquet.reading.gate.by_checker import ByChecker
        from liquet.reading.propose import meaning

        search = CheckerSearch(
            self.checker, prepared, [each for each in self.vocabulary.facts if each not in self.taught]
        )
        return replace(candidate_set, gate=Gate(ByChecker(search))).with_more(meaning.propose(search))

    def _filtered(self, prepared: PreparedDossier) -> PreparedDossier:
        """Lessons and an adviser may make more of any passage than its words show."""
        if is_worth_filtering(prepared) and not self.lessons and self.gate.judge == ByWords():
            prepared.passages = PassageFilter(prepared, _by_their_words, self.gate, bool(self.checker)).passages()
        return prepared


def _by_their_words(prepared: PreparedDossier) -> list[Candidate]:
    return [*labels.propose(prepared), *words.propose(prepared)]
