"""The checker's opinion of a candidate: does its passage, in its context, assert it of the filer's own case?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from liquet.models.checker.inputs import NO, REASONS, UNSETTLED, YES, Row, check_row, odds
from liquet.models.checker.runtime import Numbers
from liquet.reading.candidates import Candidate
from liquet.reading.checker_search import FAINT, CheckerSearch
from liquet.reading.checker_statements import choice_words, statement_of
from liquet.reading.gate.features import word_features
from liquet.reading.gate.parsed import ParsedCandidate
from liquet.reading.gate.values import ReadValue
from liquet.reading.layout.sentences import Sentence, context_of
from liquet.reading.passages import PreparedDossier

_CORRECTS, _BEARS = -1.0, 0.0  # the log odds from which another passage is shown beside the quote
_FARTHEST = 8.0  # log odds past this are not trusted
_LONGEST_VALUE = 80
_NOTHING = ReadValue(())


@dataclass(frozen=True, slots=True)
class Opinion:
    scores: dict[str, float]  # what the calibration weighs
    reason: str  # why it would be unsettled
    unsettled: float  # the chance that the passage says neither yes nor no

    def chance(self, weights: dict[str, float]) -> float:
        total = sum(weight * self.scores[name] for name, weight in weights.items())
        return 1 / (1 + math.exp(-total))


@dataclass(frozen=True, slots=True)
class _Sentences:
    prepared: PreparedDossier

    def __len__(self) -> int:
        return len(self.prepared)

    def __getitem__(self, at: int) -> Sentence:
        return self.prepared[at].sentence


class CheckerOpinions:
    """Answers are kept, since several proposers give the same candidate."""

    def __init__(self, search: CheckerSearch) -> None:
        self.search = search
        self._answers: dict[tuple[int, ...], tuple[Numbers, Numbers]] = {}

    def opinions(self, asked: Sequence[ParsedCandidate]) -> list[Opinion]:
        rows = [self._row(each.candidate, each.read) for each in asked]
        keys = [(*row.passage, *row.marks) for row in rows]
        new = {key: row for key, row in zip(keys, rows, strict=True) if key not in self._answers}
        for key, answer in zip(new, self.search.checker.run(list(new.values())), strict=True):
            self._answers[key] = answer.verdicts[0], answer.reasons
        return [self._opinion(each, *self._answers[key]) for each, key in zip(asked, keys, strict=True)]

    def related(self, candidate: Candidate) -> list[int]:
        """The other passages that bear on its fact, corrections first."""
        search, seen = self.search, self.search.mentions[candidate.fact]
        bearing = sorted((each for each in seen if seen[each].bears > _BEARS), key=lambda each: -seen[each].bears)
        fixes = [each for each, score in search.corrects.items() if score > _CORRECTS]
        ranked = dict.fromkeys([*(each for each in bearing if each in fixes), *fixes[-3:], *bearing])
        return [each.at for each in ranked if each is not candidate.passage]

    def _row(self, candidate: Candidate, read: ReadValue) -> Row:
        fact, passage, search = candidate.fact, candidate.passage, self.search
        key, span = _key(candidate, read), read.span
        words = passage.text[slice(*span)][:_LONGEST_VALUE] if span else key and choice_words(fact, key)
        context = context_of(_Sentences(passage.prepared), passage.at, self.related(candidate))
        if passage.block.back is not None and not passage.label:  # its comparative would seem to contradict it
            context = [at for at in context if passage.prepared[at].block.back in (None, passage.block.back)]
        start = passage.sentence.body_start
        return check_row(
            search.subject,
            {at: search.tokens(passage.prepared[at]) for at in context},
            passage.at,
            span and (start + span[0], start + span[1]),
            search.checker.words(statement_of(fact, words)),
        )

    def _opinion(self, parsed: ParsedCandidate, verdicts: Numbers, reasons: Numbers) -> Opinion:
        candidate, read = parsed.candidate, parsed.read
        scores = {"check": odds(verdicts, _wanted(candidate, read)), **self.searched(candidate, read)}
        scores = {name: max(-_FARTHEST, min(_FARTHEST, each)) for name, each in scores.items()}
        scores["weakest"] = min(scores[name] for name in ("check", "search", "settles"))
        scores["rival"] = max(0, self._settles_another(candidate) - max(0, scores["settles"]))
        scores["corrected"] = float(any(each > 0 for each in self.search.corrects.values()))
        shares = np.exp(reasons - np.logaddexp.reduce(reasons)).tolist()
        scores |= {f"seems_{name}": each for name, each in zip(REASONS, shares, strict=True)} | word_features(parsed)
        return Opinion(scores, REASONS[int(reasons.argmax())], 1 / (1 + math.exp(-odds(verdicts, UNSETTLED))))

    def _settles_another(self, candidate: Candidate) -> float:
        others = (own for fact, own in self.search.mentions.items() if fact is not candidate.fact)
        return max((own[candidate.passage].settles for own in others if candidate.passage in own), default=0)

    def searched(self, candidate: Candidate, read: ReadValue = _NOTHING) -> dict[str, float]:
        """The search's log odds: for the value, that the passage settles the fact, and that the figure is the one."""
        seen = self.search.mentions[candidate.fact]
        if candidate.fact.type == "set" and read.span and seen:  # of a list's rows, the search marks only one
            best = max(seen.values(), key=lambda each: each.settles)
            settles = max(0, best.settles) if best.passage is candidate.passage else 0
            return {"search": odds(best.verdicts[None], YES), "settles": settles, "value": 0}
        if not (mention := seen.get(candidate.passage)):
            return {"search": FAINT, "settles": FAINT, "value": 0}
        verdicts = mention.verdicts[_key(candidate, read)]
        found = odds(verdicts, _wanted(candidate, read))
        if sum(each.settles > 0 for each in seen.values()) > 1:
            found = max(found, min(0, -odds(verdicts, UNSETTLED)))  # its verdict is one for them all
        value = min(0, mention.value_at(read.span)) if read.span and not read.fills else 0
        return {"search": found, "settles": mention.settles, "value": value}


def _wanted(candidate: Candidate, read: ReadValue) -> int:
    if candidate.fact.values:
        return YES if len(read.possible) == 1 else NO
    return YES if read.span or (read.possible and read.possible[0] is True) else NO


def _key(candidate: Candidate, read: ReadValue) -> str | None:
    """The one choice that it names, or else the one that it rules out."""
    keys = [key for key in candidate.fact.values if (key in read.possible) == (len(read.possible) == 1)]
    return keys[0] if keys and read.possible else next(iter(candidate.fact.values), None)
