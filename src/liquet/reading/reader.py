"""A dossier's way to a reading: survey, propose, gate, resolve."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

from liquet.documents.document import Document, Dossier
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.reading.candidates import Candidate
from liquet.reading.findings import Finding, Flag, Reading, Status
from liquet.reading.forms import with_forms
from liquet.reading.gate.by_words import ByWords
from liquet.reading.gate.gate import Gate
from liquet.reading.gate.sieve import Sieve, is_worth_sifting
from liquet.reading.layout.seen import unseen_lines
from liquet.reading.propose import labels, tags, words
from liquet.reading.resolve import resolve
from liquet.reading.rulings import Outcome, Ruling
from liquet.reading.survey import Survey
from liquet.reading.vocabulary import Vocabulary
from liquet.values.convention import Convention

if TYPE_CHECKING:
    from liquet.models.checker.runtime import Checker

_MOST_UNSEEN = 500  # lines of a document
_UNSEEN = Finding(Status.UNCLEAR, note="Only words that are hidden or struck out speak of it.")


@dataclass(frozen=True, slots=True)
class Hearing:
    """One dossier's candidates, and the gate that will rule on them."""

    survey: Survey
    gate: Gate
    candidates: list[Candidate]

    def with_more(self, candidates: Iterable[Candidate]) -> "Hearing":
        return replace(self, candidates=[*self.candidates, *candidates])

    def rulings(self) -> dict[Fact, list[Ruling]]:
        return self.gate.rule(self.candidates)

    def reading(self, rulings: Mapping[Fact, list[Ruling]] | None = None) -> Reading:
        rulings = rulings or self.rulings()
        findings = {fact.name: resolve(rulings.get(fact, [])) for fact in self.survey.vocabulary.facts}
        findings = with_forms(self.survey, findings)
        passed = (each for own in rulings.values() for each in own if each.outcome is Outcome.PASSED)
        cautions = dict.fromkeys(flag for each in passed for flag in each.cautions)
        unseen = list(_unseen_answers(self.survey, findings))
        findings |= {fact.name: _UNSEEN for fact, _ in unseen if findings[fact.name].status is Status.NOT_STATED}
        return Reading(findings, (*cautions, *self.survey.order_flags(), *(flag for _, flag in unseen)))


def _unseen_answers(survey: Survey, findings: Mapping[str, Finding]) -> Iterator[tuple[Fact, Flag]]:
    """The facts to which hidden or struck words would give another answer. Those words are never quoted."""
    for document in survey.dossier.documents:
        if lines := list(islice(unseen_lines(document), _MOST_UNSEEN)):
            hidden = Dossier("", (Document(document.name, "", "\n\n".join(lines)),))
            other = Survey(hidden, survey.vocabulary, survey.sources[0].convention)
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
    lessons: Callable[[Survey, Sequence[Candidate]], Iterable[Candidate]] | None = None
    taught: Container[Fact] = ()  # the facts that are left to their lessons

    def __post_init__(self) -> None:
        self.vocabulary = Vocabulary(self.schedule)
        self.together = 2 if self.name == "local" else 1  # a model uses every core by itself

    def read_all(self, dossiers: Sequence[Dossier]) -> list[Reading]:
        return [self.hear_surveyed(self._sifted(self.survey(each))).reading() for each in dossiers]

    def survey(self, dossier: Dossier) -> Survey:
        return Survey(dossier, self.vocabulary, self.convention)

    def hear(self, dossier: Dossier) -> Hearing:
        return self.hear_surveyed(self.survey(dossier))

    def hear_surveyed(self, survey: Survey) -> Hearing:
        worded = list(words.propose(survey))
        kept = [e for e in worded if e.fact not in self.taught or (e.strength == 1 and not e.passage.source.is_long)]
        taught = self.lessons(survey, worded) if self.lessons else ()
        hearing = Hearing(survey, self.gate, [*tags.propose(survey), *labels.propose(survey), *kept, *taught])
        if not self.checker:
            return hearing
        from liquet.reading.gate.by_checker import ByChecker
        from liquet.reading.propose import meaning
        from liquet.reading.search import Search

        search = Search(self.checker, survey, [each for each in self.vocabulary.facts if each not in self.taught])
        return replace(hearing, gate=Gate(ByChecker(search))).with_more(meaning.propose(search))

    def _sifted(self, survey: Survey) -> Survey:
        """Lessons and an adviser may make more of any passage than its words show."""
        if is_worth_sifting(survey) and not self.lessons and self.gate.judge == ByWords():
            survey.passages = Sieve(survey, _by_their_words, self.gate, bool(self.checker)).passages()
        return survey


def _by_their_words(survey: Survey) -> list[Candidate]:
    return [*labels.propose(survey), *words.propose(survey)]
