"""A language model's reply as candidates. Each points to whole sentences, so a trimmed quote hides nothing."""

from collections.abc import Iterator

from liquet.documents.quotes import places_of
from liquet.logic.facts import Fact
from liquet.logic.possible import NONE, Possible
from liquet.reading.candidates import Candidate
from liquet.reading.layout.excerpt import Span
from liquet.reading.parsing.cells import read_cell
from liquet.reading.parsing.figures import NOUGHT, could_give
from liquet.reading.passages import Passage, PreparedDossier, Source
from liquet.reading.propose.llm.prompt import DOUBTFUL, Proposed
from liquet.values.convention import UnreadableValue

BY = "llm"
_LONGEST_QUOTE = 1000


class Unfounded(Exception):
    """Why a proposal points to nothing in the document."""


def propose(proposed: Proposed, fact: Fact, prepared: PreparedDossier, source: Source, window: Span) -> list[Candidate]:
    """None where the model only says that there is no answer."""
    said = proposed.value.lower().replace("_", " ")
    if said in ("not stated", "null", "") and proposed.value not in fact.values:
        return []
    if len(proposed.quote) > _LONGEST_QUOTE:
        raise Unfounded("its quote is too long to show what says so")
    if not (places := places_of(proposed.quote, source.document.text, window)):
        raise Unfounded("its quote is not in the document")
    if not (passages := [each for place in places[:3] for each in prepared.within(source.document, *place)]):
        raise Unfounded("its quote is not part of what the filer says")
    if said == DOUBTFUL and said not in fact.values:
        return [Candidate(fact, passages[0], BY, objects=True)]
    try:
        possible = read_cell(fact, proposed.value, source.convention)
    except UnreadableValue:
        raise Unfounded("that is not a value of this fact") from None
    found = [each for passage in passages for each in _in_passage(fact, passage, possible, proposed.value)]
    if possible and not found:
        raise Unfounded("that is not what its quote gives")
    return found


def _in_passage(fact: Fact, passage: Passage, possible: Possible, written: str) -> Iterator[Candidate]:
    spans = list(_spans(fact, passage, possible, written)) if possible else []
    yield from (Candidate(fact, passage, BY, span=span) for span in spans)
    if possible and not spans and (fact.type in ("boolean", "choice") or possible in (NOUGHT, (NONE,))):
        yield Candidate(fact, passage, BY, possible)


def _spans(fact: Fact, passage: Passage, possible: Possible, written: str) -> Iterator[Span]:
    """The gate reads the figure again, so "under 10 kg" stays a range whatever the model made of it."""
    if fact.type in ("number", "date"):
        for figure in (each for each in passage.figures if could_give(each, fact)):
            whole = passage.text[figure.start : figure.end]
            if _reads_as(fact, whole, passage) == possible or places_of(written, whole):
                yield figure.start, figure.end
    elif fact.type == "set" and (found := passage.identifiers(fact)):
        yield found[0].start, found[-1].end
    elif fact.type == "text" and fact.pattern:
        yield from ((e.start, e.end) for e in passage.identifiers(fact) if (e.value,) == possible)
    elif fact.type in ("text", "set") and possible != (NONE,):
        yield from places_of(written, passage.text)[:1]


def _reads_as(fact: Fact, words: str, passage: Passage) -> Possible:
    try:
        return read_cell(fact, words, passage.source.convention)
    except UnreadableValue:
        return ()
