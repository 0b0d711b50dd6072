"""A value that inline XBRL tags is read exactly. Where the page shows it otherwise, the two readings conflict."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import lru_cache

from liquet.documents.document import Document, Tag
from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.reading.candidates import Candidate
from liquet.reading.findings import Evidence
from liquet.reading.gate.safeguards import implausible
from liquet.reading.gate.values import read_value
from liquet.reading.layout.blocks import Voice
from liquet.reading.parsing.cells import read_cell
from liquet.reading.rulings import Outcome, Ruling
from liquet.values.convention import Convention, UnreadableValue
from liquet.values.units import is_count, known_units

_SLACK = 1  # day: an opening balance may be dated the first of a period, or the last of the one before
_LONGEST_QUOTE = 400


def by_tags(candidate: Candidate) -> Iterator[Ruling]:
    fact, passage, tag = candidate.fact, candidate.passage, candidate.tag
    assert tag
    document, wanted = passage.source.document, fact.period.back if fact.period else 0
    base = Ruling(candidate, Outcome.OPEN, "", evidence=(_quote(candidate, tag),), is_plain_field=True)
    back = _back(document.tags, tag) if tag.amount or fact.period else _back(document.tags, tag) or 0
    shown_back = passage.block.back if passage.block.in_period_table and _span(candidate, tag) else None
    if back is not None and wanted not in (back, shown_back):
        return
    if back is None or passage.is_instruction or passage.block.voice is not Voice.FILER:
        yield replace(base, reason="It is tagged, but not as the filer's word for one of the document's periods.")
        return
    try:
        tagged = _value(fact, tag, document, passage.source.convention)
    except UnreadableValue as error:
        yield replace(base, reason=f"It is tagged, but {error}.")
        return
    if reason := implausible(fact, tagged):
        yield replace(base, reason=reason, possible=tagged)
        return
    passed = replace(base, outcome=Outcome.PASSED, reason="It is tagged as this fact.", possible=tagged, weight=1)
    yield passed
    if (shown := _shown(candidate, tag, tagged)) != tagged:
        yield replace(passed, reason="The page shows the tagged figure otherwise.", possible=shown)


def _value(fact: Fact, tag: Tag, document: Document, convention: Convention) -> Possible:
    words = document.text[tag.start : tag.end]
    if tag.amount and fact.type == "number":
        return (_in_its_unit(fact, Fraction(tag.amount), tag.unit),)
    if fact.type == "boolean" and (form := re.search("true|false", tag.form)):
        return (form[0] == "true",)
    if fact.type == "date" and tag.form:
        is_american = bool(re.search(r"^date-?month|us$", tag.form))
        convention = replace(convention, day_first=not is_american)
    if not (possible := read_cell(fact, words, convention)):
        raise UnreadableValue("it is blank")
    return possible


def _in_its_unit(fact: Fact, amount: Fraction, unit: str) -> Fraction:
    """Filers give counts whatever unit is at hand."""
    if is_count(fact.unit):
        return amount
    if unit == "PURE" and fact.unit.dimensions == (("ratio", 1),):
        return amount / fact.unit.factor
    own = replace(fact.unit, period=None) if fact.unit.period == "year" else fact.unit
    if not (units := [each for each in known_units(unit) if each.converts_to(own)]):
        raise UnreadableValue(f"its unit is {unit or 'not given'}, and not {fact.unit.name}")
    return units[0].convert(amount, own)


def _shown(candidate: Candidate, tag: Tag, tagged: Possible) -> Possible:
    """As a person would read the same figure. In a sentence its sign is in the words, which are not weighed."""
    if tag.amount and (span := _span(candidate, tag)):
        with suppress(UnreadableValue):
            read = read_value(replace(candidate, span=span, tag=None))
            [value], [own] = read.possible, tagged
            is_signed = candidate.passage.block.in_period_table and not read.doubt
            if isinstance(value, Fraction) and isinstance(own, Fraction) and (is_signed or abs(value) != abs(own)):
                return read.possible
    return tagged


def _span(candidate: Candidate, tag: Tag) -> tuple[int, int] | None:
    inside = [at for at, origin in enumerate(candidate.passage.sentence.body.origins) if tag.start <= origin < tag.end]
    return (inside[0], inside[-1] + 1) if inside else None


def _quote(candidate: Candidate, tag: Tag) -> Evidence:
    document, own = candidate.passage.source.document, candidate.passage.evidence()
    if own.start <= tag.start and tag.end <= own.end and len(own.quote) <= _LONGEST_QUOTE:
        return own
    return Evidence.at(document, tag.start, tag.end)


def _back(tags: tuple[Tag, ...], tag: Tag) -> int | None:
    day = _day(tag.day)
    return next((back for back, end in enumerate(_period_ends(tags)) if day and abs((day - end).days) <= _SLACK), None)


@lru_cache(maxsize=4)
def _period_ends(tags: tuple[Tag, ...]) -> list[date]:
    """The latest first. A day that few figures have, such as one after the year's end, ends no period."""
    days = Counter(day for each in tags if each.amount and (day := _day(each.day)))
    ends: list[date] = []
    for day, count in days.most_common():
        is_usual = count >= max(days.values()) / 4 or (ends and day < max(ends))
        if is_usual and all(abs((day - each).days) > _SLACK for each in ends):
            ends.append(day)
    return sorted(ends, reverse=True)


def _day(written: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(written)
    return None
