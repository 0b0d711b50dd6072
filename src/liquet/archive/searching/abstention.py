"""Whether the best match is about what was asked.

No single measure carries from one archive to another, so several are weighed: one set for a short question, and
another for a story, most of whose words are in no document. `tools/fit_abstention.py` fits the weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import exp, log, sqrt
from pathlib import Path

from liquet.archive.indexing.index import Index
from liquet.archive.searching.question import Question
from liquet.archive.searching.ranking import Match

Measures = dict[str, float]

WEIGHTS = Path(__file__).with_name("abstention.json")
SURE = 1.0  # a confidence below this is doubtful, and one below 0 is not found
_NO_MATCH = -10.0
_RIVALS, _LEADERS = 7, 3  # matches: those that the best should stand out from, and those that may have the answer
_LONG, _TOLD = (10, 18), (4, 10)  # words in all, and before what is asked: where a story starts, and where it is one
_MOST_WINDOWS = 2000  # the more there are, up to this, the likelier that one has a question's words by chance
_SHORTEST_STORY, _LONGEST_STORY, _LONGEST_WORD = 16, 26, 9  # past these, length says no more
_BORROWED = 0.3  # the share of a question's words that come from the document which it is about
_FEW_WINDOWS = 6


def confidence(question: Question, matches: Sequence[Match], index: Index) -> float:
    if not matches:
        return _NO_MATCH
    story, best = story_share(question), matches[0]
    weighed = sum(
        share * weights()[kind][name] * value
        for kind, share in (("short", 1 - story), ("story", story))
        if share
        for name, value in measures(kind, question, matches, index).items()
    )
    if weighed < SURE and _has_all(question, _held(question, best, *best.best_window), 0.999):
        return SURE  # every word is there, however many other documents have them too
    if weighed < 0 and best.profile.windows <= _FEW_WINDOWS and _has_all(question, _held(question, best), 0.5):
        return 0
    return weighed


def story_share(question: Question) -> float:
    shares = (
        (words - least) / (most - least) for words, (least, most) in ((question.length, _LONG), (question.told, _TOLD))
    )
    return min(1, max(0, *shares))


def measures(kind: str, question: Question, matches: Sequence[Match], index: Index) -> Measures:
    """For a `short` question or a `story`."""
    lead = matches[0].score - sum(each.score for each in matches[1 : 1 + _RIVALS]) / _RIVALS
    leaders, terms = matches[:_LEADERS], question.terms
    return (_of_short if kind == "short" else _of_story)(question, leaders, index) | {
        "gap": min(8, lead / log(2 * index.size("documents") + 20)),
        "title": max(sum(term in terms for term in e.entry.title) / max(1, len(e.entry.title)) for e in leaders),
        "base": 1,
    }


@cache
def weights() -> dict[str, Measures]:
    found: dict[str, Measures] = json.loads(WEIGHTS.read_bytes())["weights"]
    return found


def _of_short(question: Question, leaders: Sequence[Match], index: Index) -> Measures:
    """Its words should stand together in one window."""
    own, near, anywhere = question.own, [_near(question, each) for each in leaders], _held(question, leaders[0])
    # A long word is seldom just a way of asking, as "get" and "use" are.
    worth = [e.rarity * (6 if e.word[0].isdigit() else min(len(e.word), _LONGEST_WORD)) for _, e in own]
    return {
        "covered": max(sum(w * held[at] for w, (at, _) in zip(worth, own, strict=True)) for held in near) / sum(worth),
        "words": log(0.5 + sum(near[0][at] for at, _ in own)),
        "names_lacking": sqrt(sum(1 - max(near[0][at], anywhere[at]) for at, each in own if each.is_name)),
        "topical": max(_topical(question, each) for each in leaders),
        "vocabulary": log(min(index.size("windows"), _MOST_WINDOWS)),
    }


def _of_story(question: Question, leaders: Sequence[Match], index: Index) -> Measures:
    """A document should dwell on some of its words, and have those of the sentences that ask."""
    asked = [(at, each) for at, each in question.own if each.is_asked] or question.own
    lacking = max(sum((1 - held[at]) * e.rarity for at, e in asked) for held in (_held(question, e) for e in leaders))
    return {
        "topical": _topical(question, leaders[0]),
        "asked_lacking": sqrt(lacking / log(index.size("windows") + 20)),
        "length": log(min(max(question.length, _SHORTEST_STORY), _LONGEST_STORY)),
    }


def _topical(question: Question, found: Match) -> float:
    """The log of how much likelier each word is if the question is about this document, on average."""
    windows, own = len(found.entry.windows) - 1, question.own
    lifts = (min(1, sum(found.places[at].values()) / windows) * exp(each.rarity) for at, each in own)
    return sum(log(1 - _BORROWED + _BORROWED * each) for each in lifts) / len(own)


def _has_all(question: Question, held: Sequence[float], least: float) -> bool:
    return all(held[at] > least for at, _ in question.own)


def _held(question: Question, found: Match, start: int = 0, end: int = 2**32) -> list[float]:
    """What each word is worth between two places."""
    asks = question.asks
    worth = [max([w for at, w in e.items() if start <= at < end], default=0) for e in found.places[: len(asks)]]
    for at, each in enumerate(asks):
        if each.half_of is not None:
            worth[each.half_of] = min(1, worth[each.half_of] + 0.4 * worth[at])
    return worth


def _near(question: Question, found: Match) -> list[float]:
    """In the best window. A word that is misspelt or inflected oddly counts by its runs of four letters."""
    window = found.best_window
    worth = _held(question, found, *window)
    if lacking := [(at, f" {each.word}") for at, each in question.own if worth[at] < 1]:
        text = " ".join(["", found.profile.title, *(each.text for each in found.paragraphs_between(*window))]).lower()
        for at, word in lacking:
            runs = [word[start : start + 4] in text for start in range(max(1, len(word) - 3))]
            worth[at] = max(worth[at], sum(runs) / len(runs))
    return worth
