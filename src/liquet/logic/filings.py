"""Several filings: whose each is, and which of them an amendment has replaced."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from liquet.logic.evaluate import amounts
from liquet.logic.facts import Fact
from liquet.logic.filer_names import core_of, without_punctuation
from liquet.logic.intervals import as_date, hull
from liquet.logic.possible import NONE, Facts, Value
from liquet.logic.rules import Filings
from liquet.logic.syntax import Window, fold

Days: TypeAlias = tuple[float, float]  # the first and the last

_MOST_ALTERNATIVES = 4  # past this, a fact is taken to be open
_NO_ANSWER = " :|*_.-–—"


@dataclass(frozen=True, slots=True)
class Filing:
    name: str
    facts: Facts  # with those that are worked out
    may_amend: bool = False  # it may say what it amends, in words that were not understood or not read

    @classmethod
    def unread(cls, name: str) -> "Filing":
        return cls(name, {}, may_amend=True)


def is_left_blank(fact: Fact, quote: str) -> bool:
    """Of words that give no value: whether they are a bare label or a dash, unlike "TBC"."""
    labels = {fold(each).rstrip("?") for each in (fact.label, fact.name, fact.question or "", *fact.aliases)}
    words = fold(quote).strip(_NO_ANSWER)
    return not words or words.removesuffix("?") in labels


def sure_word(fact: Fact, facts: Facts) -> str | None:
    """Two filings with the same one surely agree on the fact."""
    words = _words(fact, facts)
    return words[0] if len(words) == 1 else None


def likely_words(fact: Fact, facts: Facts) -> tuple[str, ...]:
    """Two filings that share one may agree on it, as "zinc-oxide" may be "zinc oxide". With none, it may be any."""
    words = _words(fact, facts)
    return tuple(set(map(without_punctuation, words))) if fact.type == "text" else words


def likely_filers(filer: Fact, facts: Facts) -> tuple[str, ...]:
    """The same for the filer, where "Acme Ltd" may also be "Acme Limited"."""
    return tuple({_likeness(filer, each) for each in _words(filer, facts)})


def with_merged_filer(filer: Fact, facts: Facts, merged: Mapping[str, str]) -> Facts:
    """`merged` gives, for a folded name, the name that stands for it. A name that is only like one may be either."""
    if not merged or filer.name not in facts:
        return facts
    names: list[Value] = []
    for written in facts[filer.name]:
        likeness = _likeness(filer, name := fold(str(written)))
        like = (
            other
            for each, other in merged.items()
            if _likeness(filer, each) == likeness != _likeness(filer, fold(other))
        )
        names += [merged[name]] if name in merged else [written, *like]
    return {**facts, filer.name: tuple(dict.fromkeys(names))}


def _likeness(filer: Fact, name: str) -> str:
    """With a pattern, it is a number or a code, and every letter counts."""
    return name if filer.type != "text" else without_punctuation(name) if filer.pattern else core_of(name)


def days_of(window: Window | None, facts: Facts) -> Days:
    """That a filing may be dated. For a calendar year they are years, and with no window all filings share a day."""
    if not window:
        return 0, 0
    span = hull(*amounts(window.dated, facts))
    first, last = (
        end if isinstance(end, float) else int(end) if window.is_rolling else as_date(end).year
        for end in (span.low, span.high)
    )
    return first, last


def _words(fact: Fact, facts: Facts) -> tuple[str, ...]:
    values = facts.get(fact.name, ())
    if len(values) > _MOST_ALTERNATIVES or (fact.type == "text" and NONE in values):
        return ()
    return tuple({fold(str(each)) for each in values})


class Amendments:
    """Filings are known by their places in the sequence, since two may share a name."""

    def __init__(self, rules: Filings, filings: Sequence[Filing]) -> None:
        self.replaces: dict[int, int] = {}
        self.doubtful: set[int] = set()  # may have been replaced, or may stand for one that is counted too
        self.gone: set[int] = set()
        self.latest: dict[int, int] = {}  # for one that is gone, the filing that stands in its place
        if rules.amends:
            self._link(rules, rules.amends, filings)
            for versions in self._lineages():
                self._settle(versions)
        if rules.reference:
            self._doubt_repeats(rules.filer, rules.reference, filings)

    def _link(self, rules: Filings, amends: Fact, filings: Sequence[Filing]) -> None:
        named = {at: [fold(str(e)) for e in one.facts.get(amends.name, ())] for at, one in enumerate(filings)}
        amending = {at: names for at, names in named.items() if set(names) - {NONE} or filings[at].may_amend}
        if not amending:
            return
        filers = [sure_word(rules.filer, each.facts) for each in filings]
        holders, own = defaultdict[str, set[int]](set), defaultdict[tuple[str | None, str], set[int]](set)
        for at, each in enumerate(filings):
            references = _words(rules.reference, each.facts) if rules.reference else ()
            for name in (fold(each.name), *references):
                holders[name].add(at)
                if name == fold(each.name) or len(references) == 1:
                    own[filers[at], name].add(at)
        unsettled, troubled, is_anyones = set[str](), set[str](), False
        for at, names in amending.items():
            if len(names) == 1 and filers[at] and len(earlier := own[filers[at], names[0]] - {at}) == 1:
                self.replaces[at] = earlier.pop()
                continue
            self.doubtful.add(at)
            unsettled.update(names)
            troubled.update(words := likely_filers(rules.filer, filings[at].facts))
            is_anyones |= not words and not (names and all(holders[each] - {at} for each in names))
        self.doubtful.update(at for name in unsettled for at in holders[name])
        if troubled or is_anyones:
            whose = (likely_filers(rules.filer, each.facts) for each in filings)
            self.doubtful.update(at for at, words in enumerate(whose) if is_anyones or troubled.intersection(words))

    def _doubt_repeats(self, filer: Fact, reference: Fact, filings: Sequence[Filing]) -> None:
        """Two with one number may be one filing, sent twice."""
        first: dict[tuple[str | None, str | None], int] = {}
        for at, each in enumerate(filings):
            key = sure_word(filer, each.facts), sure_word(reference, each.facts)
            if None not in key and at not in self.gone and first.setdefault(key, at) != at:
                self.doubtful |= {at, first[key]}

    def _lineages(self) -> list[set[int]]:
        """The versions of each filing that was amended."""
        beside = defaultdict[int, list[int]](list)
        for later, earlier in self.replaces.items():
            beside[later].append(earlier)
            beside[earlier].append(later)
        lineages = []
        while beside:
            versions, waiting = set[int](), [next(iter(beside))]
            while waiting:
                versions.add(at := waiting.pop())
                waiting += beside.pop(at, ())
            lineages.append(versions)
        return lineages

    def _settle(self, versions: set[int]) -> None:
        """Two amendments of one filing, or two that amend each other, do not say which of them stands."""
        last = versions - {self.replaces.get(each) for each in versions}
        if len(last) != 1 or versions & self.doubtful:
            self.doubtful |= versions
        if last:
            self.gone |= versions - last
        if len(last) == 1:
            self.latest |= dict.fromkeys(versions - last, min(last))
