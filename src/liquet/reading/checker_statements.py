"""A fact as a sentence that the checker can test."""

from liquet.logic.facts import Fact

_ANY_VALUE = {"number": "some", "date": "some date"}


def statement_of(fact: Fact, value: str | None = None) -> str:
    """`value` is in the filer's own words, since the checker cannot convert units.

    With no value it says that there is one, so "no" to it means nought or none. A yes-or-no fact is worded as yes.
    """
    when = f"{fact.period.phrases[0].capitalize()}: " if fact.period and fact.period.back else ""
    if fact.type == "boolean":
        return when + (fact.statement or (f"{fact.question} Yes." if fact.question else f"{fact.label}: yes."))
    value = value or _ANY_VALUE.get(fact.type, "something")
    if fact.statement and "{value}" in fact.statement:
        return when + fact.statement.replace("{value}", value)
    return f"{fact.question} {value}." if fact.question else f"{fact.label}: {value}."


def subject_line(subject: str | None) -> str:
    return f"This case is about {subject.removesuffix('.')}." if subject else ""


def choice_words(fact: Fact, key: str) -> str:
    return next(iter(fact.values[key]), key.replace("_", " "))
