"""How well a clause fits a topic, as numbers that a scorecard can weigh."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from liquet.logic.facts import Fact
from liquet.reading.cells import Labels
from liquet.reading.english.mood import Mood
from liquet.reading.english.prospects import is_still_to_happen
from liquet.reading.english.tokens import Token
from liquet.reading.text.clause import Clause, Words
from liquet.reading.text.match import Match
from liquet.reading.text.topics import Hits, Topic, Topics

Features = dict[str, float]

_PAST = re.compile(
    r"(?i)\b(?:last|previous\w*|prior(?! to)|earlier|former\w*|used to|ago|past|original\w*|year before)\b"
)
_MOODS_FIRST = (Mood.ORDER, Mood.OPEN, Mood.ELSEWHERE, Mood.DOUBT)


class Scene:
    """A clause, and all that the schedule's words make of it."""

    def __init__(self, clause: Clause, topics: Topics, labels: Labels, memory: dict[Words, Hits]) -> None:
        self.clause, self.topics, self._labels, self._memory = clause, topics, labels, memory
        self.in_prompt, self.in_body = self.hits(clause.prompt), self.hits(clause.body)
        self.named = labels.named(clause.prompt.text) if clause.prompt else None
        if not self.named and clause.prompt.text.lower() == "subject":  # every message has one
            self.in_prompt = {}
        self.touched = list(topics.touched(self.in_prompt, self.in_body))
        self._matches: dict[Topic, Match] = {
            each: Match(each, self.in_prompt, self.in_body) for each in self.touched if each.value is None
        }
        first = clause.siblings[0]
        self._around = [
            [self.hits(each.body) for each in clause.siblings if each is not clause],
            [self.hits(each.body) for each in (first.previous.siblings if first.previous else ())],
            [self.hits(each) for each in clause.setting],
        ]
        self._open_nearby = any(each.mood is Mood.OPEN for other in clause.siblings for each in other.body.markers)
        self._features: dict[Fact, Features] = {}

    def hits(self, words: Words) -> Hits:
        if words not in self._memory:
            self._memory[words] = self.topics.hits(words.tokens)
        return self._memory[words]

    def match(self, fact: Fact) -> Match:
        topic = self.topics.of[fact]
        return self._matches.get(topic) or _no_match(topic)

    def may_be_about(self, fact: Fact) -> bool:
        """Not where the fact has only a slight word, or only a word that another fact has a better use for."""
        match = self.match(fact)
        if not match.hits or not (match.is_telling or self.clause.answer is not None):
            return False
        return match.mass >= 0.8 or self.taken(match) < 0.9

    def is_much_about(self, fact: Fact) -> bool:
        match = self.match(fact)
        return len(match.worth) > 1 or match.best_cover(names=True) > 0.7 or bool(match.gain_from(self._around[2]))

    def mood(self, fact: Fact, *own: Match) -> Mood | None:
        """Why the clause does not simply state this fact. A marker that is one of the fact's own words is none."""
        clause, moods = self.clause, {Mood.DOUBT} if self._is_still_to_happen(fact) else set()
        if not (moods or clause.markers or clause.asks or clause.answered or clause.is_blank or clause.passage.quoted):
            return None
        for marker, words in clause.markers:
            inside = [token for token in words.tokens if marker.start < token.end and token.start < marker.end]
            weighty = [token for token in inside if token.weight] or inside
            match = Match(self.topics.of[fact], self.hits(words))
            is_own = all(_is_plainly(match, token, marker.mood) or _is_worded(fact, token) for token in weighty)
            is_own |= marker.mood is Mood.ELSEWHERE and _both_look_back(
                fact, words.excerpt.text[marker.start : marker.end]
            )
            if marker.mood is Mood.ORDER or not (is_own or any(each.has(token) for each in own for token in weighty)):
                moods.add(marker.mood)
        if clause.asks or clause.answered or (clause.is_blank and not own):
            moods.add(Mood.OPEN)
        if clause.passage.quoted:
            moods.add(Mood.ELSEWHERE)
        return next((mood for mood in _MOODS_FIRST if mood in moods), None)

    def _is_still_to_happen(self, fact: Fact) -> bool:
        clause = self.clause
        if fact.type != "boolean" or clause.answer is not None or clause.body.denials:
            return False
        return is_still_to_happen(clause.body.text, fact.statement or fact.label)

    def features(self, fact: Fact) -> Features:
        if fact not in self._features:
            self._features[fact] = self._describe(fact)
        return self._features[fact]

    def lead_over(self, fact: Fact, rivals: Sequence[Fact] | None = None) -> float:
        """How much better the clause fits this fact than the best of the others."""
        masses = [
            each.mass
            for topic, each in self._matches.items()
            if topic.fact.family != fact.family and (rivals is None or topic.fact in rivals)
        ]
        best = max(masses or [0])
        return max(-1.5, min(1.5, self.match(fact).mass - best))

    def taken(self, match: Match) -> float:
        """The share of a match's words that fit another fact better."""
        own = max(match.mass, self.match(match.topic.fact).mass)
        family = match.topic.fact.family
        stronger = {
            word
            for topic, other in self._matches.items()
            if other.mass > own and topic.fact.family != family
            for word in other.worth
        }
        lost = sum([worth for word, worth in match.worth.items() if word in stronger])
        return lost / (match.mass or 1)

    def borrows(self, match: Match) -> bool:
        """Whether all its words are mere stand-ins for it, and are the very words of another fact's sentence."""
        return all(hit.strength < 0.9 for hit in match.hits.values()) and any(
            match.worth.keys() <= {id(hit.token) for hit in other.hits.values() if hit.strength == 1}
            for topic, other in self._matches.items()
            if topic.fact.family != match.topic.fact.family and other.best_cover(names=False) >= 0.95
        )

    def _is_headed_by(self, topic: Topic, prompted: Match | None) -> bool:
        """Whether its label, its column's header or its own first words are one of the fact's names."""
        clause = self.clause
        if prompted and prompted.best_cover(names=True) >= 0.95 and prompted.explains(clause.prompt) >= 0.5:
            return True
        if clause.passage.column and (named := self._labels.named(clause.passage.column.text)):
            return named is topic.fact
        opening = [token.stem for token in clause.body.content[:4]]
        return not (clause.previous or clause.prompt) and any(
            each.is_name and len(each.slots) > 1 and [slot[0].stem for slot in each.slots] == opening[: len(each.slots)]
            for each in topic.wordings
        )

    def _describe(self, fact: Fact) -> Features:
        clause, match = self.clause, self.match(fact)
        topic = match.topic
        near, earlier, setting = self._around
        core, predicate = match.share_of(topic.core), match.share_of(topic.predicate)
        prompted = Match(topic, self.in_prompt) if self.in_prompt else None
        places = sorted(token.start for token in match.tokens if token.weight == 1)
        return {
            "name": match.best_cover(names=True),
            "statement": match.best_cover(names=False),
            "core": core,
            "coreless": not core,
            "predicate": predicate,
            "subject_only": bool(topic.predicate) and not predicate,
            "mass": math.log1p(match.mass),
            "peak": max(match.worth.values(), default=0),
            "second": sorted([0, 0, *match.worth.values()])[-2],
            "untouched": not match.hits,
            "missing": match.missing if topic.wordings else 1,
            "close": any(0 < later - start <= 18 for start, later in pairwise(places)),
            "loose": all(hit.strength < 1 for hit in match.hits.values()) and bool(match.hits),
            "sentence": match.gain_from(near),
            "earlier": match.gain_from(earlier),
            "setting": match.gain_from(setting),
            "prompted": prompted.explains(clause.prompt) if prompted else 0,
            "other_prompt": bool(clause.prompt) and not (prompted and prompted.hits),
            "own_field": self.named is fact or self._is_headed_by(topic, prompted),
            "in_a_field": bool(clause.prompt) and not clause.prompt.text.endswith("?"),
            "named": self.named is fact,
            "names_another": self.named is not None and self.named.family != fact.family,
            "explained": match.explains(clause.body),
            "length": math.log1p(clause.body.weight),
            "taken": self.taken(match),
            "lead": self.lead_over(fact),
            "thin": len(match.worth) == 1 and max(match.worth.values()) < 0.6,
            "open_nearby": self._open_nearby,
            "title": clause.passage.title,
        }


def _is_plainly(match: Match, token: Token, mood: Mood) -> bool:
    least = 0.7 if mood is Mood.ELSEWHERE else 1
    return any(hit.token is token and hit.strength >= least for hit in match.hits.values())


def _is_worded(fact: Fact, token: Token) -> bool:
    """For words too slight to be terms: the "may" of "The goods may be resold"."""
    return not token.weight and f" {token.word} " in f" {fact.statement} {fact.label} ".lower()


def _both_look_back(fact: Fact, marker: str) -> bool:
    """ "Last time" is no digression from a fact that is about last time."""
    return bool(_PAST.search(marker) and (fact.period or _PAST.search(f"{fact.label} {fact.statement}")))


@lru_cache(maxsize=4096)
def _no_match(topic: Topic) -> Match:
    return Match(topic)
