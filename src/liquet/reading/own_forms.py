"""The answers on Liquet's own forms. Each box names its fact, so nothing is proposed, and no model is asked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from liquet.documents import own_forms
from liquet.documents.appearance import BLOT
from liquet.documents.document import Document
from liquet.documents.own_forms import DONT_KNOW, TICKED, UNTICKED, Entered, code_of
from liquet.logic.asking import question_on_form
from liquet.logic.facts import Fact
from liquet.logic.plausible import is_plausible, say_implausible
from liquet.logic.possible import Members, Possible, Range, Rows
from liquet.reading.combine import combine, narrow
from liquet.reading.english.meaning import denials_and_figures
from liquet.reading.english.tokens import tokenize
from liquet.reading.english.word_classes import takes_back
from liquet.reading.findings import Evidence, Finding, Status
from liquet.reading.parsing.cells import read_cell
from liquet.reading.passages import PreparedDossier
from liquet.values.convention import Convention, UnreadableValue
from liquet.values.quantities import find_amounts
from liquet.values.units import parse_unit

Boxes = Mapping[str, Entered]  # one fact's, by what follows its name


def with_forms(prepared: PreparedDossier, findings: Mapping[str, Finding]) -> dict[str, Finding]:
    """An answer that disagrees with the rest of the dossier is a conflict, like any other."""
    found, facts = dict(findings), {each.name: each for each in prepared.vocabulary.facts}
    for source in prepared.sources:
        for name, finding in _findings(source.document, prepared.vocabulary.schedule_id, facts, source.convention):
            found[name] = combine([_beside(finding, found[name]), found[name]])
    return found


def _beside(answer: Finding, other: Finding) -> Finding:
    """A covering note may take back a box, though it is not plain enough to state anything itself."""
    if not answer.possible or other.status is not Status.UNCLEAR:
        return answer
    is_contrary = other.suggested and not narrow(other.suggested, answer.possible)
    if not (is_contrary or any(takes_back(tokenize(each.quote)) for each in other.evidence)):
        return answer
    quotes, note = (*answer.evidence, *other.evidence), "Another passage may correct the form."
    return Finding(Status.UNCLEAR, (), quotes, note, suggested=other.suggested or answer.possible)


def _findings(
    document: Document, schedule: str, facts: Mapping[str, Fact], convention: Convention
) -> Iterator[tuple[str, Finding]]:
    # The form asks for a decimal point. A filer who is used to a comma may have written either.
    convention = convention if convention.decimal == "." else replace(convention, decimal=None)
    by_fact: dict[tuple[str, bool], list[Entered]] = defaultdict(list)
    for entered, is_own in own_forms.entries_of(document, schedule):
        by_fact[entered.box.partition("[")[0], is_own].append(entered)
    for (name, is_own), entries in by_fact.items():
        if name in facts:
            finding = _finding(facts[name], entries, document, convention)
            if finding.possible and (note := _why_it_may_not_apply(facts[name], entries, is_own=is_own)):
                finding = Finding(Status.UNCLEAR, (), finding.evidence, note, suggested=finding.possible)
            yield name, finding


def _why_it_may_not_apply(fact: Fact, entries: list[Entered], *, is_own: bool) -> str:
    if not is_own:
        return "The form is for another schedule."
    if not all(_is_still_asked(fact, each) for each in entries):
        return "The form asked this in other words than the schedule now does, with another denial or figure."
    return ""


def _is_still_asked(fact: Fact, entered: Entered) -> bool:
    """By the words of the question and of the option that was chosen, either of which may have changed since."""
    inner, code = re.findall(r"\[(.*?)\]", entered.box), entered.key
    was, now = entered.asked.removesuffix(f" ({entered.unit})"), f"{fact.label}. {question_on_form(fact)}"
    if len(inner) == 2 and (field := next((each for each in fact.fields if each.name == inner[1]), None)):
        fact, now = field, f"{fact.label}, row {inner[0]}: {field.label}"
    elif inner and fact.choices and inner[0] in _by_code(fact.choices):
        code = inner[0]
    elif inner != ([own_forms.LISTED] if fact.type in ("set", "records") else []):
        return True  # such as "Don't know" and "Is that all?", which do not hold the question
    options, wordings = fact.values or fact.choices, [now]
    if key := _by_code(options).get(code):
        was = (f"{was}: {entered.words}" if entered.key else was).removesuffix(f" ({key})")
        wordings = [f"{now}: {each}" for each in options[key] or [key.replace("_", " ")]]
    return denials_and_figures(was) in map(denials_and_figures, wordings)


def _finding(fact: Fact, entries: list[Entered], document: Document, convention: Convention) -> Finding:
    filled = [each for each in entries if _is_filled(each)]
    quotes = tuple(Evidence.at(document, each.start, each.end) for each in filled)
    boxes = {each.box.removeprefix(fact.name): each for each in entries if each.words}
    try:
        if f"[{own_forms.REMARK}]" in boxes:
            raise UnreadableValue("something is written outside its boxes")
        if len({each.box for each in filled}) < len(filled):
            raise UnreadableValue("one of its boxes is there twice")
        if any(BLOT in each.words or "~~" in each.words for each in filled):
            raise UnreadableValue("part of it is covered or struck out")
        possible = (_listed if fact.type in ("set", "records") else _single)(fact, boxes, convention)
        if not is_plausible(fact, possible):
            raise UnreadableValue(say_implausible(fact, possible))
    except UnreadableValue as error:
        return Finding(Status.UNCLEAR, evidence=quotes, note=f"On the form, {str(error).rstrip('.')}.")
    return Finding(Status.STATED if possible else Status.NOT_STATED, possible, quotes)


def _is_filled(entered: Entered | None) -> bool:
    return bool(entered and entered.words not in ("", UNTICKED))


def _single(fact: Fact, boxes: Boxes, convention: Convention, at: str = "") -> Possible:
    own, unit = boxes.get(at), boxes.get(f"{at}[{own_forms.UNIT}]")
    if not at and boxes.keys() - {"", f"[{own_forms.UNIT}]", f"[{own_forms.UNKNOWN}]"}:
        raise UnreadableValue("it is a list, where the schedule now wants one value")
    if not own:
        return ()
    if _is_filled(boxes.get(f"{at}[{own_forms.UNKNOWN}]")):
        raise UnreadableValue('it has both an answer and "Don\'t know"')
    if not own.key and fact.type == "number":
        return _amount(fact, own.words, unit.words if unit else own.unit, convention)
    if not own.key:
        return read_cell(fact, own.words, convention)
    keys: Mapping[str, str | bool] = {"yes": True, "no": False} if fact.type == "boolean" else _by_code(fact.values)
    if own.key not in (*keys, DONT_KNOW):
        raise UnreadableValue(f'"{own.words}" is not one of the choices that the schedule now has')
    return (keys[own.key],) if own.key in keys else ()


def _amount(fact: Fact, words: str, unit: str, convention: Convention) -> Possible:
    """A bare figure is in the unit that the form showed, or that the filer chose."""
    if unit == fact.unit.name:
        return read_cell(fact, words, convention, unit)
    if not unit:
        possible = read_cell(fact, words, convention)
        is_bare = not all(each.period if fact.unit.period else each.figure.unit for each in find_amounts(words))
        if is_bare and any(possible):
            raise UnreadableValue(f'"{words}" has no unit')
        return possible
    asked = parse_unit(unit, convention)
    if not (asked in fact.equivalents or asked.converts_to(fact.unit)):
        raise UnreadableValue(f"{unit} does not convert to {fact.unit.name or 'a plain number'}")

    def converted(value: Any) -> Any:
        if isinstance(value, Range):
            return replace(value, low=converted(value.low), high=converted(value.high))
        if value is None:
            return None
        return value * fact.equivalents[asked] if asked in fact.equivalents else asked.convert(value, fact.unit)

    return tuple(map(converted, read_cell(replace(fact, unit=asked, equivalents={}), words, convention, unit)))


def _listed(fact: Fact, boxes: Boxes, convention: Convention) -> Possible:
    """A list is whole only where the filer says that it is."""
    own = boxes.get("")
    extent = own.key if own else ""
    if own and extent not in (own_forms.ALL, own_forms.SOME, own_forms.NONE, DONT_KNOW):
        raise UnreadableValue(f'"{own.words}" does not say whether the list is complete')
    items = {at: each for at, each in boxes.items() if at}
    found = _rows(fact, items, convention) if fact.type == "records" else _members(fact, items, convention)
    if extent in (own_forms.NONE, DONT_KNOW) and found.known:
        raise UnreadableValue(f'it has both entries and "{boxes[""].words}"')
    if extent == own_forms.ALL and not found.known:
        raise UnreadableValue("the list is said to be complete, and has no entries")
    if extent != own_forms.NONE and not found.known:
        return ()
    return (replace(found, partial=found.partial or extent not in (own_forms.ALL, own_forms.NONE)),)


def _members(fact: Fact, items: Boxes, convention: Convention) -> Members:
    ticks = {at[1:-1]: each for at, each in items.items() if each.words in (TICKED, UNTICKED)}
    if items.keys() - {f"[{each}]" for each in (*ticks, own_forms.LISTED)}:
        raise UnreadableValue("its boxes are not those of a set")
    if not ticks and items:
        typed = read_cell(fact, items[f"[{own_forms.LISTED}]"].words, convention)
        return next((each for each in typed if isinstance(each, Members)), Members(frozenset(), partial=True))
    keys, ticked = _by_code(fact.choices), [code for code, each in ticks.items() if each.words == TICKED]
    if not keys.keys() >= set(ticked):
        raise UnreadableValue("a choice is ticked that the schedule no longer has")
    # A choice that the form did not offer has not been denied.
    return Members(frozenset(keys[each] for each in ticked), partial=bool(keys.keys() - ticks.keys()))


def _rows(fact: Fact, items: Boxes, convention: Convention) -> Rows:
    numbers = dict.fromkeys(at.partition("]")[0][1:] for at in items)
    if not all(map(str.isdigit, numbers)):
        raise UnreadableValue("its boxes are not those of a table")
    rows = ({e.name: _single(e, items, convention, f"[{number}][{e.name}]") for e in fact.fields} for number in numbers)
    known = [{name: possible for name, possible in row.items() if possible} for row in rows]
    # A row that says only "Don't know" may be a record, or none.
    return Rows(tuple(filter(None, known)), partial=not all(known))


def _by_code(values: Mapping[str, object]) -> dict[str, str]:
    return {code_of(key): key for key in values}
