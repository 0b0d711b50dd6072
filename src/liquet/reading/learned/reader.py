"""A reader, with a desk's lessons."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from liquet.documents.document import Dossier
from liquet.errors import LiquetError
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.reading.findings import SILENT, Evidence, Finding, Reading, Status
from liquet.reading.learned.lessons import load_courses
from liquet.reading.learned.pieces import Piece, pieces_of
from liquet.reading.learned.steps import Candidate, Models, candidates, infer, shortlist, vectors_of, which_vectors
from liquet.reading.text.reader import Survey, TextReader

if TYPE_CHECKING:
    from liquet.reading.local.reader import LocalReader

_POSSIBLE = 0.35  # the chance of some answer, below which the dossier is silent


class LearnedReader:
    def __init__(self, schedule: Schedule, rules: TextReader, base: "TextReader | LocalReader", path: Path) -> None:
        courses, data = load_courses(path, schedule)
        self.name, self.together = base.name, base.together
        self.models: Mapping[str, str] = {**base.models, "learned": f"{path.name} sha256:{sha256(data).hexdigest()}"}
        self._rules, self._base = rules, base
        self._course = course = courses.get(base.name) or courses["text"]
        if course.models and course.models != base.models:
            raise LiquetError(
                f"{path} was learned with {' and '.join(course.models.values())}. Use those, or learn again."
            )
        self._models = models_of(base) if course.models else None
        # A lesson that beat the text reader has not been shown to beat a better one.
        own = base.name in courses
        self._lessons = {
            schedule.facts[name]: replace(each, replaces=each.replaces and own) for name, each in course.lessons.items()
        }

    def read_all(self, dossiers: Sequence[Dossier]) -> list[Reading]:
        return self.read_surveys([[self._rules.survey(each) for each in dossier.documents] for dossier in dossiers])

    def read_surveys(self, surveyed: Sequence[Sequence[Survey]]) -> list[Reading]:
        leaving = {fact for fact, lesson in self._lessons.items() if lesson.replaces}
        readings = self._base.read_surveys(surveyed, leaving)
        return [self._taught(surveys, reading) for surveys, reading in zip(surveyed, readings, strict=True)]

    def _taught(self, surveys: Sequence[Survey], reading: Reading) -> Reading:
        findings = dict(reading.findings)
        lessons = {
            fact: lesson
            for fact, lesson in self._lessons.items()
            if may_be_taught(fact, surveys, findings[fact.name], replaces=lesson.replaces)
        }
        if not (lessons and (pieces := pieces_of(surveys))):
            return reading
        vectors, rows = vectors_of(pieces, self._course.rarity, self._models), range(len(pieces))
        found = [
            shortlist(fact, pieces, rows, vectors @ each.where[:-1] + each.where[-1]) for fact, each in lessons.items()
        ]
        infer(found, self._models)
        for each, (fact, lesson) in zip(found, lessons.items(), strict=True):
            weighed = weigh(candidates(each, which_vectors(each, vectors) @ lesson.which.T), lesson.whether)
            findings[fact.name] = taught(findings[fact.name], weighed, self._course.bar, replaces=lesson.replaces)
        return Reading(findings, reading.flags)


def models_of(reader: "TextReader | LocalReader") -> Models | None:
    return None if isinstance(reader, TextReader) else Models(reader.embedder, reader.entailer)


def may_be_taught(fact: Fact, surveys: Sequence[Survey], base: Finding, *, replaces: bool) -> bool:
    """A value under the fact's own label always stands."""
    is_plain = any(claim.card == "certain" and not claim.mood for survey in surveys for claim in survey.claims[fact])
    return not is_plain and (replaces or not base.possible)


def weigh(found: Sequence[Candidate], whether: Mapping[str, Mapping[str, float]]) -> list[tuple[float, Candidate]]:
    """Each with its chance, the likeliest first."""
    chances = []
    for each in found:
        weights = whether[each.kind]
        total = weights.get("bias", 0) + sum(weights.get(name, 0) * value for name, value in each.features.items())
        chances.append(1 / (1 + math.exp(-max(total, -30))))
    scale = max(1, sum(chances))
    return sorted(((chance / scale, each) for chance, each in zip(chances, found, strict=True)), key=lambda e: -e[0])


def taught(base: Finding, weighed: Sequence[tuple[float, Candidate]], bar: float, *, replaces: bool) -> Finding:
    if sum(chance for chance, _ in weighed) < _POSSIBLE:
        if replaces and base.possible:  # a wording that the lesson never met is no silence
            return Finding(Status.UNCLEAR, (), base.evidence, "This may state it, but is unlike the confirmed cases.")
        return SILENT if replaces and base.status is not Status.NOT_STATED else base
    chance, best = weighed[0]
    evidence = tuple(map(_evidence, best.pieces))
    if chance >= bar:
        return Finding(Status.STATED, best.possible, evidence, confidence=round(chance, 3))
    note = "This is like passages that have stated it, but not enough to be sure."
    return (
        Finding(Status.UNCLEAR, (), evidence, note, confidence=round(chance, 3))
        if replaces or not base.evidence
        else base
    )


def _evidence(piece: Piece) -> Evidence:
    return Evidence.at(piece.survey.document, *piece.span)
