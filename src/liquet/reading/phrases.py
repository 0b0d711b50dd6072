"""A label or a clause as words, and how much of a topic those words hold."""

from collections.abc import Sequence
from functools import cached_property

from liquet.reading.english.closed import is_negator
from liquet.reading.english.tokens import Token, tokenize
from liquet.reading.vocabulary import SAME, SHORTENED, Hit, Topic, Vocabulary, Wording


class Phrase:
    __slots__ = ("end", "firm", "hits", "start", "text", "tokens")

    def __init__(
        self, vocabulary: Vocabulary, text: str, start: int = 0, end: int | None = None, firm: bool = True
    ) -> None:
        """`firm` is whether a firm break, such as a semicolon, parts it from the clause before."""
        self.start, self.end, self.firm = start, len(text) if end is None else end, firm
        self.text = text[start:end]
        self.tokens = tokenize(text, start, end)
        self.hits = vocabulary.hits(self.tokens)

    def __bool__(self) -> bool:
        return bool(self.text)


class Match:
    def __init__(self, topic: Topic, *phrases: Phrase, outside: tuple[int, int] = (0, 0)) -> None:
        """`outside` is a span of the last phrase whose words do not count, such as a figure."""
        self.topic, self._phrases, self._outside = topic, phrases, outside
        self.hits: dict[str, Hit] = {}
        self._own: set[int] = set()  # the identities of the words that are the topic's
        found = [
            (stem, hit) for each in phrases for stem in each.hits if stem in topic.terms for hit in each.hits[stem]
        ]
        for stem, hit in sorted(found, key=lambda each: -each[1].strength):
            self.hits.setdefault(stem, hit)
            in_label = len(phrases) > 1 and any(each is hit.tokens[0] for each in phrases[0].tokens)
            self._own.update(map(id, hit.tokens if hit.strength > SHORTENED or in_label else ()))

    def has(self, token: Token) -> bool:
        return id(token) in self._own

    @property
    def mass(self) -> float:
        worth = {
            id(hit.tokens[0]): self.topic.terms[stem].weight * hit.strength for stem, hit in reversed(self.hits.items())
        }
        return sum(worth.values())

    @property
    def telling(self) -> int:
        """How many of its words would not fit any subject."""
        return len({id(hit.tokens[0]) for hit in self.hits.values() if any(each.weight == 1 for each in hit.tokens)})

    def cover_of(self, wording: Wording) -> float:
        """A word that is one of the wording's own does not also stand for another of them."""
        found = [(slot, self.hits[term.stem]) for slot in wording.slots for term in slot if term.stem in self.hits]
        exact = {id(hit.tokens[0]) for _, hit in found if hit.strength == SAME}
        filled = {
            slot for slot, hit in found if hit.strength == SAME or len(hit.tokens) > 1 or id(hit.tokens[0]) not in exact
        }
        return sum(slot[0].weight for slot in filled) / wording.weight

    @cached_property
    def wording(self) -> Wording:
        """The one that is most nearly there, and of those the fullest."""
        return max(
            self.topic.wordings, key=lambda e: (round(self.cover_of(e), 1), not e.denied, not e.is_name, e.weight)
        )

    @cached_property
    def cover(self) -> float:
        return self.cover_of(self.wording) if self.hits else 0

    @property
    def is_faint(self) -> bool:
        """Whether it rests on one word, which only stands for one of the topic's."""
        return self.telling < 2 and all(hit.strength < SAME for hit in self.hits.values())

    @cached_property
    def negators(self) -> Sequence[Token]:
        *labels, last = self._phrases
        tokens = [token for each in labels for token in each.tokens]
        tokens += [each for each in last.tokens if not self._outside[0] <= each.start < self._outside[1]]
        return [each for each in tokens if is_negator(each) and each.word != "nor" and not self.has(each)]

    @cached_property
    def opposites(self) -> int:
        """How many words turn the topic round, as "lapsed" does "current"."""
        own = self.topic.terms | {term.stem: term for slot in self.wording.slots for term in slot} if self.hits else {}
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
