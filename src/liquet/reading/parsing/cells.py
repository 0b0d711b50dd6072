"""One cell or field that holds a fact's value and nothing else. Whatever is left over makes it unreadable."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from liquet.logic.facts import Fact
from liquet.logic.possible import NONE, Members, Possible, Value
from liquet.reading.english import word_classes
from liquet.reading.english.answers import is_blank, is_inapplicable, says_none, yes_or_no
from liquet.reading.english.tick_boxes import BOX, ticked_spans
from liquet.reading.english.tokens import tokenize
from liquet.reading.parsing.identifiers import find_identifiers
from liquet.values.convention import Convention, UnreadableValue
from liquet.values.dates import find_dates, in_english
from liquet.values.quantities import find_amounts
from liquet.values.units import known_units

_UNIT_IN_LABEL = re.compile(r"(?:[(\[](?:in )?([^()\[\]]{1,24})[)\]]|(?:,| in |/|_) ?([^\s_]{1,12}))\W*$")
_FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_PARTIAL = re.compile(r"(?i)^(?:includ\w+|e\.g\.|among others):? |[;, ]+(?:etc\.?|and others?|others?|\.\.\.|…)$")
_DOUBTED = re.compile(r"[?✗✘❌]|~~")
_BETWEEN_CHOICES = re.compile(r"(?i)([,;]? (?:and|but|plus|as well as|[&+]) |[,;] ?)")
_AROUND_A_CHOICE = re.compile(
    r"(?i)(?:(?P<before>not?|never) |(?:both|only|just|also) )?(?P<led>(?:(?:by|via) )?(?P<name>.+?))"
    r"(?: only| too|(?::| [-–]) (?P<answer>yes|no))?\.?"
)
_A_PLAIN_NAME = re.compile(r"[^\W\d_]{2,}(?:[ -][^\W\d_]+){0,2}\.?")
_LONGEST_NAME = 15  # of a choice, in pieces and what parts them


@lru_cache(maxsize=8192)
def plain_words(text: str) -> str:
    """What two spellings of one name have in common: "Site licence?", "site_license"."""
    return " ".join(f"{'un' * token.opposed}{token.stem}" for token in tokenize(text.replace("_", " ")))


@lru_cache(maxsize=4096)
def split_unit(label: str) -> tuple[str, str]:
    """A label or header such as "Weight (kg)", as its name and its unit."""
    found = _UNIT_IN_LABEL.search(label.rstrip("?:"))
    if found and known_units(unit := (found[1] or found[2]).strip()) and not re.search(r"w[/_]w\W*$", label):
        return label[: found.start()].strip(), "%" if "%" in label else unit
    return label, "%" if "%" in label else ""


class Labels:
    """Which fact a label or a column's header names, to the letter."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._facts: dict[str, Fact | None] = {}
        self._all = facts = list(facts)
        self._exactly = {fact.name: fact for fact in facts}  # two names may have one stem
        for fact in facts:
            for name in {plain_words(each) for each in (fact.label, *fact.aliases, fact.question) if each}:
                self._facts[name] = None if name in self._facts else fact  # a shared label names neither
        for fact in (each for each in facts if each.unit.name and not known_units(each.unit.name)):
            self._facts.setdefault(plain_words(f"{fact.name} ({fact.unit.name})"), fact)  # "Pay (USD a week)"
        self._facts |= {plain_words(fact.name): fact for fact in facts}

    @property
    def names(self) -> Iterable[str]:
        """As plain words."""
        return self._facts.keys()

    def named(self, label: str) -> Fact | None:
        bare = split_unit(label)[0]
        exact = self._exactly.get(bare.strip().lower().replace(" ", "_"))
        return exact or self._facts.get(plain_words(label)) or self._facts.get(plain_words(bare))

    def resembling(self, label: str) -> list[Fact]:
        """Those with a name that has all of its words, or none but its words."""
        words = set(plain_words(split_unit(label)[0]).split())
        names = ((fact, set(plain_words(name).split())) for fact in self._all for name in (fact.label, *fact.aliases))
        return [fact for fact, name in names if words and (name <= words or words <= name)]


def as_cell(value: object) -> str:
    """A value from JSON or YAML, as it would be written in a cell."""
    if isinstance(value, list):
        return "; ".join(map(str, value)) or "none"
    return "" if value is None else str(value)


def read_cell(fact: Fact, cell: str, convention: Convention, unit: str = "") -> Possible:
    """Nothing for a blank or a "TBC". `unit` is the one that the header gives."""
    cell = " ".join(cell.split()).translate(_FULL_WIDTH)
    if _has_boxes(fact, cell):
        cell = ("; " if fact.choices else " or ").join(_ticked(cell))
    if fact.type == "choice" and (chosen := _choices(fact, cell)):
        return chosen
    if fact.choices and (key := _keys(fact).get(_bare(cell))) and not _DOUBTED.search(cell):
        return (Members(frozenset([key])),)
    if is_blank(cell) or (is_inapplicable(cell) and fact.type != "text"):
        return ()
    match fact.type:
        case "boolean" if (answer := yes_or_no(cell, whole=True)) is not None:
            return (answer,)
        case "boolean":
            raise UnreadableValue(f'"{cell}" is neither yes nor no')
        case "choice":
            raise UnreadableValue(f'"{cell}" is not one of {", ".join(fact.values)}')
        case "number":
            return (_number(fact, cell, convention, unit),)
        case "date":
            return (_date(in_english(cell, convention), convention),)
        case "text":
            return (_text(fact, cell),)
        case "set":
            return (_several_choices(fact, cell) if fact.choices else _members(fact, cell),)
        case _:
            raise UnreadableValue("a list of records needs a table")


@lru_cache(maxsize=256)
def _keys(fact: Fact) -> dict[str, str]:
    """By each way to say one."""
    values = fact.values or fact.choices
    keys = {_bare(phrase): key for key, phrases in values.items() for phrase in phrases}
    return keys | {_bare(key): key for key in values}


def _choices(fact: Fact, cell: str) -> Possible:
    keys = _keys(fact)
    for options in ([cell], re.split(r"(?i),? or |, | ?/ ?", cell) if re.search(r"(?i) or |/", cell) else [cell]):
        if all(_bare(option) in keys for option in options):
            return tuple(dict.fromkeys(keys[_bare(option)] for option in options))
    return ()


def _has_boxes(fact: Fact, cell: str) -> bool:
    """Beside options, that is. A box by itself is a plain yes or no, and an option's own name may have an "(x)"."""
    if not (fact.values or fact.choices or fact.type == "boolean") or not BOX.search(cell) or BOX.fullmatch(cell):
        return False
    options = (fact.values or fact.choices).items()
    return not any(cell.casefold() == each.casefold() for key, phrases in options for each in (key, *phrases))


def _ticked(cell: str) -> list[str]:
    if (spans := ticked_spans(cell)) is None:
        raise UnreadableValue(f'it is not plain which words the boxes in "{cell}" belong to')
    return [cell[start:end].strip(" ,;") for start, end in spans]


def _several_choices(fact: Fact, cell: str) -> Members:
    """A plain name that is no choice makes the set partial. Any other words may take a choice back."""
    if says_none(cell):
        return Members(frozenset())
    listed, partial = _PARTIAL.subn("", cell)
    refusal = UnreadableValue(f'"{cell}" is not a plain list of some of {", ".join(fact.choices)}')
    members, denied, denial_runs_on = set[str](), set[str](), False
    for before, item in _items(fact, listed):
        key, denial = _chosen(fact, item)
        is_doubted = (denial_runs_on and ";" not in before) or "but" in before.lower()
        if _DOUBTED.search(item) or (is_doubted and not denial) or not (key or _is_a_stranger(fact, item)):
            raise refusal
        if key:
            (denied if denial else members).add(key)
        partial, denial_runs_on = partial + (not key), denial == "before"
    if not members or members & denied:
        raise refusal
    return Members(frozenset(members), bool(partial))


def _items(fact: Fact, listed: str) -> Iterator[tuple[str, str]]:
    """Each after what parts it from the last. A choice's own name may have an "and" or a comma."""
    pieces, at = ["", *_BETWEEN_CHOICES.split(listed)], 1
    while at < len(pieces):
        ends = range(min(len(pieces), at + _LONGEST_NAME), at, -2)
        end = next((each for each in ends if _chosen(fact, "".join(pieces[at:each]))[0]), at + 1)
        if item := "".join(pieces[at:end]).strip():
            yield pieces[at - 1], item
        at = end + 1


def _chosen(fact: Fact, item: str) -> tuple[str | None, str]:
    """The choice that it names, and whether a denial stands "before" it or "after"."""
    if key := _keys(fact).get(_bare(item)):
        return key, ""
    found = _AROUND_A_CHOICE.fullmatch(item.strip())
    if not found or (found["before"] and found["answer"]):
        return None, ""
    key = _keys(fact).get(_bare(found["name"])) or _keys(fact).get(_bare(found["led"]))
    return key, "before" if found["before"] else "after" * (yes_or_no(found["answer"] or "", whole=True) is False)


def _is_a_stranger(fact: Fact, item: str) -> bool:
    tokens, words = tokenize(item), f" {plain_words(item)} "
    return (
        bool(_A_PLAIN_NAME.fullmatch(item))
        and all(each.weight for each in tokens[tokens[0].word in ("by", "a", "the") :])
        and not (word_classes.unsettling(tokens) or word_classes.may_change(tokens))
        and not any(each.word.endswith(("ed", "ly")) for each in tokens)
        and not any(f" {each} " in words for each in _keys(fact))
    )


def _bare(phrase: str) -> str:
    signs = "".join(re.findall(r"[+<>≤≥]|-$", phrase))  # "A+" is not "A"
    return plain_words(re.sub(r"(?i)^(?:an?|the) (?=\w\w)", "", phrase)) + signs


def _number(fact: Fact, cell: str, convention: Convention, unit: str) -> Value:
    cell = "0" if says_none(cell) else cell.removesuffix(".")
    amounts = find_amounts(cell)
    if len(amounts) != 1 or amounts[0].start or not _names_the_unit(fact, cell[amounts[0].end :]):
        raise UnreadableValue(f'"{cell}" is not one amount')
    return amounts[0].value(fact.unit, convention, assumed=unit, equivalents=fact.equivalents)


def _names_the_unit(fact: Fact, rest: str) -> bool:
    own = plain_words(f"{fact.unit.name} {fact.label} w/w").split()
    return all(word in own for word in plain_words(rest).split())


def _date(cell: str, convention: Convention) -> Value:
    if re.fullmatch(r"\d{5}(?:\.\d+)?", cell):
        raise UnreadableValue(
            f'"{cell}" may be a spreadsheet\'s day number; format the column as dates and save it again'
        )
    dates = find_dates(cell)
    if len(dates) != 1 or re.search(
        r"\w", cell[: dates[0].start].lower().replace("between", "") + cell[dates[0].end :]
    ):
        raise UnreadableValue(f'"{cell}" is not one date')
    return dates[0].value(convention)


def _text(fact: Fact, cell: str) -> str:
    if says_none(cell) or is_inapplicable(cell):
        return NONE
    if not fact.pattern:
        return cell
    found = {each.value for each in find_identifiers(fact, cell)}
    if len(found) != 1:
        raise UnreadableValue(f'"{cell}" is not one value of the form {fact.pattern}')
    return found.pop()


def _members(fact: Fact, cell: str) -> Members:
    if says_none(cell):
        return Members(frozenset())
    listed, partial = _PARTIAL.subn("", cell)
    members: set[str] = set()
    for item in filter(None, map(str.strip, re.split(r";" if ";" in listed else r", |,(?!\d)", listed))):
        found = {each.value for each in find_identifiers(fact, item)}
        members |= found or (set() if fact.pattern else {item})
        partial += bool(fact.pattern and not found)  # a name that no list knows could be anything
    if not members:
        raise UnreadableValue(f'"{cell}" has no value of the form {fact.pattern}')
    return Members(frozenset(members), bool(partial))
