"""The real passage that a failed quotation is most like, and the words in which they differ."""

from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby, islice
from typing import TypedDict

import regex

from liquet.archive.indexing.terms import UNSPACED
from liquet.archive.quoting.tokens import tokens_of
from liquet.archive.searching.question import LONGEST, understand
from liquet.archive.searching.ranking import match
from liquet.archive.snapshot import Snapshot

_WORD = regex.compile(rf"(?V1){UNSPACED}|[\S--{UNSPACED}--[—]]+")
_LEAST_ALIKE = 0.3  # of its letters, in runs of two words or more
_MOST_WORDS = 400


class Difference(TypedDict):
    quoted: str
    archive: str


class Nearest(TypedDict):
    citation: str
    tier: str
    text: str
    differences: list[Difference]


def nearest(snapshot: Snapshot, quotation: str, cited: Iterable[str]) -> Nearest | None:
    question = understand(quotation[:LONGEST], snapshot.index, snapshot.languages)
    likely = snapshot.index.best("windows", question.terms, 2) if question.terms else set()
    names = [name for _, own in groupby(sorted(likely), snapshot.archive_of) for name in islice(own, 6)]
    matches = sorted((match(snapshot, question, e) for e in names + list(cited)[:3]), key=lambda e: -e.score)
    quoted = [word for word in _WORD.findall(quotation)[:_MOST_WORDS] if _key(word)]
    best: tuple[float, Nearest | None] = _LEAST_ALIKE, None
    for found in matches[:2]:
        start, end = found.best_window
        paragraphs = found.paragraphs_between(start - len(quoted), end + len(quoted))
        words = [(word, each.anchor) for each in paragraphs for word in _WORD.findall(each.text) if _key(word)]
        words = _stretch(words, quoted)
        matcher = SequenceMatcher(None, list(map(_key, quoted)), [_key(word) for word, _ in words], autojunk=False)
        same = [word for at, _, size in matcher.get_matching_blocks() if size > 1 for word in quoted[at : at + size]]
        if (alike := len("".join(same)) / max(1, len("".join(quoted)))) > best[0]:
            best = alike, _described(found.profile.id, found.profile.tier, quoted, words, matcher)
    return best[1]


@lru_cache(50_000)
def _key(word: str) -> str:
    return "".join(tokens_of(word))


def _stretch(words: list[tuple[str, str]], quoted: list[str]) -> list[tuple[str, str]]:
    """Around the offset at which most words agree."""
    places: dict[str, list[int]] = {}
    for at, word in enumerate(quoted):
        places.setdefault(_key(word), []).append(at)
    votes = Counter(at - own for at, (word, _) in enumerate(words) for own in places.get(_key(word), ()))
    offset, slack = max(votes, key=votes.__getitem__, default=0), len(quoted) // 2 + 3
    return words[max(0, offset - slack) : max(0, offset + len(quoted) + slack)]


def _described(
    name: str, tier: str, quoted: list[str], words: list[tuple[str, str]], matcher: SequenceMatcher[str]
) -> Nearest:
    blocks = [each for each in matcher.get_matching_blocks() if each.size]
    first, last = blocks[0].b - blocks[0].a, blocks[-1].b + len(quoted) - blocks[-1].a
    shown = [word if first <= at < last else "" for at, (word, _) in enumerate(words)]
    differences = [
        Difference(quoted=_joined(quoted[a:b]), archive=_joined(shown[c:d]))
        for kind, a, b, c, d in matcher.get_opcodes()
        if kind != "equal" and "".join(map(_key, quoted[a:b])) != "".join(map(_key, shown[c:d]))
    ]
    anchor = words[max(blocks, key=lambda each: each.size).b][1]
    return Nearest(citation=f"{name}#{anchor}", tier=tier, text=_joined(shown), differences=differences)


def _joined(words: list[str]) -> str:
    return regex.sub(
        rf"(?V1)(?<=[{UNSPACED}--\p{{Hangul}}]) | (?=[{UNSPACED}--\p{{Hangul}}])", "", " ".join(filter(None, words))
    )
