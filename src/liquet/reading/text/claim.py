"""What one clause may be saying about one fact."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.reading.combine import narrow
from liquet.reading.english.mood import Mood
from liquet.reading.english.tokens import Token
from liquet.reading.layout.excerpt import Span
from liquet.reading.text.scene import Features, Scene


@dataclass(slots=True)
class Claim:
    fact: Fact
    card: str  # the scorecard that weighs it; "certain" needs none
    features: Features
    quotes: list[Span]
    possible: Possible = ()  # none for a lead: the clause is about the fact, and no value was read
    mood: Mood | None = None
    note: str | None = None  # why no value was read
    labelled: bool = False  # it stands under the fact's own label
    excludes: bool = False  # it only rules values out
    rough: bool = False  # "about 5 kg"
    place: Span | None = None  # its sentence, or its field: one of them does not contradict itself
    words: frozenset[tuple[Span, int]] = frozenset()  # which of the clause's words it rests on
    handicap: float = 0  # taken from the log of its odds, for where it stands
    scene: Scene | None = None  # the clause that it comes from
    written: str = ""  # the value, in the document's words
    chance: float = 0

    def rest_on(self, tokens: Iterable[Token]) -> None:
        self.words |= {(self.place or self.quotes[0], token.start) for token in tokens}


def claim_of(scene: Scene, fact: Fact, card: str, possible: Possible, /, **features: float) -> Claim:
    described = scene.features(fact)
    clause = scene.clause
    leans_on_sentence = described["sentence"] > described["mass"] or len(clause.body.tokens) < 4
    quote = clause.whole_quote if leans_on_sentence and not clause.prompt else clause.quote
    claim = Claim(fact, card, described | features, [quote], possible, scene.mood(fact), labelled=scene.named is fact)
    claim.place, claim.scene = clause.place, scene
    claim.rest_on(scene.match(fact).tokens)
    return claim


def compare(claims: list[Claim]) -> None:
    """Tell each claim how it stands among the document's others for its fact. A fact is mostly stated once."""
    best: dict[object, float] = {}
    values: dict[Fact, dict[Possible, float]] = {claim.fact: {} for claim in claims}
    for claim in claims:
        fit = _fit(claim)
        if claim.possible and not claim.mood and (len(own := values[claim.fact]) < 50 or claim.possible in own):
            own[claim.possible] = max(own.get(claim.possible, 0), fit)
        for key in (
            claim.fact,
            (claim.fact, claim.place),
            (claim.fact, claim.mood),
            (claim.fact, bool(claim.possible)),
        ):
            best[key] = max(best.get(key, 0), fit)
    denied = {(each.fact, each.place) for each in claims if each.features.get("denied") and each.features["mass"] > 0.3}

    @cache
    def gainsaid(fact: Fact, possible: Possible) -> float:
        rivals = sorted(values[fact].items(), key=lambda each: -each[1])
        return next((fit for value, fit in rivals if value != possible and not narrow(value, possible)), 0)

    for claim in claims:
        if claim.features:
            fit = _fit(claim)
            claim.features |= {
                "behind": best[claim.fact] - fit,
                "best": best[claim.fact] == fit,
                "behind_in_sentence": best[claim.fact, claim.place] - fit,
                "behind_a_value": max(0, best.get((claim.fact, True), 0) - fit),
                "left_open": max(0, best.get((claim.fact, Mood.OPEN), -1) - fit + 0.3),
                "gainsaid": gainsaid(claim.fact, claim.possible),
                "denied_beside": not claim.features.get("denied") and (claim.fact, claim.place) in denied,
            }


def _fit(claim: Claim) -> float:
    features = claim.features
    return features["mass"] + features["core"] / 2 + features.get("fit", 0) / 2 if features else 1
