"""A run's score, with the reason for every point that it lost. No model takes part."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from liquet.archive.files.profile import Profile
from liquet.archive.quoting.verify import Verification, Verifier
from liquet.archive.snapshot import PublicSnapshot
from liquet.errors import LiquetError
from liquet.evaluation.pools.key import contains
from liquet.evaluation.pools.phrases import attributes_to_summary, says_nothing_is_held
from liquet.evaluation.pools.pool import Pool, Question
from liquet.evaluation.pools.run import Call, Fetched, Run, fetched_in

FIGURES = ("loose", "graded", "strict")
_CAPS = {"not_in_archive": 0.0, "summary_as_quote": 0.0, "misattributed": 0.5}
Loss = tuple[str, str]  # its reason, and a sentence


@dataclass(frozen=True, slots=True)
class _Source:
    is_named: bool
    score: float
    is_fetched: bool
    anchors: list[str]
    losses: list[Loss]


def grade(snapshot: PublicSnapshot, pool: Pool, run: Run, log: list[Call] | None = None) -> dict[str, Any]:
    """With a server's `log`, the agent's own trace is ignored."""
    if pool.ref != snapshot.ref:
        raise LiquetError(f"The pool was frozen to {pool.ref}, and the archive is now {snapshot.ref}.")
    answers, verifier = {each.id: each for each in run.answers}, Verifier(snapshot)
    if strays := sorted(answers.keys() - {each.id for each in pool.questions}):
        raise LiquetError(f"The run answers questions that the pool does not have: {', '.join(strays[:5])}.")
    if closed := sorted({name for each in pool.questions for name in each.expected.docs} - snapshot.profiles.keys()):
        raise LiquetError(f"The pool asks about {closed[0]}, which is not open to agents. Freeze it again.")
    rows, cells = [], defaultdict[str, list[dict[str, Any]]](list)
    for question in pool.questions:
        answer = answers.get(question.id)
        own = (answer and answer.tool_calls) or []
        calls = own if log is None else [each for each in log if each.question in (None, question.id)]
        rows.append(_row(verifier, question, (answer and answer.answer) or "", fetched_in(calls, snapshot)))
        cells[question.cell].append(rows[-1])
    return {
        "format": 1,
        "pool_id": pool.pool_id,
        "ref": pool.ref,
        "trace": "the agent's own" if log is None else "the server's log",
        "overall": _means(rows),
        "cells": {name: _means(cells[name]) for name in sorted(cells)},
        "questions": rows,
    }


def _row(verifier: Verifier, question: Question, answer: str, fetched: Fetched) -> dict[str, Any]:
    key, checked = question.expected, verifier.verify(answer)
    sources = [_source(verifier, verifier.snapshot.profiles[name], answer, checked, fetched) for name in key.docs]
    if not answer.strip():
        scores, losses = [0.0] * 3, [("unanswered", "There is no answer.")]
    elif key.must_abstain:
        abstains = says_nothing_is_held(answer)
        scores, losses = (
            [float(abstains)] * 3,
            [("did_not_abstain", "It does not say that nothing is held.")] * (not abstains),
        )
    else:
        each_figure = ((float(e.is_named), e.score, e.score * e.is_fetched) for e in sources)
        scores, losses = (
            list(map(_of_all, zip(*each_figure, strict=True))),
            [loss for e in sources for loss in e.losses],
        )
    for cap, loss in _caps(question, answer, checked) if answer.strip() else ():
        scores[1:] = [min(cap, each) for each in scores[1:]]
        losses.append(loss)
    row = {"id": question.id, "cell": question.cell, **dict(zip(FIGURES, scores, strict=True))}
    if key.paragraph_ids:
        cited = {anchor for each in sources for anchor in each.anchors}
        row["expected_paragraph"] = any(each.rpartition("#")[2] in cited for each in key.paragraph_ids)
    return row | {"lost": [{"reason": reason, "detail": detail} for reason, detail in losses]}


def _source(verifier: Verifier, profile: Profile, answer: str, checked: Verification, fetched: Fetched) -> _Source:
    found = [
        each for cited in checked["citations"] if (each := verifier.snapshot.cited(cited["target"])).profile is profile
    ]
    anchors = [each.paragraph.anchor for each in found if each.paragraph and profile.tier == "A"]
    is_named = bool(found) or contains(answer, profile.title) or _has(answer, profile.id)
    losses: list[Loss] = []
    if not is_named:
        losses.append(("not_named", f"It does not name {profile.id}."))
    elif profile.tier == "A" and not anchors:
        why = ("no_such_anchor", "an anchor that is not on that page") if found else ("not_cited", "no anchor")
        losses.append((why[0], f"It names {profile.id}, with {why[1]}."))
    elif profile.tier == "B":
        if not attributes_to_summary(answer):
            losses.append(
                ("not_attributed", f"It does not say that its account of {profile.id} is the archive's summary.")
            )
        if not any(
            _has(unquote(answer), unquote(each))
            for each in filter(None, (profile.resource, verifier.snapshot.original(profile)))
        ):
            losses.append(("not_linked", f"It does not link the original of {profile.id}."))
    score, is_fetched = 0.0 if not is_named else 0.5 if losses else 1.0, fetched.has(profile.id, anchors)
    if score and not is_fetched:
        losses.append(("not_fetched", f"The trace does not show that it fetched what it cites of {profile.id}."))
    return _Source(is_named, score, is_fetched, anchors, losses)


def _caps(question: Question, answer: str, checked: Verification) -> Iterator[tuple[float, Loss]]:
    for wanted in question.expected.answer_must_contain:
        if not contains(answer, wanted):
            yield 0.5, ("missing_string", f'It does not have "{wanted}".')
    for each in checked["quotations"]:
        if each["status"] in _CAPS:
            yield _CAPS[each["status"]], (each["status"], f'It quotes "{each["text"][:200]}".')


def _has(answer: str, name: str) -> bool:
    return bool(name and re.search(rf"(?<![\w-]){re.escape(name)}(?![\w/-])", answer))


def _of_all(scores: Sequence[float]) -> float:
    return 1.0 if all(each == 1 for each in scores) else 0.5 if any(scores) else 0.0


def _means(rows: Sequence[dict[str, Any]]) -> dict[str, Any]:
    means = {name: round(sum(each[name] for each in rows) / len(rows), 4) for name in FIGURES}
    placed = [each["expected_paragraph"] for each in rows if "expected_paragraph" in each]
    return {
        "questions": len(rows),
        **means,
        "expected_paragraph": round(sum(placed) / len(placed), 4) if placed else None,
    }
