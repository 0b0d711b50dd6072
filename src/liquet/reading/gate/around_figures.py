"""What is attached to a figure, and would change it. If that is not understood, there is no figure."""

import re
from dataclasses import replace

from liquet.logic.facts import Fact
from liquet.reading.english import word_classes
from liquet.reading.english.tokens import tokenize
from liquet.reading.passages import Passage
from liquet.values.convention import UnreadableValue
from liquet.values.numbers import IN_WORDS, OPENS_A_NUMBER
from liquet.values.quantities import Amount
from liquet.values.units import is_count, is_duration, is_money, known_units, period_named

_COUNT = rf"(?:\d[\d,]*|\b(?={OPENS_A_NUMBER})(?:{IN_WORDS}))"
_RAISED = "⁰¹²³⁴-⁹⁺⁻⁽ᵃᵇᶜᵈᵉᶠⁿ"
_SMALL_PARTS = r"(?:[ -](?:cents?|pence|half|thirds?|quarters?)|p)\b"
_BEFORE = {
    rf"{_COUNT} ?[x×*@] ?|(?<![\w,./-]){_COUNT} |{_COUNT} (?:lots|times) (?:of )?": "a count stands before it",
    rf"[\^√/\ufffd{_RAISED}]|<su[pb]>|\d ?\+ ?|[÷≠∞≅∝]\s?": "it is part of a sum or a formula",
    r"\b(?:negative|neg\.?) |[£$€]\(|—|[£$€] ?[–—]": "it may be negative",
    r"\b(?:e\.g\.?|eg|for (?:example|instance)|such as|say),? ": "it is only an example",
}
_AFTER = {
    rf" ?(?:[x×*@]|times) ?{_COUNT}|[\^\ufffd{_RAISED}]|<su[pb]| ?[+÷] ?[£$€]?\d": "a sum or a raised mark follows it",
    r"[-−–](?![\w–-])(?! ?[\d£$€])| (?:below (?:zero|freezing)|negative|CR|DR|overdrawn)\b": "it may be negative",
    rf" ?¢| (?:cents?|pence|hundred|lacs?)\b| and {_COUNT}{_SMALL_PARTS}": "it goes on",
}
_PART_OF = re.compile(rf"(?i){_COUNT} (?:[a-z-]+ ){{1,2}}(?:of|at|weighing|holding|containing|each(?: \w+)?) $")
_EACH = re.compile(r"(?i),? ?(?:(?:each|apiece|ea)\b(?! \w)|(?:per |/ ?|(?:for|in) each )([a-z]{3,}))")
_OF_ONE = {"per", "each", "single", "one", "largest", "any", "unit", "heaviest", "biggest", "maximum", "highest"}
_LOSS = re.compile(r"(?i)\b(?:loss|deficit|shortfall)\b")
_FROM = re.compile(r"(?i)\b(?:from|starts? at|starting at) $")
_ADDING = {"another", "further", "additional", "extra", "more"}
_ADDED = re.compile(r"(?i)\b(?:another|a further|an additional|an extra) $")
_PERIOD = re.compile(
    r"(?i)\b(?:(hourly|daily|(?:bi-?)?weekly|fortnightly|(?:semi-?)?monthly|quarterly|yearly|annual(?:ly)?|annum|pcm|p\.a\b)"
    r"|(hour|day|week|fortnight|month|quarter|year)|(12|twelve)[ -]months?)(?![a-z])"
)


def as_a_whole(fact: Fact, passage: Passage, amount: Amount) -> Amount:
    """With the bound and the period that the words around it give. Raises UnreadableValue."""
    before, after = passage.text[max(0, amount.start - 40) : amount.start], passage.text[amount.end :]
    own = passage.prepared.vocabulary.of[fact]
    faults = [why for sign, why in _BEFORE.items() if re.search(rf"(?i)(?:{sign})$", before)]
    faults = [] if faults and _follows_a_date(passage, amount) else faults
    faults += ["it is the end of a longer figure"] * bool(
        before.lower().endswith(" and ")
        and re.search(rf"(?i){_COUNT}(?: [a-z]+)? and $", before)
        and re.match(rf"(?i){_COUNT}{_SMALL_PARTS}", passage.text[amount.start :])
    )
    faults += [why for sign, why in _AFTER.items() if re.match(rf"(?i){sign}", after)]
    each = _EACH.match(after)
    if (
        (each or (amount.figure.unit and _PART_OF.search(before)))
        and not own.words & _OF_ONE
        and "/" not in fact.unit.name
    ):
        is_own = each and each[1] and any(token.stem in own.terms for token in tokenize(each[1]))
        faults += ["it is for each of several"] * (not is_own)
    if is_money(fact.unit):
        faults += _about_money(fact, passage, amount, before, after)
    elif fact.unit.dimensions != (("temperature", 1),):
        faults += ["it cannot be negative"] * (
            amount.figure.scale < 0 and not (is_count(fact.unit) or "%" in fact.unit.name)
        )
    elif re.fullmatch(r"[-–−] ", before):
        faults.append("it may be negative")
    if faults:
        raise UnreadableValue(f"the figure was not read, since {faults[0]}")
    if not (amount.bound or amount.upper) and _FROM.search(before) and not re.match(r" (?:to|until)\b", after):
        amount = replace(amount, bound="at_least")
    if fact.unit.period and not amount.period and len(periods := periods_around(fact, passage, amount)) == 1:
        [period] = periods
        ends = {
            name: replace(end, period=period)
            for name in ("figure", "upper", "remainder")
            if (end := getattr(amount, name))
        }
        amount = replace(amount, **ends)
    return amount


def periods_around(fact: Fact, passage: Passage, amount: Amount) -> set[str]:
    """Those that its clause names, or else its label, its column, its sentence or its heading."""
    clause = passage.clause_at(amount.start)
    beside = f"{passage.text[clause.start : amount.start]} {passage.text[amount.end : clause.end]}"
    near = beside, passage.label.text, passage.column.text
    for words in near if fact.period_required else (*near, passage.text, passage.heading.text):
        if found := {
            "year" if each[3] else period_named(each[1] or each[2])
            for each in _PERIOD.finditer(words.replace("_", " "))
        }:
            return found
    return set()


def is_an_addition(fact: Fact, passage: Passage, amount: Amount) -> bool:
    """As "another 7 metres" is, unless the fact itself asks how much more."""
    is_added = _ADDED.search(passage.text, max(0, amount.start - 20), amount.start)
    return bool(is_added) and _ADDING.isdisjoint(passage.prepared.vocabulary.of[fact].words)


def has_a_strange_unit(fact: Fact, passage: Passage, amount: Amount) -> bool:
    """As "5 stone" has, where no table knows the word."""
    following = re.match(r" ?([^\W\d]+)", passage.text[amount.end :])
    if amount.figure.unit or is_count(fact.unit) or not following:
        return False
    word = following[1].casefold()
    return word not in word_classes.HARMLESS | word_classes.LINKING | passage.prepared.vocabulary.of[fact].words | {
        "and",
        "but",
    }


def names_another_unit(fact: Fact, passage: Passage) -> bool:
    """As "Weight in lb when full" does, for a fact in kilograms."""
    words = (
        set(re.findall(r"[^\W\d_]{2,}", passage.label.text.casefold())) - word_classes.HARMLESS - word_classes.LINKING
    )
    units = [each for word in words - passage.prepared.vocabulary.of[fact].words for each in known_units(word)]
    measures = [each for each in units if each.dimensions == fact.unit.dimensions or not is_duration(each)]
    is_own = any((each.dimensions, each.factor) == (fact.unit.dimensions, fact.unit.factor) for each in measures)
    return bool(measures) and not (is_own or is_count(fact.unit) or passage.named is fact)


def _about_money(fact: Fact, passage: Passage, amount: Amount, before: str, after: str) -> list[str]:
    figure, clause = amount.figure, passage.clause_at(amount.start).text
    is_bracketed = re.search(r"(?i)(?:\b(?:of|was|is|at)|^) ?\($", before) and after.startswith(")")
    named = f"{passage.label.text} {fact.label} {fact.statement or ''}"
    is_a_loss = (_LOSS.search(clause) and not _LOSS.search(f"{fact.label} {fact.statement}")) or (
        _LOSS.search(passage.label.text)
        and not re.search(r"(?i)profit|surplus", passage.label.text)
        and "profit" in named.lower()
    )
    is_a_loss = is_a_loss and not passage.block.in_period_table  # where brackets give the sign
    faults = ["it may be negative"] * bool(is_bracketed or is_a_loss or re.fullmatch(r"[-–−] ", before))
    is_continental = re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", figure.number) and abs(figure.scale) == 1
    return faults + ["its dot may mark thousands"] * bool(is_continental and passage.source.convention.decimal == ".")


def _follows_a_date(passage: Passage, amount: Amount) -> bool:
    """Or a year, which counts nothing."""
    is_year = re.search(r"\b(?:19|20)\d\d $", passage.text[: amount.start])
    return bool(is_year) or any(
        each.end == amount.start - 1 and not isinstance(each, Amount) for each in passage.figures
    )
