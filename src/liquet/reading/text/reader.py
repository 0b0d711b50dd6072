"""The reader that needs no model: it matches the schedule's own words against each clause."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from liquet.documents.document import Document, Dossier
from liquet.logic.facts import Fact
from liquet.logic.possible import NONE
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Among
from liquet.reading.cells import Labels, read_cell, split_unit
from liquet.reading.combine import combine
from liquet.reading.english.negation import find_denials
from liquet.reading.findings import Evidence, Finding, Flag, Reading
from liquet.reading.layout.page import Page
from liquet.reading.text.amounts import read_dates, read_numbers
from liquet.reading.text.booleans import read_boolean
from liquet.reading.text.choices import read_choice
from liquet.reading.text.claim import Claim, claim_of, compare
from liquet.reading.text.clause import Words, clauses_of
from liquet.reading.text.focus import LONG, add_section_titles, focus, section_about
from liquet.reading.text.orders import flag_orders, mark_orders
from liquet.reading.text.periods import in_their_periods
from liquet.reading.text.records import read_records
from liquet.reading.text.scaled import apply_scales
from liquet.reading.text.scene import Scene
from liquet.reading.text.scorecard import Cards, shipped_cards, weigh
from liquet.reading.text.sets import read_set
from liquet.reading.text.settle import RULES, settle
from liquet.reading.text.texts import read_text
from liquet.reading.text.topics import Hits, Topics
from liquet.values.convention import Convention, UnreadableValue, shows_decimal_comma
from liquet.values.units import is_money


@dataclass(frozen=True, slots=True)
class Survey:
    """All that one document may be saying."""

    document: Document
    convention: Convention
    scenes: list[Scene]
    claims: dict[Fact, list[Claim]]
    orders: list[Flag]  # the passages that give the reviewer orders

    def any_numbers(self, fact: Fact, scenes: Iterable[Scene]) -> list[Claim]:
        """Every number in these clauses that could be the fact's, even with none of its words near."""
        found = [
            (scene.clause, claim)
            for scene in scenes
            for claim in read_numbers(scene, [fact], self.convention, unprompted=True)
        ]
        apply_scales(found, self.document.text)
        return [claim for _, claim in found]


class TextReader:
    """With `labelled_only` it states only what stands under a fact's own label, and points to the rest."""

    def __init__(
        self, schedule: Schedule, convention: Convention, *, labelled_only: bool = False, cards: Cards | None = None
    ) -> None:
        self.name = "fields" if labelled_only else "text"
        self.models: Mapping[str, str] = {}
        self.together = 1
        self._facts = list(schedule.facts.values())
        self._absences = _absences(schedule)
        self._convention, self._labelled_only = convention, labelled_only
        self._cards = cards or shipped_cards()
        self._topics, self._labels = Topics(self._facts), Labels(self._facts)
        self._of_type: dict[str, list[Fact]] = defaultdict(list)
        for fact in self._facts:
            self._of_type[fact.type].append(fact)

    def read_all(self, dossiers: Sequence[Dossier]) -> list[Reading]:
        return [self.read(each) for each in dossiers]

    def read_surveys(self, dossiers: Sequence[Sequence[Survey]], leaving: Container[Fact] = ()) -> list[Reading]:
        return [self._reading(surveys) for surveys in dossiers]

    def read(self, dossier: Dossier) -> Reading:
        return self._reading(map(self.survey, dossier.documents))

    def _reading(self, surveys: Iterable[Survey]) -> Reading:
        return reading_of(self._facts, surveys, partial(settle, labelled_only=self._labelled_only))

    def survey(self, document: Document) -> Survey:
        convention = self._convention.completed_by(document.text)
        if convention.decimal is None and not shows_decimal_comma(document.text):
            convention = replace(convention, decimal=".")  # English prose writes 1,500 for fifteen hundred
        page = Page(document, lambda label: self._labels.named(label) is not None)
        memory: dict[Words, Hits] = {}
        clauses = list(clauses_of(page.passages))
        mark_orders(clauses)
        if len(clauses) > LONG:
            add_section_titles(clauses, document.text)
        scenes = [Scene(clause, self._topics, self._labels, memory) for clause in clauses]
        found = [
            (scene.clause, claim)
            for scene in scenes
            for claim in self._in_clause(scene, convention, len(scenes) > LONG)
        ]
        apply_scales(found, document.text)
        claims = in_their_periods(found, self._facts)
        compare(claims)
        focus(claims, len(scenes))
        for fact in self._of_type["set"]:
            section = section_about(fact, document.text) if len(scenes) > LONG else None
            within = [each for each in scenes if not section or section[0] <= each.clause.quote[0] < section[1]]
            claims += read_set(within, fact, sectioned=section is not None)
        for fact in self._of_type["records"]:
            claims += read_records(page.tables, fact, convention, document.text)
        weigh(claims, self._cards)
        by_fact: dict[Fact, list[Claim]] = {fact: [] for fact in self._facts}
        for claim in claims:
            by_fact[claim.fact].append(claim)
        return Survey(document, convention, scenes, by_fact, list(flag_orders(clauses, document)))

    def _in_clause(self, scene: Scene, convention: Convention, is_long: bool) -> Iterator[Claim]:
        clause = scene.clause
        if scene.named and (field := _plain_field(scene, convention)):
            yield field
            return
        for fact in dict.fromkeys(topic.fact for topic in scene.touched):
            if fact.type == "choice":
                yield from read_choice(scene, fact)
            if not scene.may_be_about(fact) or (is_long and not (clause.prompt or scene.is_much_about(fact))):
                continue
            if not clause.answered:
                yield claim_of(
                    scene, fact, "lead", (), denied=bool(clause.body.denials), boolean=fact.type == "boolean"
                )
            if fact.type == "boolean":
                yield from read_boolean(scene, fact)
        for fact in self._of_type["text"]:
            yield from read_text(scene, fact, self._absences[fact])
        if self._of_type["number"]:
            yield from read_numbers(scene, self._of_type["number"], convention)
        if self._of_type["date"]:
            yield from read_dates(scene, self._of_type["date"], convention)


def reading_of(
    facts: Sequence[Fact], surveys: Iterable[Survey], settled: Callable[[Sequence[Claim], Document], Finding]
) -> Reading:
    findings: dict[Fact, list[Finding]] = {fact: [] for fact in facts}
    flags: list[Flag] = []
    for survey in surveys:
        for fact, own in survey.claims.items():
            findings[fact].append(settled(own, survey.document))
            if findings[fact][-1].possible:
                flags += _cautions(own, survey.document)
        flags += survey.orders
    return Reading({fact.name: combine(found) for fact, found in findings.items()}, tuple(flags))


def _absences(schedule: Schedule) -> dict[Fact, list[str]]:
    """A condition that a text fact be absent is often worded just as documents word it."""
    found: dict[Fact, list[str]] = defaultdict(list)
    for condition in (each for exemption in schedule.exemptions for each in exemption.conditions):
        match condition.test:
            case Among(fact, tuple(values), True) if values == (NONE,) and find_denials(
                condition.text, 0, len(condition.text)
            ):
                found[fact].append(condition.text)
    return found


def _plain_field(scene: Scene, convention: Convention) -> Claim | None:
    """A fact's own label, with its value and nothing else."""
    fact, clause = scene.named, scene.clause
    passage = clause.passage
    if (
        not fact
        or clause.under_order
        or clause.previous
        or passage.quoted
        or passage.column
        or fact.type in ("set", "records")
    ):
        return None
    if fact.type == "text" and (clause.markers or len(clause.siblings) > 1 or passage.above):
        return None
    try:
        possible = read_cell(fact, passage.body.text, convention, split_unit(clause.prompt.text)[1])
    except UnreadableValue:
        return None
    if not possible or (fact.type == "number" and any(each.isalpha() for each in passage.body.text[:1])):
        return None
    quote = (clause.quote[0], max(clause.quote[1], passage.body.span()[1]))
    return Claim(
        fact,
        "certain",
        {},
        [quote],
        possible,
        labelled=True,
        rough=passage.body.text[0] in "~≈",
        place=clause.place,
        scene=scene,
    )


def _cautions(claims: Sequence[Claim], document: Document) -> Iterator[Flag]:
    for claim in claims:
        if claim.chance >= RULES.sure and not claim.mood:
            fact, where = claim.fact, Evidence.at(document, *claim.quotes[0])
            if claim.rough:
                yield Flag("approximate", f"{fact.label} is given only roughly.", where)
            if claim.card == "count" and claim.features["unitless"] and not (claim.labelled or is_money(fact.unit)):
                yield Flag("unit", f"{fact.label} has no unit, and is taken to be in {fact.unit.name}.", where)
