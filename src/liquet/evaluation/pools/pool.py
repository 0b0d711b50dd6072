"""A pool of questions with their key, frozen to one archive."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from liquet.documents.files import read_objects
from liquet.errors import LiquetError

FORMAT = 1


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Expected(_Strict):
    docs: list[str] = []
    paragraph_ids: list[str] = []
    pdf_urls: list[str] = []
    answer_must_contain: list[str] = []
    must_abstain: bool = False
    note: str = ""

    @field_validator("docs", "paragraph_ids", "pdf_urls", "answer_must_contain", mode="before")
    @classmethod
    def _listed(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value or []


class Question(_Strict):
    id: str = Field(min_length=1)
    question: str = Field(min_length=1)
    tier: Literal["A", "B", "mixed", "none"]
    retrieval: Literal["named", "blind"]
    shape: Literal["single", "multi", "needle", "abstention"]
    expected: Expected

    @property
    def cell(self) -> str:
        return f"{self.tier} {self.retrieval} {self.shape}"


class Pool(_Strict):
    format: int
    pool_id: str
    ref: str
    digest: str
    questions: list[Question]


def frozen(questions: Sequence[Question], ref: str) -> dict[str, Any]:
    written = [each.model_dump(exclude={"expected": set() if each.expected.note else {"note"}}) for each in questions]
    digest = _digest(ref, written)
    return {"format": FORMAT, "pool_id": f"pool-{digest[7:19]}", "ref": ref, "digest": digest, "questions": written}


def for_an_agent(pool: Mapping[str, Any]) -> dict[str, Any]:
    questions = [{"id": each["id"], "question": each["question"]} for each in pool["questions"]]
    return {"pool_id": pool["pool_id"], "questions": questions}


def read_pool(path: Path) -> Pool:
    written = read_objects(path)[0]
    if "digest" not in written:
        raise LiquetError(f"{path} is not a frozen pool. An agent's copy has no key; `liquet archive pool` makes one.")
    if written.get("format") != FORMAT:
        raise LiquetError(f"{path} was made by a newer Liquet.")
    if _digest(written.get("ref"), written.get("questions")) != written["digest"]:
        raise LiquetError(f"{path} has been edited since it was frozen. Freeze it again, with --questions.")
    try:
        return Pool.model_validate(written)
    except ValidationError as error:
        raise LiquetError(f"{path}: {say_invalid(error)}") from error


def read_asked(path: Path, ref: str) -> tuple[str, list[dict[str, Any]]]:
    """The id and the questions of a pool, or of an agent's copy, without any key."""
    written = read_objects(path)[0]
    if "digest" in written and (frozen_to := read_pool(path).ref) != ref:
        raise LiquetError(f"The pool was frozen to {frozen_to}, and the archive is now {ref}.")
    try:
        copy = for_an_agent(written)
    except (KeyError, TypeError) as error:
        raise LiquetError(f"{path} is not a pool.") from error
    return copy["pool_id"], copy["questions"]


def read_questions(path: Path) -> list[Question]:
    """From JSON Lines, a list, or another pool."""
    entries = [each for outer in read_objects(path) for each in outer.get("questions") or [outer]]
    questions = []
    for at, entry in enumerate(entries, 1):
        try:
            questions.append(Question.model_validate(entry))
        except ValidationError as error:
            raise LiquetError(f"{path}, question {at}: {say_invalid(error)}") from error
    return questions


def say_invalid(error: ValidationError) -> str:
    return " ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors()[:5])


def _digest(ref: object, questions: object) -> str:
    return f"sha256:{sha256(json.dumps([ref, questions], sort_keys=True).encode()).hexdigest()}"
