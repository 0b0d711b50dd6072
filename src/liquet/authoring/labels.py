"""Screening that also notes each dossier's labels: those that facts were read from, and those that none took."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple, cast

from liquet.documents.document import Dossier
from liquet.logic.facts import Fact
from liquet.logic.possible import NONE, Possible
from liquet.logic.rules import Schedule
from liquet.logic.value_json import possible_from_json
from liquet.reading.combine import narrow
from liquet.reading.english.answers import is_blank, is_inapplicable
from liquet.reading.findings import Reading
from liquet.reading.layout.blocks import BlockKind
from liquet.reading.parsing.cells import plain_words, read_cell, split_unit
from liquet.reading.parsing.identifiers import find_identifiers
from liquet.reading.passages import Passage, PreparedDossier
from liquet.reading.phrases import Match
from liquet.reading.readers.offline import OfflineReader
from liquet.reading.vocabulary import SAME, Vocabulary
from liquet.screening.options import Options
from liquet.screening.record import Quote, Record
from liquet.screening.screener import Screener
from liquet.values.convention import UnreadableValue
from liquet.values.dates import find_dates
from liquet.values.quantities import find_amounts
from liquet.values.units import is_count

_ALIKE = 0.45
_LONGEST_LABEL = 160
_MOST_VALUES = 4  # under one label of one dossier, that are tried on each fact


class Fit(NamedTuple):
    """How a label that no fact took stands to one fact, in one dossier."""

    likeness: float  # of its words, from 0 to 1. It is 0 unless they are alike.
    # "open" fits a fact that the dossier does not state. "telling" is the same as the fact's, and hardly by chance.
    value: Literal["unfit", "open", "same", "telling", "other"]


class Untaken(NamedTuple):
    label: str
    value: str
    fits: dict[str, Fit]  # by the name that a fact's periods share


class Labelled(Record):
    read_from: dict[str, list[str]]  # by fact, a label for each quote. Prose has an empty one.
    untaken: dict[str, Untaken]  # by its plain words


@dataclass(frozen=True, slots=True)
class _KeepsPrepared(Reading):
    prepared: PreparedDossier | None = None


class LabelOptions(Options):
    """A job with these gives `Labelled` records."""

    def screener(self, schedule: Schedule) -> Screener:
        return _LabelScreener(schedule, self.reader, self.convention, self.day(schedule), self.attestations(schedule))


class _LabelScreener(Screener):
    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.again = partial(cast(type[Screener], _LabelScreener), *self.again.args)
        self.can_use_kept_readings = False  # they have no labels
        self._vocabulary, self._convention = Vocabulary(self.schedule), given[2]

    def read(self, dossiers: Sequence[Dossier]) -> list[list[Reading]]:
        if isinstance(self.reader, OfflineReader):
            return [
                [e.reading(), _KeepsPrepared({}, prepared=e.prepared)]
                for e in map(self.reader.find_candidates, dossiers)
            ]
        prepared_dossiers = (PreparedDossier(each, self._vocabulary, self._convention) for each in dossiers)
        return [
            [*own, _KeepsPrepared({}, prepared=e)]
            for own, e in zip(super().read(dossiers), prepared_dossiers, strict=True)
        ]

    def conclude(self, dossier: Dossier, readings: Sequence[Reading]) -> Record:
        record = cast(Labelled, super().conclude(dossier, readings))
        prepared = next((each.prepared for each in readings if isinstance(each, _KeepsPrepared)), None)
        record["read_from"], taken = {}, set[Passage]()
        for name, reading in record["reading"].items():
            quotes = reading.get("evidence", []) if reading["status"] in ("stated", "conflicting") else []
            quoted = [_quoted(prepared, quote, self.schedule.facts[name]) for quote in quotes]
            labels = (_label(own, self.schedule.facts[name]) for own in quoted)
            record["read_from"][name] = [e.get("column", label) for e, label in zip(quotes, labels, strict=True)]
            taken.update(each for own in quoted for each in own)
        record["untaken"] = dict(_untaken(prepared, taken, record)) if prepared else {}
        return record


def is_own(label: str, fact: Fact) -> bool:
    """Whether the schedule gives the fact this very label, or gives it to all of the fact's periods."""
    names = (fact.label, fact.family, fact.name, fact.question, fact.period and fact.period.label, *fact.aliases)
    return not {plain_words(label), plain_words(split_unit(label)[0])}.isdisjoint(map(plain_words, filter(None, names)))


def _label(quoted: list[Passage], fact: Fact) -> str:
    """Identifiers are read down a column, and records from a whole table."""
    if fact.type == "set" and fact.pattern:
        held = (each for each in quoted if any(find_identifiers(fact, each.text)))
        return next((each.column.text or each.sentence.label.text for each in held), "")
    return quoted[0].sentence.label.text if quoted and fact.type != "records" else ""


def _quoted(prepared: PreparedDossier | None, quote: Quote, fact: Fact) -> list[Passage]:
    """A quote may be a whole row, so the passage that is most like the fact comes first."""
    documents = [each for each in prepared.dossier.documents if each.name == quote["source"]] if prepared else []
    if not (prepared and documents) or "row" in quote:
        return []
    passages = prepared.within(documents[0], quote["start"], quote["end"])
    return sorted(passages, key=lambda each: (each.named is not fact, -each.fits.get(fact, 0)))


def _untaken(prepared: PreparedDossier, taken: set[Passage], record: Record) -> Iterator[tuple[str, Untaken]]:
    families: dict[str, list[Fact]] = defaultdict(list)
    for fact in (each for each in prepared.vocabulary.facts if each.type != "records" and not each.judged):
        families[fact.family].append(fact)
    stated = {
        name: tuple(value for each in facts for value in possible_from_json(each, record["reading"][each.name]))
        for name, facts in families.items()
    }
    used = {plain_words(each.label.text) for each in taken}
    used |= {plain_words(name) for e in prepared.vocabulary.facts if e.period for name in (e.period.label, *e.aliases)}
    by_label: dict[str, list[Passage]] = defaultdict(list)
    for each in filter(_is_an_answer, prepared.passages):
        by_label[plain_words(each.label.text)].append(each)
    for key, passages in by_label.items():
        if key not in used:
            allowed = (own[0] for own in families.values() if key not in map(plain_words, own[0].never))
            fits = {fact.family: _fit(fact, passages[:_MOST_VALUES], stated[fact.family]) for fact in allowed}
            fits = {name: each for name, each in fits.items() if each.likeness or each.value != "unfit"}
            yield key, Untaken(passages[0].label.text.rstrip(" :"), passages[0].text, fits)


def _is_an_answer(passage: Passage) -> bool:
    label, text = passage.label.text, passage.text
    if passage.block.form is BlockKind.HEADING or not passage.sentence.opens or passage.named:
        return False
    has_words = len(label) <= _LONGEST_LABEL and sum(map(str.isalpha, label)) > 1
    return has_words and label.count("(") == label.count(")") and not (is_blank(text) or is_inapplicable(text))


def _fit(fact: Fact, passages: list[Passage], stated: Possible) -> Fit:
    likeness = _likeness(fact, passages[0])
    if not (values := [value for each in passages if (value := _value(fact, each, is_alike=bool(likeness)))]):
        return Fit(likeness, "unfit")
    if not stated:
        return Fit(likeness, "open")
    shared = [value for each in values for value in narrow(each, stated)]
    return Fit(
        likeness, "other" if not shared else "same" if fact.values or fact.choices or shared[0] in (0, 1) else "telling"
    )


def _likeness(fact: Fact, passage: Passage) -> float:
    """A label with words of its own must share some with a name of the fact. A synonym is then not enough."""
    match = Match(passage.prepared.vocabulary.of[fact], passage.label)
    if not (match.telling and (words := [each for each in passage.label.tokens if each.weight])):
        return 0
    if (share := sum(map(match.has, words)) / len(words)) == 1:
        likeness = match.cover
    else:
        exact = {stem for stem, hit in match.hits.items() if hit.strength == SAME}
        names = (each for each in match.target.wordings if each.is_name)
        sharing = (each for each in names if any(term.stem in exact for slot in each.slots for term in slot))
        likeness = max(map(match.cover_of, sharing), default=0) * (1 + share) / 2
    return likeness if likeness >= _ALIKE else 0


def _value(fact: Fact, passage: Passage, *, is_alike: bool) -> Possible:
    """Nearly anything is some text, and any number is a yes or an amount. So unlike words need a telling value."""
    text = passage.text.removesuffix(".")
    unit = split_unit(passage.label.text)[1] or split_unit(f"({passage.column.text.rpartition(' ')[2]})")[1]
    if not is_alike:
        if fact.type in ("text", "set") and not fact.choices and (not fact.pattern or len(text.split()) > 2):
            return ()
        if (fact.type == "boolean" and text.isdigit()) or (fact.type != "date" and find_dates(text)):
            return ()
        if fact.type == "number" and is_count(fact.unit) == any(e.figure.unit or unit for e in find_amounts(text)):
            return ()
    with suppress(UnreadableValue):
        possible = read_cell(fact, text, passage.source.convention, unit)
        return () if possible == (NONE,) and not is_alike else possible
    return ()
