"""Which value of a choice a clause names."""

import re
from collections.abc import Iterator
from itertools import pairwise

from liquet.logic.facts import Fact
from liquet.reading.text.booleans import denials_of
from liquet.reading.text.claim import Claim, claim_of
from liquet.reading.text.match import Match
from liquet.reading.text.scene import Scene
from liquet.reading.text.topics import Hits, Topic

_OR = re.compile(r"(?i)\bor\b|/")
_BEFORE_THE_VALUE = re.compile(r"(\w+)(?: an?| the)? \{value\}")


def read_choice(scene: Scene, fact: Fact) -> Iterator[Claim]:
    clause = scene.clause
    ticked = clause.answer is not None  # "By air: yes"
    words, hits = (clause.prompt, scene.in_prompt) if ticked else (clause.body, scene.in_body)
    options = [
        _match(topic, hits, alone=bool(clause.prompt) and len(words.tokens) == 1)
        for topic in scene.touched
        if topic.fact is fact and topic.value is not None
    ]
    # "Zone: A" names the value between them.
    options = [
        Match(each.topic, scene.in_prompt, hits) if len(words.text) == 1 else each for each in options if each.hits
    ]
    if not options:
        return
    named = [each for each in options if not any(_outdoes(other, each) for other in options if other is not each)]
    named.sort(key=lambda each: min(token.start for token in each.tokens))
    clear = [each for each in named if _fit(each) >= 0.6]
    either = len(clear) > 1 and any(
        _OR.search(words.excerpt.text, one.tokens[0].start, other.tokens[0].start) for one, other in pairwise(clear)
    )
    for match in named:
        if scene.borrows(match) or (_is_slight(scene, match) and scene.taken(match) > 0.9):
            continue
        denials = [
            each
            for each in denials_of(match, words)
            if each.start < max(token.start for token in match.tokens) or len(named) == 1
        ]
        denied = (bool(denials) ^ bool(match.opposites())) != match.wording.denied or clause.answer is False
        group = clear if either and match in clear else [match]
        keys = [key for key in fact.values if any(key == each.topic.value for each in group) != denied]
        if not keys or (denied and match.opposites()):
            continue
        first = min(match.tokens, key=lambda token: token.start)
        before = [token.word for token in words.tokens if token.end <= first.start][-3:]
        after = next(
            (token for token in words.tokens if token.start > max(hit.end for hit in match.hits.values())), None
        )
        lead_in = _BEFORE_THE_VALUE.search(fact.statement or "")
        claim = claim_of(
            scene,
            fact,
            "choice",
            tuple(keys),
            fit=_fit(match),
            exact=_fit(match) == 1,
            value_mass=min(match.mass, 2),
            value_missing=match.missing,
            value_explains=match.explains(words),
            value_answers=match.explains(words) * bool(clause.prompt),
            value_taken=scene.taken(match),
            shared=any(scene.match(fact).has(token) for token in match.tokens),
            contested=len(named) > len(group),
            outfitted=any(_fit(each) > _fit(match) for each in named),
            led_in=bool(lead_in and lead_in[1].lower() in before),
            modifies=bool(
                after
                and after.weight == 1
                and not scene.match(fact).has(after)
                and words.excerpt.text[after.start - 2].isalpha()
            ),
            in_a_name=first.written.istitle() and bool(after and after.written.istitle()),
            ends_a_name=first.written.istitle() and first is not words.tokens[0],
            stands_alone=not clause.prompt
            and words.text == clause.passage.body.text
            and match.explains(words) == _fit(match) == 1,
            excludes=denied,
        )
        claim.rest_on(match.tokens)
        claim.mood, claim.excludes = scene.mood(fact, match), denied
        yield claim


def _match(topic: Topic, hits: Hits, *, alone: bool) -> Match:
    """A letter or a digit counts only straight after the word that it numbers: "zone A", not "a zone"."""
    own = {stem: found for stem, found in hits.items() if stem in topic.terms}
    marks = {stem for stem in own if len(stem) == 1 or stem.isdigit()}
    if marks and len(topic.terms) > len(marks) and not alone:
        words = [hit for stem in own.keys() - marks for hit in own[stem]]
        for stem in marks:
            own[stem] = [
                hit
                for hit in own[stem]
                if any(
                    0 <= hit.token.start - word.end <= 2 or (stem.isdigit() and 0 <= word.token.start - hit.end <= 1)
                    for word in words
                )
            ]
    elif marks:
        own = {stem: [hit for hit in found if not hit.token.written.islower()] for stem, found in own.items()}
    return Match(topic, own)


def _fit(match: Match) -> float:
    return match.best_cover(names=True)


def _is_slight(scene: Scene, match: Match) -> bool:
    """Whether it has none of the value's own words, or only a part of them and none of the fact's."""
    if all(hit.strength < 0.9 for hit in match.hits.values()):
        return True
    return _fit(match) < 0.6 and not scene.match(match.topic.fact).hits


def _outdoes(one: Match, other: Match) -> bool:
    """Whether the other's words are better read as this one: "bulk tanks" is not half of "bulk drums"."""
    if not other.worth.keys() <= one.worth.keys():
        return False
    return (not one.opposites(), _fit(one), one.mass) > (not other.opposites(), _fit(other), other.mass)
