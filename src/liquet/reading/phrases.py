"""A label or a clause as words, and how much of a target those words hold."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from operator import attrgetter

from liquet.reading.english.tokens import Token, tokenize
from liquet.reading.english.word_classes import negators
from liquet.reading.vocabulary import SAME, SHORTENED, Hit, MatchTarget, Vocabulary, Wording

_strength = attrgetter("strength")


class Phrase:
    __slots__ = ("chooses", "end", "firm", "hits", "negators", "start", "targets", "text", "tokens")

    def __init__(
        self, vocabulary: Vocabulary, text: str, start: int = 0, end: int | None = None, firm: bool = True
    ) -> None:
        """`firm` is whether a firm break, such as a semicolon, parts it from the clause before."""
        self.start, self.end, self.firm = start, len(text) if end is None else end, firm
        self.text = text[start:end]
        self.tokens = tokenize(text, start, end)
        self.hits = vocabulary.hits(self.tokens)
        self.targets = vocabulary.by_target(self.hits)
        self.chooses = {
            each.fact for each in self.targets if each.key is not None
        }  # it has a word of one of their values
        self.negators = negators(self.tokens)

    def __bool__(self) -> bool:
        return bool(self.text)


class Match:
    """Reading makes more of these than of anything else, so each does as little as it can."""

    __slots__ = ("_outside", "_own", "_phrases", "_wording", "cover", "hits", "target", "telling")

    def __init__(self, target: MatchTarget, *phrases: Phrase, outside: tuple[int, int] = (0, 0)) -> None:
        """`outside` is a span of the last phrase whose words do not count, such as a figure."""
        self.target, self._phrases, self._outside = target, phrases, outside
        self._own: set[int] | None = None
        self.hits: dict[str, Hit] = {}
        self.telling = 0  # how many of its words would not fit any subject
        found: list[Hit] = []
        for each in phrases:
            found += each.targets.get(target, ())
        shared: tuple[tuple[str, str], ...] = ()
        if len(found) == 1:
            self.hits[found[0].stem], self.telling = found[0], found[0].is_telling
        elif found:
            found.sort(key=_strength, reverse=True)
            for hit in found:
                self.hits.setdefault(hit.stem, hit)
            self.telling = len({id(hit.tokens[0]) for hit in self.hits.values() if hit.is_telling})
            shared = _shared(self.hits) if found[0].strength == SAME > found[-1].strength else ()
        self._wording, self.cover = _nearest(target, shared, *self.hits)

    @property
    def wording(self) -> Wording:
        assert self._wording
        return self._wording

    def cover_of(self, wording: Wording) -> float:
        return _cover(wording, _shared(self.hits), self.hits)

    def has(self, token: Token) -> bool:
        if self._own is None:
            self._own = {
                id(word)
                for at, each in enumerate(self._phrases)
                for best in each.targets.get(self.target, ())
                for hit in each.hits[best.stem]
                if hit.strength > SHORTENED or at == 0 < len(self._phrases) - 1  # a label may shorten its words
                for word in hit.tokens
            }
        return id(token) in self._own

    @property
    def mass(self) -> float:
        worth = {
            id(hit.tokens[0]): self.target.terms[stem].weight * hit.strength
            for stem, hit in reversed(self.hits.items())
        }
        return sum(worth.values())

    @property
    def is_faint(self) -> bool:
        """Whether it rests on one word, which only stands for one of the target's."""
        return self.telling < 2 and all(hit.strength < SAME for hit in self.hits.values())

    @property
    def negators(self) -> Sequence[Token]:
        last, (start, end) = self._phrases[-1], self._outside
        return [
            token
            for each in self._phrases
            for token in each.negators
            if token.word != "nor" and not (each is last and start <= token.start < end) and not self.has(token)
        ]

    @property
    def opposites(self) -> int:
        """How many words turn the target round, as "lapsed" does "current"."""
        if not self.hits:
            return 0
        own = self.target.terms | self.wording.terms
        hits = [
            hit
            for each in self._phrases
            for stem in each.hits
            if stem in own
            for hit in each.hits[stem]
            if hit.agrees == own[stem].opposed
        ]
        agreeing = {id(hit.tokens[0]) for stem, hit in self.hits.items() if hit.agrees != own[stem].opposed}
        return len({id(hit.tokens[0]) for hit in hits} - agreeing)

    @property
    def affirms(self) -> bool:
        return (len(self.negators) + self.opposites + (bool(self.hits) and self.wording.denied)) % 2 == 0


def _shared(hits: dict[str, Hit]) -> tuple[tuple[str, str], ...]:
    """Each term that a word only stands for, with the term that the word is."""
    exact = {id(hit.tokens[0]): stem for stem, hit in hits.items() if hit.strength == SAME}
    loose = (hit for hit in hits.values() if hit.strength != SAME and len(hit.tokens) == 1)
    return tuple((hit.stem, exact[id(hit.tokens[0])]) for hit in loose if id(hit.tokens[0]) in exact)


def _cover(wording: Wording, shared: tuple[tuple[str, str], ...], stems: Iterable[str]) -> float:
    """A word that is one of the wording's own does not also stand for another of them."""
    found = set(stems) - {loose for loose, exact in shared if exact in wording.terms}
    filled = dict.fromkeys(slot for slot in wording.slots if any(term.stem in found for term in slot))
    return sum(slot[0].weight for slot in filled) / wording.weight


@lru_cache(maxsize=16384)
def _nearest(target: MatchTarget, shared: tuple[tuple[str, str], ...], *stems: str) -> tuple[Wording | None, float]:
    """The wording that is most nearly there, and of those the fullest, with how much of it is."""
    cover = partial(_cover, shared=shared, stems=stems)
    best = max(target.wordings, key=lambda e: (round(cover(e), 1), not e.denied, not e.is_name, e.weight), default=None)
    return best, cover(best) if best else 0
