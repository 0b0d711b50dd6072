"""One of Liquet's own forms, as it comes back. Its text is a line for each box: the question, the answer and a code.

The code names the fact, and the choice or the unit, so the text alone is enough under any later schedule.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeVar

from liquet.documents.document import Document, Kind, Region
from liquet.documents.draft import Draft
from liquet.documents.grid import Grid
from liquet.errors import LiquetError

LEGEND = "liquet form"  # no fact's name has a space
NOT_A_COPY = "Send the file itself, and not a scan or a printout."  # on every page
PROMPTS = {"words": "[Type here]", "lines": "[Type here]", "date": "[Pick or type a date]", "one": "[Choose]"}
SHEET, ID = "Register", "ID"  # of a workbook
TICKED, UNTICKED = "☒", "☐"
DONT_KNOW = "dont_know"
ALL, SOME, NONE = "all", "some", "none"  # how much of a list is given
UNKNOWN, UNIT, LISTED, REMARK = "unknown", "unit", "list", "!"  # boxes beside a fact's own

_COPY = re.compile(r"\W*".join(re.findall(r"\w+", NOT_A_COPY)))
_LINE = re.compile(
    r"(?m)^(?P<asked>[^\t\n]*)\t(?P<words>[^\t\n]*)\t\[(?P<box>\S+)(?: = (?P<key>\S+)| in (?P<unit>.+))?\]$"
)
_SCHEDULE = "[form for {}]"
_Shape = TypeVar("_Shape")


@dataclass(frozen=True)
class Box:
    name: str  # "weight", "weight[unknown]", "modes[road]" or "tanks[2][volume]"
    label: str
    kind: Literal["words", "lines", "date", "tick", "one"]
    unit: str = ""
    options: dict[str, str] = field(default_factory=dict)  # words, by the code of their key

    def line(self, given: str) -> str:
        """An option is given by its words or by its code."""
        parts = re.split(r"[\r\n]+", given) if self.kind == "lines" else [given]
        words = "; ".join(filter(None, (" ".join(each.split()).rstrip(";") for each in parts)))
        if key := {**{e: e for e in self.options}, **{own: e for e, own in self.options.items()}}.get(words):
            return _line(self.label, self.options[key], f"{self.name} = {key}")
        return _line(self.label, words, f"{self.name} in {self.unit}" if self.unit else self.name)

    def remark(self, words: str) -> str:
        """Words near a box may take its answer back."""
        return _line("Written outside the boxes", words, f"{self.name.partition('[')[0]}[{REMARK}]")


@dataclass(frozen=True)
class Legend:
    """What a form carries, unseen, to say what its boxes ask."""

    schedule: str
    title: str
    boxes: list[Box]
    format: Literal[1] = 1

    @property
    def heading(self) -> str:
        return f"{' '.join(self.title.split())}\t{_SCHEDULE.format(' '.join(self.schedule.split()))}"


@dataclass(frozen=True)
class Saved:
    """What the web page saves."""

    liquet_form: Legend
    answers: dict[str, str]


class Entered(NamedTuple):
    box: str
    words: str
    key: str
    unit: str
    asked: str
    start: int  # of its question
    end: int  # of its words


def code_of(key: str) -> str:
    """A choice's key, as any format can hold it. In a PDF, "Off" is no choice."""
    return re.sub(r"[^A-Za-z0-9_]|^O(?=ff$)", lambda found: f"-{ord(found[0]):x}-", key)


def parse(shape: type[_Shape], written: str) -> _Shape:
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(shape).validate_json(written)
    except ValidationError as error:
        raise LiquetError("it is a damaged form, or one from a later version of Liquet") from error


def read_saved(text: str) -> Draft:
    draft, saved = Draft(), parse(Saved, text)
    legend, answers = saved.liquet_form, saved.answers
    write_form(draft, legend, [each.line(answers[each.name]) for each in legend.boxes if each.name in answers])
    return draft


def write_form(draft: Draft, legend: Legend, lines: list[str]) -> None:
    draft.gap()
    for line in (legend.heading, *lines):
        draft.line(line, Kind.FORM)
    draft.gap()


def entries_of(document: Document, schedule: str) -> Iterator[tuple[Entered, bool]]:
    """Each with whether its form is for this schedule."""
    is_own = False
    for region in (each for each in document.regions if each.kind is Kind.FORM):
        if found := _LINE.match(document.text, region.start, region.end):
            parts = (found[each] or "" for each in ("box", "words", "key", "unit", "asked"))
            yield Entered._make([*parts, region.start, found.end("words")]), is_own
        else:
            is_own = document.text.endswith(_SCHEDULE.format(" ".join(schedule.split())), region.start, region.end)


def mark_copies(draft: Draft) -> None:
    """On a copy that has lost its boxes, the form's own words could pass for answers."""
    text, starts = draft.text, draft.page_starts
    for page in dict.fromkeys(bisect_right(starts, found.start()) for found in _COPY.finditer(text)):
        edges = [*starts, len(text)]
        draft.regions.append(Region(Kind.FORM_COPY, edges[page - 1] if page else 0, min(edges[page], len(text))))
        reason = "it is a copy of a form, without its boxes; ask for the file that was filled in or saved"
        draft.leave_unread(reason, page or None)


def filled(grid: Grid) -> Grid:
    """With no row under them, one header would pass for the answer to another."""
    if grid.name == SHEET and len(grid.rows) == 1 and grid.rows[0].cells[0] == ID:
        raise LiquetError("it is a register with no rows")
    return grid


def without_forms(document: Document) -> Document:
    """For readers of prose. Every other word stays where it was."""
    spans = [(each.start, each.end) for each in document.regions if each.kind in (Kind.FORM, Kind.FORM_COPY)]
    if not spans:
        return document
    letters = list(document.text)
    for start, end in spans:
        letters[start:end] = re.sub(r"[^\n]", " ", document.text[start:end])
    text = "".join(letters)
    tables = tuple(each for each in document.tables if text[each.rows[0][0].start : each.rows[-1][-1].end].strip())
    fields = tuple(each for each in document.fields if text[each.label.start : each.value.end].strip())
    return replace(document, text=text, text_sha256="", tables=tables, fields=fields)


def _line(*cells: str) -> str:
    label, words, code = (" ".join(each.split()) for each in cells)
    return f"{label}\t{words}\t[{code}]"
