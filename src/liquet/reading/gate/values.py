"""A candidate's value, read from the whole figure with its sign, scale, unit and period."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from liquet.logic.facts import Fact
from liquet.logic.possible import Members, Possible, Range, Value
from liquet.reading.candidates import Candidate
from liquet.reading.english.answers import says_none
from liquet.reading.english.sentences import has_verb
from liquet.reading.english.thesaurus import thesaurus
from liquet.reading.english.tokens import tokenize
from liquet.reading.findings import Evidence, Flag
from liquet.reading.gate.around_figures import (
    as_a_whole,
    has_a_strange_unit,
    is_an_addition,
    names_another_unit,
    periods_around,
)
from liquet.reading.gate.sets import members_in, members_in_label
from liquet.reading.layout.blocks import BlockKind, first_box
from liquet.reading.layout.excerpt import Span
from liquet.reading.parsing.cells import read_cell, split_unit
from liquet.reading.parsing.figures import could_give
from liquet.reading.passages import Passage
from liquet.reading.phrases import Match
from liquet.values.convention import UnreadableValue
from liquet.values.quantities import Amount
from liquet.values.scales import SCALED_MONEY
from liquet.values.units import is_count, is_money, known_units

_A_MAXIMUM = re.compile(r"(?i)\b(?:max(?:imum)?|highest|largest|greatest|biggest|longest|heaviest|peak|most)\b")
_A_MINIMUM = re.compile(r"(?i)\b(?:min(?:imum)?|lowest|smallest|least|shortest|youngest)\b")
_SPAN = re.compile(r"(?i)\d (?:to|until) \d")
_DATED = re.compile(r"^.*\b(?:19|20)\d\d\b")
_OWN_FIGURE = re.compile(r"\)?: *[(-]?\d|\)\t[(-]?(?!(?:19|20)\d\d\b)\d")  # after the scale in a row's own label
_MOVES_ON = re.compile(r"(?m)^(?:#|[^\t|\n]{90,}$|[^\t|\n]*\w[.!?]$)")  # a heading, or a line of prose


@dataclass(slots=True)
class ReadValue:
    possible: Possible
    span: Span | None = None  # of the whole figure
    fills: bool = False  # it is all that its field holds
    doubt: str | None = None  # why it can only be suggested
    more: tuple[Evidence, ...] = ()  # what else it rests on
    cautions: tuple[Flag, ...] = ()


def read_value(candidate: Candidate) -> ReadValue:
    """Raises UnreadableValue with the reason."""
    fact, passage, span = candidate.fact, candidate.passage, candidate.span
    if not span:
        return ReadValue(candidate.value, fills=bool(candidate.value) and _cell(fact, passage) == candidate.value)
    whole = _cell(fact, passage)
    if fact.type in ("text", "set"):
        return (
            ReadValue(whole, (0, len(passage.text)), fills=True)
            if whole and not fact.pattern
            else _named(fact, passage, span)
        )
    figures = [
        each for each in passage.figures if each.start < span[1] and span[0] < each.end and could_give(each, fact)
    ]
    if len(figures) != 1:
        if whole:
            return ReadValue(whole, span, fills=True)  # "none", or a date in another language
        raise UnreadableValue(f'"{passage.text[slice(*span)][:80]}" does not give one {fact.type} of this kind')
    figure = figures[0]
    if isinstance(figure, Amount):
        return _amount(fact, passage, figure, fills=bool(whole))
    value = figure.value(passage.source.convention)
    if isinstance(value, Range) and not whole and _SPAN.search(passage.text[figure.start : figure.end]):
        raise UnreadableValue("it gives a stretch of time, and not one date")
    return ReadValue((value,), (figure.start, figure.end), fills=bool(whole))


def given_unit(passage: Passage) -> str:
    """The unit that a label or a column gives to a bare figure."""
    column = _DATED.sub("", passage.column.text).strip()
    return split_unit(passage.label.text)[1] or (column if known_units(column) else split_unit(column)[1])


def _cell(fact: Fact, passage: Passage) -> Possible:
    if not passage.label:
        return ()
    try:
        text = passage.text if fact.type == "number" else passage.text.removesuffix(".")
        if (
            fact.choices
            and first_box(quote := passage.evidence().quote)
            and " or " not in quote[len(passage.label.text) :]
        ):
            text = text.replace(" or ", "; ")  # the layout joins ticked options so, and a set takes them all
        return read_cell(fact, text, passage.source.convention, given_unit(passage))
    except UnreadableValue:
        return ()


def _named(fact: Fact, passage: Passage, span: Span) -> ReadValue:
    span = span if fact.pattern else _whole_words(passage.text, span)
    words = passage.text[slice(*span)]
    if fact.choices and passage.named is not fact and members_in(fact, passage) != passage.identifiers(fact):
        raise UnreadableValue("it names a choice only to deny it")
    if fact.type == "set" and not fact.choices and (row := members_in_label(fact, passage)):
        return ReadValue((Members(frozenset(each.value for each in row)),), (0, len(passage.text)), fills=True)
    if not (fact.pattern or fact.names) or (passage.named is fact and says_none(words)):
        return ReadValue(read_cell(fact, words, passage.source.convention), span, fills=says_none(words))
    found = members_in(fact, passage) if fact.type == "set" else passage.identifiers(fact)
    found = [each for each in found if fact.type == "set" or (each.start < span[1] and span[0] < each.end)]
    values = frozenset(each.value for each in found)
    if fact.type == "set" and values:
        return ReadValue((Members(values),), (found[0].start, found[-1].end), fills=bool(_cell(fact, passage)))
    if len(values) == 1:
        return ReadValue(
            tuple(values), (found[0].start, found[-1].end), fills=found[0].end - found[0].start >= len(passage.text) - 1
        )
    if whole := _cell(fact, passage):
        return ReadValue(whole, span, fills=True)
    raise UnreadableValue(f'"{words[:80]}" does not give one value of the right form')


def _whole_words(text: str, span: Span) -> Span:
    """A model marks pieces of words."""
    start, end = span
    while 0 < start < end and text[start - 1 : start + 1].isalnum():
        start -= 1
    while start < end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return start, end


def _amount(fact: Fact, passage: Passage, amount: Amount, *, fills: bool) -> ReadValue:
    amount = as_a_whole(fact, passage, amount)
    span, unit = (amount.start, amount.end), given_unit(passage)
    named = f"{fact.label} {fact.statement or ''}"
    if not fills and (
        (amount.bound in ("peak", "at_most") and _A_MAXIMUM.search(named))
        or (amount.bound == "floor" and _A_MINIMUM.search(named))
    ):
        amount = replace(amount, bound=None)  # to "Highest reading", "no more than 4" gives the highest
    value = amount.value(fact.unit, passage.source.convention, assumed=unit, equivalents=fact.equivalents)
    read = ReadValue((value,), span, fills, _doubt(fact, passage, amount, unit))
    if amount.bound == "about":
        read = replace(
            read, cautions=(Flag("approximate", f"{fact.label} is given only roughly.", passage.evidence()),)
        )
    read = _with_its_sign(fact, passage, read) if passage.block.in_period_table else read
    return _scaled(read, passage) if is_money(fact.unit) and _is_unscaled(passage, amount) else read


def _with_its_sign(fact: Fact, passage: Passage, read: ReadValue) -> ReadValue:
    """Brackets also mark what is taken off a total, and a label such as "Loss" may stand in for them."""
    [value], least = read.possible, fact.plausible and fact.plausible.low
    if not isinstance(value, Fraction):
        return read
    if value < 0 and isinstance(least, Fraction) and least >= 0:
        return replace(read, possible=(-value,))
    own = [each.stem for each in tokenize(fact.period.label if fact.period else fact.label)]
    opposites = {word for stem in own for word, agrees in thesaurus().kin(stem).items() if not agrees}.difference(own)
    is_turned = any(each.stem in opposites for each in passage.label.tokens)
    if value > 0 and is_turned and not re.search(r"[(−-] ?[£$€]?\d", passage.evidence().quote):
        return replace(read, possible=(-value,), doubt="Its label may make it negative, though it has no brackets.")
    return read


def _doubt(fact: Fact, passage: Passage, amount: Amount, unit: str) -> str | None:
    text = passage.text
    if amount.period and not fact.unit.period:
        own = Match(passage.prepared.vocabulary.of[fact], passage.prepared.phrase(amount.period))
        if not (own.hits or (fact.period and amount.period == "year")):
            raise UnreadableValue(f"the figure is for each {amount.period}, and the fact is not")
    if has_a_strange_unit(fact, passage, amount):
        raise UnreadableValue("the figure has a unit that is not known")
    if fact.unit.period and not amount.period and fact.unit.period not in periods_around(fact, passage, amount):
        return f"The figure has no period, and may not be for each {fact.unit.period}."
    if not (amount.figure.unit or unit) and names_another_unit(fact, passage):
        raise UnreadableValue("the figure has no unit, and its label may give it another")
    if not (amount.figure.unit or unit or is_count(fact.unit) or passage.label):
        return f"The figure has no unit, and may not be in {fact.unit.name}."
    if is_an_addition(fact, passage, amount):
        return "The figure is added to another, and may not be the whole."
    if not (amount.figure.unit or unit) and passage.block.in_contents:
        raise UnreadableValue("it may be the number of a page")
    is_bare = is_money(fact.unit) and not (amount.figure.unit or unit or passage.named is fact)
    if is_bare and passage.sentence.may_be_a_reference and not passage.source.scales:
        if passage.block.form is BlockKind.CELL:
            raise UnreadableValue("it may be the number of a page or a note")
        return "The figure has no unit, and may be the number of a page or a note."
    if re.fullmatch(r"\W*\(\W*", text[: amount.start]) and text[amount.end :].lstrip().startswith(")"):
        raise UnreadableValue("the figure is in brackets, and may be negative")
    rest = re.sub(r"\S*\d\S*", "", text)
    if len(passage.figures) > 1 and not has_verb(rest) and not re.search(r"[^\W\d]{3}", rest):
        raise UnreadableValue("several figures stand side by side, with nothing to tell them apart")
    return None


def _is_unscaled(passage: Passage, amount: Amount) -> bool:
    """A figure alone in its cell or field, with no scale of its own."""
    is_bare = len(re.findall(r"[^\W\d]{2,}", passage.text)) < 3 and abs(amount.figure.scale) == 1
    return is_bare and not any(map(SCALED_MONEY.fullmatch, (given_unit(passage), amount.figure.unit)))


def _scaled(read: ReadValue, passage: Passage) -> ReadValue:
    """Under a heading such as "£000", which is quoted too."""
    text, start = passage.source.document.text, passage.block.body.span()[0]
    if not (above := [(span, size) for span, size in passage.source.scales if span[1] <= start]):
        tags = (each for each in passage.source.document.tags if each.scale > 0 and not given_unit(passage))
        size = next((10**e.scale for e in tags if e.start in passage.sentence.body.origins), 1)
        return replace(read, possible=tuple(_times(each, size) for each in read.possible))
    span, size = above[-1]
    between = text[span[1] : start].partition("\n")[2].rpartition("\n")[0]
    is_a_rows = "\n" in text[span[1] : start] and _OWN_FIGURE.match(text, span[1])
    if (
        is_a_rows
        or _MOVES_ON.search(between)
        or any(other != size for at, other in above if at[0] > text.rfind("\n", 0, span[0]))
    ):
        raise UnreadableValue(f'it is not plain whether "{text[slice(*span)]}" applies to this figure')
    heading = Evidence.at(passage.source.document, *span)
    return replace(read, possible=tuple(_times(each, size) for each in read.possible), more=(heading,))


def _times(value: Value, size: int) -> Value:
    if isinstance(value, Range):
        low, high = (end * size if isinstance(end, Fraction) else end for end in (value.low, value.high))
        return replace(value, low=low, high=high)
    return value * size if isinstance(value, Fraction) else value
