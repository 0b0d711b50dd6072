"""The words that a schedule gives for each fact, and the words of a text that can stand for them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from liquet.logic.facts import Fact
from liquet.reading.english.negation import find_denials
from liquet.reading.english.thesaurus import thesaurus
from liquet.reading.english.tokens import AUXILIARIES, Token, tokenize
from liquet.reading.english.tokens import stem as stem_of

_SAME, _JOINED, _SYNONYM, _SHORTENED, _OPPOSITE = 1.0, 0.97, 0.75, 0.65, 0.6
_CONTRAST = re.compile(r",? (?=rather than|instead of)|, (?=not |never )|; ")
_OPTIONS = re.compile(r",? or |, |/")


@dataclass(frozen=True, slots=True)
class Term:
    stem: str
    weight: float
    opposed: bool


@dataclass(frozen=True, slots=True)
class Wording:
    """One way to say a topic. A slot is filled by any one of its terms: "sample or trial", the weightiest first."""

    slots: tuple[tuple[Term, ...], ...]
    denied: bool  # it is worded in the negative
    is_name: bool  # a label, as against a sentence
    weight: float


@dataclass(frozen=True, slots=True, eq=False)
class Topic:
    """A fact, or one value of a choice."""

    fact: Fact
    value: str | None
    wordings: tuple[Wording, ...]
    terms: dict[str, Term]
    core: frozenset[str]  # the stems that both its name and its sentence have
    predicate: frozenset[str]  # those that its sentence says of its subject
    is_plain: bool  # none of its words has an "un-"


@dataclass(slots=True)
class Hit:
    token: Token
    end: int  # of the last word, where a phrase stands for the term
    strength: float
    agrees: bool  # False for an opposite, or for an "un-"


Hits = dict[str, list[Hit]]  # by the term's stem, strongest first


class Topics:
    def __init__(self, facts: Sequence[Fact]) -> None:
        # A word that many facts use says little about which is meant. A fact's periods count as one fact.
        families = {fact.family: fact for fact in facts}
        self._spread = Counter(stem for fact in families.values() for stem in _stems(_every_phrase(fact)))
        self._standing_for: dict[str, dict[str, tuple[float, bool]]] = defaultdict(dict)
        self._acronyms: dict[str, set[str]] = defaultdict(set)
        self._using: dict[str, list[Topic]] = defaultdict(list)
        self.of = {fact: self._topic(fact, None, _names(fact), _sentences(fact)) for fact in facts}
        for fact in facts:  # a value is only ever reached through its words
            for key, phrases in fact.values.items():
                self._topic(fact, key, [*phrases, key.replace("_", " ")], [])
        self._terms_for = lru_cache(maxsize=65536)(self._look_up)

    def touched(self, *found: Hits) -> Iterable[Topic]:
        return dict.fromkeys(topic for hits in found for stem in hits for topic in self._using.get(stem, ()))

    def hits(self, tokens: Sequence[Token]) -> Hits:
        found: Hits = {}
        for token in tokens:
            if token.weight or len(token.word) == 1:
                for stem, (strength, agrees) in self._terms_for(token.stem, token.written).items():
                    found.setdefault(stem, []).append(Hit(token, token.end, strength, agrees != token.opposed))
        for first, after, key in thesaurus().phrases(tokens):
            for stem, (strength, agrees) in self._standing_for.get(key, {}).items():
                found.setdefault(stem, []).append(Hit(tokens[first], tokens[after - 1].end, strength, agrees))
        for hits in found.values():
            if len(hits) > 1:
                hits.sort(key=lambda hit: -hit.strength)
        return found

    def _look_up(self, stem: str, written: str) -> dict[str, tuple[float, bool]]:
        terms = dict(self._standing_for.get(stem, {}))
        if written.isupper():
            terms = dict.fromkeys(self._acronyms.get(written.lower(), ()), (_SYNONYM, True)) | terms
        if not terms and len(stem) >= 4 and stem not in thesaurus():
            terms = {term: (_SHORTENED, True) for term in self._using if term[:4] in stem and _is_shortened(stem, term)}
        return terms

    def _topic(self, fact: Fact, value: str | None, names: list[str], sentences: list[str]) -> Topic:
        phrases = [(name, True) for name in names] + [
            (part, False) for each in sentences for part in _CONTRAST.split(each)
        ]
        wordings = [self._wording(phrase, is_name, value is not None) for phrase, is_name in phrases]
        kept = tuple(dict.fromkeys(each for each in wordings if each.slots))
        terms = {term.stem: term for each in reversed(kept) for slot in each.slots for term in slot}
        is_plain = not any(term.opposed for each in kept for slot in each.slots for term in slot)
        topic = Topic(fact, value, kept, terms, _core(names, sentences, terms), _predicate(sentences, terms), is_plain)
        for stem in terms:
            self._using[stem].append(topic)
        return topic

    def _wording(self, phrase: str, is_name: bool, is_value: bool) -> Wording:
        tokens = tokenize(phrase)
        # The "A" of "zone A" is the whole point of it.
        letters = [each for each in tokens[len(tokens) > 1 :] if is_value and len(each.word) == 1]
        words = [each for each in tokens if each.weight or each in letters]
        slots: list[tuple[Term, ...]] = []
        for before, token in zip([None, *words], words, strict=False):
            weight = (
                1
                if token in letters or (is_value and len(words) == 1)
                else token.weight / math.sqrt(self._spread[token.stem] or 1)
            )
            term = Term(token.stem, weight, token.opposed)
            if before and _OPTIONS.fullmatch(phrase, before.end, token.start) and re.search(" or |/", phrase):
                slots[-1] = tuple(sorted((*slots[-1], term), key=lambda each: -each.weight))
            else:
                slots.append((term,))
            self._index(token.stem, [token.stem])
        for first, after, key in thesaurus().phrases(tokens):
            self._index(key, [token.stem for token in tokens[first:after] if token.weight])
        for one, other in pairwise(words):  # "post code" is also written "postcode"
            self._standing_for[stem_of(one.word + other.word)] |= dict.fromkeys((one.stem, other.stem), (_JOINED, True))
        if is_name and len(words) >= 2 + (not is_value):
            self._acronyms["".join(token.word[0] for token in words)].update(token.stem for token in words)
        denials = [
            each for each in find_denials(phrase, 0, len(phrase)) if _is_grammatical(phrase[each.start : each.end])
        ]
        return Wording(tuple(slots), bool(denials), is_name, sum(slot[0].weight for slot in slots))

    def _index(self, key: str, stems: list[str]) -> None:
        for stem in stems:
            for other, agrees in thesaurus().kin(key).items():
                self._standing_for[other].setdefault(stem, (_SYNONYM if agrees else _OPPOSITE, agrees))
            self._standing_for[stem][stem] = (_SAME, True)


def _is_shortened(stem: str, term: str) -> bool:
    """As "conc" is of "concentration", or one form of a long word is of another."""
    if term.startswith(stem):
        return len(stem) >= 5 or len(term) >= len(stem) + 3
    return len(term) >= 5 and (stem.startswith(term) or stem.endswith(term) or stem[:7] == term[:7])


def _is_grammatical(denial: str) -> bool:
    """In "was not sent" the denial is grammar; in "was refused" it is the subject."""
    return bool(
        re.fullmatch(
            r"(?i)n't|not?|never|none|neither|nor|nothing|nobody|without|cannot|no longer|free \w+|\w+ (?:than|of)",
            denial,
        )
    )


def _names(fact: Fact) -> list[str]:
    label, name = (fact.period.label, fact.period.of) if fact.period else (fact.label, fact.name)
    words = [word for word in name.split("_") if word.lower() not in (fact.unit.name.lower(), "pct")]
    return [label, *fact.aliases, " ".join(words)]


def _sentences(fact: Fact) -> list[str]:
    return [each.replace("{value}", " ") for each in (fact.statement, fact.question) if each]


def _every_phrase(fact: Fact) -> Iterator[str]:
    yield from _names(fact) + _sentences(fact)
    for phrases in fact.values.values():
        yield from phrases


def _stems(phrases: Iterable[str]) -> set[str]:
    return {token.stem for phrase in phrases for token in tokenize(phrase)}


def _core(names: list[str], sentences: list[str], terms: dict[str, Term]) -> frozenset[str]:
    named = {stem for stem in _stems(names) if stem in terms and terms[stem].weight > 0.3}
    return frozenset((named & _stems(sentences)) or named)


def _predicate(sentences: list[str], terms: dict[str, Term]) -> frozenset[str]:
    tokens = tokenize(sentences[0]) if sentences else []
    verbs = [at for at, token in enumerate(tokens) if at and token.word in AUXILIARIES]
    verbs += [at for at, token in enumerate(tokens) if at > 1 and token.word.endswith("s")]
    return frozenset(token.stem for token in tokens[verbs[0] if verbs else 0 :] if token.stem in terms)
