"""Which passages of a very long document can bear on the reading.

Every passage is proposed and questioned, a share at a time and on all cores, and only a note of it is kept. The whole
gate then rules on those that could tell it something new. Each note holds all that the gate's later questions ask of a
passage, so a new question there needs its answer in `_gist`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import blake2b
from typing import NamedTuple

from liquet.processes import in_processes, spare_cores
from liquet.reading.candidates import Candidate
from liquet.reading.combine import MOST_QUOTES
from liquet.reading.gate.gate import Gate
from liquet.reading.gate.outranked import names_it, says_it
from liquet.reading.gate.parsed import ParsedCandidate
from liquet.reading.gate.periods import year_of
from liquet.reading.layout.blocks import BlockKind
from liquet.reading.layout.stretches import Stretch
from liquet.reading.passages import Passage, PreparedDossier, Source
from liquet.reading.passages.leads import LEADS, Leads
from liquet.reading.rulings import Ruling

SHARE = 250  # passages
WORTH_A_PROCESS = 1500


class _Notes(NamedTuple):
    always: list[int]  # passages, by their numbers
    by_wording: dict[bytes, list[int]]  # those that may give or correct a fact, by their very words and setting
    by_gist: dict[bytes, list[int]]  # prose that is held back, by what was made of it
    leads: Leads


@dataclass(frozen=True, slots=True)
class PassageFilter:
    prepared: PreparedDossier
    propose: Callable[[PreparedDossier], Iterable[Candidate]]
    gate: Gate
    will_search: bool

    def passages(self) -> list[Passage]:
        """With every passage of the dossier's other documents."""
        prepared = self.prepared
        long = [each for each in prepared.sources if _is_very_long(each)]
        shares = [each.numbers[at : at + SHARE] for each in long for at in range(0, len(each.numbers), SHARE)]
        count = min(spare_cores(), sum(map(len, shares)) // WORTH_A_PROCESS)
        noted: Iterable[_Notes] = map(self.notes, shares)
        if count > 1:
            noted = in_processes(partial(_noter, self), shares, count, died=self.notes)
        most_searched = 3 * LEADS * len(prepared.vocabulary.facts) * self.will_search  # each lead has two neighbours
        notes = _together(noted, most_searched + 1)
        led = {at + step for at in notes.leads.to(prepared.vocabulary.facts) for step in (-1, 0, 1)}
        kept = {at for each in prepared.sources if each not in long for at in each.numbers}
        kept.update(notes.always, (at for at in led if 0 <= at < len(prepared)))
        kept.update(*notes.by_wording.values())
        for own in notes.by_gist.values():  # the search may set one aside, and then another must stand for the rest
            kept.add(next((at for at in own if at not in led), own[0]))
        return [prepared[at] for at in sorted(kept)]

    def notes(self, share: range) -> _Notes:
        passages = self.prepared.passages = [self.prepared[at] for at in share]
        found = self.gate.each_alone(list(dict.fromkeys(self.propose(self.prepared))))
        parsed = [each for each in found if isinstance(each, ParsedCandidate)]
        rulings: dict[Passage, list[Ruling]] = defaultdict(list)
        for each in (*self.gate.judge.rule(parsed), *(each for each in found if isinstance(each, Ruling))):
            rulings[each.candidate.passage].append(each)
        reached, accounted = {e.candidate for e in parsed}, {e.candidate.passage for e in parsed if not e.fault}
        notes = _Notes([], {}, {}, Leads(passages if self.will_search else ()))
        for passage in passages:
            own = rulings[passage]
            gists = [_gist(each, was_stopped=each.candidate not in reached) for each in own]
            if passage.is_instruction or any(map(_counts_each_time, own)):
                notes.always.append(passage.at)
            elif passage in accounted or passage.takes_back or not all(map(_is_prose_of_one_value, own)):
                notes.by_wording.setdefault(_digest(passage, (*gists, *_setting(passage))), []).append(passage.at)
            else:
                for gist in dict.fromkeys(gists):
                    notes.by_gist.setdefault(_digest(passage, gist), []).append(passage.at)
        return notes


def is_worth_filtering(prepared: PreparedDossier) -> bool:
    return any(map(_is_very_long, prepared.sources))


def _is_very_long(source: Source) -> bool:
    """A tag is placed among all of its document's passages."""
    return source.is_long and not source.layout.is_whole and not source.document.tags


def _noter(passage_filter: PassageFilter) -> Callable[[range], _Notes]:
    return passage_filter.notes


def _together(shares: Iterable[_Notes], most: int) -> _Notes:
    """With at `most` so many passages of one gist."""
    whole = _Notes([], defaultdict(list), defaultdict(list), Leads())
    for notes in shares:
        whole.always.extend(notes.always)
        whole.leads.add(notes.leads)
        for key, numbers in notes.by_wording.items():
            whole.by_wording[key] += numbers
            del whole.by_wording[key][MOST_QUOTES:-1]  # the last may end a list
        for key, numbers in notes.by_gist.items():
            whole.by_gist[key] += numbers
            del whole.by_gist[key][most:]
    return whole


def _counts_each_time(ruling: Ruling) -> bool:
    """A table may repeat its rows, and only the whole document tells which year is the latest."""
    fact = ruling.candidate.fact
    return fact.type == "records" or bool(fact.period and year_of(ruling.candidate))


def _is_prose_of_one_value(ruling: Ruling) -> bool:
    candidate, passage = ruling.candidate, ruling.candidate.passage
    lists_members = candidate.fact.type == "set" and (candidate.span or candidate.value)
    return passage.block.form is BlockKind.PARAGRAPH and not passage.label and not lists_members


def _gist(ruling: Ruling, *, was_stopped: bool) -> tuple[object, ...]:
    candidate, fact, passage = ruling.candidate, ruling.candidate.fact, ruling.candidate.passage
    values = () if fact.type == "set" else ruling.possible  # a set has no one spelling, and its words stand for it
    stands = bool(ruling.possible) and (names_it(fact, passage), says_it(fact, passage))
    made = ruling.outcome.value, was_stopped and ruling.reason, values, ruling.weight, candidate.strength
    return fact.name, candidate.by, made, stands


def _setting(passage: Passage) -> Iterator[object]:
    yield from (passage.label.text, passage.text, passage.column.text, passage.heading.text)
    yield from (each and (each.sentence.label.text, each.text) for each in map(passage.beside, (-1, 1)))
    yield _groups(passage.stretch)[passage.block.group]


@lru_cache(maxsize=1)
def _groups(stretch: Stretch) -> dict[int, bytes]:
    """A digest of each paragraph, list and table."""
    digests = defaultdict[int, blake2b](blake2b)
    for each in stretch.sentences:
        digests[each.block.group].update(ascii((each.label.text, each.body.text)).encode())
    return {group: each.digest() for group, each in digests.items()}


def _digest(passage: Passage, parts: Sequence[object]) -> bytes:
    return blake2b(ascii((passage.source.first, passage.section.text, parts)).encode(), digest_size=16).digest()
