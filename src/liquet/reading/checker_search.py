"""One pass of the checker over a dossier, which tells where each fact is spoken of and what corrects what."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

import numpy as np

from liquet.logic.facts import Fact
from liquet.models.checker.inputs import Tokens, search_row
from liquet.models.checker.runtime import Answer, Checker, Numbers
from liquet.reading.checker_statements import choice_words, statement_of, subject_line
from liquet.reading.layout.excerpt import Span
from liquet.reading.passages import Passage, PreparedDossier
from liquet.reading.passages.leads import Leads

# In tokens. A dossier past the first is read only where it has a fact's words.
_READ_WHOLE, _ONE_PIECE, _PIECE, _OVERLAP = 4000, 560, 420, 50
_MOST_STATEMENTS = 48  # in one row
FAINT = -6.0  # log odds


@dataclass(frozen=True, slots=True)
class Mention:
    """What the search made of one passage, for one fact. The scores are log odds."""

    passage: Passage
    bears: float
    settles: float
    verdicts: dict[str | None, Numbers]  # of the piece that it is in, by the key of each choice
    spans: list[Span]  # of its tokens, in the passage
    inside: Numbers  # whether each token is part of what says it
    value: Numbers  # and whether it is part of the value

    def value_at(self, span: Span) -> float:
        own = [score for at, score in zip(self.spans, self.value, strict=True) if at[0] < span[1] and span[0] < at[1]]
        return float(max(own, default=FAINT))


class CheckerSearch:
    def __init__(self, checker: Checker, prepared: PreparedDossier, facts: Sequence[Fact]) -> None:
        self.checker, self._facts = checker, facts
        self.subject = checker.words(subject_line(prepared.vocabulary.subject))
        self.mentions: dict[Fact, dict[Passage, Mention]] = defaultdict(dict)
        self.corrects: dict[Passage, float] = {}
        self._tokens: dict[Passage, Tokens] = {}
        asked = [
            (fact, key)
            for fact in facts
            if fact.type != "records"
            for key in (*fact.values, None)[: len(fact.values) or 1]
        ]
        statements = [checker.words(statement_of(fact, key and choice_words(fact, key))) for fact, key in asked]
        pieces = list(self._pieces(self._worth_reading(prepared, facts))) if asked else []
        shares = [statements[at : at + _MOST_STATEMENTS] for at in range(0, len(asked), _MOST_STATEMENTS)]
        texts = (
            [*self.subject.ids, *(each for passage in piece for each in self.tokens(passage).ids)] for piece in pieces
        )
        answers = iter(checker.run([search_row(ids, share) for ids in texts for share in shares]))
        for piece in pieces:
            self._note(piece, asked, [next(answers) for _ in shares])

    def has_read(self, passage: Passage, fact: Fact) -> bool:
        return passage in self.corrects and fact in self._facts

    def facts_in(self, passage: Passage) -> list[Fact]:
        return [fact for fact, own in self.mentions.items() if passage in own and own[passage].bears > 0]

    def tokens(self, passage: Passage) -> Tokens:
        if passage not in self._tokens:
            self._tokens[passage] = self.checker.words(passage.sentence.shown.text)
        return self._tokens[passage]

    def _note(self, piece: list[Passage], asked: list[tuple[Fact, str | None]], answers: list[Answer]) -> None:
        verdicts = np.concatenate([each.verdicts[1:] for each in answers])
        roles = np.concatenate([each.roles for each in answers])
        ends = list(accumulate([1 + len(self.subject), *(len(self.tokens(each)) for each in piece)]))
        numbered = [(fact, list(own)) for fact, own in groupby(range(len(asked)), lambda at: asked[at][0])]
        for passage, start, end in zip(piece, ends, ends[1:], strict=False):
            corrects = float(np.logaddexp.reduce(answers[0].corrects[start:end]))
            self.corrects[passage] = max(corrects, self.corrects.get(passage, corrects))
            pooled, offset = np.logaddexp.reduce(roles[:, start:end, :2], 1), passage.sentence.body_start
            for fact, own in numbered:
                best = max(own, key=lambda at: pooled[at, 1])
                bears, settles = float(pooled[own].max()), float(pooled[best, 1])
                earlier = self.mentions[fact].get(passage)
                if bears > FAINT and (not earlier or earlier.settles < settles):
                    spans = [(first - offset, last - offset) for first, last in self.tokens(passage).spans]
                    by_key = {asked[at][1]: verdicts[at] for at in own}
                    inside, value = roles[best, start:end, 2:].T
                    self.mentions[fact][passage] = Mention(passage, bears, settles, by_key, spans, inside, value)

    def _worth_reading(self, prepared: PreparedDossier, facts: Sequence[Fact]) -> list[Passage]:
        passages = [each for each in prepared.passages if not each.is_instruction]
        is_filtered = len(prepared.passages) < len(prepared)
        if not is_filtered and sum(len(each.sentence.shown.text) for each in passages) <= 4 * _READ_WHOLE:
            return passages
        best = {prepared[at] for at in Leads(passages).to(facts)}
        near = {each.beside(step) for each in best if not each.label for step in (-1, 1)}
        return [each for each in passages if each in best or (each in near and len(each.text) < 200)]

    def _pieces(self, passages: list[Passage]) -> Iterator[list[Passage]]:
        sizes = [len(self.tokens(each)) for each in passages]
        start = 0
        while start < len(passages):
            most = _ONE_PIECE if sum(sizes[start:]) <= _ONE_PIECE else _PIECE
            end = start + max(1, sum(size <= most for size in accumulate(sizes[start:])))
            yield passages[start:end]
            shared = sum(size <= _OVERLAP for size in accumulate(sizes[end - 1 : start : -1]))
            start = end - shared * (end < len(passages))
