"""Fitting the three steps. Each is fitted to scores that the step before gave to dossiers it had not seen."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from liquet.evaluation.case_set import agrees, in_key_notation
from liquet.learning import steps
from liquet.learning.examples import Example, kind_of, stating_rows
from liquet.learning.learned_file import Lesson
from liquet.learning.pieces import SLOTS, Matrix, Piece, word_counts
from liquet.learning.proposer import weigh
from liquet.learning.steps import Array, Offer, Shortlist
from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.models.checker.runtime import Checker
from liquet.reading.candidates import Candidate
from liquet.reading.gate.values import read_value
from liquet.values.convention import UnreadableValue

FOLDS = 5
FEWEST = 5  # dossiers with a quote for a fact
_OWN_SHARE = 0.35  # how far one fact's weights may stray from those that all share


@dataclass(slots=True)
class FactTraining:
    """One fact, as it is being learned. Its lists follow its examples."""

    fact: Fact
    examples: list[Example] = field(default_factory=list)
    kinds: list[int] = field(default_factory=list)  # 0 for no answer
    stating: set[int] = field(default_factory=set)
    shortlists: list[Shortlist] = field(default_factory=list)
    offers: list[list[Offer]] = field(default_factory=list)
    weighed: list[list[tuple[float, Offer]]] = field(default_factory=list)  # by weights that had not seen it
    where: Array = None
    which: Array = None
    whether: dict[str, dict[str, float]] = field(default_factory=dict)

    def lesson(self, *, replaces: bool) -> Lesson:
        return Lesson(self.where, self.which, self.whether, replaces)


def teachable(fact: Fact, examples: Sequence[Example], pieces: Sequence[Piece]) -> FactTraining | None:
    """An example whose quote is not found is left out, since it would teach that the passage says nothing."""
    taught, kinds = FactTraining(fact), list(steps.kinds_of(fact))
    for example in (each for each in examples if fact.name in each.case.facts and each.rows):
        value = example.case.facts[fact.name]
        kind, rows = (None, []) if value is None else (kind_of(fact, value), stating_rows(example, fact, pieces))
        if value is None or (kind in kinds and rows):
            taught.examples.append(example)
            taught.kinds.append(kinds.index(kind) + 1 if kind else 0)
            taught.stating.update(rows)
    return taught if np.count_nonzero(taught.kinds) >= FEWEST else None


def rarity_of(pieces: Sequence[Piece]) -> Array:
    """A word that is in fewer than three pieces is dropped: it teaches nothing, and may be a name."""
    counts = np.bincount(word_counts([each.text for each in pieces]).indices, minlength=SLOTS)
    return (
        np.where(counts < 3, 0, 1 + np.log(len(pieces) / np.maximum(counts, 1))).astype(np.float16).astype(np.float32)
    )


def fit(
    facts: Sequence[FactTraining],
    pieces: Sequence[Piece],
    rarity: Array,
    checker: Checker | None,
    starting: Callable[[Fact], None],
) -> None:
    vectors = steps.vectors_of(pieces, rarity)
    used = np.flatnonzero(np.bincount(vectors.indices[vectors.data != 0], minlength=vectors.shape[1]))
    narrow = vectors[:, used]
    for each in facts:
        starting(each.fact)
        _fit_where(each, pieces, narrow)
        steps.infer(each.shortlists, checker)
        _fit_which(each, narrow)
        each.where, each.which = (_widened(one, used, vectors.shape[1]) for one in (each.where, each.which))
    _fit_whether(facts)


def _folds(examples: Sequence[Example]) -> Iterator[Array]:
    """Whether each is left out. A dossier is in the same fold for every fact, and the last fold leaves none out."""
    places = np.array([each.fold for each in examples])
    return (places == fold for fold in range(FOLDS + 1))


def _fit_where(taught: FactTraining, pieces: Sequence[Piece], vectors: Matrix) -> None:
    rows = np.concatenate([each.rows for each in taught.examples])
    is_stating, scores = np.isin(rows, list(taught.stating)), np.zeros(len(pieces))
    for left_out in _folds(taught.examples):
        out = np.repeat(left_out, [len(each.rows) for each in taught.examples])
        weights = _logistic(vectors[rows[~out]], is_stating[~out], 10, np.where(is_stating[~out], 4, 1))
        scores[rows[out]] = vectors[rows[out]] @ weights[:-1] + weights[-1]
    taught.where = weights
    taught.shortlists = [steps.shortlist(taught.fact, pieces, each.rows, scores) for each in taught.examples]


def _fit_which(taught: FactTraining, vectors: Matrix) -> None:
    table = sparse.vstack([steps.which_vectors(each, vectors) for each in taught.shortlists], format="csr")
    sizes = [len(each.rows) for each in taught.shortlists]
    rows = np.concatenate([each.rows for each in taught.shortlists])
    kinds = np.repeat(taught.kinds, sizes) * np.isin(rows, list(taught.stating))
    targets = np.eye(1 + len(steps.kinds_of(taught.fact)))[kinds]
    scores = np.zeros_like(targets)
    for left_out in _folds(taught.examples):
        out = np.repeat(left_out, sizes)
        if not out.all():
            taught.which = Ridge(alpha=1, fit_intercept=False, solver="cholesky").fit(table[~out], targets[~out]).coef_
            scores[out] = table[out] @ taught.which.T
    by_example = np.split(scores, np.cumsum(sizes))
    taught.offers = [
        steps.offers(each, own, example.worded)
        for each, own, example in zip(taught.shortlists, by_example, taught.examples, strict=False)
    ]


def _fit_whether(facts: Sequence[FactTraining]) -> None:
    """One model for all the facts, since each has few examples."""
    rows, right, folds = [], [], []
    for each in facts:
        each.weighed = [[] for _ in each.examples]
        for example, found in zip(each.examples, each.offers, strict=True):
            for offer in found:
                features, own = offer.features, f"{each.fact.name} {offer.kind} "
                rows.append(features | {own + name: value * _OWN_SHARE for name, value in features.items()} | {own: 1})
                right.append(agrees(in_key_notation(_value(each.fact, offer)), example.case.facts[each.fact.name]))
                folds.append(example.fold)
    names = DictVectorizer(sparse=False)
    table = names.fit_transform([*rows, {"": 0}])[:-1]
    for fold in range(FOLDS + 1):
        kept = np.array(folds, int) != fold
        *fitted, bias = _logistic(table[kept], np.array(right, bool)[kept], 0.12).tolist()
        weights = dict(zip(names.feature_names_, fitted, strict=True))
        for each in facts:
            each.whether = {
                kind: _own(weights, bias, f"{each.fact.name} {kind} ") for kind in steps.kinds_of(each.fact)
            }
            for at, example in enumerate(each.examples):
                if example.fold == fold:
                    each.weighed[at] = weigh(each.offers[at], each.whether)


def _value(fact: Fact, offer: Offer) -> Possible:
    try:
        return read_value(Candidate(fact, offer.pieces[0].passage, "", offer.value, offer.span)).possible
    except UnreadableValue:
        return ()


def _own(weights: dict[str, float], bias: float, prefix: str) -> dict[str, float]:
    shared = {name: weight for name, weight in weights.items() if name and " " not in name}
    own = {name: weight + _OWN_SHARE * weights.get(prefix + name, 0) for name, weight in shared.items()}
    return {name: round(weight, 4) for name, weight in (own | {"bias": bias + weights.get(prefix, 0)}).items()}


def _logistic(table: Matrix, right: Array, freedom: float, weights: Array = None) -> Array:
    """The weights, and then the bias."""
    if right.all() or not right.any():
        return np.append(np.zeros(table.shape[1]), np.log((right.sum() + 1) / ((~right).sum() + 1)))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = LogisticRegression(C=freedom, max_iter=300).fit(table, right, sample_weight=weights)
    return np.append(model.coef_[0], model.intercept_)


def _widened(weights: Array, used: Array, width: int) -> Array:
    """With zeros for the columns that no piece has."""
    wide = np.zeros((*weights.shape[:-1], width + weights.shape[-1] - len(used)), np.float32)
    wide[..., used], wide[..., width:] = weights[..., : len(used)], weights[..., len(used) :]
    return wide
