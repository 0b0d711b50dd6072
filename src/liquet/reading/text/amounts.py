"""Which fact a number or a date in a clause belongs to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from liquet.logic.facts import Fact
from liquet.logic.possible import Value
from liquet.reading.cells import split_unit
from liquet.reading.english.answers import says_none
from liquet.reading.english.extents import extents_named, extents_of
from liquet.reading.english.prospects import is_a_change, was_moved
from liquet.reading.layout.excerpt import Span
from liquet.reading.text.booleans import denials_of
from liquet.reading.text.claim import Claim, claim_of
from liquet.reading.text.match import Match
from liquet.reading.text.scene import Features, Scene
from liquet.values.convention import Convention, UnreadableValue
from liquet.values.dates import find_dates
from liquet.values.numbers import IN_WORDS
from liquet.values.quantities import Amount, find_amounts
from liquet.values.units import is_count, known_units

_A_MAXIMUM = re.compile(r"(?i)\b(?:max(?:imum)?|highest|largest|greatest|biggest|longest|heaviest|peak|most)\b")
_A_MINIMUM = re.compile(r"(?i)\b(?:min(?:imum)?|lowest|smallest|least|shortest|youngest)\b")
_NUMBERS_A_THING = re.compile(
    r"(?i)(?:\b(?:no|nos|ref|ext|extension|page|section|part|item|line|form|rev|version|room|unit|suite|tel|phone|fax"
    r"|rule|notice|schedule|table|box|question|step)\.? ?|#|\b[A-Z]{1,3}-)$"
)
_ONE_OF_THEM = re.compile(r"(?i)\b(?:any|each|every|this|that|which|the|no|in|of) one\W?$")
_EACH = re.compile(r"(?i)\b(?:each|apiece|per \w+|average|typical\w*|usual\w*)\b")
_A_PART = re.compile(
    r"(?i)\b(?:of (?:which|whom|them|these|those|that)|so far|to date|another|further|plus|extra|additional)\b"
)
_NUMBER_WORDS = frozenset(re.findall("[a-z]{3,}", IN_WORDS)) - {"and", "point"}
_A_UNIT = re.compile(
    r"(?i)\ban? (?:single|tonne|ton|kilo|lit|gram|pound|gallon|hour|day|week|month|year|metre|meter|mile|acre)|[¼-¾⅓-⅞]"
)
_MOST_FIGURES = 30  # in one clause; among more, none can be told to be a fact's, and the clause is only a lead
_YEAR = re.compile(r"(?:19|20)\d\d")


def read_dates(scene: Scene, facts: Sequence[Fact], convention: Convention) -> Iterator[Claim]:
    body = scene.clause.body
    dates = find_dates(body.excerpt.text, body.start, body.end)
    spans = [(each.start, each.end) for each in dates]
    for written, span in zip(dates, spans, strict=True):
        for fact in facts:
            claim = claim_of(scene, fact, "date", (), **_placed(scene, fact, facts, span, spans))
            claim.written = body.excerpt.text[slice(*span)]
            try:
                claim.possible = (written.value(convention),)
            except UnreadableValue as error:
                claim.note = str(error)
            if was_moved(_around(scene, span)[0]):
                claim.possible, claim.note = (), "This day may no longer hold."
            if not _is_denied(scene, span):
                yield claim


def read_numbers(
    scene: Scene, facts: Sequence[Fact], convention: Convention, *, unprompted: bool = False
) -> Iterator[Claim]:
    """With `unprompted`, a bare number is proposed even where none of the fact's words is near it."""
    clause = scene.clause
    amounts = [each for each in _amounts(scene) if not _is_in_a_name(each, clause.body.excerpt.text, facts)]
    if len(amounts) > _MOST_FIGURES:
        return
    fitted: set[Fact] = set()
    assumed = split_unit(clause.prompt.text)[1] or _column_unit(clause.passage.column.text)
    for amount in amounts:
        if _is_denied(scene, (amount.start, amount.end)) and not amount.bound:
            continue
        fitting = [fact for fact in facts if _may_measure(amount, fact, assumed, scene, unprompted)]
        fitted.update(fitting)
        alike = [(each.start, each.end) for each in amounts if _same_kind(each, amount)]
        for fact in fitting:
            features = _placed(scene, fact, fitting, (amount.start, amount.end), alike)
            has_unit = bool(amount.figure.unit or assumed) and not is_count(fact.unit)
            claim = claim_of(
                scene, fact, "measure" if has_unit else "count", (), **features, **_written(scene, fact, amount)
            )
            claim.rest_on(token for token in clause.body.tokens if amount.start <= token.start < amount.end)
            unit = "" if amount.figure.unit else assumed or fact.unit.name
            claim.written = f"{clause.body.excerpt.text[amount.start : amount.end]} {unit}".strip()
            claim.rough = amount.bound == "about"
            try:
                claim.possible = (_value(amount, fact, convention, assumed),)
            except UnreadableValue as error:
                claim.note = str(error)
            if _caps_another_thing(amount, fact, scene):
                claim.possible, claim.note = (), "This may be a limit on something else."
            if is_a_change(*_around(scene, (amount.start, amount.end)), f"{fact.label} {fact.statement}"):
                claim.possible, claim.note = (), "This may be a change, and not the whole amount."
            yield claim
    for fact in facts if scene.touched else ():
        if fact not in fitted and (zero := _zero(scene, fact)):
            yield zero


def _amounts(scene: Scene) -> list[Amount]:
    body = scene.clause.body
    text = body.excerpt.text
    if not any(token.word in _NUMBER_WORDS or not token.word.isalpha() for token in body.tokens) and not _A_UNIT.search(
        body.text
    ):
        return []
    dates = find_dates(text, body.start, body.end)
    edges = [body.start, *(edge for each in dates for edge in (each.start, each.end)), body.end]
    found = [
        each for start, end in zip(edges[::2], edges[1::2], strict=True) for each in find_amounts(text, start, end)
    ]
    return [
        each
        for each in found
        if not _NUMBERS_A_THING.search(text[max(body.start, each.start - 12) : each.start]) or each.figure.unit
        if not _ONE_OF_THEM.search(text[max(body.start, each.start - 6) : each.figure.start + 4])
    ]


def _is_in_a_name(amount: Amount, text: str, facts: Sequence[Fact]) -> bool:
    """The 16 of "Children under 16" is no value, where that is what the schedule calls a fact."""
    words = " ".join([*text[max(0, amount.start - 40) : amount.start].split()[-1:], text[amount.start : amount.end]])
    names = (name for fact in facts for name in (fact.label, *fact.aliases) if any(map(str.isdigit, name)))
    return " " in words and any(f" {words.casefold()} " in f" {name.casefold()} " for name in names)


def _column_unit(header: str) -> str:
    return header if known_units(header) else split_unit(header)[1]


def _may_measure(amount: Amount, fact: Fact, assumed: str, scene: Scene, unprompted: bool) -> bool:
    if _is_another_extent(amount, fact, scene):
        return False
    if amount.figure.unit:
        lawful = any(each in fact.equivalents for each in amount.figure.units)
        return amount.measures(fact.unit) or lawful or (all(map(is_count, amount.figure.units)) and is_count(fact.unit))
    if assumed and any(each.dimensions == fact.unit.dimensions for each in known_units(assumed)):
        return True
    match = scene.match(fact)
    if is_count(fact.unit) and _counts_the_others(match, scene):
        return False
    return bool(match.hits or unprompted) and (is_count(fact.unit) or not assumed)


def _is_another_extent(amount: Amount, fact: Fact, scene: Scene) -> bool:
    if not (own := _extents(fact)):
        return False
    said = extents_of(*_around(scene, (amount.start, amount.end)))
    return bool(said) and not said & own


def _around(scene: Scene, span: Span) -> tuple[str, str]:
    """The words just before a value, which may be its label's, and those just after."""
    body = scene.clause.body
    before = body.excerpt.text[max(body.start, span[0] - 40) : span[0]]
    return f"{scene.clause.prompt.text}: {before}"[-40:], body.excerpt.text[span[1] : min(body.end, span[1] + 40)]


@lru_cache(maxsize=1024)
def _extents(fact: Fact) -> set[str]:
    is_length = fact.unit.dimensions == known_units("m")[0].dimensions
    return extents_named(" ".join([fact.label, *fact.aliases, fact.statement or ""])) if is_length else set()


def _caps_another_thing(amount: Amount, fact: Fact, scene: Scene) -> bool:
    """ "The slip takes up to 9 m in length" is about the slip, and gives no length of a hull."""
    body, match = scene.clause.body, scene.match(fact)
    if not body.excerpt.text[amount.start : amount.end].lower().startswith("up to") or scene.clause.prompt:
        return False
    subject = [token for token in body.content if token.start < amount.start]
    return any(token.weight == 1 for token in subject) and not any(map(match.has, subject))


def _counts_the_others(match: Match, scene: Scene) -> bool:
    """A count of those who are is no count of those who are not."""
    negative = any(
        each.denied or any(term.opposed for slot in each.slots for term in slot) for each in match.topic.wordings
    )
    denied = bool(scene.clause.body.denials or scene.clause.prompt.denials)
    return negative and (bool(match.opposites()) ^ denied) != match.wording.denied


def _same_kind(one: Amount, other: Amount) -> bool:
    return one.measures(other.figure.units[0]) if other.figure.units else not one.figure.unit


def _value(amount: Amount, fact: Fact, convention: Convention, assumed: str) -> Value:
    """To "Highest reading", "no more than 4" gives the highest."""
    named = f"{fact.label} {fact.statement or ''}"
    if (amount.bound in ("peak", "at_most") and _A_MAXIMUM.search(named)) or (
        amount.bound == "floor" and _A_MINIMUM.search(named)
    ):
        amount = replace(amount, bound=None)
    return amount.value(fact.unit, convention, assumed=assumed, equivalents=fact.equivalents)


def _is_denied(scene: Scene, span: Span) -> bool:
    body = scene.clause.body
    return any(
        denial.end <= span[0]
        and sum(token.weight for token in body.tokens if denial.end <= token.start < span[0]) < 1.5
        for denial in body.denials
    )


def _placed(scene: Scene, fact: Fact, rivals: Sequence[Fact], span: Span, others: Sequence[Span]) -> Features:
    """Where the value stands among the fact's words, and among other values of its kind."""
    body = scene.clause.body
    tokens = Match(scene.topics.of[fact], scene.in_body).tokens
    own = [token for token in tokens if not span[0] <= token.start < span[1]]

    def distance(of: Span) -> float:
        return min(
            (max(of[0] - token.end, token.start - of[1], 0) for token in own), default=0 if scene.clause.prompt else 80
        )

    outside = sum(token.weight for token in body.tokens if not span[0] <= token.start < span[1])
    return {
        "alone": len({each.family for each in rivals}) == 1,
        "lead_in_kind": scene.lead_over(fact, rivals),
        "distance": min(distance(span), 80) / 40,
        "crowded": len(others) > 1,
        "farther": any(distance(each) < distance(span) for each in others),
        "not_first": span != others[0],
        "whole_answer": bool(scene.clause.prompt) and outside < 1,
        "bare_line": not scene.clause.prompt and outside < 1,
        "denied": bool(body.denials),
    }


def _written(scene: Scene, fact: Fact, amount: Amount) -> Features:
    body, match = scene.clause.body, scene.match(fact)
    following = [token for token in body.tokens if token.start >= amount.end][:3]
    counted = bool(following) and following[0].weight > 0 and body.excerpt.text[amount.end : following[0].start] in " -"
    worded = f"{fact.label} {fact.statement or ''}"
    return {
        "unitless": not amount.figure.unit and not is_count(fact.unit),
        "counts_it": counted and any(match.has(token) for token in following),
        "counts_another": counted and not amount.figure.unit and not any(match.has(token) for token in following),
        "in_its_name": any(match.has(token) for token in body.tokens if amount.figure.start == token.start),
        "a_year": bool(_YEAR.fullmatch(amount.figure.number)) and not amount.figure.unit,
        "one": amount.figure.number.lower() == "one",
        "other_period": bool(amount.period)
        and not fact.unit.period
        and not any(match.has(token) for token in body.tokens if amount.start <= token.start < amount.end),
        "each": bool(_EACH.search(body.text)) and not _EACH.search(worded),
        "a_part": bool(_A_PART.search(body.text)),
        "opposed": any(not hit.token.opposed for hit in match.opposites()),
    }


def _zero(scene: Scene, fact: Fact) -> Claim | None:
    """ "We have no staff", or "Staff: none"."""
    clause, match = scene.clause, scene.match(fact)
    if not match.hits or not (clause.body.denials or match.opposites() or match.wording.denied or clause.prompt):
        return None
    answered = bool(clause.prompt) and says_none(clause.body.text)
    in_body = Match(match.topic, scene.in_body)
    denied = bool(in_body.hits) and len(denials_of(in_body, clause.body)) == 1
    flipped = bool(in_body.hits) and bool(in_body.opposites()) != in_body.wording.denied
    everyone = (
        flipped and not clause.body.denials and re.search(r"(?i)\b(?:all|every\w*|only|each)\b", clause.body.text)
    )
    if not (answered or everyone or (denied and not flipped)):
        return None
    return claim_of(scene, fact, "none", (Fraction(0),), answered=answered, measured=not is_count(fact.unit))
