"""Proposes what stands under a fact's own label or in its section, and the tables whose columns are a list's fields."""

from collections.abc import Iterator
from contextlib import suppress

from liquet.logic.facts import Fact
from liquet.reading.candidates import Candidate
from liquet.reading.english.answers import yes_or_no
from liquet.reading.matching.places import denial_in_its_section, fact_above, is_listed_in_its_section
from liquet.reading.parsing.cells import Labels, read_cell
from liquet.reading.parsing.identifiers import find_identifiers
from liquet.reading.passages import Passage, PreparedDossier
from liquet.values.convention import UnreadableValue

BY = "labels"


def propose(prepared: PreparedDossier) -> Iterator[Candidate]:
    for passage in prepared.passages:
        if passage.named and passage.named.type != "records":
            yield _answer(passage.named, passage)
        elif passage.source.is_long and passage.text:
            yield from _in_its_place(passage)
    for fact in (each for each in prepared.vocabulary.facts if each.type == "records"):
        fields = Labels(fact.fields)
        for passage in {(each.source, each.block.group): each for each in reversed(prepared.passages)}.values():
            grids = (each for each in passage.source.layout.grids if each.group == passage.block.group)
            if any(fields.resembling(cell.text) for grid in grids for cell in grid.header):
                yield Candidate(fact, passage, BY)


def _in_its_place(passage: Passage) -> Iterator[Candidate]:
    if (above := fact_above(passage)) and above.type not in ("records", "set"):
        yield _answer(above, passage)
    for fact in passage.prepared.vocabulary.facts if passage.section else ():
        if denial := denial_in_its_section(fact, passage):
            yield Candidate(fact, passage, BY, denial)
        elif is_listed_in_its_section(fact, passage) and find_identifiers(
            fact, f"{passage.label.text} | {passage.text}"
        ):
            yield Candidate(fact, passage, BY, span=(0, len(passage.text)))


def _answer(fact: Fact, passage: Passage) -> Candidate:
    text = passage.text.removesuffix(".")
    if fact.type == "boolean" and (answer := yes_or_no(text)) is not None:
        return Candidate(fact, passage, BY, (answer,))
    with suppress(UnreadableValue):
        if fact.type == "choice" and (keys := read_cell(fact, text, passage.source.convention)):
            return Candidate(fact, passage, BY, keys)
    return Candidate(
        fact, passage, BY, span=(0, len(text)) if text and fact.type not in ("boolean", "choice") else None
    )
