"""A letter, and its text as lines of a few kinds that every format can show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from liquet.errors import LiquetError
from liquet.safe_text import printable

_LONGEST, _MOST_LINES = 100_000, 3000

Style = Literal["text", "heading", "subheading", "item", "detail"]
_MARKS: dict[str, Style] = {"# ": "heading", "## ": "subheading", "- ": "item", "  ": "detail"}


@dataclass(frozen=True, slots=True)
class Letter:
    to: str  # empty unless an address is known
    subject: str
    text: str
    reference: str

    @property
    def title(self) -> str:
        return self.subject.removesuffix(f" [{self.reference}]")


class Line(NamedTuple):
    style: Style
    words: str
    opens_paragraph: bool
    leads_on: bool  # to details, which should be on its page

    @property
    def space_before(self) -> int:
        """In points."""
        return 14 if self.style == "heading" else 8 if self.opens_paragraph else 3 * (self.style == "item")


def checked_text(text: str) -> str:
    if len(text) > _LONGEST or len(text.splitlines()) > _MOST_LINES:
        raise LiquetError(f"The letter is longer than the limit of {_LONGEST:,} characters or {_MOST_LINES:,} lines.")
    if not text.strip():
        raise LiquetError("The letter is empty.")
    return printable("\n".join(text.splitlines())).strip()


def lines_of(text: str) -> Iterator[Line]:
    lines = text.replace("§ ", "§\N{NO-BREAK SPACE}").split("\n")
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if line.strip():
            mark = next((each for each in _MARKS if line.startswith(each)), "")
            leads_on = mark == "- " and after.startswith("  ")
            yield Line(_MARKS.get(mark, "text"), line.removeprefix(mark).strip(), not before.strip(), leads_on)


def as_plain(text: str) -> str:
    text = re.sub(r"(?m)^# (.+)", lambda heading: f"{heading[1]}\n{'-' * min(len(heading[1]), 72)}", text)
    return re.sub(r"(?m)^## ", "", text)
