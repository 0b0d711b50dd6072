"""What a schedule says that the law says: each figure and each source, with its line.

This reads the file's own nodes, since loading converts units and works constants out.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from liquet.authoring.figures import Figure, figures_in, figures_in_prose
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.units import COUNT, Unit
from liquet.logic.workings import with_parts
from liquet.schedule.conditions import filled
from liquet.schedule.measures import SPELLING
from liquet.schedule.nodes import Node
from liquet.values.units import is_count, parse_unit

_COMPARISONS = ("is", "at_most", "less_than", "at_least", "more_than")
_BRANCHES = ("all", "any", "of", "not", "if", "then", "else", "every", "some", "none", "where", "when", "table")
_DATES = {"from": "at_least", "until": "at_most"}
_MIRRORED = {"at_most": "at_least", "at_least": "at_most", "less_than": "more_than", "more_than": "less_than"}
_OPERATOR = re.compile(r" ([-+*×/]) |(?<!dB)[()]|, (?!\d{4}$)")
_NAME = re.compile(r"[^\W\d][\w.$-]*")
_DAYS = parse_unit("days")
_CONVERSIONS = {  # factors that only change a unit. In any other unit, 1 is.
    COUNT: (12, 52, 100, 365, 1000),
    parse_unit("%"): (100,),
    parse_unit("minutes"): (60,),
    parse_unit("hours"): (1, 24),
    _DAYS: (1, 7, 365, 366),
    parse_unit("weeks"): (1, 52),
    parse_unit("months"): (1, 12),
}


@dataclass(frozen=True, slots=True)
class Source:
    user: str  # the exemption or condition
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Stated:
    user: str
    line: int
    figure: Figure
    sources: tuple[str, ...]  # any of which may have it
    divides: bool = False  # so that the 2 of "pay / 2" may be a half


@dataclass(frozen=True, slots=True)
class _Place:
    user: str
    source: str = ""
    unit: Unit | None = None  # of a bare number
    bound: str | None = None

    def stated(self, node: Node, figure: Figure, *, divides: bool = False) -> Stated:
        return Stated(self.user, node.line, figure, (self.source,), divides)


Said = Iterator[Source | Stated]


class Statements:
    """Of a schedule that has loaded, and so has no mistakes."""

    def __init__(self, root: Node, schedule: Schedule) -> None:
        self._top, self._schedule = root.entries(), schedule
        self._derived, self._definitions = self._named("derived"), self._named("definitions")
        self._facts = dict(schedule.facts)
        self._resting: dict[Fact, dict[str, None]] = {}  # the sources of what tests each fact that may be worked out

    def of_rules(self) -> Said:
        yield from self._conditions(self._top.get("scope"), _Place("scope"))
        for exemption in self._top["exemptions"].items():
            keys = exemption.entries()
            own = {key: node for key, node in keys.items() if key in ("source", *_DATES)}
            place = _Place(keys["id"].text(), _words(keys.get("source")))
            yield from self._part(replace(exemption, value=own), place)
            if "requires" in keys:
                yield from self._part(keys["requires"], place)
            for formula in _scalars([keys["term"]] if "term" in keys else []):
                yield from self._formula(formula, place) if _words(formula) else ()
            yield from self._conditions(keys.get("scope"), place)
            yield from self._conditions(keys["conditions"], place)
        yield from self._workings()

    def obligations(self) -> Iterator[tuple[Source, list[Stated]]]:
        """Each one's words, which may cite a provision, with the figures in them and in its due date."""
        for keys in (each.entries() for each in self._top["exemptions"].items()):
            for each in keys["obligations"].items() if "obligations" in keys else ():
                own = each.value if isinstance(each.value, dict) else {"text": each}
                words = own["text"]
                place = _Place(keys["id"].text(), words.text())
                figures = [place.stated(words, figure) for figure in in_words(words.text())]
                due = self._formula(own["due"], place) if "due" in own else ()
                figures += [said for said in due if isinstance(said, Stated)]
                yield Source(place.user, words.line, place.source), figures

    def omits(self) -> list[Source]:
        return [Source("omits", e.line, e.text()) for e in self._top["omits"].items()] if "omits" in self._top else []

    def _named(self, section: str) -> dict[str, Node]:
        return self._top[section].entries() if section in self._top else {}

    def _conditions(self, node: Node | None, place: _Place) -> Said:
        for each in node.items() if node else ():
            yield from self._part(each, replace(place, user=f"{place.user}.{each.entries()['id'].text()}"))

    def _workings(self) -> Said:
        """A fact has no source, so a figure that works it out may be in that of any test which rests on it."""
        sources: dict[str, dict[str, None]] = {}
        for tested, own in self._resting.items():
            parts = with_parts(self._schedule, [tested.name])
            for fact in (each for each in self._schedule.worked_out if each.name in parts):
                sources.setdefault(fact.family, {}).update(own)
        for name, node in (each for each in self._named("facts").items() if each[0] in sources):
            for formula in _scalars([node.entries()["worked_out"]]):
                for said in self._formula(formula, _Place(name)):
                    if isinstance(said, Stated) and not any(said.sources):
                        yield replace(said, sources=tuple(sources[name]))
                    else:
                        yield said

    def _part(self, node: Node, place: _Place) -> Said:
        """A test, a derived figure, a row of its table, or a list of any of them."""
        if not isinstance(node.value, dict):
            yield from (said for each in node.value if isinstance(each, Node) for said in self._part(each, place))
            return
        keys = node.value
        if source := _words(keys.get("source")):
            place = replace(place, source=source)
            yield Source(place.user, keys["source"].line, source)
        yield from (below := list(self._within(keys, place)))
        # Its words may sum up limbs that have sources of their own.
        sources = tuple(dict.fromkeys([place.source, *(each.text for each in below if isinstance(each, Source))]))
        for each in in_words(_words(keys.get("text"))):
            yield Stated(place.user, keys["text"].line, each, sources)

    def _within(self, keys: dict[str, Node], place: _Place) -> Said:
        subject = _words(keys.get("fact"))
        if records := self._facts.get(subject or _words(keys.get("count") or keys.get("over"))):
            self._facts |= {each.name: each for each in records.fields}  # two lists may have fields of one name
        yield from self._behind(subject, replace(place, unit=None, bound=None))
        for key, node in keys.items():
            if key in _BRANCHES:
                yield from self._part(node, place)
            elif key == "meets":
                yield from self._defined(node.text(), keys["with"].entries() if "with" in keys else {}, place)
            elif key in _DATES:
                yield from self._formula(node, replace(place, unit=None, bound=_DATES[key]))
            elif key in ("formula", "sum", "value", "otherwise") or (key == "within" and node.text()[0].isdigit()):
                yield from self._formula(node, place)
            elif key in _COMPARISONS and self._is_ordered(subject):
                bound = None if key == "is" else key
                yield from self._formula(node, replace(place, unit=self._unit(subject), bound=bound))
            elif key == "at_least" and 1 < node.whole() < len(keys["of"].items()):
                yield place.stated(node, Figure(node.text(), Fraction(node.whole()), bound=key))

    def _defined(self, name: str, arguments: dict[str, Node], place: _Place) -> Said:
        """A figure that is passed in may be in the provision of whatever passes it."""
        passed = {each.value for node in _scalars(arguments.values()) for each in figures_in(_words(node), SPELLING)}
        for said in self._part(filled(self._definitions[name], arguments), place):
            if isinstance(said, Stated) and said.figure.value in passed:
                yield replace(said, sources=(*said.sources, place.source))
            else:
                yield said

    def _behind(self, name: str, place: _Place) -> Said:
        if name in self._derived:
            yield from self._part(self._derived[name], place)
        elif (fact := self._facts.get(name)) and fact in self._schedule.worked_out:
            self._resting.setdefault(fact, {})[place.source] = None

    def _formula(self, node: Node, place: _Place) -> Said:
        pieces = _OPERATOR.split(" ".join(node.text().replace("×", "*").split()))
        operands, operators = [each.strip() for each in pieces[::2]], [None, *pieces[1::2], None]
        if len(operands) > 1:
            # "A date less 14 days" at the most is 14 days before it at the least.
            is_shift = operators in ([None, "+", None], [None, "-", None]) and not place.unit
            bound = _MIRRORED.get(place.bound or "") if "-" in operators else place.bound
            place = replace(place, unit=None, bound=bound if is_shift else None)
        for at, operand in enumerate(operands):
            own = replace(place, bound=None) if len(operands) > 1 and not at else place
            if _NAME.fullmatch(operand):
                yield from self._behind(operand, own)
                continue
            for each in figures_in(operand, SPELLING)[:1]:
                figure = replace(each, written=operand, bound=own.bound)
                if own.unit and not each.units and not is_count(own.unit):
                    figure = replace(figure, written=f"{operand} {own.unit.name}", units=(own.unit,))
                if not _is_neutral(figure, {*operators[at : at + 2]}):
                    yield own.stated(node, figure, divides=operators[at] == "/")

    def _is_ordered(self, name: str) -> bool:
        return name in self._derived or (name in self._facts and self._facts[name].type in ("number", "date"))

    def _unit(self, name: str) -> Unit | None:
        if name in self._derived:
            return self._schedule.derived[name].measure
        return self._facts[name].unit if self._facts[name].type == "number" else None


def in_words(text: str) -> Iterator[Figure]:
    """The figures in an author's own words, where "one of the three limits, over a year" has none."""
    for each in figures_in_prose(text):
        is_measured = each.units and not re.search(r"\ban? ", each.written)
        is_prose = not (is_measured or each.bound or re.search(r"\d", each.written))
        if not (is_prose or _is_neutral(each, set())):
            yield each


def _is_neutral(figure: Figure, beside: set[str | None]) -> bool:
    """Whether it is arithmetic, which no law need spell out. `beside` has the operators next to it."""
    if figure.value == 0 or (figure.value == 1 and not figure.units):
        return True
    if beside.isdisjoint("*/"):
        return figure.value == 1 and _DAYS in figure.units and not beside.isdisjoint("+-")
    unit = replace(figure.units[0], period=None) if figure.units else COUNT
    return figure.value in _CONVERSIONS.get(unit, (1,))


def _words(node: Node | None) -> str:
    return node.value.strip() if node and isinstance(node.value, str) and not node.is_null else ""


def _scalars(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        inner = node.value.values() if isinstance(node.value, dict) else node.value
        yield from [node] if isinstance(inner, str) else _scalars(inner)
