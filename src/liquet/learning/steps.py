"""The three steps from a dossier's pieces to a fact, which learning and reading share.

Where: score every piece, and keep the best few. Which: score each of those for each value. Whether: weigh it all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from scipy import sparse
from scipy.special import log_softmax

from liquet.learning.pieces import Matrix, Piece, weighted, word_counts
from liquet.logic.facts import Fact
from liquet.logic.possible import NONE, Possible
from liquet.reading.candidates import Candidate
from liquet.reading.checker_statements import statement_of
from liquet.reading.english.word_classes import is_negator
from liquet.reading.layout.excerpt import Span
from liquet.reading.parsing.figures import could_give
from liquet.reading.parsing.identifiers import find_identifiers

if TYPE_CHECKING:
    from liquet.models.checker.runtime import Checker

Array: TypeAlias = Any  # NumPy's

WRITTEN = "written"  # the kind of answer that is copied from the piece: a number, a date or an identifier
_MOST_KEPT = 3
_WORTH_KEEPING = -2.5  # log odds
_LEAD_IN_SHARE = 0.4


@dataclass(frozen=True, slots=True)
class Shortlist:
    """One dossier's best pieces for one fact, the best first."""

    fact: Fact
    pieces: list[Piece]
    rows: Array  # their places in the matrix of all pieces
    scores: Array  # of every piece in the dossier, the best first
    inferences: Array  # for each piece kept: the log chances that the statement follows, is open, is contradicted


@dataclass(frozen=True, slots=True)
class Offer:
    """One kind of answer, with the pieces that would give it."""

    kind: str
    value: Possible
    span: Span | None  # of what is written, in the first piece's passage
    pieces: list[Piece]
    features: dict[str, float]


def kinds_of(fact: Fact) -> dict[str, Possible]:
    """The kinds of answer that can be learned, each with its value."""
    if fact.type == "boolean":
        return {"true": (True,), "false": (False,)}
    if fact.type == "choice":
        return {key: (key,) for key in fact.values}
    if fact.type in ("set", "records") or fact.period:
        return {}
    return {WRITTEN: ()} | ({NONE: (NONE,)} if fact.type == "text" else {})


def vectors_of(pieces: Sequence[Piece], rarity: Array) -> Matrix:
    own, lead_ins = ([getattr(piece, part) for piece in pieces] for part in ("text", "lead_in"))
    blocks = [weighted(word_counts(own), rarity), weighted(word_counts(lead_ins), rarity) * _LEAD_IN_SHARE]
    return sparse.hstack(blocks, format="csr", dtype=np.float32)


def shortlist(fact: Fact, pieces: Sequence[Piece], rows: range, scores: Array) -> Shortlist:
    """`rows` are one dossier's, among the `pieces` and their `scores`."""
    ranked = np.array(rows)[np.argsort(-scores[rows], kind="stable")]
    kept = ranked[: min(_MOST_KEPT, max(1, int((scores[rows] > _WORTH_KEEPING).sum())))]
    return Shortlist(fact, [pieces[at] for at in kept], kept, scores[ranked], np.zeros((len(kept), 3), np.float32))


def infer(shortlists: Sequence[Shortlist], checker: "Checker | None") -> None:
    if not checker:
        return
    from liquet.models.checker.inputs import NO, UNSETTLED, YES, check_row

    asked, words = [each for each in shortlists if each.fact.type == "boolean"], checker.words
    rows = [
        check_row(
            words(""),
            {0: words(f"{piece.lead_in[-120:]} {piece.text}".strip())},
            0,
            None,
            words(statement_of(each.fact)),
        )
        for each in asked
        for piece in each.pieces
    ]
    answers = (each.verdicts[0, [YES, UNSETTLED, NO]] for each in checker.run(rows))
    for each in asked:
        each.inferences[:] = [log_softmax(next(answers)) for _ in each.pieces]


def which_vectors(found: Shortlist, vectors: Matrix) -> Matrix:
    count = len(found.rows)
    known = np.c_[found.inferences / 10, found.scores[:count] / 6, np.ones(count)]
    return sparse.hstack([vectors[found.rows], sparse.csr_array(known)], format="csr", dtype=np.float32)


def offers(found: Shortlist, which: Array, worded: Sequence[Candidate]) -> list[Offer]:
    """`which` has a row for each piece kept, and a column for no answer and then for each kind.

    `worded` are the candidates that matching the fact's words gave.
    """
    kept = found.scores[: len(found.rows)]
    share = np.exp((kept - kept[0]) / 2) / np.exp((kept - kept[0]) / 2).sum()
    chances = 1 / (1 + np.exp(-found.scores))
    shared = {f"where_{at}": float(score) / 2 for at, score in enumerate([*found.scores, -8, -8][:3])}
    shared |= {"spread": float(np.log1p(chances.sum())), "size": float(np.log(len(chances))) / 2}
    shared |= {"answers": 4 * float((1 - which[:, 0]).max()), "answers_first": 4 * float(1 - which[0, 0])}
    every = []
    for column, (kind, possible) in enumerate(kinds_of(found.fact).items(), 1):
        own, others = which[:, column], np.delete(which, [0, column], 1).max(1, initial=0)
        order = np.argsort(-own, kind="stable")
        span = None if possible else _written(found.fact, found.pieces[order[0]], worded)
        inferred = found.inferences[:, ::-1] if kind == "false" else found.inferences
        features = shared | {"which": 4 * own.max(), "which_first": 4 * own[0], "rival": 4 * others.max()}
        features |= {"rival_first": 4 * others[0], "rule": _by_rule(found, worded, possible, span)}
        if found.fact.type == "boolean":
            first = found.pieces[order[0]]
            denies = any(is_negator(each) and first.holds((each.start, each.end)) for each in first.passage.tokens)
            features |= {
                "rule_against": _by_rule(found, worded, (kind != "true",), None),
                "undenied": kind == "false" and not denies,
            }
        for at, name in enumerate(("follows", "left_open", "denied") if inferred.any() else ()):
            features |= {name: share @ inferred[:, at] / 3, f"{name}_most": np.exp(inferred[:, at]).max()}
        # A second piece is quoted where it says the same nearly as plainly.
        quoted = [
            found.pieces[at] for at in order[:2] if at == order[0] or (kind != WRITTEN and own[at] > own.max() / 2)
        ]
        if possible or span:
            every.append(Offer(kind, possible, span, quoted, {name: float(value) for name, value in features.items()}))
    return every


def _written(fact: Fact, piece: Piece, worded: Sequence[Candidate]) -> Span | None:
    """The one figure or identifier in the piece that could be the fact's, or that has the most of its words."""
    passage = piece.passage
    found = (
        find_identifiers(fact, passage.text)
        if fact.type == "text"
        else [e for e in passage.figures if could_give(e, fact)]
    )
    fits = {(each.start, each.end): 0.0 for each in found if piece.holds((each.start, each.end))}
    fits |= {
        e.span: e.strength for e in worded if e.fact is fact and e.passage is passage and e.span and piece.holds(e.span)
    }
    best = [span for span, fit in fits.items() if fit == max(fits.values())]
    return best[0] if len(best) == 1 else None


def _by_rule(found: Shortlist, worded: Sequence[Candidate], value: Possible, span: Span | None) -> float:
    same = [each for each in worded if each.fact is found.fact and (each.value, each.span) == (value, span)]
    return max((e.strength**2 for e in same for piece in found.pieces if e.passage is piece.passage), default=0)
