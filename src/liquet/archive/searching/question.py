"""A question as the things that it asks about."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from liquet.archive.indexing import languages
from liquet.archive.indexing.index import Index, Level, rarity
from liquet.archive.indexing.terms import PART, is_unspaced, terms_of, words_of
from liquet.documents.files import read_objects
from liquet.errors import LiquetError

LONGEST = 10_000  # characters
_MOST_WORDS = 150
_AS_A_PART = 0.6  # what a word is worth inside a compound
_AS_A_HALF = 0.5  # and what half of a compound is worth alone
_STRESS = 1.4  # on what is asked, after a story
_GRAMMAR = re.compile("[ぁ-ん的了是吗呢吧什么哪谁何怎]")
_MAY_CITE = re.compile(
    r"[§¶]|\d ?\(\w+\)|^\s*\d+\.\d+\w?\s*$|\d ?(?i:c\.? ?f\.? ?r|u\.? ?s\.? ?c)|(?<![\w’'])(?i:ss?|rr?|cl|ch|pt|rules?"
    r"|(?:sub-?)?(?:sec|art|reg|rec|cla|par|sch|ann|app|cha|tit|div|poi|by)[a-z]*)\.?(?:\s*[\d(]|\s+(?:[IVXL]+|[ivx]+|[A-Z])\b)"
)
_UNSEEN = 20  # an archive is taken to be this much larger, or in a small one no word would be rare


@dataclass(frozen=True, slots=True)
class Ask:
    """One word, in every form that the archive has of it."""

    word: str
    forms: dict[str, float]  # what each term is worth
    weight: float
    rarity: float  # among windows
    rarity_in_documents: float
    half_of: int | None = None  # which ask
    is_name: bool = False
    is_asked: bool = False  # it is in the sentences that ask, after a story


@dataclass(frozen=True)
class Question:
    asks: list[Ask]
    pairs: list[tuple[int, int]]  # of asks that stand side by side

    @cached_property
    def own(self) -> list[tuple[int, Ask]]:
        """The words as they were written, by their numbers: all but the halves of compounds."""
        return [(at, each) for at, each in enumerate(self.asks) if each.half_of is None]

    @cached_property
    def length(self) -> float:
        return _length(each for _, each in self.own)

    @cached_property
    def told(self) -> float:
        """The length of the story, where some sentences ask and others do not."""
        asked = _length(each for _, each in self.own if each.is_asked)
        return asked and self.length - asked

    @cached_property
    def terms(self) -> dict[str, float]:
        weights = Counter[str]()
        for ask in self.asks:
            weights.update({term: worth * ask.weight for term, worth in ask.forms.items()})
        return dict(weights)


def understand(text: str, index: Index, spoken: Sequence[str]) -> Question:
    """Each word is stemmed in all of the archive's languages, since a question is too short to tell its own."""
    if len(text) > LONGEST:
        raise LiquetError(f"The question is longer than the limit of {LONGEST:,} characters.")
    words = words_of(text)
    language = languages.detect(words, [*spoken, languages.ENGLISH])
    stops = languages.stop_words_among(words, language)
    words = _without_seams([each for each in words if each not in stops] or words, index)[-_MOST_WORDS:]
    stems = terms_of(words, language)
    counts, names = Counter(stems), _names(text)
    stressed = set(terms_of(words_of(asked_in(text)), language))
    asks = [
        _ask(word, index, spoken, counts[stem] ** 0.5, is_name=word in names, is_asked=stem in stressed)
        for stem, word in dict(zip(stems, words, strict=True)).items()
    ]
    order = {stem: at for at, stem in enumerate(counts)}
    if languages.COMPOUNDING.intersection(spoken):
        asks += [half for at, each in enumerate(asks) for half in _halves(each.word, at, index, spoken)]
    return Question(asks, list(dict.fromkeys(pairwise(order[each] for each in stems))))


def may_cite(text: str) -> bool:
    """A quick and generous test, which spares most searches the grammar of citations."""
    return bool(_MAY_CITE.search(text))


def read_questions(path: Path) -> list[dict[str, Any]]:
    """One with no id is given its number."""
    lines: list[dict[str, Any]] = [{"id": at} | each for at, each in enumerate(read_objects(path), 1)]
    for each in lines:
        if not isinstance(each.get("question"), str) or not each["question"].strip():
            raise LiquetError(f'{path}: the entry {each["id"]} has no "question".')
    return lines


def asked_in(text: str) -> str:
    """What is asked after a story, or else nothing."""
    sentences = [each for each in re.split(r"(?<=[.!?])\s+|(?<=[。！？\n])", text) if each.strip()]
    asking = [each for each in sentences if each.rstrip().endswith(("?", "？"))] or sentences[-1:]
    return " ".join(asking) if len(asking) < len(sentences) else ""


def _without_seams(words: list[str], index: Index) -> list[str]:
    """Without spaces, many a pair of letters only straddles two words, or is grammar. No document has those."""
    is_known = [is_unspaced(e) and bool(index.count_of("documents", e if len(e) > 1 else PART + e)) for e in words]

    def is_seam(at: int) -> bool:
        beside_a_word = any(is_known[max(0, at - 1) : at + 2])
        return is_unspaced(words[at]) and not is_known[at] and (beside_a_word or bool(_GRAMMAR.search(words[at])))

    return [each for at, each in enumerate(words) if not is_seam(at)] or words


def _length(asks: Iterable[Ask]) -> float:
    return sum(0.5 if is_unspaced(each.word) else 1 for each in asks)


def _ask(
    word: str,
    index: Index,
    spoken: Sequence[str],
    weight: float,
    half_of: int | None = None,
    *,
    is_name: bool = False,
    is_asked: bool = False,
) -> Ask:
    stems = sorted({terms_of([word], each)[0] for each in spoken})
    worth = 1 if is_unspaced(word) else _AS_A_PART
    forms = dict.fromkeys(stems, 1.0) | {PART + each: worth for each in stems}
    forms = {term: worth for term, worth in forms.items() if index.count_of("documents", term)}

    def rarity_among(level: Level) -> float:
        count = max((worth * index.count_of(level, term) for term, worth in forms.items()), default=0)
        return rarity(count, index.size(level) + (_UNSEEN if level == "windows" else 1))

    weight *= _STRESS if is_asked else 1
    return Ask(word, forms, weight, rarity_among("windows"), rarity_among("documents"), half_of, is_name, is_asked)


def _halves(word: str, at: int, index: Index, spoken: Sequence[str]) -> Iterator[Ask]:
    """The most even way to part a compound into two words that the archive has."""

    def is_known(half: str) -> bool:
        return any(index.count_of("documents", terms_of([half], each)[0]) for each in spoken)

    for cut in sorted(range(4, min(len(word), 40) - 3), key=lambda cut: abs(2 * cut - len(word))):
        heads = [word[:cut], *([word[: cut - 1]] if word[cut - 1] in "sen" and cut > 4 else [])]  # a joining letter
        if is_known(word[cut:]) and (head := next(filter(is_known, heads), None)):
            yield from (_ask(half, index, spoken, _AS_A_HALF, at) for half in (head, word[cut:]))
            return


def _names(text: str) -> set[str]:
    """Words with a capital or a digit, other than the first of a sentence."""
    inner = re.findall(r"(?<![.!?]\s)(?<=\W)\w+", text.strip())
    marked = [each for each in inner if each[0].isupper() or each[0].isdigit()]
    return set(words_of(" ".join(marked))) if len(marked) < len(inner) else set()
