"""The readers, by name. Each gives the same kind of answer, and none decides anything."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from liquet.documents.document import Dossier
from liquet.errors import LiquetError
from liquet.extras import installed, require
from liquet.logic.rules import Schedule
from liquet.models.hub import ModelUnavailable, fetch
from liquet.reading.findings import Reading
from liquet.values.convention import Convention

if TYPE_CHECKING:
    from liquet.reading.learned.reader import LearnedReader
    from liquet.reading.local.reader import LocalReader
    from liquet.reading.text.reader import TextReader

READERS = ("auto", "fields", "text", "local", "llm")
MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
EMBEDDING = "sentence-transformers/all-MiniLM-L6-v2"


class Reader(Protocol):
    name: str
    models: Mapping[str, str]  # by what each is for
    together: int  # how many dossiers it is worth giving it at once

    def read_all(self, dossiers: Sequence[Dossier]) -> list[Reading]: ...


@dataclass(frozen=True, slots=True)
class ReaderChoice:
    name: str = "auto"
    model: str | None = None
    learned: Path | None = None
    all_facts: bool = False
    dry_run: bool = False

    def settled_name(self) -> str:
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
    from liquet.reading.text.reader import TextReader

    name = choice.settled_name()
    rules = TextReader(schedule, convention, labelled_only=name == "fields")
    if name != "llm":
        return _offline(choice, schedule, rules)
    from liquet.models.llm import connect

    client = connect(choice.model, "The llm reader", needs_key=not choice.dry_run)
    from liquet.reading.llm.reader import LlmReader

    offline, notes = _offline(ReaderChoice(learned=choice.learned), schedule, rules)
    return LlmReader(schedule, rules, offline, client, as_of, all_facts=choice.all_facts), notes


def _offline(
    choice: ReaderChoice, schedule: Schedule, rules: "TextReader"
) -> tuple["TextReader | LocalReader | LearnedReader", list[str]]:
    reader, notes = best_reader(choice.settled_name(), choice.model, schedule, rules)
    if not choice.learned:
        return reader, notes
    if reader.name == "fields":
        raise LiquetError("The fields reader reads no prose, so it cannot use --learned.")
    require("learn", "--learned")
    from liquet.reading.learned.reader import LearnedReader

    return LearnedReader(schedule, rules, reader, choice.learned), notes


def best_reader(
    name: str, model: str | None, schedule: Schedule, rules: "TextReader"
) -> tuple["TextReader | LocalReader", list[str]]:
    if name == "local" or model:
        return _local(schedule, rules, model), []
    if name == "auto" and installed("local"):
        try:
            return _local(schedule, rules, None), []
        except ModelUnavailable as error:
            return rules, [f"{error} Fell back to the text reader."]
    return rules, []


def _local(schedule: Schedule, rules: "TextReader", model: str | None) -> "LocalReader":
    require("local", "The local reader")
    names = (
        model or os.environ.get("LIQUET_LOCAL_MODEL") or MODEL,
        os.environ.get("LIQUET_EMBEDDING_MODEL") or EMBEDDING,
    )
    for name in names:
        fetch(name)  # before the seconds that importing PyTorch takes
    from liquet.reading.local.reader import LocalReader

    return LocalReader(schedule, rules, *names)
