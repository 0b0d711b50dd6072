"""A sentence that is a fact's own statement, word for word, with its value or one denial."""

import re
from dataclasses import dataclass
from functools import lru_cache

from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.reading.cells import read_cell
from liquet.reading.layout.excerpt import Span
from liquet.reading.survey import Passage
from liquet.values.convention import UnreadableValue

_DENIES = re.compile(r"(?i)^it is not (?:the case|true) that |(?<= )not |n't(?= )")
_LONGEST_TEXT = 60


@dataclass(frozen=True, slots=True)
class Restated:
    value: Possible = ()
    span: Span | None = None


def restated(fact: Fact, passage: Passage) -> Restated | None:
    text = passage.text.removesuffix(".")
    if fact.type == "boolean":
        said, own = _plain(text), _plain(fact.statement or "")
        if said == own or own in _undenied(text) or said in _undenied(fact.statement or ""):
            return Restated((said == own,)) if own else None
        return None
    for found in filter(None, (each.fullmatch(text) for each in _patterns(fact))):
        try:
            possible = read_cell(fact, found[1], passage.source.convention)
        except UnreadableValue:
            continue
        is_loose = (
            fact.type in ("text", "set")
            and not fact.pattern
            and re.search(rf"[.;(]|, [a-z]|.{{{_LONGEST_TEXT}}}", found[1])
        )
        if possible and not is_loose:
            return Restated(possible) if fact.values else Restated(span=found.span(1))
    return None


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold().replace("’", "'")))


def _undenied(text: str) -> list[str]:
    return [_plain(text[: each.start()] + text[each.end() :]) for each in _DENIES.finditer(text)]


@lru_cache(maxsize=1024)
def _patterns(fact: Fact) -> list[re.Pattern[str]]:
    """A fact that is kept by period needs the period's name, which its label has and its statement lacks."""
    sentences = [f"The {fact.label} is {{value}}", *([fact.statement] if fact.statement and not fact.period else [])]
    parts = (each.replace("’", "'").removesuffix(".").partition("{value}") for each in sentences)
    return [re.compile(f"(?i){re.escape(before)}(.+?){re.escape(after)}") for before, slot, after in parts if slot]
