"""Whether the best match is about what was asked.

No single measure carries from one archive to another, so several are weighed: one way for a short question, and
another for a story, most of whose words are in no document. `tools/fit_abstention.py` fits the weights.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from heapq import nlargest
from math import log
from pathlib import Path

from liquet.archive.index import Index, rarity
from liquet.archive.question import Question
from liquet.archive.ranking import Match
from liquet.archive.terms import PART, words_of

WEIGHTS = Path(__file__).with_name("abstention.json")
SURE = 1.0  # a confidence below this is doubtful, and one below 0 is not found
_SHORT, _STORY = 10, 18  # words that are asked about; between the two, both ways count
_LARGEST = 100  # documents; among fewer, one stands out by chance
_OWN_WORDS = 40
_NO_MATCH = -10.0
_FEW_WINDOWS = 6


def confidence(question: Question, matches: Sequence[Match], index: Index) -> float:
    if not matches:
        return _NO_MATCH
    found, story = measures(question, matches, index), story_share(question)
    short, long = (sum(w * found.get(name, 1) for name, w in _weights()[kind].items()) for kind in ("short", "story"))
    weighed = (1 - story) * short + story * long
    if found["window"] > 0.999:  # every word is there, however many other documents have them too
        return max(weighed, SURE)
    return max(weighed, 0) if found["document"] > 0.999 and matches[0].card.windows <= _FEW_WINDOWS else weighed


def story_share(question: Question) -> float:
    return min(1, max(0, (question.length - _SHORT) / (_STORY - _SHORT)))


def measures(question: Question, matches: Sequence[Match], index: Index) -> dict[str, float]:
    """Of the best match, of the best of the first three, and of the archive."""
    first, count = [_measures_of(question, each, index) for each in matches[:3]], index.size("documents")
    scores = [each.score for each in matches] + [0] * 8
    return {
        **first[0],
        **{f"best_{name}": max(each[name] for each in first) for name in first[0]},
        "gap": min(8, (scores[0] - sum(scores[1:8]) / 7) / log(2 * count + 20)),
        "size": log(min(count, _LARGEST)),
        "vocabulary": log(min(index.size("windows"), 20 * _LARGEST)),
    }


def _measures_of(question: Question, found: Match, index: Index) -> dict[str, float]:
    asks, terms, title = question.asks, question.terms, found.entry.title
    own = [at for at, each in enumerate(asks) if each.half_of is None]

    def share(worth: Sequence[float], among: Sequence[int] = own) -> float:
        return sum(worth[at] * asks[at].rarity for at in among) / sum(asks[at].rarity for at in among) if among else 1

    start, end = found.best_window
    near, anywhere = _held(question, found, start, end), _held(question, found, 0, found.entry.windows[-1])
    text = " ".join(
        words_of(" ".join([found.card.title, *(each.text for each in found.paragraphs_between(start, end))]))
    )
    letters = [
        worth if worth == 1 else max(worth, _letters_in(e.word, text)) for e, worth in zip(asks, near, strict=True)
    ]
    return {
        "window": share(near),
        "document": share([each > 0.5 for each in anywhere]),
        "letters": share(letters),
        "words": log(0.5 + sum(letters[at] for at in own)),
        "repeated": sum(min(1, len(found.places[at]) / 3) for at in own) / len(own),
        "names": share(anywhere, [at for at in own if asks[at].is_name]),
        "title": sum(each in terms for each in title) / max(1, len(title)),
        "own_words": _share_of_own_words(found, terms, index),
    }


def _held(question: Question, found: Match, start: int, end: int) -> list[float]:
    asks = question.asks
    worth = [max((w for at, w in each.items() if start <= at < end), default=0) for each in found.places[: len(asks)]]
    for at, each in enumerate(asks):
        if each.half_of is not None:
            worth[each.half_of] = min(1, worth[each.half_of] + 0.4 * worth[at])
    return worth


def _letters_in(word: str, text: str) -> float:
    """How many of its runs of four letters are there, for a word that is misspelt or inflected oddly."""
    word, text = f" {word} ", f" {text} "
    runs = [word[at : at + 4] for at in range(max(1, len(word) - 3))]
    return sum(each in text for each in runs) / len(runs)


def _share_of_own_words(found: Match, terms: Mapping[str, float], index: Index) -> float:
    """Whether the question has the words that set this document apart."""
    counts = {term: count for term, count in found.entry.counts().items() if term[0] != PART}
    weights = {
        term: (counts[term] * rarity(index.count_of("documents", term), index.size("documents") + 1)) ** 2
        for term in nlargest(_OWN_WORDS, counts, key=counts.__getitem__)
    }
    return sum(weight for term, weight in weights.items() if term in terms) / (sum(weights.values()) or 1)


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights
