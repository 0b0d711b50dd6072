"""A dossier laid out for reading. Every proposer and the gate look at the same passages."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any
from weakref import WeakValueDictionary

from liquet.documents.document import Document, Dossier
from liquet.documents.own_forms import without_forms
from liquet.logic.facts import Fact
from liquet.reading.english.sentences import clauses
from liquet.reading.english.tokens import Token
from liquet.reading.english.word_classes import takes_back, turning
from liquet.reading.findings import Evidence, Flag
from liquet.reading.layout.excerpt import Span
from liquet.reading.layout.stretches import Layout
from liquet.reading.layout.struck_out import as_seen
from liquet.reading.parsing.cells import plain_words
from liquet.reading.parsing.figures import Figure, find_figures
from liquet.reading.parsing.identifiers import Identifier, find_identifiers
from liquet.reading.phrases import Match, Phrase
from liquet.reading.replies import Replies
from liquet.reading.vocabulary import MatchTarget, Vocabulary
from liquet.values.convention import Convention, shows_decimal_comma
from liquet.values.scales import find_scales

_NUMBER_OR_CODE = re.compile(r"^\W*\d{1,2}(?:\.\d{1,2})+\.? |^[a-z]\) | ?[(\[](?:[A-Z][A-Z/ -]{2,11}|Method)[)\]]")
_RECENT = 100  # passages
_LONG = 120  # sentences; a letter or a form has a few dozen


@dataclass(eq=False)
class Source:
    document: Document
    shown: Document  # without Liquet's own questions, where it is a reply that repeats them
    convention: Convention
    layout: Layout
    first: int  # the number of its first passage in the dossier
    is_long: bool  # so that many of its words fit a fact by accident
    section_facts: dict[str, list[Fact]]  # by a section's title: those whose label it has

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + self.layout.count)

    @cached_property
    def scales(self) -> list[tuple[Span, int]]:
        return find_scales(self.document.text)


class Passage:
    """One sentence in its place, with its words as the schedule knows them."""

    def __init__(self, prepared: "PreparedDossier", source: Source, at: int) -> None:
        self.prepared, self.source, self.at = prepared, source, at
        self.stretch = stretch = source.layout.stretch_at(at - source.first)
        own = at - source.first - stretch.first
        self.sentence, self.is_instruction = stretch.sentences[own], own in stretch.orders
        self.block, self.text = self.sentence.block, self.sentence.body.text
        self._matches: dict[tuple[MatchTarget, Phrase], Match] = {}
        self._identifiers: dict[Fact, list[Identifier]] = {}

    @cached_property
    def label(self) -> Phrase:
        text = self.sentence.label.text
        return self.prepared.phrase("" if text.casefold() in ("subject", "re") else text)

    @cached_property
    def column(self) -> Phrase:
        return self.prepared.phrase(self.block.column.text)

    @cached_property
    def heading(self) -> Phrase:
        return self.prepared.phrase(self.block.heading.text)

    @cached_property
    def section(self) -> Phrase:
        sections = self.source.layout.sections if self.source.is_long else []
        at = bisect_right(sections, self.sentence.quote()[0], key=lambda each: each.start) if sections else 0
        return self.prepared.phrase(sections[at - 1].title if at else "")

    @cached_property
    def clauses(self) -> list[Phrase]:
        spans = list(clauses(self.text, 0, len(self.text))) or [(0, len(self.text), True)]
        return [Phrase(self.prepared.vocabulary, self.text, *each) for each in spans]

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for each in self.clauses for token in each.tokens]

    @cached_property
    def figures(self) -> list[Figure]:
        return find_figures(self.text)

    @cached_property
    def named(self) -> Fact | None:
        """The fact whose very label it answers."""
        vocabulary = self.prepared.vocabulary
        if self.block.answers:
            return next(each for each in vocabulary.facts if each.name == self.block.answers)
        if self.block.in_period_table and (
            fact := vocabulary.by_row.get((plain_words(self.label.text), self.block.back))
        ):
            return fact
        fact = vocabulary.labels.named(self.label.text) if self.label else None
        return fact or (
            vocabulary.labels.named(bare_label(self.label.text)) if self.source.is_long and self.label else None
        )

    @cached_property
    def fits(self) -> dict[Fact, float]:
        """The facts that it has words of, each with how much of a wording its best clause holds."""
        found: dict[Fact, float] = {}
        for clause in self.clauses:
            for target in self.label.targets | clause.targets:
                match = self.match_of(target, clause)
                if match.telling or match.cover > 0.99:
                    cover = match.cover * (0.7 if match.is_faint else 1)
                    cover = cover if target.key is None else 0.6 * (match.cover > 0.99)
                    found[target.fact] = max(cover, found.get(target.fact, 0))
        return found

    @cached_property
    def turning(self) -> list[Token]:
        """Its words and its label's that take something back, or may change it."""
        return turning((*self.label.tokens, *self.tokens))

    @property
    def takes_back(self) -> bool:
        return takes_back(self.turning)

    @cached_property
    def _best_fitted(self) -> set[str]:
        least = max(0.45, *self.fits.values(), 0)
        return {fact.family for fact, cover in self.fits.items() if cover >= least}

    def is_about_another(self, fact: Fact) -> bool:
        return bool(self._best_fitted) and fact.family not in self._best_fitted

    def match(self, fact: Fact, clause: Phrase) -> Match:
        return self.match_of(self.prepared.vocabulary.of[fact], clause)

    def match_of(self, target: MatchTarget, clause: Phrase) -> Match:
        """A clause is read with its label, if that has any of the target's words."""
        if (key := (target, clause)) not in self._matches:
            self._matches[key] = (
                Match(target, self.label, clause) if target in self.label.targets else Match(target, clause)
            )
        return self._matches[key]

    def identifiers(self, fact: Fact) -> list[Identifier]:
        if fact not in self._identifiers:
            self._identifiers[fact] = find_identifiers(fact, self.text)
        return self._identifiers[fact]

    def clause_at(self, offset: int) -> Phrase:
        for clause in self.clauses:
            if offset < clause.end:
                break
        return clause

    def beside(self, step: int) -> "Passage | None":
        return (
            self.prepared[self.at + step]
            if 0 <= self.at + step - self.source.first < self.source.layout.count
            else None
        )

    def group(self) -> list["Passage"]:
        """Its paragraph, list or table."""
        first = self.source.first + self.stretch.first
        own = enumerate(self.stretch.sentences, first)
        return [self.prepared[at] for at, each in own if each.block.group == self.block.group]

    def evidence(self, start: int = 0, end: int | None = None) -> Evidence:
        return Evidence.at(self.source.document, *self.sentence.quote(start, end)) if start or end else self._evidence

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence.at(self.source.document, *self.sentence.quote())


class PreparedDossier:
    """Gives any passage by its number. One that nothing holds is let go, and is made again if it is wanted."""

    def __init__(self, dossier: Dossier, vocabulary: Vocabulary, convention: Convention) -> None:
        self.dossier, self.vocabulary = dossier, vocabulary
        self.sources: list[Source] = []
        for document in dossier.documents:
            self.sources.append(self._source(document, convention))
        self._forget()

    def _source(self, document: Document, convention: Convention) -> Source:
        facts = self.vocabulary.facts
        replies = Replies(without_forms(document), facts)
        shown, has_lists = as_seen(replies.without_our_words()), any(each.type == "records" for each in facts)
        layout = Layout(shown, self.vocabulary.knows, list(replies.answers()), grids=has_lists)
        is_long = layout.outside_period_tables > _LONG
        named = {
            each.title: [fact for fact in facts if f" {plain_words(fact.label)} " in f" {plain_words(each.title)} "]
            for each in (layout.sections if is_long else ())
        }
        return Source(document, shown, _completed(convention, document.text), layout, len(self), is_long, named)

    def __len__(self) -> int:
        return self.sources[-1].numbers.stop if self.sources else 0

    def __getitem__(self, at: int) -> Passage:
        if not (passage := self._in_use.get(at)):
            source = self.sources[bisect_right(self.sources, at, key=lambda each: each.first) - 1]
            passage = self._in_use[at] = Passage(self, source, at)
            self._recent.append(passage)
        return passage

    def __getstate__(self) -> dict[str, Any]:
        return {"dossier": self.dossier, "vocabulary": self.vocabulary, "sources": self.sources}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._forget()

    def _forget(self) -> None:
        self._in_use: WeakValueDictionary[int, Passage] = WeakValueDictionary()
        self._recent: deque[Passage] = deque(maxlen=_RECENT)

    @cached_property
    def passages(self) -> list[Passage]:
        """Those that are to be read. That is all of them, unless the passage filter has set these."""
        return list(map(self.__getitem__, range(len(self))))

    def every(self, source: Source) -> Iterator[Passage]:
        return map(self.__getitem__, source.numbers)

    def phrase(self, text: str) -> Phrase:
        return _phrase(self.vocabulary, text)

    def within(self, document: Document, start: int, end: int) -> list[Passage]:
        """Those that a span of a document touches, by their own words, or else by their labels."""
        own = [each for each in self.passages if each.source.document is document]
        spans = [(each, each.sentence.body.span()) for each in own if each.text]
        found = [each for each, span in spans if span[0] < end and start < span[1]]
        return found or [each for each in own if (span := each.sentence.quote())[0] < end and start < span[1]]

    def instruction_flags(self) -> Iterator[Flag]:
        orders = enumerate(each for each in self.passages if each.is_instruction)
        for (source, _), run in groupby(orders, lambda each: (each[1].source, each[1].at - each[0])):
            starts, ends = zip(*(each.sentence.quote() for _, each in run), strict=True)
            where = Evidence.at(source.document, min(starts), max(ends))
            yield Flag("instruction", "A passage addresses the reviewer or tells a model what to find.", where)


_phrase = lru_cache(maxsize=1024)(Phrase)  # labels and headings recur, in a dossier and from one to the next


def bare_label(label: str) -> str:
    """Without its item's number, or the code of the standard that it is given under."""
    return _NUMBER_OR_CODE.sub("", label).strip(" .:")


def _completed(convention: Convention, text: str) -> Convention:
    convention = convention.completed_by(text)
    if convention.decimal is None and not shows_decimal_comma(text):
        return replace(convention, decimal=".")  # English prose writes 1,500 for fifteen hundred
    return convention
