"""Whether all of a quotation is in a text, allowing for what it marks as left out or put in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from liquet.archive.quoting.corpus import LABEL, Text
from liquet.archive.quoting.insertions import Insertion
from liquet.archive.quoting.tokens import negations_in, tokens_of

_ELLIPSIS = re.compile(r"\[ ?(?:…|\.{3,}|\. \. \.) ?\]|…|\.{3,}|\. \. \.(?: \.)?|\n\n")
_MARK = re.compile(rf"{_ELLIPSIS.pattern}|\[(?P<inserted>[^\[\]]{{0,200}})\]")
_MOST_REPLACED = 6  # words that an insertion may stand for
_FAR, _NEAR, _FEW = 3000, 60, 3  # words that an ellipsis may skip; beside a run of few words, only the lesser number
_MOST_TRIES = 3000


@dataclass(frozen=True, slots=True)
class Gap:
    elided: bool = False
    inserted: tuple[str, ...] = ()
    names: frozenset[str] = frozenset()  # the inserted words that have a capital
    joins_last: bool = False  # as in walk[ed]
    joins_next: bool = False  # as in [T]he

    @property
    def negations(self) -> int:
        return negations_in(list(self.inserted), attached=self.joins_last or self.joins_next)


@dataclass(frozen=True, slots=True)
class Pattern:
    runs: list[list[str]]  # of tokens that must be there
    gaps: list[Gap]  # before, between and after them

    @property
    def longest(self) -> str:
        return max(("".join(each) for each in self.runs), key=len, default="")


def patterns_of(quotation: str) -> Iterator[Pattern]:
    """The source itself may have brackets, so each insertion is also tried as its words."""
    yield _pattern(quotation)
    if (unnumbered := LABEL.sub(lambda label: label[0] if label[0][0] == "[" else " ", quotation)) != quotation:
        yield _pattern(unnumbered)
    if "[" in quotation:
        yield _pattern(_MARK.sub(lambda mark: mark[0] if mark["inserted"] is None else mark["inserted"], quotation))


def pieces_of(quotation: str) -> list[str]:
    return [each.strip() for each in _ELLIPSIS.split(quotation) if tokens_of(each)]


def spans_in(text: Text, pattern: Pattern, *, fairly: bool = True) -> list[tuple[int, int]] | None:
    """Where each run stands, in letters. `fairly` is without a change to what it claims."""
    runs, gaps, dead, tries = ["".join(each) for each in pattern.runs], pattern.gaps, set[tuple[int, int]](), 0

    def place(at: int, after: int) -> list[tuple[int, int]] | None:
        nonlocal tries
        if at == len(runs):
            return [] if not fairly or _ends_fairly(text, gaps[at], after) else None
        limit = text.letter_at(text.token_at(after) + _reach(pattern, at) + 1) if at else len(text.letters)
        start = after - 1
        while (at, after) not in dead and (start := text.letters.find(runs[at], start + 1, limit + len(runs[at]))) >= 0:
            end, tries = start + len(runs[at]), tries + 1
            if tries > _MOST_TRIES:
                return None
            is_whole = (gaps[at].joins_next or text.is_edge(start)) and (gaps[at + 1].joins_last or text.is_edge(end))
            fits = is_whole and (not fairly or _follows_fairly(text, gaps[at], after if at else None, start))
            if fits and (rest := place(at + 1, end)) is not None:
                return [(start, end), *rest]
        dead.add((at, after))
        return None

    return place(0, 0) if 0 < len(runs) < 400 else None


def _pattern(quotation: str) -> Pattern:
    runs, gaps, at = list[list[str]](), [Gap()], 0
    for mark in (*_MARK.finditer(quotation), None):
        if run := tokens_of(quotation[at : mark.start() if mark else None]):
            runs.append(run)
            gaps.append(Gap())
        if not mark:
            break
        if mark["inserted"] is None:
            gaps[-1] = replace(gaps[-1], elided=True)
        else:
            before, after = quotation[max(0, mark.start() - 1) : mark.start()], quotation[mark.end() : mark.end() + 1]
            inserted = gaps[-1].inserted + tuple(tokens_of(mark["inserted"]) or [""])
            capitals = (e for e in mark["inserted"].split() if e[0].isupper() and not after.isalpha())
            names = gaps[-1].names.union(*map(tokens_of, capitals))
            joins_last = gaps[-1].joins_last or (before.isalpha() and not mark["inserted"][:1].isdigit())
            gaps[-1] = Gap(gaps[-1].elided, inserted, names, joins_last, after.isalpha())
        at = mark.end()
    return Pattern(runs, gaps)


def _reach(pattern: Pattern, at: int) -> int:
    if (gap := pattern.gaps[at]).elided:
        return _FAR if min(len(pattern.runs[at - 1]), len(pattern.runs[at])) >= _FEW else _NEAR
    return len(gap.inserted) + _MOST_REPLACED


def _follows_fairly(text: Text, gap: Gap, after: int | None, start: int) -> bool:
    """`after` is where the run before ends, if there is one."""
    last = text.token_at(start)
    cut_off = [text.letters[text.letter_at(last) : start].removesuffix("".join(gap.inserted[-1:]))]
    if after is None:
        is_marked = (gap.elided or gap.inserted) and not text.starts_sentence(last)
        skipped = text.tokens[last - 1 : last] if is_marked else []
    else:
        first, is_cut = text.token_at(after), not text.is_edge(after)
        skipped = text.broken_off(first, last) if gap.elided else text.tokens[first + is_cut : last]
        cut_off += [text.letters[after : text.letter_at(first + 1)]] * is_cut
    if gap.negations != negations_in(skipped) + negations_in(cut_off, attached=True):
        return False
    insertion = _insertion(text, gap, start if after is None else after, start, opens=after is None)
    if after is None and not gap.joins_next:
        return not gap.inserted or insertion.borders_fairly(text.sentence_before(last)[-len(gap.inserted) - 1 :])
    return insertion.sums_up_fairly(skipped) if gap.elided and after else insertion.replaces_fairly()


def _ends_fairly(text: Text, gap: Gap, end: int) -> bool:
    at = text.token_at(end)
    after = text.tokens[at : at + 1] if gap.inserted and not text.starts_sentence(at) else []
    if gap.negations != negations_in(after) and (gap.negations or gap.joins_last):
        return False
    insertion = _insertion(text, gap, end, end, closes=True)
    if gap.joins_last:
        return insertion.replaces_fairly()
    return not gap.inserted or insertion.borders_fairly(text.sentence_from(at)[: len(gap.inserted)][::-1])


def _insertion(text: Text, gap: Gap, start: int, end: int, *, opens: bool = False, closes: bool = False) -> Insertion:
    """Between these letters. Where it is part of a word, as in six[ty], the whole word is compared."""
    first, last, put = text.token_at(start), text.token_at(end), " ".join(gap.inserted)
    if gap.joins_last and not opens:
        first = text.token_at(start - 1)
        put, last = text.letters[text.letter_at(first) : start] + put, max(last, first + 1)
    if gap.joins_next and not closes:
        last = text.token_at(end) + 1
        put += text.letters[end : text.letter_at(last)]
    return Insertion(text, put.split(), gap.names, first, last)
