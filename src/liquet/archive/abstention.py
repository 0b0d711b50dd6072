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
    """Each is a share or a ratio, but for the archive's size."""
    best, asks, count = matches[0], question.asks, index.size("documents")
    own = [at for at, each in enumerate(asks) if each.half_of is None]

    def share(worth: Sequence[float], among: Sequence[int] = own) -> float:
        return sum(worth[at] * asks[at].rarity for at in among) / sum(asks[at].rarity for at in among) if among else 1

    start, end = best.best_window
    near, anywhere = _held(question, best, start, end), _held(question, best, 0, best.entry.windows[-1])
    text = " ".join(words_of(" ".join([best.card.title, *best.text_of(start, end)])))
    scores = [each.score for each in matches] + [0] * 10
    lead, terms = scores[0] - sum(scores[1:10]) / 9, question.terms
    return {
        "window": share(near),
        "document": share(anywhere),
        "letters": share([max(worth, _letters_in(each.word, text)) for each, worth in zip(asks, near, strict=True)]),
        "names": share(anywhere, [at for at in own if asks[at].is_name]),
        "title": _share_of_title(best, terms, index),
        "own_words": _share_of_own_words(best, terms, index),
        "gap": min(8, lead / log(2 * count + 20)),
        "size": log(min(count, _LARGEST)),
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


def _share_of_title(found: Match, terms: Mapping[str, float], index: Index) -> float:
    return _share({each: _rarity(each, index) for each in found.entry.title}, terms)


def _share_of_own_words(found: Match, terms: Mapping[str, float], index: Index) -> float:
    """Whether the question has the words that set this document apart."""
    counts = {term: len(places) for term, places in found.entry.places.items() if term[0] != PART}
    commonest = nlargest(_OWN_WORDS, counts, key=counts.__getitem__)
    return _share({each: (counts[each] * _rarity(each, index)) ** 2 for each in commonest}, terms)


def _rarity(term: str, index: Index) -> float:
    return rarity(index.count_of("documents", term), index.size("documents") + 1)


def _share(weights: Mapping[str, float], terms: Mapping[str, float]) -> float:
    return sum(weight for term, weight in weights.items() if term in terms) / (sum(weights.values()) or 1)


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights
