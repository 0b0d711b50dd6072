"""The corpus as examples that look like what the checker is shown in use."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
from corpus import NOTHING, Fact, Label, Text, Trade

from liquet.documents.document import Document
from liquet.logic import facts
from liquet.models.checker.inputs import NO, REASONS, ROLES, UNSETTLED, VERDICTS, YES, Row, Words, check_row, search_row
from liquet.reading.checker_statements import statement_of, subject_line
from liquet.reading.layout.page import Page
from liquet.reading.layout.sentences import context_of, sentences_of
from liquet.values.dates import find_dates
from liquet.values.quantities import find_amounts
from liquet.values.units import known_units

IGNORED = -100
_PAIR_REASONS = {"other-subject": "other", "not-yet": "planned", "taken-back": "void"}


@dataclass(slots=True, eq=False)
class Check:
    row: Row
    verdict: int
    reason: int = IGNORED
    told: str = ""  # for a person who looks at the mistakes


@dataclass(slots=True)
class Search:
    row: Row
    verdicts: list[int]
    sentences: list[tuple[int, int]] = field(default_factory=list)  # their tokens
    by_sentence: np.ndarray | None = None  # statement, sentence, and whether it bears or settles
    by_token: np.ndarray | None = None  # statement, token, and whether it is inside a span or a value
    corrects: list[float] = field(default_factory=list)
    lesson: "Lesson | None" = None
    asked: list[tuple[Fact, str | None]] = field(default_factory=list)  # each statement's fact and choice


class Lesson:
    """One text, laid out as Liquet would, with its labels placed on its sentences."""

    def __init__(self, trade: Trade, text: Text, words: Words, random: Random) -> None:
        self.trade, self.words, self.random = trade, words, random
        self.is_short = len(text.text) < 450
        opening = "Dear Sir or Madam,\n\n" * (self.is_short and random.random() < 0.15)
        self.text = opening + text.text + "\n\nYours faithfully,\nJ. Smith\n" * bool(opening)
        self.labels = [_shifted(each, len(opening)) for each in text.labels]
        self.sentences = list(sentences_of(Page(Document("", "", self.text), lambda _: False).blocks))
        self.tokens = [words(each.shown.text) for each in self.sentences]
        self.places = {label: found for label in self.labels if (found := self._place(label))}
        self.fixes = {at for label, places in self.places.items() if label.fix for at in places}

    def _place(self, label: Label) -> list[int]:
        """The sentences that a span covers, with the one that says most first."""
        ranked = []
        for at, sentence in enumerate(self.sentences):
            origins = (sentence.body or sentence.shown).origins
            shared = sum(label.start <= each < label.end for each in origins)
            has_value = any(start in origins for start, _ in label.values)
            if has_value or shared >= min(len(origins), label.end - label.start) / 2 or shared > 25:
                ranked.append((not has_value, "?" not in sentence.label.text, -shared, at))
        return [each[-1] for each in sorted(ranked)]

    def _own(self, fact: Fact) -> list[Label]:
        return [each for each in self.places if each.fact == fact.name and self.trade.facts.get(fact.name) is fact]

    def _subject(self) -> str:
        return subject_line(self.trade.subject if self.random.random() < 0.25 else None)

    def _statement(self, fact: Fact, value: str | None = None) -> str:
        wordings = {"statement": (fact.statement, 7), "question": (fact.question, 1.6), "label": (fact.label, 1.4)}
        kind = self.random.choices(list(wordings), [weight * bool(text) for text, weight in wordings.values()])[0]
        return statement_of(facts.Fact(fact.name, fact.type, **{"label": "", kind: wordings[kind][0]}), value)

    def _is_nothing(self, label: Label) -> bool:
        return bool(label.values and NOTHING.match(self.text[slice(*label.values[0])]))

    def search(self, strangers: list[Fact]) -> Search:
        asked = list(self.trade.facts.values())
        absent = [each for each in asked if not self._own(each)]
        left_out = self.random.sample(absent, max(0, len(absent) - (3 if self.is_short else 5)))
        asked = [each for each in asked if each not in left_out] + strangers * (not self.is_short)
        statements = [(fact, key) for fact in asked for key in self._keys(fact)]
        subject = self.words(self._subject())
        ends = np.cumsum([1 + len(subject), *map(len, self.tokens)]).tolist()
        row = search_row(
            [*subject.ids, *(each for tokens in self.tokens for each in tokens.ids)],
            [self.words(self._statement(fact, fact.choices.get(key))) for fact, key in statements],
        )
        origins = np.full(len(row.passage), -1)
        for sentence, tokens, start in zip(self.sentences, self.tokens, ends, strict=False):
            origins[start : start + len(tokens)] = [sentence.shown.origins[end - 1] for _, end in tokens.spans]
        by_sentence = np.zeros((len(statements), len(self.sentences), 2), np.float32)
        by_token = np.zeros((len(statements), len(origins), len(ROLES) - 2), np.float32)
        for at, (fact, _) in enumerate(statements):
            for label in sorted(self._own(fact), key=lambda each: not each.decoy):
                roles = 1 if label.decoy else 2
                by_sentence[at, self.places[label][1:], :roles] = IGNORED
                by_sentence[at, self.places[label][0], :roles] = 1
                if not label.decoy:
                    by_token[at, (label.start <= origins) & (origins < label.end), 0] = 1
                    for start, end in label.values:
                        by_token[at, (start <= origins) & (origins < end), 1] = 1
        verdicts = [self._verdict(fact, key) for fact, key in statements]
        corrects = [float(at in self.fixes) for at in range(len(self.sentences))]
        return Search(row, verdicts, list(pairwise(ends)), by_sentence, by_token, corrects, self, statements)

    def _keys(self, fact: Fact) -> list[str | None]:
        said = [each.answer for each in self._own(fact) if each.answer in fact.choices]
        tempting = [self._tempting(fact, each) for each in self._own(fact) if each.decoy and fact.choices]
        others = self.random.sample(list(fact.choices), min(len(fact.choices), 1 if self.is_short else 2))
        return list(dict.fromkeys([*said, *tempting, *others])) or [None]

    def _verdict(self, fact: Fact, key: str | None) -> int:
        said = {self._says(label, key) for label in self._own(fact) if not label.decoy}
        return IGNORED if len(said) > 1 else said.pop() if said else UNSETTLED

    def _says(self, label: Label, key: str | None) -> int:
        return YES if (label.answer == (key or "yes") if label.answer else not self._is_nothing(label)) else NO

    def _tempting(self, fact: Fact, label: Label) -> str:
        """The choice that a decoy seems to give."""
        said = self.text[label.start : label.end].lower()
        keys = self.random.sample(list(fact.choices), len(fact.choices))
        return max(
            keys, key=lambda key: sum(each[:5] in said for each in re.findall(r"\w{3,}", fact.choices[key].lower()))
        )

    def checks(self) -> Iterator[Check]:
        for fact in self.trade.facts.values():
            own = self._own(fact)
            settled = {at for label in own if not label.decoy for at in self.places[label]}
            for label in own:
                if label.decoy:
                    yield from self._decoy(fact, label, settled)
                elif self.is_short or label.fix or len(own) > 1 or self.random.random() < 0.6:
                    yield from self._settling(fact, label)
            if self.random.random() < (0.02 if self.is_short else 0.16):
                yield from self._unrelated(fact)

    def _settling(self, fact: Fact, label: Label) -> Iterator[Check]:
        at = self.places[label][0]
        if fact.choices:
            yield self._check(fact, at, fact.choices[label.answer], YES)
            said = {each.answer for each in self._own(fact) if at in self.places[each]}
            if (others := [key for key in fact.choices if key not in said]) and self.random.random() < 0.5:
                yield self._check(fact, at, fact.choices[self.random.choice(others)], NO)
        elif fact.type == "boolean" or self._is_nothing(label):
            yield self._check(fact, at, None, self._says(label, None))
        elif value := self._shown(at, self.random.choice(label.values)):
            yield self._check(fact, at, value, YES)
            if self.random.random() < (0.4 if re.search(r"\bno\b|not\b|n't", self.sentences[at].body.text) else 0.03):
                yield self._check(fact, at, None, YES)
            if (rivals := self._figures(fact, at)) and self.random.random() < 0.7:
                yield self._check(fact, at, self.random.choice(rivals), UNSETTLED, "near")

    def _decoy(self, fact: Fact, label: Label, settled: set[int]) -> Iterator[Check]:
        at = self.places[label][0]
        if label.values and not self._is_nothing(label):
            value = self._shown(at, self.random.choice(label.values))
            if value and self._is_wrong(fact, self.sentences[at].shown.text[slice(*value)]):
                yield self._check(fact, at, value, UNSETTLED, label.decoy)
        elif at not in settled:
            yield self._check(
                fact, at, fact.choices and fact.choices[self._tempting(fact, label)], UNSETTLED, label.decoy
            )

    def _unrelated(self, fact: Fact) -> Iterator[Check]:
        """The sentence that looks most like the fact, among those that have nothing to do with it."""
        taken = {at for label in self._own(fact) for at in self.places[label]}
        stems = {each[:5] for each in re.findall(r"\w{4,}", f"{fact.label} {fact.statement} {fact.question}".lower())}
        has_figures = fact.type in ("number", "date") and self.random.random() < 0.85
        free = [
            at
            for at in range(len(self.sentences))
            if at not in taken and len(self.tokens[at]) > 6 and (not has_figures or self._figures(fact, at))
        ]
        if free:
            at = max(
                free,
                key=lambda at: (
                    sum(each in self.sentences[at].shown.text.lower() for each in stems) + 1.5 * self.random.random()
                ),
            )
            values = self._figures(fact, at) if has_figures else list(fact.choices.values()) or [None]
            yield self._check(fact, at, self.random.choice(values), UNSETTLED, "unrelated")

    def mistaken(self, fact: Fact, key: str | None, at: int) -> Iterator[Check]:
        """The check that would follow if the search took this sentence, wrongly, to settle the fact."""
        if self.trade.facts.get(fact.name) is fact and not any(at in self.places[each] for each in self._own(fact)):
            values = self._figures(fact, at) or [fact.choices.get(key)]
            yield self._check(fact, at, self.random.choice(values), UNSETTLED, "unrelated")

    def _figures(self, fact: Fact, at: int) -> list[tuple[int, int]]:
        """Those of a sentence that could be taken for the fact's value, and are not."""
        text = self.sentences[at].shown.text
        dates = [(each.start, each.end) for each in find_dates(text)]
        units = known_units(fact.unit) if fact.unit else ()
        amounts = [
            (each.start, each.end)
            for each in find_amounts(text)
            if not any(start < each.end and each.start < end for start, end in dates)
            if not each.figure.unit or not units or each.measures(units[0])
        ]
        right = [self._shown(at, each) for label in self._own(fact) if not label.decoy for each in label.values]
        return [
            (start, end)
            for start, end in {"date": dates, "number": amounts}.get(fact.type, [])
            if start >= self.sentences[at].body_start and self._is_wrong(fact, text[start:end])
            if not any(each and each[0] < end and start < each[1] for each in right)
        ]

    def _is_wrong(self, fact: Fact, words: str) -> bool:
        """A decoy may happen to have the right value."""
        right = [self.text[slice(*each)] for label in self._own(fact) if not label.decoy for each in label.values]
        return not any(re.findall(r"\d+", words) == re.findall(r"\d+", each) != [] or words == each for each in right)

    def _shown(self, at: int, span: tuple[int, int]) -> tuple[int, int] | None:
        shown = self.sentences[at].shown
        inside = [index for index, origin in enumerate(shown.origins) if span[0] <= origin < span[1]]
        while len(inside) > 1 and shown.origins[inside[-1]] == shown.origins[inside[-2]]:
            inside.pop()
        return (inside[0], inside[-1] + 1) if inside else None

    def _check(self, fact: Fact, at: int, value: str | tuple[int, int] | None, verdict: int, reason: str = "") -> Check:
        span = value if isinstance(value, tuple) else None
        statement = self._statement(fact, self.sentences[at].shown.text[slice(*span)] if span else value or None)
        related = [index for label in self._own(fact) for index in self.places[label]]
        related = [*(each for each in related if each in self.fixes), *related, *self.fixes]
        related += self.random.sample(range(len(self.sentences)), int(self.random.random() < 0.2))
        context = context_of(self.sentences, at, related)
        row = check_row(
            self.words(self._subject()),
            {index: self.tokens[index] for index in context},
            at,
            span,
            self.words(statement),
        )
        told = " ".join(("[{}]" if index == at else "{}").format(self.sentences[index].shown.text) for index in context)
        return Check(row, verdict, REASONS.index(reason) if reason else IGNORED, f"{statement} <- {told}")


def _shifted(label: Label, by: int) -> Label:
    values = tuple((start + by, end + by) for start, end in label.values)
    return replace(label, start=label.start + by, end=label.end + by, values=values)


def pairs(path: Path, words: Words) -> Iterator[tuple[Check, Search]]:
    for pair in map(json.loads, path.read_text("utf-8").splitlines()):
        passage, statement, verdict = words(pair["passage"]), words(pair["statement"]), VERDICTS.index(pair["label"])
        reason = _PAIR_REASONS.get(pair["kind"], pair["kind"])
        why = REASONS.index(reason) if verdict == UNSETTLED and reason in REASONS else IGNORED
        check = Check(check_row(words(""), {0: passage}, 0, None, statement), verdict, why, json.dumps(pair))
        yield check, Search(search_row(passage.ids, [statement]), [verdict])
