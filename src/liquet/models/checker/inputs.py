"""Sentences and statements as the network takes them. Training builds its examples with the same code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

Ints = NDArray[np.int64]

VERDICTS = ("no", "yes", "unsettled")
NO, YES, UNSETTLED = range(3)
REASONS = ("unrelated", "other", "past", "planned", "rule", "part", "near", "hedge", "blank", "void")
ROLES = ("bears", "settles", "inside", "value")  # what a token can be to a statement
PLAIN, QUOTE, VALUE, SEARCHED = range(4)  # how a token is marked
_FIRST, _LAST, _GAP = 1, 2, 840  # the ids of [CLS], [SEP] and "/"
_LONGEST_STATEMENT = 96
_BUCKETS, _FARTHEST = 256, 512


@dataclass(frozen=True, slots=True)
class Tokens:
    ids: list[int]
    spans: list[tuple[int, int]]

    def __len__(self) -> int:
        return len(self.ids)

    def within(self, start: int, end: int) -> list[int]:
        return [at for at, span in enumerate(self.spans) if span[0] < end and start < span[1]]


class Words:
    def __init__(self, file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(file))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a "[SEP]" in a dossier is only text

    def __call__(self, text: str) -> Tokens:
        encoded = self._tokenizer.encode(text, add_special_tokens=False)
        return Tokens(encoded.ids, encoded.offsets)


@dataclass(frozen=True, slots=True)
class Row:
    """Each statement sees the passage and itself. The passage sees none of them, so it is read once for all."""

    passage: list[int]
    marks: list[int]
    statements: list[list[int]]

    def __len__(self) -> int:
        return len(self.passage) + len(self.statements) * max(map(len, self.statements))


def odds(logits: NDArray[np.float32], wanted: int) -> float:
    """The log odds of one answer against all the others."""
    return float(logits[wanted] - np.logaddexp.reduce(np.delete(logits, wanted)))


def search_row(passage: Sequence[int], statements: Sequence[Tokens]) -> Row:
    asked = [[_FIRST, *each.ids[:_LONGEST_STATEMENT], _LAST] for each in statements]
    return Row([_FIRST, *passage, _LAST], [SEARCHED] * (len(passage) + 2), asked)


def check_row(
    subject: Tokens, context: Mapping[int, Tokens], quote: int, value: tuple[int, int] | None, statement: Tokens
) -> Row:
    """A closer reading, of some sentences by their numbers and one statement. `value` is a span of the quote."""
    ids, marks = [_FIRST, *subject.ids], {}
    for before, (number, tokens) in zip([None, *context], context.items(), strict=False):
        ids += [_GAP] * (before not in (None, number - 1))
        if number == quote:
            marks = dict.fromkeys(range(len(ids), len(ids) + len(tokens)), QUOTE)
            marks |= {len(ids) + at: VALUE for at in (tokens.within(*value) if value else ())}
        ids += tokens.ids
    ids += [_LAST, *statement.ids[:_LONGEST_STATEMENT], _LAST]
    return Row(ids, [marks.get(at, PLAIN) for at in range(len(ids))], [[_FIRST]])


def stacked(rows: Sequence[Row]) -> dict[str, Ints]:
    """The network's inputs. Most of its work is by token, so the tokens are one list with no padding.

    `passage` and `statements` give their places in that list, padded with -1. `shown` has the passage's tokens of which
    anything is asked: all for a search, and the first for a check.
    """
    length, count = max(len(row.passage) for row in rows), max(len(row.statements) for row in rows)
    longest = max(len(each) for row in rows for each in row.statements)
    passage, statements = np.full((len(rows), length), -1), np.full((len(rows), count, longest), -1)
    ids, marks = list[int](), list[int]()
    for at, row in enumerate(rows):
        passage[at, : len(row.passage)] = range(len(ids), len(ids) + len(row.passage))
        ids, marks = ids + row.passage, marks + row.marks
    for at, row in enumerate(rows):
        for index, each in enumerate([*row.statements, *[[_FIRST]] * (count - len(row.statements))]):
            statements[at, index, : len(each)] = range(len(ids), len(ids) + len(each))
            ids += each
    return {
        "ids": np.array(ids),
        "marks": np.array(marks + [SEARCHED] * (len(ids) - len(marks))),
        "cells": np.flatnonzero(np.concatenate([passage, statements], None) >= 0),  # each token's, in those two
        "passage": passage,
        "statements": statements,
        "shown": passage if longest > 1 else passage[:, :1].copy(),
        "buckets": _bucket(np.arange(-length - longest, length + longest + 1)),
    }


def _bucket(distances: Ints) -> Ints:
    """DeBERTa tells near distances apart exactly, and far ones on a log scale."""
    near = _BUCKETS // 2
    size = np.maximum(np.abs(distances), near)
    far = np.ceil(np.log(size / near) / np.log((_FARTHEST - 1) / near) * (near - 1)) + near
    bucket = np.where(np.abs(distances) <= near, distances, far * np.sign(distances))
    return np.asarray(np.clip(bucket + _BUCKETS, 0, 2 * _BUCKETS - 1), np.int64)
