"""A case set: a schedule, dossiers, and an answer key."""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from liquet import limits
from liquet.documents.files import read_bytes, read_text
from liquet.documents.find import dossier_name, find_dossiers
from liquet.errors import LiquetError, reading
from liquet.evaluation.reference import filled_in
from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.logic.rules import Schedule
from liquet.logic.value_json import possible_to_json
from liquet.reading.parsing.cells import read_cell
from liquet.reading.parsing.typed import read_typed
from liquet.schedule.load import load_schedule
from liquet.schedule.problems import suggestion
from liquet.values.convention import UNKNOWN, UnreadableValue

_TYPES: dict[str, type | tuple[type, ...]] = {"boolean": bool, "number": (int, float), "set": list, "records": list}


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    path: Path
    facts: Mapping[str, Any]  # None for not stated; a fact that is left out is not scored
    evidence: Mapping[str, list[str]]
    key: Mapping[str, Any]  # its whole line

    @property
    def is_alone(self) -> bool:
        """Whether its totals count no other dossier, and it counts in no other's."""
        return bool(self.key.get("alone"))

    @property
    def digest(self) -> str:
        """Of its files' bytes, so that it is known under any name."""
        files = [self.path] if self.path.is_file() else [each for each in self.path.rglob("*") if each.is_file()]
        with reading(self.path):
            digests = sorted(sha256(each.read_bytes()).digest() for each in files)
        return sha256(b"".join(digests)).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class CaseSet:
    folder: Path
    schedule: Schedule
    cases: list[Case]
    together: Mapping[str, Path]  # the dossiers that count in each other's totals, whether or not they are scored


@contextmanager
def as_folder(path: Path) -> Iterator[Path]:
    """A case set's own folder, or for a time the contents of its zip."""
    if not path.is_file():
        yield path
        return
    from liquet.documents.zip_package import Package

    with TemporaryDirectory(prefix="liquet-") as scratch:
        data, folder = read_bytes(path, limits.UNPACKED_BYTES), Path(scratch, path.stem)
        if not data.startswith(b"PK"):
            raise LiquetError(f"{path} is not a case set, which is a folder or a zip.")
        with reading(path):
            Package(data).unpack(folder)
        keys = sorted(folder.glob("*/gold.jsonl"))  # where the folder was zipped, and not its contents
        yield keys[0].parent if keys and not (folder / "gold.jsonl").exists() else folder


def load_case_set(folder: Path) -> CaseSet:
    if lacking := [name for name in ("schedule.yaml", "dossiers", "gold.jsonl") if not (folder / name).exists()]:
        raise LiquetError(f"{folder} is not a case set: it has no {' or '.join(lacking)}.")
    schedule, key_file = load_schedule(folder / "schedule.yaml"), folder / "gold.jsonl"
    paths = {dossier_name(path): path for path in find_dossiers([folder / "dossiers"])}
    cases: dict[str, Case] = {}
    for number, line in enumerate(read_text(key_file, limits.TABLE_BYTES).split("\n"), 1):
        try:
            if line.strip() and (case := _case(line, paths, schedule)) is not cases.setdefault(case.name, case):
                raise LiquetError(f"{case.name} is in the key twice.")
        except LiquetError as error:
            raise LiquetError(f"{key_file}:{number}: {error}") from error
    if not cases:
        raise LiquetError(f"{key_file} has no cases.")
    together = {name: path for name, path in paths.items() if not (name in cases and cases[name].is_alone)}
    is_needed = schedule.totals and len(together) > 1 and together.keys() & cases.keys()
    return CaseSet(folder, schedule, list(cases.values()), together if is_needed else {})


def standing_alone(schedule: Schedule) -> dict[str, bool]:
    """For a line of a key whose verdicts were reached without the other dossiers."""
    return {"alone": True} if schedule.totals else {}


def without(case_set: CaseSet, others: Sequence[Path]) -> CaseSet:
    known = {case.digest for each in others for case in load_case_set(each).cases}
    if not (cases := [each for each in case_set.cases if not known or each.digest not in known]):
        raise LiquetError("No dossier is left to measure: every one is in a set that --without names.")
    return replace(case_set, cases=cases)


def expected_facts(schedule: Schedule, case: Case) -> dict[str, Any]:
    """What a record should state: a fact that is keyed as silent has the value that its keyed parts give."""
    filled = filled_in(schedule, case.facts)
    return {name: json.loads(json.dumps(filled[name], default=float)) for name in case.facts}


def in_key_notation(possible: Possible, *, conflicting: bool = False) -> Any:
    keys = possible_to_json(possible) if possible else {"value": None}
    if "values" in keys:
        return {"conflict" if conflicting else "values": keys["values"]}
    return keys["value"] if "value" in keys else {"min": keys["min"], "max": keys["max"]}


def agrees(got: Any, expected: Any, tolerance: float = 0) -> bool:
    """ "At most 4" may be keyed as 4."""
    if isinstance(got, dict) and "max" in got and got["min"] is None and not isinstance(expected, dict):
        got = got["max"]
    return _same(got, expected, tolerance)


def _same(one: Any, other: Any, tolerance: float = 0) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key], tolerance) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return all(any(_same(a, b) for b in bs) for as_, bs in ((one, other), (other, one)) for a in as_)
    if {type(one), type(other)} <= {int, float}:
        return math.isclose(one, other, abs_tol=tolerance)
    return type(one) is type(other) and bool(one == other)


def _case(line: str, paths: Mapping[str, Path], schedule: Schedule) -> Case:
    try:
        key = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise LiquetError("this line is not JSON.") from error
    if not (isinstance(key, dict) and isinstance(key.get("dossier"), str) and isinstance(key.get("facts"), dict)):
        raise LiquetError('each line needs "dossier" and "facts".')
    if key["dossier"] not in paths:
        raise LiquetError(f'there is no dossier "{key["dossier"]}". {suggestion(key["dossier"], paths)}'.strip())
    evidence = key.get("evidence") or {}
    if not isinstance(evidence, dict) or not all(isinstance(each, list | str) for each in evidence.values()):
        raise LiquetError('"evidence" gives each fact a list of quotes.')
    if not isinstance(key.get("alone", False), bool):
        raise LiquetError('"alone" is true or false.')
    for name, value in key["facts"].items():
        if name not in schedule.facts:
            raise LiquetError(f'the schedule has no fact "{name}". {suggestion(name, schedule.facts)}'.strip())
        if schedule.facts[name].type in ("number", "boolean"):
            key["facts"][name] = value = _with_words_read(_typed_value, schedule.facts[name], value)
        if not _could_be(schedule.facts[name], value):
            raise LiquetError(f"{json.dumps(value)} is not a value of {name}.")
        if schedule.facts[name].type == "date":
            key["facts"][name] = _with_words_read(_one_day, schedule.facts[name], value)
    quotes = {name: [each] if isinstance(each, str) else list(map(str, each)) for name, each in evidence.items()}
    return Case(key["dossier"], paths[key["dossier"]], key["facts"], quotes, key)


def _with_words_read(read: Callable[[Fact, str], Any], fact: Fact, value: Any) -> Any:
    """Wherever they stand in it, as in a range or a conflict."""
    if isinstance(value, dict):
        return {key: _with_words_read(read, fact, each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_words_read(read, fact, each) for each in value]
    return read(fact, value) if isinstance(value, str) else value


def _typed_value(fact: Fact, value: str) -> Any:
    """Words such as "45 ft" or "no" are read as a test case's are."""
    try:
        return in_key_notation(read_typed(fact, value, UNKNOWN))
    except UnreadableValue as error:
        wanted = "true or false" if fact.type == "boolean" else f"a number of {fact.unit.name}".removesuffix(" of ")
        raise LiquetError(f'"{value}" is not a value of {fact.name}. Write {wanted}, or null. {error}') from error


def _one_day(fact: Fact, value: str) -> Any:
    """Read as a register's are, so that one which could be either of two days is refused."""
    try:
        return in_key_notation(read_cell(fact, value, UNKNOWN))
    except UnreadableValue as error:
        raise LiquetError(f'"{value}" does not give one day for {fact.name}. Write it as 2024-05-31.') from error


def _could_be(fact: Fact, value: Any) -> bool:
    if value is None or isinstance(value, dict):
        return True
    if fact.choices:
        return isinstance(value, list) and all(isinstance(each, str) and each in fact.choices for each in value)
    return isinstance(value, _TYPES.get(fact.type, str)) and (fact.type != "choice" or value in fact.values)
