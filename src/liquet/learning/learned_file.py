"""What was learned, and the file that keeps it: JSON, with arrays of numbers in base 64."""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from liquet._version import __version__
from liquet.documents.files import read_bytes
from liquet.errors import LiquetError
from liquet.learning.pieces import SLOTS
from liquet.learning.steps import Array, kinds_of
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.wording import joined

FORMAT = 1
_KIND = "liquet-learned"
_MOST_NUMBERS = 2**25  # in one array


@dataclass(frozen=True, slots=True)
class Lesson:
    """How one fact is said."""

    where: Array  # a weight for each column of a piece's vector, then the bias
    which: Array  # such a row for no answer, and one for each kind of answer
    whether: Mapping[str, Mapping[str, float]]  # by kind of answer, then by feature
    replaces: bool  # otherwise it only fills in where the reader states nothing


@dataclass(frozen=True, slots=True)
class LessonSet:
    """The lessons for one reader."""

    models: Mapping[str, str]
    rarity: Array
    bar: float
    lessons: Mapping[str, Lesson]


def to_bytes(schedule: Schedule, lesson_sets: Mapping[str, LessonSet], dossiers: Iterable[str]) -> bytes:
    readers = {
        name: {
            "models": lesson_set.models,
            "rarity": _packed(lesson_set.rarity),
            "bar": lesson_set.bar,
            "facts": {
                fact: {
                    "fits": _signature(schedule.facts[fact]),
                    "replaces": lesson.replaces,
                    "where": _packed(lesson.where),
                    "which": _packed(lesson.which),
                    "whether": lesson.whether,
                }
                for fact, lesson in lesson_set.lessons.items()
            },
        }
        for name, lesson_set in lesson_sets.items()
    }
    whole = {"format": FORMAT, "kind": _KIND, "liquet": __version__, "schedule": schedule.id, "readers": readers}
    return json.dumps(whole | {"dossiers": sorted(dossiers)}, indent=1).encode() + b"\n"


def load_lesson_sets(path: Path, schedule: Schedule) -> tuple[dict[str, LessonSet], bytes]:
    """With the file's bytes, for its hash."""
    data = read_bytes(path)
    try:
        written = json.loads(data)
        if written["kind"] != _KIND:
            raise ValueError(written["kind"])
        if written["format"] != FORMAT:
            raise LiquetError(
                f"{path} is in format {written['format']}, and this Liquet reads {FORMAT}. Upgrade Liquet."
            )
        _check_fit(path, written, schedule)
        return {name: _lesson_set(each, schedule) for name, each in written["readers"].items()}, data
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error) as error:
        raise LiquetError(f"{path} is damaged, or was not written by `liquet learn`.") from error


def learned_from(path: Path) -> set[str]:
    """The digests of its dossiers."""
    return set(json.loads(read_bytes(path)).get("dossiers", ()))


def _check_fit(path: Path, written: Any, schedule: Schedule) -> None:
    """Limits and exemptions may change freely. What a fact means may not."""
    if written["schedule"] != schedule.id:
        raise LiquetError(f'{path} was learned for the schedule "{written["schedule"]}", not "{schedule.id}".')
    fits = {
        name: each["fits"] for lesson_set in written["readers"].values() for name, each in lesson_set["facts"].items()
    }
    facts = schedule.facts
    if changed := [name for name, fit in fits.items() if name not in facts or fit != _signature(facts[name])]:
        raise LiquetError(
            f"{path} no longer fits the schedule, where {joined(changed)} changed. Run `liquet learn` again."
        )


def _signature(fact: Fact) -> dict[str, Any]:
    return {
        "type": fact.type,
        "says": fact.statement or fact.label,
        "unit": fact.unit.name,
        "values": list(fact.values),
    }


def _lesson_set(written: Any, schedule: Schedule) -> LessonSet:
    lessons = {}
    for name, each in written["facts"].items():
        kinds = kinds_of(schedule.facts[name])
        where, which = _unpacked(each["where"]), _unpacked(each["which"]).reshape(1 + len(kinds), -1)
        if len(where) <= 2 * SLOTS or which.shape[1] != len(where) + 4:
            raise ValueError(name)
        # Release 0.1.0 had columns for a sentence's embedding after those for its words.
        embedding = np.s_[2 * SLOTS : len(where) - 1]
        where, which = np.delete(where, embedding), np.delete(which, embedding, 1)
        whether = {kind: {key: float(weight) for key, weight in each["whether"][kind].items()} for kind in kinds}
        lessons[name] = Lesson(where, which, whether, bool(each["replaces"]))
    rarity = _unpacked(written["rarity"]).reshape(SLOTS)
    return LessonSet(dict(written["models"]), rarity, float(written["bar"]), lessons)


def _packed(numbers: Array) -> str:
    return base64.b64encode(zlib.compress(np.asarray(numbers, "<f2").tobytes())).decode()


def _unpacked(text: str) -> Array:
    data = zlib.decompressobj().decompress(base64.b64decode(text), 2 * _MOST_NUMBERS)
    return np.frombuffer(data, "<f2").astype(np.float32)
