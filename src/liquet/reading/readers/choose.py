"""The readers, by name. Each gives the same kind of answer, and none decides anything."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from liquet.documents.document import Dossier
from liquet.errors import LiquetError
from liquet.extras import require
from liquet.logic.rules import Schedule
from liquet.models.checker import base
from liquet.models.hub import ModelUnavailable
from liquet.reading.findings import Reading
from liquet.values.convention import Convention

if TYPE_CHECKING:
    from liquet.reading.readers.offline import CandidateSet, OfflineReader

READERS = ("auto", "fields", "text", "local", "llm")


class Reader(Protocol):
    name: str
    models: Mapping[str, str]  # by what each is for
    together: int  # how many dossiers it is worth giving it at once

    def read_all(self, dossiers: Sequence[Dossier]) -> list[Reading]: ...

    def find_candidates(self, dossier: Dossier) -> "CandidateSet": ...


@dataclass(frozen=True, slots=True)
class ReaderChoice:
    name: str = "auto"
    model: str | None = None
    learned: Path | None = None
    all_facts: bool = False
    dry_run: bool = False

    def chosen_name(self) -> str:
        name = os.environ.get("LIQUET_READER") or "auto" if self.name == "auto" else self.name
        if name not in READERS:
            raise LiquetError(f'There is no reader called "{name}". Choose from {", ".join(READERS)}.')
        if self.model and name in ("fields", "text"):
            raise LiquetError(f"The {name} reader uses no model. Leave out --model, or add --reader local.")
        if name == "llm" and self.name == "auto":
            raise LiquetError("LIQUET_READER cannot be llm. A dossier is sent only when --reader llm is given.")
        if name != "llm" and (self.all_facts or self.dry_run):
            raise LiquetError("--all-facts and --dry-run need --reader llm.")
        return name


def make_reader(
    choice: ReaderChoice, schedule: Schedule, convention: Convention, as_of: date | None = None
) -> tuple[Reader, list[str]]:
    """With anything that the user should be told about it."""
    if choice.chosen_name() != "llm":
        return offline_reader(choice, schedule, convention)
    from liquet.models.llm import connect

    client = connect(choice.model, "The llm reader", needs_key=not choice.dry_run)
    from liquet.reading.readers.llm import LlmReader

    offline, notes = offline_reader(ReaderChoice(learned=choice.learned), schedule, convention)
    return LlmReader(offline, client, as_of, all_facts=choice.all_facts), notes


def offline_reader(
    choice: ReaderChoice, schedule: Schedule, convention: Convention
) -> tuple["OfflineReader", list[str]]:
    from liquet.reading.gate.gate import Gate
    from liquet.reading.readers.offline import OfflineReader

    name, notes = choice.chosen_name(), list[str]()
    reader = OfflineReader(
        "fields" if name == "fields" else "text", schedule, convention, Gate(fields_only=name == "fields")
    )
    if name in ("local", "auto"):
        model = choice.model or os.environ.get("LIQUET_LOCAL_MODEL")
        try:
            reader, notes = _with_model(reader, model)
        except ModelUnavailable as error:
            if name == "local" or model:
                raise
            notes = [f"{error} Fell back to the text reader, which leaves most prose unclear."]
    return _with_lessons(reader, choice.learned) if choice.learned else reader, notes


def _with_model(reader: "OfflineReader", model: str | None) -> tuple["OfflineReader", list[str]]:
    """`model` is a folder with the base model, a folder that our training wrote, or any inference model."""
    folder = Path(model or base.NAME)
    own = folder if all((folder / each).is_file() for each in (base.GRAPH, base.ADAPTERS)) else base.SHIPPED
    if model in (None, base.NAME) or own is folder or base.has_base(folder):
        from liquet.models.checker.runtime import load_checker

        checker = load_checker(folder.resolve() if base.has_base(folder) else None, own)
        models = {"checker": f"sha256:{checker.digest}", "base": f"{base.NAME}@{base.REVISION[:7]}"}
        reader, is_calibrated = replace(reader, name="local", checker=checker, models=models), checker.is_calibrated
    else:
        require("local", f"The model {model}")
        from liquet.reading.gate.by_words import ByWords
        from liquet.reading.gate.gate import Gate
        from liquet.reading.gate.inference_model import adviser

        gate = Gate(ByWords(adviser(str(model))))
        reader, is_calibrated = replace(reader, name="local", gate=gate, models={"inference": str(model)}), False
    return reader, [] if is_calibrated else [f"The model {model} has not been calibrated, so it only suggests."]


def _with_lessons(reader: "OfflineReader", path: Path) -> "OfflineReader":
    if reader.name == "fields":
        raise LiquetError("The fields reader reads no prose, so it cannot use --learned.")
    require("learn", "--learned")
    from liquet.learning.proposer import Lessons

    lessons = Lessons(path, reader.schedule, reader.models, reader.checker)
    return replace(
        reader, models={**reader.models, "learned": lessons.about}, lessons=lessons.propose, taught=lessons.replacing
    )
