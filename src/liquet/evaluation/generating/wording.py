"""A fact as a field's value, or as a sentence. The words are the schedule's own."""

import re
from datetime import date
from fractions import Fraction
from typing import Any

from liquet.logic.facts import Fact
from liquet.logic.possible import NONE
from liquet.logic.wording import joined, mid_sentence, say_day, say_number

_AUXILIARY = re.compile(r"\b(?:is|are|was|were|will|can|may|must|(?:has|have|had)(?= been| \w+(?:ed|en)\b))\b")


def written(fact: Fact, value: Any) -> str:
    match fact.type:
        case "boolean":
            return "yes" if value else "no"
        case "choice":
            return next(iter(fact.values[value]), str(value).replace("_", " "))
        case "number":
            return f"{say_number(Fraction(str(value)))} {fact.unit.name}".strip()
        case "date":
            return say_day(date.fromisoformat(value))
        case "set" if fact.choices:
            return joined([next(iter(fact.choices[each]), each.replace("_", " ")) for each in value]) or NONE
        case "set":
            return joined(list(value)) or NONE
        case _:
            return str(value)


def sentence(fact: Fact, value: Any) -> str | None:
    """None for a fact that the schedule gives no way to say in prose."""
    statement = fact.statement or ""
    if fact.type == "records" or fact.period or (fact.type == "boolean" and not statement):
        return None
    if fact.type == "boolean":
        return statement if value else _denied(statement)
    if value in (NONE, []) and fact.type != "choice":
        return f"There is no {mid_sentence(fact.label)}."
    template = statement if "{value}" in statement else f"The {mid_sentence(fact.label)} is {{value}}."
    return template.replace("{value}", written(fact, value))


def _denied(statement: str) -> str | None:
    statement = re.sub(r", not [^,.]*", "", statement)
    if re.search(r"\b(?:no|not|never|without)\b", statement):
        return None
    if (verb := _AUXILIARY.search(statement)) and len(statement[: verb.start()].split()) <= 6:
        return f"{statement[: verb.end()]} not{statement[verb.end() :]}"
    return f"It is not the case that {mid_sentence(statement)}"
