"""Files of JSON, or of one JSON value a line."""

import json
from pathlib import Path
from typing import Any

from liquet.documents import limits
from liquet.documents.encoding import decode, unfenced
from liquet.documents.find import read_file
from liquet.errors import LiquetError


def read_text(path: Path) -> str:
    try:
        return decode(read_file(path, limits.FILE_BYTES))
    except LiquetError as error:
        raise LiquetError(f"Cannot read {path}: {error}.") from error


def read_objects(path: Path) -> list[dict[str, Any]]:
    """One object, a list of them, or one on each line."""
    text, values, at, decoder = unfenced(read_text(path)), list[Any](), 0, json.JSONDecoder()
    try:
        while (at := json.decoder.WHITESPACE.match(text, at).end()) < len(text):  # type: ignore[attr-defined]
            value, at = decoder.raw_decode(text, at)
            values += value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as error:
        raise LiquetError(f"Cannot read {path}: it is not JSON ({error}).") from error
    if not values or not all(isinstance(each, dict) for each in values):
        raise LiquetError(f"Cannot read {path}: it should hold one or more JSON objects.")
    return values


def read_questions(path: Path) -> list[dict[str, Any]]:
    """One with no id is given its number."""
    lines: list[dict[str, Any]] = [{"id": at} | each for at, each in enumerate(read_objects(path), 1)]
    for each in lines:
        if not isinstance(each.get("question"), str) or not each["question"].strip():
            raise LiquetError(f'{path}: the entry {each["id"]} has no "question".')
    return lines
