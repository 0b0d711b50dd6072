"""Which values of a choice a clause names."""

import re
from dataclasses import dataclass
from itertools import pairwise

from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.reading.english.answers import yes_or_no
from liquet.reading.passages import Passage
from liquet.reading.phrases import Match, Phrase
from liquet.reading.vocabulary import SYNONYM

_OR = re.compile(r"(?i)\bor\b|/")


@dataclass(frozen=True, slots=True)
class Named:
    keys: Possible  # the values that are left possible
    matches: list[Match]
    excludes: bool = False  # as "not by air" does


_NOTHING = Named((), [])


def options_in(fact: Fact, passage: Passage, clause: Phrase) -> Named:
    if fact not in clause.chooses and fact not in passage.label.chooses:
        return _NOTHING
    answer = yes_or_no(clause.text.removesuffix("."), whole=True) if passage.label else None
    phrase = clause if answer is None or _whole(fact, passage, clause) else passage.label  # "By air: yes"
    named = _whole(fact, passage, phrase) or (
        _whole(fact, passage, passage.label, clause) if len(clause.tokens) == 1 else []
    )
    if not named:
        return _NOTHING
    named = [each for each in named if not any(_outdoes(e, each, phrase) for e in named if e is not each)]
    named.sort(key=_start)
    text = passage.text if phrase is clause else phrase.text
    if not named or not all(_OR.search(text, _start(one), _start(other)) for one, other in pairwise(named)):
        return Named((), named)
    denied = not named[0].affirms if phrase is clause else not answer
    chosen = {each.target.key for each in named}
    return Named(tuple(key for key in fact.values if (key in chosen) != denied), named, denied)


def _whole(fact: Fact, passage: Passage, *phrases: Phrase) -> list[Match]:
    """The options that have all the words of one of their names there, and no opposite."""
    matches = [Match(e, *phrases) for e in passage.prepared.vocabulary.options[fact] if e in phrases[-1].targets]
    return [each for each in matches if each.cover > 0.99 and not each.opposites and _is_in_order(each)]


def _is_in_order(match: Match) -> bool:
    """A letter counts only as a capital: "zone A", and not "a zone"."""
    tokens = [hit.tokens[0] for hit in match.hits.values() if hit.strength >= SYNONYM or len(match.hits) > 1]
    return bool(tokens) and not any(len(each.word) == 1 and each.written.islower() for each in tokens)


def _start(match: Match) -> int:
    return min(hit.tokens[0].start for hit in match.hits.values())


def _outdoes(one: Match, other: Match, phrase: Phrase) -> bool:
    """Whether the other's words are better read as this one: "stud farm" is no "farm"."""
    return all(one.has(each) for each in phrase.tokens if other.has(each)) and _fit(one) > _fit(other)


def _fit(match: Match) -> float:
    return sum(hit.strength for hit in match.hits.values())
