"""What a form asks, whatever its format."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass

from liquet.documents import own_forms
from liquet.documents.own_forms import DONT_KNOW, Box, Legend, code_of
from liquet.errors import LiquetError
from liquet.logic.asking import question_on_form
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.safe_text import one_line
from liquet.schedule.problems import suggestion

ROWS = 8  # of a table of records
UNSURE = "Don't know"
HOW_TO_ANSWER = "Answer what you can. A blank, or “Don't know”, is never taken as a yes or a no."
NO_PROMISE = "This form decides nothing. A person will review your answers."
_EXTENTS = {
    own_forms.ALL: "That is all",
    own_forms.SOME: "There may be more",
    own_forms.NONE: "There are none",
    DONT_KNOW: UNSURE,
}


@dataclass(frozen=True, slots=True)
class Question:
    fact: Fact
    label: str
    text: str  # empty where the label says it all
    hint: str
    own: Box  # named for the fact. For a list, it says how much of the list is given.
    unit: Box | None = None
    unknown: Box | None = None
    items: tuple[Box, ...] = ()  # of a set
    rows: tuple[tuple[Box, ...], ...] = ()

    @property
    def boxes(self) -> list[Box]:
        cells = (each for row in self.rows for each in row)
        return [each for each in (*self.items, *cells, self.own, self.unit, self.unknown) if each]

    @property
    def is_list(self) -> bool:
        return bool(self.items or self.rows)

    @property
    def columns(self) -> list[str]:
        return [_with_unit(one_line(each.label), each.unit.name) for each in self.fact.fields]


@dataclass(frozen=True, slots=True)
class Form:
    schedule: Schedule
    questions: tuple[Question, ...]
    is_short: bool

    @property
    def title(self) -> str:
        return one_line(self.schedule.title or self.schedule.id)

    @property
    def about(self) -> str:
        opening = "A few more questions" if self.is_short else "Questions"
        return f"{opening} about {one_line(self.schedule.subject or 'your filing')}"

    @property
    def instructions(self) -> str:
        facts = (each for question in self.questions for each in (question.fact, *question.fact.fields))
        figures = " Write decimals with a point, as in 2.5." * any(each.type == "number" for each in facts)
        return HOW_TO_ANSWER + figures

    @property
    def legend(self) -> str:
        """In short lines of ASCII, which any format can hold."""
        legend = Legend(self.schedule.id, self.title, [box for each in self.questions for box in each.boxes])
        return json.dumps(asdict(legend, dict_factory=lambda pairs: {k: v for k, v in pairs if v}), indent=0)


def form_of(schedule: Schedule, only: Iterable[str] | None = None) -> Form:
    names = list(dict.fromkeys(schedule.facts if only is None else only))
    for name in (each for each in names if each not in schedule.facts):
        raise LiquetError(f'The schedule has no fact "{name}". {suggestion(name, schedule.facts) or ""}'.strip())
    facts = [schedule.facts[name] for name in names if not schedule.facts[name].judged]
    if not facts:
        raise LiquetError("The form would be empty, since none of these facts is one that a filer can give.")
    return Form(schedule, tuple(map(_question, facts)), is_short=only is not None)


def has_several_periods(fact: Fact) -> bool:
    """So that a bare figure could be for any of them."""
    return any(each.period != fact.unit.period for each in fact.equivalents)


def _question(fact: Fact) -> Question:
    name, label, text = fact.name, one_line(fact.label), question_on_form(fact)
    asked = f"{label.rstrip('.')}. {text}" if text else label
    if fact.type in ("set", "records"):
        extent = Box(name, f"{label}: is that all?", "one", options=_EXTENTS)
        if fact.type == "records":
            rows = tuple(
                tuple(
                    _box(e, f"{name}[{at}][{e.name}]", f"{label}, row {at}: {one_line(e.label)}") for e in fact.fields
                )
                for at in range(1, ROWS + 1)
            )
            return Question(fact, label, text, "Use one row for each.", extent, rows=rows)
        if fact.choices:
            ticks = (Box(f"{name}[{code}]", f"{asked}: {words}", "tick") for code, words in options_of(fact).items())
            return Question(fact, label, text, "Tick all that apply.", extent, items=tuple(ticks))
        listed = Box(f"{name}[{own_forms.LISTED}]", asked, "lines")
        return Question(
            fact, label, text, "List them, with a semicolon between one and the next.", extent, items=(listed,)
        )
    if fact.type in ("boolean", "choice"):
        return Question(fact, label, text, "Choose one." * (fact.type == "choice"), _box(fact, name, asked))
    unknown = Box(f"{name}[{own_forms.UNKNOWN}]", f"{label}: {UNSURE}", "tick")
    if has_several_periods(fact):
        units = {code_of(each.name): each.name for each in (fact.unit, *fact.equivalents)}
        unit = Box(f"{name}[{own_forms.UNIT}]", f"{label}: unit", "one", options=units)
        return Question(
            fact, label, text, "Give the amount, and choose its unit.", Box(name, asked, "words"), unit, unknown
        )
    hints = {"date": "Year, month and day, as in 2027-03-31.", "text": "If there is none, write “none”."}
    return Question(fact, label, text, hints.get(fact.type, ""), _box(fact, name, asked), unknown=unknown)


def _box(fact: Fact, name: str, label: str) -> Box:
    if fact.type in ("boolean", "choice"):
        options = options_of(fact)
        return Box(name, label, "one", options=options | {DONT_KNOW: options.get(DONT_KNOW, UNSURE)})
    return Box(name, _with_unit(label, fact.unit.name), "date" if fact.type == "date" else "words", fact.unit.name)


def _with_unit(label: str, unit: str) -> str:
    return f"{label} ({unit})" if unit else label


def options_of(fact: Fact) -> dict[str, str]:
    """Words by code. An answer may come back as either, so none may stand for two."""
    if fact.type == "boolean":
        return {"yes": "Yes", "no": "No"}
    values: Mapping[str, tuple[str, ...]] = fact.values or fact.choices
    words = {key: _capital(one_line(own[0] if own else key.replace("_", " "))) for key, own in values.items()}
    uses = Counter([*words.values(), UNSURE, *own_forms.PROMPTS.values()])
    uses.update(code_of(key) for key in words if code_of(key) != words[key])
    return {code_of(key): each if uses[each] == 1 else f"{each} ({one_line(key)})" for key, each in words.items()}


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:] if words.partition(" ")[0].islower() else words
