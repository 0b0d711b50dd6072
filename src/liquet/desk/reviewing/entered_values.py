"""What a reviewer selects and types, as a finding. The rule is the reader's: a quote, or a named person's word."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from liquet.documents.document import Document, Dossier
from liquet.documents.quotes import places_of
from liquet.errors import LiquetError
from liquet.logic.facts import Fact
from liquet.logic.possible import Members, Possible, Range, Rows
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Compare, Constant, walk
from liquet.logic.wording import say_possible
from liquet.reading.candidates import Candidate
from liquet.reading.english.tokens import tokenize
from liquet.reading.english.word_classes import is_negator
from liquet.reading.findings import Attestation, Evidence, Finding, Status
from liquet.reading.gate.values import read_value
from liquet.reading.parsing.cells import plain_words
from liquet.reading.parsing.identifiers import find_identifiers
from liquet.reading.parsing.typed import read_typed
from liquet.reading.passages import PreparedDossier
from liquet.reading.readers.offline import OfflineReader
from liquet.reading.vocabulary import Vocabulary
from liquet.values.convention import Convention, UnreadableValue
from liquet.values.dates import find_dates
from liquet.values.quantities import find_amounts
from liquet.values.units import is_count, is_money

LONGEST_QUOTE = 2000
_SETTING = 10_000  # characters before a quote, in which its table or heading may start
_SPACED = r"[^\W_\u0e00-\U0010ffff]"  # a letter of a script that parts its words
_INSIDE_A_WORD = re.compile(rf"(?<={_SPACED}){_SPACED}|(?<=\d)[.,]\d|(?<=\d[.,])\d|(?<=[-−])\d")


@dataclass(frozen=True, slots=True)
class Selection:
    """Words to find, or their place in a source."""

    quote: str = ""
    source: str | None = None
    start: int | None = None
    end: int | None = None


def locate(selection: Selection, documents: Sequence[Document]) -> Evidence:
    start = selection.start or 0
    end = start + len(selection.quote) if selection.end is None else selection.end
    if max(end - start, len(selection.quote)) > LONGEST_QUOTE:
        raise LiquetError(f"Select only the words that say it, and at most {LONGEST_QUOTE:,} characters.")
    if not (candidates := [each for each in documents if selection.source in (None, each.name)]):
        raise LiquetError(f"{selection.source} is not a source of this case, or has been set aside.")
    if selection.start is not None:
        words = candidates[0].text[start:end]
        if len(candidates) > 1 or not words.strip() or selection.quote not in ("", words):
            raise LiquetError("Those words are not at that place. A place is a source, a start and an end.")
        return _whole_words(candidates[0], start, start + len(words))
    places = [(each, *span) for each in candidates for span in places_of(selection.quote, each.text)]
    if len(places) != 1:
        raise LiquetError(
            "Those words occur more than once. Select them in the dossier, or give more of them."
            if places
            else "Those words are not in the dossier."
        )
    return _whole_words(*places[0])


def values_in(
    schedule: Schedule, fact: Fact, text: str, evidence: Evidence, convention: Convention
) -> dict[str, Possible]:
    """The values that these words of the text give outright, by how each would be typed."""
    found = {}
    for written in _candidates(fact, evidence.quote):
        with contextlib.suppress(UnreadableValue):
            found[" ".join(written.split())] = read_typed(fact, written, convention)
    if (fact.type in ("boolean", "choice") or fact.choices) and not found:
        found = {say_possible(fact, each): each for each in _named_by(schedule, fact, evidence.quote, convention)}
    if fact.type == "number" and not is_count(fact.unit):
        bare = {each for each in found if not any(amount.figure.unit for amount in find_amounts(each))}
        for figure, possible in _in_their_setting(schedule, fact, text, evidence, convention) if bare else ():
            if figure in bare and found.get(figure, possible) != possible:
                found[say_possible(fact, possible)] = possible
                del found[figure]
    return found


def _named_by(schedule: Schedule, fact: Fact, quote: str, convention: Convention) -> list[Possible]:
    """What the text reader states from the words alone, or else the choices that they spell out and do not deny."""
    [reading] = OfflineReader("text", schedule, convention).read_all([Dossier("", (Document("", "", quote),))])
    if (finding := reading.findings[fact.name]).status is Status.STATED:
        return [finding.possible]
    words, phrases = (
        f" {plain_words(quote)} ",
        ((key, each) for key, own in fact.values.items() for each in (key, *own)),
    )
    named = dict.fromkeys(key for key, each in phrases if plain_words(each) and f" {plain_words(each)} " in words)
    return [] if any(map(is_negator, tokenize(quote))) else [(key,) for key in named]


def _in_their_setting(
    schedule: Schedule, fact: Fact, text: str, evidence: Evidence, convention: Convention
) -> Iterator[tuple[str, Possible]]:
    """The quote's figures as a reader takes them: in the unit of their label, column or heading."""
    first = text.rfind("\n", 0, max(0, evidence.start - _SETTING)) + 1
    first = max(first, evidence.start - 2 * _SETTING)
    rest_of_line = text[evidence.end : evidence.end + _SETTING].partition("\n")[0]
    setting = Document("", "", text[first : evidence.end] + rest_of_line)
    prepared = PreparedDossier(Dossier("", (setting,)), Vocabulary(schedule), convention)
    for passage in prepared.within(setting, evidence.start - first, evidence.end - first):
        for figure in passage.figures:
            with contextlib.suppress(UnreadableValue):
                read = read_value(Candidate(fact, passage, "reviewer", span=(figure.start, figure.end)))
                yield passage.text[figure.start : figure.end], read.possible


def entered(
    schedule: Schedule, fact: Fact, written: Any, convention: Convention, quoted: Sequence[Possible] = ()
) -> Possible:
    """A value that a person typed. A minus that no quote has is a slip, where there can be no less than none."""
    possible = read_typed(fact, written, convention)
    if possible not in quoted and (negative := next(_negative(schedule, fact, possible), None)):
        raise LiquetError(f"{negative.label} cannot be negative.")
    return possible


def _negative(schedule: Schedule, fact: Fact, possible: Possible) -> Iterator[Fact]:
    for value in possible:
        if isinstance(value, Rows):
            for row, field in product(value.known, fact.fields):
                yield from _negative(schedule, field, row.get(field.name, ()))
        ends = (value.low, value.high) if isinstance(value, Range) else (value,)
        if any(isinstance(each, Fraction) and each < 0 for each in ends) and not _has_a_sign(schedule, fact):
            yield fact


def _has_a_sign(schedule: Schedule, fact: Fact) -> bool:
    """Money, a temperature and a share do. So does whatever the schedule compares with less than nothing."""
    if is_money(fact.unit) or fact.unit.dimensions in ((("temperature", 1),), (("ratio", 1),)):
        return True
    tests = (node for each in schedule.exemptions for node in walk(each.requires) if isinstance(node, Compare))
    limits = (node for test in tests if fact in walk(test) for node in walk(test) if isinstance(node, Constant))
    return any(isinstance(each.value, Fraction) and each.value < 0 for each in limits)


def finding_of(
    fact: Fact, possible: Possible | None, evidence: Evidence | None, given: list[Possible], voucher: Attestation
) -> Finding:
    """`given` are the values that the quote gives."""
    if not possible and len(given) != 1:
        raise LiquetError(f"{fact.label}: give a value." + " The quote does not give exactly one." * bool(evidence))
    possible = possible or given[0]
    if evidence and not fact.judged:
        if _is_borne_out(fact, possible, evidence.quote, given):
            return Finding(Status.STATED, possible, (evidence,))
        if fact.type in ("boolean", "choice") or fact.choices:  # what words mean is for a person to say
            return Finding(Status.STATED, possible, (evidence,), attested=voucher)
    if not voucher.reason.strip():
        why = "with no quote, this rests on your word"
        if evidence:
            why = "this is a matter of judgement" if fact.judged else "the quote does not give that value"
        raise LiquetError(f"Give a reason: {why}.")
    return Finding(Status.STATED, possible, (evidence,) if evidence else (), attested=voucher)


def _is_borne_out(fact: Fact, possible: Possible, quote: str, given: list[Possible]) -> bool:
    if fact.type == "records":
        return True
    if fact.type not in ("text", "set") or fact.choices:
        return possible in given or (fact.type == "number" and possible == (0,) and not given)
    found = {each.value for each in find_identifiers(fact, quote)}
    names = possible[0].known if isinstance(possible[0], Members) else {str(possible[0])} - {"none"}
    return all(name in found or name.casefold() in quote.casefold() for name in names)


def _candidates(fact: Fact, quote: str) -> Iterator[str]:
    if fact.type == "number":
        amounts = find_amounts(quote)
        yield from (quote[each.start : each.end] for each in [e for e in amounts if e.measures(fact.unit)] or amounts)
    elif fact.type == "date":
        yield from (quote[each.start : each.end] for each in find_dates(quote))
    elif fact.type in ("text", "set") and (
        found := list(dict.fromkeys(e.value for e in find_identifiers(fact, quote)))
    ):
        yield from ["; ".join(found)] if fact.type == "set" else found
    elif fact.type != "records":
        yield quote


def _whole_words(document: Document, start: int, end: int) -> Evidence:
    """So that a slip of the mouse cannot make "5 kg" of "2.5 kg"."""
    text = document.text
    quote = text[start:end]
    start, end = start + len(quote) - len(quote.lstrip()), start + len(quote.rstrip())

    while start > 0 and _INSIDE_A_WORD.match(text, start):
        start -= 1
    while end < len(text) and _INSIDE_A_WORD.match(text, end):
        end += 1
    return Evidence.at(document, start, end)
