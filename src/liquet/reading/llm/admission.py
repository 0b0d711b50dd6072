"""Whether a proposed fact counts. The checks read the document's own clauses, so a trimmed quote hides nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from liquet.documents.quotes import places_of
from liquet.logic.facts import Fact
from liquet.logic.possible import NONE, Members, Possible, Range
from liquet.reading.cells import read_cell
from liquet.reading.combine import narrow
from liquet.reading.english.answers import is_inapplicable, says_none
from liquet.reading.english.mood import Mood
from liquet.reading.findings import Evidence, Finding, Status
from liquet.reading.identifiers import find_identifiers
from liquet.reading.layout.excerpt import Span
from liquet.reading.llm.prompt import Proposed
from liquet.reading.text.claim import Claim
from liquet.reading.text.clause import Clause
from liquet.reading.text.reader import Survey
from liquet.reading.text.scene import Scene
from liquet.values.convention import UnreadableValue

Doubts: TypeAlias = Callable[[Clause, Fact, Possible], bool]

_LONGEST_QUOTE = 1000
_PLAINLY = 0.75  # a rule's chance
_WHY_NOT = {
    Mood.ORDER: "its quote is an instruction or an assumption",
    Mood.OPEN: "its quote asks, or leaves the matter open",
    Mood.DOUBT: "its quote is hedged, conditional or a request",
    Mood.ELSEWHERE: "its quote may be about another party or another time",
}


class _Refused(Exception):
    """Why a proposal does not count."""


@dataclass(frozen=True, slots=True)
class Ruling:
    finding: Finding  # stated, or unclear with the reason
    on_its_word: bool = False  # nothing but the model ties the quote to the fact


def rule_on(proposed: Proposed, fact: Fact, survey: Survey, window: Span, doubts: Doubts | None) -> Ruling | None:
    """None where the model only says that there is no answer."""
    places, reasons = places_of(proposed.quote, survey.document.text, window), []
    evidence = tuple(Evidence.at(survey.document, *each) for each in places[:1])
    try:
        if not (possible := _value(proposed, fact, survey)):
            return None
        if not places:
            raise _Refused("its quote is not in the document")
        if len(proposed.quote) > _LONGEST_QUOTE:
            raise _Refused("its quote is too long to show what says so")
    except _Refused as reason:
        places, reasons = [], [reason]
    for place in places:
        try:
            return _admitted(possible, fact, survey, place, doubts, is_unique=len(places) == 1)
        except _Refused as reason:
            reasons.append(reason)
    return Ruling(
        Finding(Status.UNCLEAR, (), evidence, f'The model proposed "{proposed.value[:80]}", but {reasons[0]}.')
    )


def _value(proposed: Proposed, fact: Fact, survey: Survey) -> Possible:
    if proposed.value.lower().replace("_", " ") in ("not stated", "null") and proposed.value not in fact.values:
        return ()
    try:
        return read_cell(fact, proposed.value, survey.convention)
    except UnreadableValue:
        raise _Refused("that is not a value of this fact") from None


def _admitted(
    possible: Possible, fact: Fact, survey: Survey, place: Span, doubts: Doubts | None, *, is_unique: bool
) -> Ruling:
    scenes = [each for each in survey.scenes if _overlap(_own_span(each), place)]
    scenes += [each for each in survey.scenes if not scenes and _overlap(each.clause.quote, place)]
    if not scenes:
        raise _Refused("its quote is not part of what the filer says")
    claims = [each for each in survey.claims[fact] if each.scene in scenes]
    related = [each for each in scenes if any(topic.fact is fact for topic in each.touched)]
    _check_mood(fact, scenes, related, claims, possible)
    if not (related or is_unique):
        raise _Refused("its quote could be any of several passages")
    if fact.type in ("number", "date"):
        claim = _parsed(possible, fact, survey, scenes, claims)
        return Ruling(
            Finding(Status.STATED, claim.possible, tuple(Evidence.at(survey.document, *e) for e in claim.quotes))
        )
    if fact.type in ("text", "set"):
        possible = _named(possible, fact, survey, scenes)
    else:
        _check_sense(possible, fact, survey, scenes, claims, is_related=bool(related))
        if doubts and doubts((related or scenes)[-1].clause, fact, possible):
            raise _Refused("a second model reads its quote otherwise")
    spans = [place, *(each.clause.quote for each in scenes)]
    evidence = Evidence.at(survey.document, min(each[0] for each in spans), max(each[1] for each in spans))
    return Ruling(Finding(Status.STATED, possible, (evidence,)), not related and fact.type in ("boolean", "choice"))


def _check_mood(
    fact: Fact, scenes: Sequence[Scene], related: Sequence[Scene], claims: Sequence[Claim], possible: Possible
) -> None:
    if any(each.clause.under_order for each in scenes):
        raise _Refused(_WHY_NOT[Mood.ORDER])
    agreeing = [each.mood for each in claims if narrow(each.possible, possible)]
    said = [each for each in scenes if not (each.clause.answered or each.clause.asks)] or scenes
    moods = agreeing or [each.mood(fact) for each in [each for each in related if each in said] or said]
    if mood := next(filter(None, moods), None) if all(moods) or not agreeing else None:
        raise _Refused(_WHY_NOT[mood])


def _parsed(possible: Possible, fact: Fact, survey: Survey, scenes: Sequence[Scene], claims: Sequence[Claim]) -> Claim:
    """The value is taken from the document, so "under 10 kg" stays a range whatever the model made of it."""
    further = survey.any_numbers(fact, scenes) if fact.type == "number" and not fact.period else []
    for claim in (*claims, *further):
        ends = [(end,) for each in claim.possible if isinstance(each, Range) for end in (each.low, each.high)]
        if not claim.mood and possible in (claim.possible, *ends):
            rivals = (each for other, own in survey.claims.items() if other.family != fact.family for each in own)
            taken = (
                e for e in rivals if e.scene is claim.scene and e.possible == claim.possible and e.chance >= _PLAINLY
            )
            if claim.chance < 0.1 and (owner := next(taken, None)):
                raise _Refused(f"its quote gives that as the {owner.fact.label.lower()}")
            return claim
    raise _Refused(next((each.note for each in claims if each.note), "that is not what its quote gives").rstrip("."))


def _named(possible: Possible, fact: Fact, survey: Survey, scenes: Sequence[Scene]) -> Possible:
    words = " ".join(each.clause.body.text for each in scenes)
    found = {each.value for each in find_identifiers(fact, words)}
    [value] = possible
    names = set(value.known) if isinstance(value, Members) else {str(value)} - {NONE}
    denies = any(each.clause.body.denials or each.clause.answer is False for each in scenes)
    if not names and (found or not (denies or says_none(words) or is_inapplicable(words))):
        raise _Refused("its quote does not say that there is none")
    if any(name not in found and (fact.pattern or name.casefold() not in words.casefold()) for name in names):
        raise _Refused("that is not what its quote gives")
    if not isinstance(value, Members):
        return possible
    # A model may leave out the one member that matters, so only the offline reader can show that a set is whole.
    return (Members(value.known, partial=True),)


def _check_sense(
    possible: Possible,
    fact: Fact,
    survey: Survey,
    scenes: Sequence[Scene],
    claims: Sequence[Claim],
    *,
    is_related: bool,
) -> None:
    valued = [each for each in claims if each.possible and not each.mood]
    agreeing = max((each.chance for each in valued if narrow(each.possible, possible)), default=0)
    opposing = max((each.chance for each in valued if not narrow(each.possible, possible)), default=0)
    if opposing > max(agreeing, 0.3):
        raise _Refused("its quote seems to say otherwise")
    if is_related:
        return
    others = (each for other, own in survey.claims.items() if other is not fact for each in own if each.possible)
    taken = {each.scene: each.fact for each in others if each.chance >= _PLAINLY}
    if all(each in taken for each in scenes):
        raise _Refused(f"its quote is about something else: {taken[scenes[0]].label.lower()}")
    if not any(_could_say_it(each.clause, fact) for each in scenes):
        raise _Refused("its quote says nothing of this")


def _could_say_it(clause: Clause, fact: Fact) -> bool:
    """A greeting, a date or a figure is no paraphrase of anything."""
    words = sum(token.word.isalpha() for token in clause.body.tokens)
    answers = clause.answer is not None if fact.type == "boolean" else words > 0 and clause.answer is None
    return words >= 4 or bool(clause.prompt and answers)


def _own_span(scene: Scene) -> Span:
    return scene.clause.body.span if scene.clause.body else scene.clause.quote


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
