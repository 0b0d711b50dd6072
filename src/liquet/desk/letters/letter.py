"""A letter, and its text as lines of a few kinds that every format can show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from liquet.errors import LiquetError
from liquet.inert import printable

LONGEST = 100_000  # characters

Style = Literal["text", "heading", "subheading", "item", "detail"]
_MARKS: dict[str, Style] = {"# ": "heading", "## ": "subheading", "- ": "item", "  ": "detail"}


@dataclass(frozen=True, slots=True)
class Letter:
    to: str  # empty unless an address is known
    subject: str
    text: str
    reference: str


class Line(NamedTuple):
    style: Style
    words: str
    opens_paragraph: bool

    @property
    def space_before(self) -> int:
        """In points."""
        return 14 if self.style == "heading" else 8 if self.opens_paragraph else 3 * (self.style == "item")


def checked_text(text: str) -> str:
    if len(text) > LONGEST:
        raise LiquetError(f"The letter is longer than the limit of {LONGEST:,} characters.")
    if not text.strip():
        raise LiquetError("The letter is empty.")
    return printable("\n".join(text.splitlines())).strip()


def lines_of(text: str) -> Iterator[Line]:
    lines = text.split("\n")
    for before, line in zip(["", *lines], lines, strict=False):
        if line.strip():
            mark = next((each for each in _MARKS if line.startswith(each)), "")
            yield Line(_MARKS.get(mark, "text"), line.removeprefix(mark).strip(), not before.strip())


def as_plain(text: str) -> str:
    text = re.sub(r"(?m)^# (.+)", lambda heading: f"{heading[1]}\n{'-' * min(len(heading[1]), 72)}", text)
    return re.sub(r"(?m)^## ", "", text)
