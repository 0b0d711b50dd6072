"""From case sets to a learned file, keeping only what cross-validation shows to help."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate
from pathlib import Path

from liquet.documents.load import load_dossier
from liquet.errors import LiquetError
from liquet.evaluation.case_set import Case, load_case_set
from liquet.learning.examples import Example
from liquet.learning.fit import FEWEST, FOLDS, FactTraining, fit, rarity_of, teachable
from liquet.learning.learned_file import Lesson, LessonSet, to_bytes
from liquet.learning.pieces import Piece, pieces_of
from liquet.learning.proposer import candidates_of, usual_slots
from liquet.learning.steps import Array, kinds_of
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.reading.candidates import Candidate
from liquet.reading.findings import SILENT, Finding
from liquet.reading.gate.gate import Gate
from liquet.reading.propose import labels, words
from liquet.reading.readers.choose import ReaderChoice, offline_reader
from liquet.reading.readers.offline import CandidateSet, OfflineReader
from liquet.reading.resolve import resolve
from liquet.values.convention import Convention

_BARS = [each / 100 for each in range(40, 100)]
_MOST_COMPARED = 250_000  # characters that the slow reader reads alone, to be compared with


class Use(StrEnum):
    NOT_USED = "not used"
    FILLS_GAPS = "fills gaps"
    REPLACES = "replaces"


@dataclass(frozen=True, slots=True)
class Tally:
    cases: int = 0
    right: int = 0  # silences included
    stated: int = 0
    wrong: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.cases + other.cases, self.right + other.right, self.stated + other.stated, self.wrong + other.wrong
        )

    @property
    def accuracy(self) -> float:
        return self.right / (self.cases or 1)

    @property
    def precision(self) -> float:
        return 1 - self.wrong / (self.stated or 1)


@dataclass(frozen=True, slots=True)
class Gain:
    fact: str
    use: str
    alone: Tally | None = None
    learned: Tally | None = None  # on the same dossiers
    overall: Tally | None = None  # as it will be used, on as many dossiers as that was measured on


@dataclass(frozen=True, slots=True)
class Learned:
    data: bytes
    reader: str
    gains: list[Gain]
    notes: list[str]


def learn(
    folders: Sequence[Path],
    choice: ReaderChoice,
    convention: Convention,
    precision: float,
    report: Callable[[str], None],
) -> Learned:
    """What is learned with models is also learned without them, so that the file serves the text reader too."""
    schedule, cases = _joined(folders)
    best, notes = offline_reader(choice, schedule, convention)
    rules = replace(best, name="text", gate=Gate(), checker=None, models={})
    examples: list[Example] = []
    pieces: list[Piece] = []
    for case in cases:
        report(f"Reading {case.name}")
        try:
            prepared = best.prepared(load_dossier(case.path))
        except LiquetError as error:
            notes.append(f"Left out {case.name}: {error}")
            continue
        own = list(pieces_of(prepared))
        rows = range(len(pieces), len(pieces) + len(own))
        examples.append(Example(case, prepared, list(words.propose(prepared)), rows, len(examples) % FOLDS))
        pieces += own
    lesson_sets = {}
    for reader in (rules, best) if best.models else (best,):
        lesson_sets[reader.name], gains = _lesson_set(schedule, reader, examples, pieces, precision, report)
    if all(gain.alone is None for gain in gains):
        raise LiquetError(f"There is nothing to learn from: no fact has a value and a quote in {FEWEST} dossiers.")
    return Learned(to_bytes(schedule, lesson_sets, [each.digest for each in cases]), best.name, gains, notes)


def _joined(folders: Sequence[Path]) -> tuple[Schedule, list[Case]]:
    first, *others = sets = [load_case_set(each) for each in folders]
    for other in others:
        if (other.schedule.id, other.schedule.facts.keys()) != (first.schedule.id, first.schedule.facts.keys()):
            raise LiquetError(f"{first.folder} and {other.folder} have different schedules. Learn from each apart.")
    # The same dossier in two folds would flatter the gain.
    distinct = {case.digest: case for each in sets for case in each.cases}
    return first.schedule, list(distinct.values())


def _lesson_set(
    schedule: Schedule,
    reader: OfflineReader,
    examples: Sequence[Example],
    pieces: Sequence[Piece],
    precision: float,
    report: Callable[[str], None],
) -> tuple[LessonSet, list[Gain]]:
    found = {
        fact: teachable(fact, examples, pieces)
        for fact in schedule.facts.values()
        if kinds_of(fact) and not fact.judged
    }
    facts, rarity = [each for each in found.values() if each], rarity_of(pieces)
    alone: dict[int, CandidateSet] = {}
    for example in _compared(examples, reader) if facts else ():
        report(f"Reading {example.case.name} with the {reader.name} reader alone")
        alone[id(example)] = reader.candidates_in(example.prepared)
    if facts:
        fit(facts, pieces, rarity, reader.checker, lambda fact: report(f"Learning {fact.name}"))
    usual = usual_slots(each.lesson(replaces=False) for each in facts)
    stated = {each.fact: _lesson_alone(each, usual) for each in facts}
    bar = next(
        (bar for bar in _BARS if sum((_at(e, stated[e.fact], bar) for e in facts), Tally()).precision >= precision),
        _BARS[-1],
    )
    gains: list[Gain] = []
    lessons: dict[str, Lesson] = {}
    for fact in schedule.facts.values():
        if not (each := found.get(fact)):
            gains.append(Gain(fact.name, "too few quotes" if fact in found else "not learnable"))
            continue
        tallies = {use: _with_reader(each, alone, use, bar, usual) for use in Use}
        use = _best_use(tallies)
        overall = _at(each, stated[fact], bar) if use is Use.REPLACES else tallies[use]
        if use is Use.NOT_USED:
            tried = max(tallies[Use.FILLS_GAPS], tallies[Use.REPLACES], key=lambda tally: tally.right)
        else:
            tried, lessons[fact.name] = tallies[use], each.lesson(replaces=use is Use.REPLACES)
        gains.append(Gain(fact.name, use, tallies[Use.NOT_USED], tried, overall))
    return LessonSet(reader.models, rarity, bar, lessons), gains


def _compared(examples: Sequence[Example], reader: OfflineReader) -> Iterator[Example]:
    sizes = accumulate(sum(len(source.document.text) for source in each.prepared.sources) for each in examples)
    for at, (example, size) in enumerate(zip(examples, sizes, strict=True)):
        if not reader.models or size <= _MOST_COMPARED or at < 20:
            yield example


def _best_use(tallies: Mapping[Use, Tally]) -> Use:
    """A lesson helps if it gets more right, by at least as many as it adds wrong statements.

    One that replaces the reader spares its time, and was measured on more dossiers, so it is given a start.
    """
    alone = tallies[Use.NOT_USED]
    helpful = [use for use, each in tallies.items() if each.right - alone.right >= max(1, each.wrong - alone.wrong)]
    start = 0.08 * (alone.accuracy < 0.7)
    return max(helpful, key=lambda use: tallies[use].accuracy + start * (use is Use.REPLACES), default=Use.NOT_USED)


def _lesson_alone(each: FactTraining, usual: Array) -> list[Finding]:
    """What the gate would make of it on every dossier, if there were no bar."""
    return [_found(Gate(), list(candidates_of(each.fact, weighed, 0, usual))) for weighed in each.weighed]


def _at(each: FactTraining, findings: Sequence[Finding], bar: float) -> Tally:
    found = (one if (one.confidence or 1) >= bar else SILENT for one in findings)
    return sum((_scored(e, each.fact, own) for e, own in zip(each.examples, found, strict=True)), Tally())


def _with_reader(each: FactTraining, alone: Mapping[int, CandidateSet], use: Use, bar: float, usual: Array) -> Tally:
    """On the dossiers that the reader read alone."""
    tally = Tally()
    for example, weighed in zip(each.examples, each.weighed, strict=True):
        if candidate_set := alone.get(id(example)):
            own = [
                e
                for e in candidate_set.candidates
                if e.fact is each.fact and (use is not Use.REPLACES or e.by == labels.BY)
            ]
            own += candidates_of(each.fact, weighed, bar, usual) if use is not Use.NOT_USED else ()
            tally += _scored(example, each.fact, _found(candidate_set.gate, own))
    return tally


def _found(gate: Gate, candidates: list[Candidate]) -> Finding:
    return resolve([each for own in gate.rule(candidates).values() for each in own])


def _scored(example: Example, fact: Fact, found: Finding) -> Tally:
    right, stated = example.is_right(fact, found), bool(found.possible)
    return Tally(1, right, stated, stated and not right)
