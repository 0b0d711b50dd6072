"""A desk's lessons at work on one dossier."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from liquet.learning.learned_file import Lesson, LessonSet, load_lesson_sets
from liquet.learning.pieces import SLOTS, pieces_of, slot_of
from liquet.learning.steps import Array, Offer, infer, offers, shortlist, vectors_of, which_vectors
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.reading.candidates import Candidate, Learned
from liquet.reading.passages import PreparedDossier

if TYPE_CHECKING:
    from liquet.models.checker.runtime import Checker

BY = "lessons"
_POSSIBLE = 0.35  # the chance of some answer, below which nothing is proposed
_NEVER = 2.0  # a bar that no chance reaches


class Lessons:
    def __init__(self, path: Path, schedule: Schedule, models: Mapping[str, str], checker: "Checker | None") -> None:
        """A fact's lesson is the one learned with these models, or else with none. Any other can only suggest."""
        lesson_sets, data = load_lesson_sets(path, schedule)
        self.about, self._checker = f"{path.name} sha256:{sha256(data).hexdigest()}", checker
        own = [each for each in lesson_sets.values() if each.models == models]
        self._lesson_sets: list[LessonSet] = []
        taken: set[str] = set()
        for lesson_set in own or sorted(lesson_sets.values(), key=lambda each: len(each.models)):
            # A lesson that beat another reader has not been shown to beat this one.
            lessons = {
                name: replace(e, replaces=e.replaces and bool(own))
                for name, e in lesson_set.lessons.items()
                if name not in taken
            }
            self._lesson_sets.append(
                replace(lesson_set, lessons=lessons, bar=lesson_set.bar if own or not lesson_set.models else _NEVER)
            )
            taken |= lessons.keys()
        self._facts = schedule.facts
        self._usual = [usual_slots(each.lessons.values()) for each in self._lesson_sets]
        self.replacing = {
            self._facts[name] for each in self._lesson_sets for name, e in each.lessons.items() if e.replaces
        }

    def propose(self, prepared: PreparedDossier, worded: Sequence[Candidate]) -> Iterator[Candidate]:
        pieces = list(pieces_of(prepared))
        for lesson_set, usual in zip(self._lesson_sets, self._usual, strict=True) if pieces else ():
            vectors, rows = vectors_of(pieces, lesson_set.rarity), range(len(pieces))
            lessons = {self._facts[name]: each for name, each in lesson_set.lessons.items()}
            found = [shortlist(fact, pieces, rows, vectors @ e.where[:-1] + e.where[-1]) for fact, e in lessons.items()]
            infer(found, self._checker if lesson_set.models else None)
            for each, (fact, lesson) in zip(found, lessons.items(), strict=True):
                weighed = weigh(offers(each, which_vectors(each, vectors) @ lesson.which.T, worded), lesson.whether)
                yield from candidates_of(fact, weighed, lesson_set.bar, usual)


def usual_slots(lessons: Iterable[Lesson]) -> Array:
    """Whether each word counts towards some fact, and so is common in the confirmed quotes."""
    return np.any([np.zeros(SLOTS, bool), *(each.where[:SLOTS] > 0 for each in lessons)], 0)


def weigh(found: Sequence[Offer], whether: Mapping[str, Mapping[str, float]]) -> list[tuple[float, Offer]]:
    """Each with its chance, the likeliest first."""
    chances = []
    for each in found:
        weights = whether[each.kind]
        total = weights.get("bias", 0) + sum(weights.get(name, 0) * value for name, value in each.features.items())
        chances.append(1 / (1 + math.exp(-max(total, -30))))
    scale = max(1, sum(chances))
    return sorted(((chance / scale, each) for chance, each in zip(chances, found, strict=True)), key=lambda e: -e[0])


def candidates_of(fact: Fact, weighed: Sequence[tuple[float, Offer]], bar: float, usual: Array) -> Iterator[Candidate]:
    if sum(chance for chance, _ in weighed) >= _POSSIBLE:
        chance, best = weighed[0]
        for piece in best.pieces:
            words = (each.word for each in (*piece.passage.label.tokens, *piece.passage.tokens))
            learned = Learned(chance, bar, frozenset(each for each in words if usual[slot_of(each)]))
            yield Candidate(fact, piece.passage, BY, best.value, best.span, piece.span, chance, learned)
