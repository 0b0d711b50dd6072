"""The three steps from a dossier's pieces to a fact, which learning and reading share.

Where: score every piece, and keep the best few. Which: score each of those for each value. Whether: weigh it all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from scipy import sparse

from liquet.logic.facts import Fact
from liquet.logic.possible import NONE, Possible
from liquet.reading.learned.pieces import Matrix, Piece, weighted, word_counts
from liquet.reading.local.statements import stating
from liquet.reading.text.scene import Features

if TYPE_CHECKING:
    from liquet.models.encoders import Embedder, Entailer

Array: TypeAlias = Any  # NumPy's

WRITTEN = "written"  # the kind of answer that is copied from the piece: a number, a date or an identifier
_MOST_KEPT = 3
_WORTH_KEEPING = -2.5  # log odds
_LEAD_IN_SHARE, _MEANING_SHARE = 0.4, 0.8


@dataclass(frozen=True, slots=True)
class Models:
    embedder: "Embedder"
    entailer: "Entailer"


@dataclass(frozen=True, slots=True)
class Shortlist:
    """One dossier's best pieces for one fact, the best first."""

    fact: Fact
    pieces: list[Piece]
    rows: Array  # their places in the matrix of all pieces
    scores: Array  # of every piece in the dossier, the best first
    inferences: Array  # for each piece kept: the log chances that the statement follows, is open, is contradicted


@dataclass(frozen=True, slots=True)
class Candidate:
    kind: str
    possible: Possible
    pieces: list[Piece]
    features: Features


def kinds_of(fact: Fact) -> dict[str, Possible]:
    """The kinds of answer that can be learned, each with its value."""
    if fact.type == "boolean":
        return {"true": (True,), "false": (False,)}
    if fact.type == "choice":
        return {key: (key,) for key in fact.values}
    if fact.type in ("set", "records") or fact.period:
        return {}
    return {WRITTEN: ()} | ({NONE: (NONE,)} if fact.type == "text" else {})


def vectors_of(pieces: Sequence[Piece], rarity: Array, models: Models | None) -> Matrix:
    own, lead_ins = ([getattr(piece, part) for piece in pieces] for part in ("text", "lead_in"))
    blocks = [weighted(word_counts(own), rarity), weighted(word_counts(lead_ins), rarity) * _LEAD_IN_SHARE]
    if models:
        blocks.append(sparse.csr_array(models.embedder.embed(own) * _MEANING_SHARE))
    return sparse.hstack(blocks, format="csr", dtype=np.float32)


def shortlist(fact: Fact, pieces: Sequence[Piece], rows: range, scores: Array) -> Shortlist:
    """`rows` are one dossier's, among the `pieces` and their `scores`."""
    ranked = np.array(rows)[np.argsort(-scores[rows], kind="stable")]
    kept = ranked[: min(_MOST_KEPT, max(1, int((scores[rows] > _WORTH_KEEPING).sum())))]
    return Shortlist(fact, [pieces[at] for at in kept], kept, scores[ranked], np.zeros((len(kept), 3), np.float32))


def infer(shortlists: Sequence[Shortlist], models: Models | None) -> None:
    asked = [each for each in shortlists if each.fact.type == "boolean"]
    pairs = [
        (f"{piece.lead_in[-120:]} {piece.text}".strip(), stating(each.fact, ""))
        for each in asked
        for piece in each.pieces
    ]
    answers = iter(models.entailer.infer(pairs)) if models else None
    for each in asked:
        if answers:
            each.inferences[:] = [next(answers) for _ in each.pieces]


def which_vectors(found: Shortlist, vectors: Matrix) -> Matrix:
    count = len(found.rows)
    known = np.c_[found.inferences / 10, found.scores[:count] / 6, np.ones(count)]
    return sparse.hstack([vectors[found.rows], sparse.csr_array(known)], format="csr", dtype=np.float32)


def candidates(found: Shortlist, which: Array) -> list[Candidate]:
    """`which` has a row for each piece kept, and a column for no answer and then for each kind."""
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
        possible = possible or _written(found.fact, found.pieces[order[0]])
        inferred = found.inferences[:, ::-1] if kind == "false" else found.inferences
        features = shared | {"which": 4 * own.max(), "which_first": 4 * own[0], "rival": 4 * others.max()}
        features |= {"rival_first": 4 * others[0], "rule": _by_rule(found, possible)}
        if found.fact.type == "boolean":
            denies = any(
                scene.clause.body.denials or scene.clause.answer is False for scene in found.pieces[order[0]].scenes
            )
            features |= {"rule_against": _by_rule(found, (kind != "true",)), "undenied": kind == "false" and not denies}
        for at, name in enumerate(("follows", "left_open", "denied") if inferred.any() else ()):
            features |= {name: share @ inferred[:, at] / 3, f"{name}_most": np.exp(inferred[:, at]).max()}
        # A second piece is quoted where it says the same nearly as plainly.
        quoted = [
            found.pieces[at] for at in order[:2] if at == order[0] or (kind != WRITTEN and own[at] > own.max() / 2)
        ]
        if possible and (quoted := [each for each in quoted if each.may_state]):
            every.append(Candidate(kind, possible, quoted, {name: float(value) for name, value in features.items()}))
    return every


def _written(fact: Fact, piece: Piece) -> Possible:
    claims = [each for each in piece.survey.claims[fact] if each.scene in piece.scenes]
    if not claims and fact.type == "number":
        claims = piece.survey.any_numbers(fact, piece.scenes)
    valued = sorted((each for each in claims if each.possible and not each.mood), key=lambda each: -each.chance)
    is_tied = any(each.possible != valued[0].possible and each.chance >= valued[0].chance / 2 for each in valued)
    return valued[0].possible if valued and not is_tied else ()


def _by_rule(found: Shortlist, possible: Possible) -> float:
    claims = (each for piece in found.pieces for each in piece.survey.claims[found.fact] if each.scene in piece.scenes)
    return max((each.chance for each in claims if each.possible == possible and not each.mood), default=0)
