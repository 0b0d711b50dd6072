"""From case sets to a learned file, keeping only what cross-validation shows to help."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from liquet.documents.load import load_dossier
from liquet.errors import LiquetError
from liquet.evaluation.case_set import Case, load_case_set
from liquet.learning.examples import Example
from liquet.learning.fit import FEWEST, FOLDS, Taught, fit, rarity_of, teachable
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.reading.findings import SILENT, Finding, Reading
from liquet.reading.learned.lessons import Course, Lesson, to_bytes
from liquet.reading.learned.pieces import Piece, pieces_of
from liquet.reading.learned.reader import may_be_taught, models_of, taught
from liquet.reading.learned.steps import kinds_of
from liquet.reading.readers import ReaderChoice, best_reader
from liquet.reading.text.reader import TextReader
from liquet.values.convention import Convention

if TYPE_CHECKING:
    from liquet.reading.local.reader import LocalReader

_BARS = [each / 100 for each in range(40, 100)]
_MOST_COMPARED = 450_000  # characters that the slow reader reads alone, to be compared with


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
    rules = TextReader(schedule, convention)
    best, notes = best_reader(choice.settled_name(), choice.model, schedule, rules)
    examples: list[Example] = []
    pieces: list[Piece] = []
    for case in cases:
        report(f"Reading {case.name}")
        try:
            surveys = [rules.survey(each) for each in load_dossier(case.path).documents]
        except LiquetError as error:
            notes.append(f"Left out {case.name}: {error}")
            continue
        own = pieces_of(surveys)
        examples.append(Example(case, surveys, range(len(pieces), len(pieces) + len(own)), len(examples) % FOLDS))
        pieces += own
    courses = {}
    for reader in dict.fromkeys((rules, best)):
        courses[reader.name], gains = _course(schedule, reader, examples, pieces, precision, report)
    if all(gain.alone is None for gain in gains):
        raise LiquetError(f"There is nothing to learn from: no fact has a value and a quote in {FEWEST} dossiers.")
    return Learned(to_bytes(schedule, courses, [each.digest for each in cases]), best.name, gains, notes)


def _joined(folders: Sequence[Path]) -> tuple[Schedule, list[Case]]:
    first, *others = sets = [load_case_set(each) for each in folders]
    for other in others:
        if (other.schedule.id, other.schedule.facts.keys()) != (first.schedule.id, first.schedule.facts.keys()):
            raise LiquetError(f"{first.folder} and {other.folder} have different schedules. Learn from each apart.")
    # The same dossier in two folds would flatter the gain.
    distinct = {case.digest: case for each in sets for case in each.cases}
    return first.schedule, list(distinct.values())


def _course(
    schedule: Schedule,
    reader: "TextReader | LocalReader",
    examples: Sequence[Example],
    pieces: Sequence[Piece],
    precision: float,
    report: Callable[[str], None],
) -> tuple[Course, list[Gain]]:
    found = {
        fact: teachable(fact, examples, pieces)
        for fact in schedule.facts.values()
        if kinds_of(fact) and not fact.judged
    }
    facts, rarity = [each for each in found.values() if each], rarity_of(pieces)
    alone: dict[int, Reading] = {}
    for example in _compared(examples, reader) if facts else ():
        report(f"Reading {example.case.name} with the {reader.name} reader alone")
        [alone[id(example)]] = reader.read_surveys([example.surveys])
    if facts:
        fit(facts, pieces, rarity, models_of(reader), lambda fact: report(f"Learning {fact.name}"))
    unaided = sum((_with_reader(each, alone, Use.NOT_USED) for each in facts), Tally())
    least = max(precision, min(0.97, unaided.precision))
    bar = next((bar for bar in _BARS if _precision(facts, bar) >= least), _BARS[-1])
    gains: list[Gain] = []
    lessons: dict[str, Lesson] = {}
    for fact in schedule.facts.values():
        if not (each := found.get(fact)):
            gains.append(Gain(fact.name, "too few quotes" if fact in found else "not learnable"))
            continue
        tallies = {use: _with_reader(each, alone, use, bar) for use in Use}
        use = _best_use(tallies)
        overall = _lesson_alone(each, bar) if use is Use.REPLACES else tallies[use]
        if use is Use.NOT_USED:
            tried = max(tallies[Use.FILLS_GAPS], tallies[Use.REPLACES], key=lambda tally: tally.right)
        else:
            tried, lessons[fact.name] = tallies[use], each.lesson(replaces=use is Use.REPLACES)
        gains.append(Gain(fact.name, use, tallies[Use.NOT_USED], tried, overall))
    return Course(reader.models, rarity, bar, lessons), gains


def _compared(examples: Sequence[Example], reader: "TextReader | LocalReader") -> Iterator[Example]:
    sizes = accumulate(sum(len(survey.document.text) for survey in each.surveys) for each in examples)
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


def _precision(facts: Sequence[Taught], bar: float) -> float:
    return sum((_lesson_alone(each, bar) for each in facts), Tally()).precision


def _lesson_alone(each: Taught, bar: float) -> Tally:
    """On every dossier."""
    found = (taught(SILENT, weighed, bar, replaces=True) for weighed in each.weighed)
    return sum((_scored(e, each.fact, own) for e, own in zip(each.examples, found, strict=True)), Tally())


def _with_reader(each: Taught, alone: Mapping[int, Reading], use: Use, bar: float = 1) -> Tally:
    """On the dossiers that the reader read alone."""
    tally, replaces = Tally(), use is Use.REPLACES
    for example, weighed in zip(each.examples, each.weighed, strict=True):
        if id(example) in alone:
            found = alone[id(example)].findings[each.fact.name]
            if use is not Use.NOT_USED and may_be_taught(each.fact, example.surveys, found, replaces=replaces):
                found = taught(found, weighed, bar, replaces=replaces)
            tally += _scored(example, each.fact, found)
    return tally


def _scored(example: Example, fact: Fact, found: Finding) -> Tally:
    right, stated = example.is_right(fact, found), bool(found.possible)
    return Tally(1, right, stated, stated and not right)
