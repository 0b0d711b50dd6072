"""A sentence that is a fact's own statement, word for word, with its value or one denial."""

import re
from dataclasses import dataclass
from functools import lru_cache

from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.reading.layout.excerpt import Span
from liquet.reading.parsing.cells import read_cell
from liquet.reading.passages import Passage
from liquet.reading.vocabulary import Vocabulary
from liquet.values.convention import UnreadableValue

_DENIES = re.compile(r"(?i)^it is not (?:the case|true) that |(?<= )not |n't(?= )")
_WORD = re.compile(r"\w+")
_SLOT = "(.+?)"
_LONGEST_TEXT = 60


@dataclass(frozen=True, slots=True)
class Restated:
    value: Possible = ()
    span: Span | None = None


def restatements(passage: Passage) -> dict[Fact, Restated]:
    vocabulary, text = passage.prepared.vocabulary, passage.text.removesuffix(".")
    statements, openings = _index(vocabulary)
    if statements.isdisjoint(_readings(text)) and not openings.match(text):
        return {}
    return {fact: found for fact in vocabulary.facts if (found := restated(fact, passage))}


def restated(fact: Fact, passage: Passage) -> Restated | None:
    text = passage.text.removesuffix(".")
    if fact.type == "boolean":
        said, own = _readings(text), _readings(fact.statement or "")
        return Restated((said[0] == own[0],)) if own[0] and (own[0] in said or said[0] in own) else None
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
    return " ".join(_WORD.findall(text.casefold()))


@lru_cache(maxsize=1024)
def _readings(text: str) -> list[str]:
    """As it stands, and then without each denial."""
    return [_plain(text), *(_plain(text[: each.start()] + text[each.end() :]) for each in _DENIES.finditer(text))]


@lru_cache(maxsize=8)
def _index(vocabulary: Vocabulary) -> tuple[set[str], re.Pattern[str]]:
    """What rules out nearly every sentence for all the facts at once."""
    statements = {e for fact in vocabulary.facts if fact.type == "boolean" for e in _readings(fact.statement or "")}
    patterns = (e.pattern.partition(_SLOT)[0] for fact in vocabulary.facts for e in _patterns(fact))
    return statements, re.compile("|".join(patterns), re.IGNORECASE)


@lru_cache(maxsize=1024)
def _patterns(fact: Fact) -> list[re.Pattern[str]]:
    """A fact that is kept by period needs the period's name, which its label has and its statement lacks."""
    sentences = [f"The {fact.label} is {{value}}", *([fact.statement] if fact.statement and not fact.period else [])]
    parts = (each.replace("’", "'").removesuffix(".").partition("{value}") for each in sentences)
    return [re.compile(re.escape(start) + _SLOT + re.escape(end), re.IGNORECASE) for start, slot, end in parts if slot]
