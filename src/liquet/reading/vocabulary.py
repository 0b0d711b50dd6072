"""The words that a schedule gives for each fact, and the words of a text that can stand for them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, takewhile

from liquet.logic.facts import Fact
from liquet.logic.possible import NONE
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Among
from liquet.reading.english.thesaurus import thesaurus
from liquet.reading.english.tokens import AUXILIARIES, Token, tokenize
from liquet.reading.english.tokens import stem as stem_of
from liquet.reading.english.word_classes import GENERIC, is_negator
from liquet.reading.parsing.cells import Labels, plain_words

SAME, _JOINED, SYNONYM, _OPPOSITE, SHORTENED = 1.0, 0.97, 0.75, 0.7, 0.5  # how well one word stands for another
_CONTRAST = re.compile(r",? (?=rather than|instead of)|, (?=not |never )|; ")
_OPTIONS = re.compile(r",? or |, |/")


@dataclass(frozen=True, slots=True)
class Term:
    stem: str
    weight: float
    opposed: bool


@dataclass(frozen=True, slots=True)
class Wording:
    """One way to say a target. A slot is filled by any one of its terms: "sample or trial", the weightiest first."""

    slots: tuple[tuple[Term, ...], ...]
    denied: bool  # it is worded in the negative
    is_name: bool  # a label, as against a sentence
    weight: float
    terms: dict[str, Term] = field(compare=False)  # of all its slots, by stem


@dataclass(frozen=True, slots=True, eq=False)
class MatchTarget:
    """A fact, or one value of a choice."""

    fact: Fact
    key: str | None
    wordings: tuple[Wording, ...]
    terms: dict[str, Term]
    words: frozenset[str]  # every word of its phrases, the small ones too


@dataclass(slots=True)
class Hit:
    stem: str  # the term's
    tokens: Sequence[Token]  # several, where a phrase stands for the term
    strength: float
    agrees: bool  # False for an opposite, or for an "un-"
    is_telling: bool  # it would not fit any subject


Hits = dict[str, list[Hit]]  # by the term's stem, strongest first


class Vocabulary:
    def __init__(self, schedule: Schedule) -> None:
        self._schedule, self.facts = schedule, list(schedule.facts.values())
        self.labels = Labels(self.facts)
        self.by_row = _by_row(self.facts)
        names = *self.labels.names, *(name for name, _ in self.by_row)
        self._openings = {each.partition(" ")[0] for each in names}
        self.subject, self.schedule_id = schedule.subject, schedule.id
        self.filer = schedule.filings.filer if schedule.filings else None
        # A word that many facts use says little about which is meant. A fact's periods count as one fact.
        families = list({fact.family: fact for fact in self.facts}.values())
        self._spread = Counter(stem for fact in families for stem in _stems(_every_phrase(fact)))
        self.subject_stems = _subject_stems(families, schedule.subject)
        self._standing_for: dict[str, dict[str, tuple[float, bool]]] = defaultdict(dict)
        self._acronyms: dict[str, set[str]] = defaultdict(set)
        self._using: dict[str, list[MatchTarget]] = defaultdict(list)
        absences = _absences(schedule)
        self.of = {
            fact: self._target(fact, None, _names(fact), _sentences(fact) + absences[fact]) for fact in self.facts
        }
        self.options = {
            fact: [self._target(fact, key, [*each, key.replace("_", " ")], []) for key, each in fact.values.items()]
            for fact in self.facts
        }
        self.rivals = {fact: [e for e in self.of.values() if _are_rivals(fact, e.fact)] for fact in self.facts}
        self.words = frozenset(word for each in self.of.values() for word in each.words)
        self.words |= {e.word for fact in self.facts if fact.period for e in tokenize(" ".join(fact.period.phrases))}
        self._terms_for = lru_cache(maxsize=65536)(self._look_up)

    def __reduce__(self) -> tuple[type["Vocabulary"], tuple[Schedule]]:
        return Vocabulary, (self._schedule,)

    def knows(self, label: str) -> bool:
        """The layout asks this of every line of prose, whose first word is mostly enough to tell."""
        opening = plain_words(" ".join(label.split(maxsplit=2)[:2])).partition(" ")[0]
        if opening and opening not in self._openings:
            return False
        return self.labels.named(label) is not None or (plain_words(label), 0) in self.by_row

    def by_target(self, hits: Hits) -> dict[MatchTarget, list[Hit]]:
        """The strongest for each term."""
        found: dict[MatchTarget, list[Hit]] = {}
        for stem, own in hits.items():
            for target in self._using.get(stem, ()):
                found.setdefault(target, []).append(own[0])
        return found

    def hits(self, tokens: Sequence[Token]) -> Hits:
        found: Hits = {}
        for token in tokens:
            if (token.weight or len(token.word) == 1) and (terms := self._terms_for(token.stem, token.written)):
                for stem, (strength, agrees) in terms.items():
                    hit = Hit(stem, [token], strength, agrees != token.opposed, token.weight == 1)
                    found.setdefault(stem, []).append(hit)
        for first, after, key in thesaurus().phrases(tokens):
            for stem, (strength, agrees) in self._standing_for.get(key, {}).items():
                words = tokens[first:after]
                hit = Hit(stem, words, strength, agrees, any(each.weight == 1 for each in words))
                found.setdefault(stem, []).append(hit)
        for hits in found.values():
            if len(hits) > 1:
                hits.sort(key=lambda hit: -hit.strength)
        return found

    def _look_up(self, stem: str, written: str) -> dict[str, tuple[float, bool]]:
        terms = dict(self._standing_for.get(stem, {}))
        if written.isupper():
            terms = dict.fromkeys(self._acronyms.get(written.lower(), ()), (SYNONYM, True)) | terms
        if not terms and len(stem) >= 4 and stem not in thesaurus():
            terms = {term: (SHORTENED, True) for term in self._using if term[:4] in stem and _is_shortened(stem, term)}
        return terms

    def _target(self, fact: Fact, key: str | None, names: list[str], sentences: list[str]) -> MatchTarget:
        parts = [part for each in sentences for part in _CONTRAST.split(each)]
        wordings = [self._wording(each, each in names, key is not None) for each in [*names, *parts]]
        terms = {term.stem: term for each in reversed(wordings) for slot in each.slots for term in slot}
        if key is None and len(wordings) > len(names):
            del wordings[len(names) - 1]  # a fact's key is too terse to say it
        kept = tuple(dict.fromkeys(each for each in wordings if each.slots))
        terms = terms if kept else {}
        target = MatchTarget(
            fact, key, kept, terms, frozenset(e.word for each in names + sentences for e in tokenize(each))
        )
        for stem in terms:
            self._using[stem].append(target)
        return target

    def _wording(self, phrase: str, is_name: bool, is_value: bool) -> Wording:
        tokens = tokenize(phrase)
        # The "A" of "zone A" is the whole point of it.
        letters = [each for each in tokens[len(tokens) > 1 :] if is_value and len(each.word) == 1]
        words = [each for each in tokens if each.weight or each in letters]
        # "The boat is" may be left unsaid, but not the "boat" of "Boat length".
        words = [each for each in words if is_name or each.stem not in self.subject_stems] or words
        slots: list[tuple[Term, ...]] = []
        for before, token in zip([None, *words], words, strict=False):
            is_whole = token in letters or (is_value and (len(words) == 1 or token.word.isdigit()))
            term = Term(
                token.stem, 1 if is_whole else token.weight / math.sqrt(self._spread[token.stem] or 1), token.opposed
            )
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
        denied = any(map(is_negator, tokens)) or phrase.startswith(("rather than", "instead of"))
        terms = {term.stem: term for slot in slots for term in slot}
        return Wording(tuple(slots), denied, is_name, sum(slot[0].weight for slot in slots), terms)

    def _index(self, key: str, stems: list[str]) -> None:
        for stem in stems:
            for other, agrees in thesaurus().kin(key).items():
                self._standing_for[other].setdefault(stem, (SYNONYM if agrees else _OPPOSITE, agrees))
            self._standing_for[stem][stem] = (SAME, True)


def _are_rivals(fact: Fact, other: Fact) -> bool:
    """Whether one figure could give either."""
    is_alike = fact.type == other.type and fact.type in ("number", "date") and fact.family != other.family
    return is_alike and fact.unit.dimensions == other.unit.dimensions


def _by_row(facts: Sequence[Fact]) -> dict[tuple[str, int | None], Fact]:
    """The facts that are kept by period, by a row's label and how far back its column is."""
    named = {(plain_words(name), e.period.back, e) for e in facts if e.period for name in (e.period.label, *e.aliases)}
    shared = Counter((name, back) for name, back, _ in named)
    return {(name, back): fact for name, back, fact in named if shared[name, back] == 1}


def _is_shortened(stem: str, term: str) -> bool:
    """As "conc" is of "concentration", or one form of a long word is of another."""
    if term.startswith(stem):
        return len(stem) >= 5 or len(term) >= len(stem) + 3
    return len(term) >= 5 and (stem.startswith(term) or stem.endswith(term) or stem[:7] == term[:7])


def _subject_stems(facts: Sequence[Fact], subject: str | None) -> frozenset[str]:
    """What the case is about: the last word of the schedule's subject, and the noun that most statements open with."""
    openings = (tokenize(fact.statement)[:3] for fact in facts if fact.statement)
    nouns = Counter(
        each[1].stem
        for each in openings
        if len(each) == 3
        and each[0].word == "the"
        and (each[1].clitic or each[2].word in AUXILIARIES or each[2].word.endswith(("s", "ed")))
    )
    named = list(takewhile(lambda each: each.weight, tokenize(subject or "")[1:]))[-1:]
    own = frozenset([each.stem for each in named] + [stem for stem, _ in nouns.most_common(1)])
    generic = frozenset(map(stem_of, GENERIC))
    return own | generic if own & generic else own


def _absences(schedule: Schedule) -> dict[Fact, list[str]]:
    """A condition that a text fact be absent is often worded just as documents word it."""
    found: dict[Fact, list[str]] = defaultdict(list)
    for condition in (each for exemption in schedule.exemptions for each in exemption.conditions):
        match condition.test:
            case Among(fact, tuple(values), True) if values == (NONE,) and any(
                map(is_negator, tokenize(condition.text))
            ):
                found[fact].append(condition.text)
    return found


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
